"""A table of scores, shaded from low to high, with the numbers written in where they fit."""

from collections.abc import Iterable, Mapping
from math import cos, radians, sin

from matplotlib.colors import LinearSegmentedColormap, to_hex

from blindpour.inference.charts import lettering
from blindpour.inference.charts.axis import Axis
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import ROOMY_ROWS
from blindpour.inference.charts.style import BODY, GUIDE, INK, LEFT, LINE, PAPER, RIGHT, SCORE_RAMP, SMALL
from blindpour.languages import _, formats

MOST_COLUMNS = 20  # as many as can each have a name on top
CELL_HEIGHT = 26
SLANT = 50
SHADES = [to_hex(colour) for colour in LinearSegmentedColormap.from_list("", SCORE_RAMP)(range(0, 256, 5))]


def shade(share: float) -> str:
    return SHADES[round(share * (len(SHADES) - 1))]


def columns_with_numbers(scores: Iterable[float]) -> int:
    """How many columns fit on the page with these scores written in."""
    return min(int((RIGHT - LEFT) / _cell_width(scores)), MOST_COLUMNS)


def _number(score: float) -> str:
    return formats.number(round(score, 2))


def _cell_width(scores: Iterable[float]) -> float:
    return max((lettering.width(number, SMALL) for number in set(map(_number, scores))), default=0) + 7


def draw(
    canvas: Canvas,
    rows: Mapping[int, str],
    columns: Mapping[int, str],
    cells: Mapping[tuple[int, int], list[float]],
    shades: Axis,
) -> None:
    """Draw the grid. `cells` has the scores by row and column: several where a drink was poured again."""
    needed = max(_cell_width(score for cell in cells.values() for score in cell), LINE)
    numbered = needed * len(columns) <= RIGHT - LEFT
    if not numbered:
        _draw_key(canvas, shades)
    # Names stand beside their cells if they fit there, or if a long table must save the height.
    spare = RIGHT - LEFT - needed * len(columns) - 8
    longest = max(lettering.width(lettering.clean(name), SMALL) for name in rows.values())
    beside = longest <= spare or (len(rows) > ROOMY_ROWS and spare >= 100)
    left = LEFT + min(longest, spare, 200) + 8 if beside else LEFT
    pitch = draw_column_names(canvas, list(columns.values()), left, needed)

    type_, room = (SMALL, left - LEFT - 7) if beside else (BODY, RIGHT - LEFT)
    for row, name in zip(rows, lettering.shorten_apart(list(rows.values()), type_, room), strict=True):
        if beside:
            canvas.text(LEFT, canvas.y + CELL_HEIGHT / 2, name)
        else:
            canvas.text(LEFT, canvas.y + 14, name, BODY)
            canvas.y += 26
        _draw_row(canvas, [cells.get((row, column), []) for column in columns], left, pitch, shades, numbered)

    if len(cells) < len(rows) * len(columns):
        canvas.y += 4
        canvas.paragraph(_("A dot is a sample not scored."))
    if any(len(cell) > 1 for cell in cells.values()):
        canvas.y += 4
        canvas.paragraph(_("Stacked scores are repeat pours."))


def _draw_row(
    canvas: Canvas, cells: list[list[float]], left: float, pitch: float, shades: Axis, numbered: bool
) -> None:
    """Draw a row's cells, with a line for each pour."""
    for pour in range(max(1, *map(len, cells))):
        for index, cell in enumerate(cells):
            x = left + index * pitch
            if pour < len(cell):
                share = shades.share(cell[pour])
                number = _number(cell[pour]) if numbered else ""
                draw_cell(canvas, x, pitch, number, shade(share), is_dark=share > 0.64)
            elif not pour:
                canvas.dot(x + pitch / 2, canvas.y + CELL_HEIGHT / 2, 2.5, GUIDE)
        canvas.y += CELL_HEIGHT
    canvas.y += 2


def draw_cell(canvas: Canvas, x: float, pitch: float, number: str, fill: str, is_dark: bool) -> None:
    canvas.box(x + 1, canvas.y + 1, pitch - 2, CELL_HEIGHT - 2, fill)
    canvas.text(x + pitch / 2, canvas.y + CELL_HEIGHT / 2, number, SMALL, PAPER if is_dark else INK, "centre")


def draw_column_names(canvas: Canvas, names: list[str], left: float, narrowest: float) -> float:
    """Head the columns: level if the names fit, else slanted, else upright. Returns a column's width."""
    pitch = min((RIGHT - left) / len(names), 120)
    room = pitch - 4 if pitch >= 80 else 130
    names = lettering.shorten_apart(names, SMALL, room)
    lengths = [lettering.width(name, SMALL) for name in names]
    # Slanted names lean to the right, and the columns narrow to keep them on the page.
    leaning = min(
        (RIGHT + 8 - left - length * cos(radians(SLANT))) / (index + 0.5)
        for index, length in enumerate(lengths)
    )
    if max(lengths) <= pitch - 4:
        angle, nudge = 0, 0.0
    elif min(pitch, leaning) >= max(narrowest, 24):
        angle, nudge, pitch = SLANT, 0, min(pitch, leaning)
    else:
        angle, nudge = 90, 5.5
    canvas.y += max(lengths) * sin(radians(angle)) + (12 if angle else 24)
    for index, name in enumerate(names):
        x = left + (index + 0.5) * pitch + nudge
        canvas.text(x, canvas.y - 12, name, align="left" if angle else "centre", angle=angle)
    return pitch


def _draw_key(canvas: Canvas, shades: Axis) -> None:
    pitch = (RIGHT - LEFT) / len(SHADES)
    for index, colour in enumerate(SHADES):
        canvas.box(LEFT + index * pitch, canvas.y + 4, pitch + 0.5, 10, colour, radius=0)
    shades.draw_labels(canvas, canvas.y + 26, LEFT, RIGHT)
    canvas.y += 40
