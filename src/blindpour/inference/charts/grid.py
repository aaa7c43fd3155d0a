"""A table of scores, shaded from low to high, with the numbers written in where they fit."""

from collections.abc import Iterable, Mapping
from math import cos, radians, sin

from matplotlib.colors import LinearSegmentedColormap, to_hex

from blindpour.inference.charts import lettering
from blindpour.inference.charts.axis import Axis
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import ROOMY_ROWS
from blindpour.inference.charts.style import BODY, GUIDE, INK, LEFT, LINE, PAPER, RIGHT, SCORE_RAMP, SMALL
from blindpour.inference.scale import format_number

MOST_COLUMNS = 20  # as many as can each have a name on top
CELL_HEIGHT = 26
MOST_REPEATS = 4
SLANT = 55
SHADES = [to_hex(colour) for colour in LinearSegmentedColormap.from_list("", SCORE_RAMP)(range(0, 256, 5))]


def shade(share: float) -> str:
    return SHADES[round(share * (len(SHADES) - 1))]


def columns_with_numbers(scores: Iterable[float]) -> int:
    return min(int((RIGHT - LEFT) / _cell_width(scores)), MOST_COLUMNS)


def _number(score: float) -> str:
    return format_number(round(score, 2))


def _cell_width(scores: Iterable[float]) -> float:
    return max((lettering.width(number, SMALL) for number in set(map(_number, scores))), default=0) + 7


def draw(
    canvas: Canvas,
    rows: Mapping[int, str],
    columns: Mapping[int, str],
    cells: Mapping[tuple[int, int], list[float]],
    shades: Axis,
) -> None:
    needed = max(_cell_width(score for cell in cells.values() for score in cell), LINE)
    numbered = needed * len(columns) <= RIGHT - LEFT
    if not numbered:
        _draw_key(canvas, shades)
    # Names stand beside their cells if they fit there, or if a long table must save the height.
    spare = RIGHT - LEFT - needed * len(columns) - 8
    longest = max(lettering.width(lettering.clean(name), SMALL) for name in rows.values())
    beside = longest <= spare or (len(rows) > ROOMY_ROWS and spare >= 100)
    left = LEFT + min(longest, spare, 200) + 8 if beside else LEFT
    pitch = min((RIGHT - left) / len(columns), 120)
    _draw_column_names(canvas, list(columns.values()), left, pitch)

    for row, name in rows.items():
        if beside:
            canvas.text(LEFT, canvas.y + CELL_HEIGHT / 2, lettering.shorten(name, SMALL, left - LEFT - 7))
        else:
            canvas.text(LEFT, canvas.y + 14, lettering.shorten(name, BODY, RIGHT - LEFT), BODY)
            canvas.y += 26
        line = [cells.get((row, column), []) for column in columns]
        for pour in range(min(max(1, *map(len, line)), MOST_REPEATS)):
            for index, cell in enumerate(line):
                x, y = left + index * pitch, canvas.y + CELL_HEIGHT / 2
                if pour < len(cell):
                    share = shades.share(cell[pour])
                    canvas.box(x + 1, canvas.y + 1, pitch - 2, CELL_HEIGHT - 2, shade(share))
                    number = _number(cell[pour]) if numbered else ""
                    canvas.text(x + pitch / 2, y, number, SMALL, PAPER if share > 0.64 else INK, "centre")
                elif not pour:
                    canvas.dot(x + pitch / 2, y, 2.5, GUIDE)
            canvas.y += CELL_HEIGHT
        canvas.y += 2

    notes = [
        "A dot is a sample not scored." if len(cells) < len(rows) * len(columns) else "",
        "Stacked scores are repeat pours." if any(len(cell) > 1 for cell in cells.values()) else "",
    ]
    for note in filter(None, notes):
        canvas.y += 4
        canvas.paragraph(note)


def _draw_column_names(canvas: Canvas, names: list[str], left: float, pitch: float) -> None:
    centres = [left + (index + 0.5) * pitch for index in range(len(names))]
    if pitch >= 80 or all(lettering.width(lettering.clean(name), SMALL) <= pitch - 4 for name in names):
        for x, name in zip(centres, names, strict=True):
            canvas.text(x, canvas.y + 12, lettering.shorten(name, SMALL, pitch - 4), align="centre")
        canvas.y += 26
        return
    names = [lettering.shorten(name, SMALL, 130) for name in names]
    lengths = [lettering.width(name, SMALL) for name in names]
    overhang = max(x + length * cos(radians(SLANT)) for x, length in zip(centres, lengths, strict=True))
    angle = SLANT if pitch >= 24 and overhang <= RIGHT + 12 else 90
    canvas.y += max(lengths) * sin(radians(angle)) + 12
    for x, name in zip(centres, names, strict=True):
        canvas.text(x + (5.5 if angle == 90 else 0), canvas.y - 11, name, angle=angle)


def _draw_key(canvas: Canvas, shades: Axis) -> None:
    pitch = (RIGHT - LEFT) / len(SHADES)
    for index, colour in enumerate(SHADES):
        canvas.box(LEFT + index * pitch, canvas.y + 4, pitch + 0.5, 10, colour, radius=0)
    shades.draw_labels(canvas, canvas.y + 26, LEFT, RIGHT)
    canvas.y += 40
