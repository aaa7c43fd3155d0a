"""What most charts are made of: named rows, each with a dot and its range on a shared axis."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from blindpour.inference.charts import lettering
from blindpour.inference.charts.axis import Axis
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.style import (
    BODY,
    BODY_BOLD,
    GOLD,
    GUIDE,
    INK,
    LEFT,
    LINE,
    MUTED,
    RIGHT,
    SMALL,
    SMALL_BOLD,
    TRACK,
    WINE,
    Hue,
)
from blindpour.inference.result import Interval
from blindpour.languages import _, ngettext
from blindpour.languages.formats import grouped

ROOMY_ROWS = 15  # up to here a name gets a line of its own, above its marks
MOST_ROWS = 60
LEAST_NAME_ROOM = 100


@dataclass(frozen=True)
class Marks:
    dots: Sequence[float] = ()
    band: Interval | None = None
    pointer: float | None = None  # a second figure to compare the dot with
    hue: Hue = WINE

    def __iter__(self) -> Iterator[float]:
        """Every value that an axis has to hold."""
        yield from self.dots
        yield from self.band or ()
        if self.pointer is not None:
            yield self.pointer


@dataclass(frozen=True)
class ChartRow:
    name: str
    marks: Marks
    figure: str = ""
    aside: str = ""
    rank: str = ""


def draw_marks(canvas: Canvas, marks: Marks, axis: Axis, y: float, start: float, end: float) -> None:
    if marks.band:
        low, high = (axis.place(value, start, end) for value in marks.band)
        canvas.box(low - 1, y - 4.5, high - low + 2, 9, marks.hue.tint, radius=4.5)
    for value in marks.dots:
        canvas.dot(axis.place(value, start, end), y, 6, marks.hue.solid)
    if marks.pointer is not None:
        canvas.pointer(axis.place(marks.pointer, start, end), y + 4, INK)


def draw_track(canvas: Canvas, marks: Marks, axis: Axis, y: float, start: float, end: float) -> None:
    canvas.line(start, y, end, y, TRACK, 1.5)
    for tick in axis.ticks:
        x = axis.place(tick, start, end)
        reach, colour = (8, GUIDE) if tick == axis.reference else (2.5, TRACK)
        canvas.line(x, y - reach, x, y + reach, colour, 1.5)
    draw_marks(canvas, marks, axis, y, start, end)


def draw_legend(canvas: Canvas, dot: str = "", band: str = "", pointer: str = "", hue: Hue = WINE) -> None:
    entries = [
        (dot, 12, Marks([0.5], hue=hue)),
        (pointer, 9, Marks(pointer=0.5)),
        (band, 20, Marks(band=(0, 1), hue=hue)),
    ]
    x = float(LEFT)
    for label, size, marks in (entry for entry in entries if entry[0]):
        needed = size + 6 + lettering.width(label, SMALL)
        if x > LEFT and x + needed > RIGHT:
            x, canvas.y = LEFT, canvas.y + LINE + 2
        middle = canvas.y + LINE / 2
        draw_marks(canvas, marks, Axis(0, 1, []), middle - (8 if marks.pointer else 0), x, x + size)
        first, *rest = lettering.wrap(label, SMALL, RIGHT - LEFT - size - 6)
        canvas.text(x + size + 6, middle, first, colour=MUTED)
        for line in rest:
            canvas.y += LINE
            canvas.text(x + size + 6, canvas.y + LINE / 2, line, colour=MUTED)
        x += needed + 13
    canvas.y += LINE + 12


def draw_rows(canvas: Canvas, rows: Sequence[ChartRow], axis: Axis, most_roomy: int = ROOMY_ROWS) -> None:
    """Draw a few rows with each name above its marks, and more with each name beside them."""
    ranks = max((lettering.width(row.rank, SMALL_BOLD) for row in rows if row.rank), default=None)
    left = LEFT if ranks is None else LEFT + max(ranks + 4, 24) + 6
    if len(rows) <= most_roomy:
        _draw_roomy(canvas, rows, axis, left)
    else:
        _draw_compact(canvas, rows, axis, left)


def number_of_scores(count: int) -> str:
    return ngettext("{count} score", "{count} scores", count)


def draw_remainder(canvas: Canvas, count: int) -> None:
    if count > 0:
        canvas.y += 6
        canvas.paragraph(_("… and {number} more", number=grouped(count)))


def _draw_rank(canvas: Canvas, row: ChartRow, y: float, left: float) -> None:
    winner = row.marks.hue == GOLD
    if winner:
        canvas.box(LEFT, y - 11, left - 6 - LEFT, 22, GOLD.tint, radius=11)
    canvas.text((LEFT + left - 6) / 2, y, row.rank, SMALL_BOLD, INK if winner else MUTED, "centre")


def _draw_roomy(canvas: Canvas, rows: Sequence[ChartRow], axis: Axis, left: float) -> None:
    start, end = left + 2, RIGHT - 4
    for row in rows:
        y = canvas.y + LINE / 2
        _draw_rank(canvas, row, y, left)
        canvas.text(RIGHT, y, row.figure, BODY_BOLD, align="right")
        right = RIGHT - (lettering.width(row.figure, BODY_BOLD) + 10 if row.figure else 0)
        aside = lettering.shorten(row.aside, SMALL, right - left - LEAST_NAME_ROOM)
        canvas.text(right, y, aside, colour=MUTED, align="right")
        right -= lettering.width(aside, SMALL) + 10 if aside else 0
        type_ = BODY_BOLD if row.marks.hue == GOLD else BODY
        for line in lettering.wrap(row.name, type_, right - left):
            canvas.text(left, canvas.y + LINE / 2, line, type_)
            canvas.y += LINE
        draw_track(canvas, row.marks, axis, canvas.y + 8, start, end)
        canvas.y += 29
    axis.draw_labels(canvas, canvas.y + 2, start, end)
    canvas.y += 12


def _draw_compact(canvas: Canvas, rows: Sequence[ChartRow], axis: Axis, left: float) -> None:
    end = RIGHT - max(lettering.width(row.figure, SMALL_BOLD) for row in rows) - 12
    names = lettering.shorten_apart([row.name for row in rows], SMALL, (end - left) * 0.56)
    start = left + max(lettering.width(name, SMALL) for name in names) + 12
    axis.draw_labels(canvas, canvas.y + 8, start, end)
    canvas.y += LINE
    for row, name in zip(rows, names, strict=True):
        y = canvas.y + 12
        _draw_rank(canvas, row, y, left)
        canvas.text(left, y, name)
        draw_track(canvas, row.marks, axis, y, start, end)
        canvas.text(RIGHT, y, row.figure or "–", SMALL_BOLD, align="right")
        canvas.y += 24
    axis.draw_labels(canvas, canvas.y + 12, start, end)
    canvas.y += 22
