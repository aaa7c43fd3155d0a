"""Harshness and discrimination as marks, words and a map, for the charts of tasters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from blindpour.inference.charts import lettering
from blindpour.inference.charts.axis import Axis, axis_around
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import Marks
from blindpour.inference.charts.style import GUIDE, LEFT, LINE, MUTED, PAPER, RIGHT, SMALL, TEAL, TRACK, WINE
from blindpour.inference.result import Result
from blindpour.languages import N_, _, pgettext

BOLD_MEANS = N_(
    "Bold tasters set good and poor drinks far apart; subtle ones keep them close. ×1 is average."
)


@dataclass(frozen=True)
class Portrait:
    taster: int
    harshness: Marks
    discrimination: Marks


@dataclass(frozen=True)
class Trait:
    name: str
    low: str
    high: str
    axis: Axis

    def word(self, marks: Marks) -> str:
        """The word for a taster, such as "tough", if their whole range lies to one side of the average."""
        if not marks.band or self.axis.reference is None:
            return ""
        low, high = marks.band
        return self.high if low > self.axis.reference else self.low if high < self.axis.reference else ""


def portraits(result: Result) -> list[Portrait]:
    """Everyone whom the model could describe, toughest first. Alone, there is nobody to compare with."""
    found = [
        Portrait(
            taster.id,
            Marks([taster.harshness], taster.harshness_interval, hue=WINE),
            Marks([taster.discrimination], taster.discrimination_interval, hue=TEAL),
        )
        for taster in result.tasters
        if taster.harshness is not None and taster.discrimination is not None
    ]
    return sorted(found, key=lambda portrait: -portrait.harshness.dots[0]) if len(found) > 1 else []


def why_none(result: Result) -> str:
    if result.model is None:
        return _("The model could not run, so tasters cannot be compared this time.")
    if len(result.tasters) == 1:
        return _("With one taster, there is nobody to compare with.")
    return _("There are too few scores to compare tasters.")


def traits(result: Result, ranged: Sequence[Portrait], crowd: Sequence[Portrait] = ()) -> tuple[Trait, Trait]:
    """Harshness and boldness, on axes that hold the ranges of some tasters and the dots of the crowd."""
    harsh = [one.harshness.dots[0] for one in crowd]
    bold = [one.discrimination.dots[0] for one in crowd]
    for one in ranged:
        harsh.extend(one.harshness)
        bold.extend(one.discrimination)
    ratios = axis_around(1, bold, least=0.5, pattern="×{}")
    ratios = replace(ratios, low=max(ratios.low, 0), ticks=[tick for tick in ratios.ticks if tick >= 0])
    points = axis_around(0, harsh, least=(result.scale.high - result.scale.low) / 8)
    return (
        Trait(_("Harshness"), pgettext("a taster", "generous"), pgettext("a taster", "tough"), points),
        Trait(_("Boldness"), pgettext("a taster", "subtle"), pgettext("a taster", "bold"), ratios),
    )


def draw_ends(canvas: Canvas, trait: Trait, y: float, start: float, end: float) -> float:
    """Say what each end of a trait's axis means, on two lines if it takes them. Returns the last line's y."""
    low, high = f"← {trait.low}", f"{trait.high} →"
    canvas.text(start, y, lettering.shorten(low, SMALL, end - start), colour=MUTED)
    if lettering.width(f"{low} {high}", SMALL) > end - start:
        y += LINE
    canvas.text(end, y, lettering.shorten(high, SMALL, end - start), colour=MUTED, align="right")
    return y


def draw_map(canvas: Canvas, across: Trait, up: Trait, crowd: Sequence[Portrait]) -> None:
    """Plot everyone as a nameless dot, by two traits."""
    top, bottom = canvas.y + 30, canvas.y + 250
    start, end = LEFT + 14, RIGHT - 14

    def place(harshness: float, discrimination: float) -> tuple[float, float]:
        return across.axis.place(harshness, start, end), up.axis.place(discrimination, bottom, top)

    canvas.box(LEFT, canvas.y, RIGHT - LEFT, 300, TRACK, radius=10)
    canvas.box(LEFT + 1.5, canvas.y + 1.5, RIGHT - LEFT - 3, 297, PAPER, radius=8.5)
    centre, middle = place(0, 1)
    canvas.line(centre, top, centre, bottom, GUIDE, 1)
    canvas.line(start, middle, end, middle, GUIDE, 1)
    for one in crowd:
        canvas.dot(
            *place(*one.harshness.dots, *one.discrimination.dots), 5 if len(crowd) < 100 else 3.5, GUIDE
        )
    canvas.text(centre, top - 14, up.high, colour=MUTED, align="centre")
    canvas.text(centre, bottom + 14, up.low, colour=MUTED, align="centre")
    draw_ends(canvas, across, bottom + 34, start - 4, end + 4)
    canvas.y += 314
