"""The stretch of values that a chart shows, and where on the page each one falls."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from blindpour.inference.charts import lettering
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.style import LEFT, MUTED, RIGHT, SMALL
from blindpour.inference.scale import Scale, format_rounded
from blindpour.languages.formats import number


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: list[float]
    pattern: str = "{}"  # how a tick is written
    reference: float | None = None  # the value that all others are compared with

    def share(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def place(self, value: float, start: float, end: float) -> float:
        return start + self.share(value) * (end - start)

    def label(self, tick: float) -> str:
        sign = "+" if self.reference == 0 and tick > 0 else ""
        return self.pattern.format(sign + number(tick).replace("-", "−"))

    def draw_labels(self, canvas: Canvas, y: float, start: float, end: float) -> None:
        """Label the ticks, leaving some out where they would touch."""
        widest = max(lettering.width(self.label(tick), SMALL) for tick in self.ticks)
        gap = (self.ticks[1] - self.ticks[0]) / (self.high - self.low) * (end - start)
        every = math.ceil((widest + 10) / gap)
        first = self.ticks.index(self.reference) % every if self.reference in self.ticks else 0
        for tick in self.ticks[first::every]:
            half = lettering.width(self.label(tick), SMALL) / 2
            x = min(max(self.place(tick, start, end), LEFT + half - 6), RIGHT - half + 6)
            canvas.text(x, y, self.label(tick), colour=MUTED, align="centre")


def _round_ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers from at most `low` to at least `high`."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * most >= high - low)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(index * step, 9) for index in range(first, last + 1)]


def score_axis(values: Iterable[float], scale: Scale) -> Axis:
    """An axis zoomed to the values, inside the scale, and never so far that a hair looks like a gulf."""
    values = list(values) or [scale.low, scale.high]
    span = max(max(values) - min(values), (scale.high - scale.low) / 4)
    low = max(scale.low, min((min(values) + max(values) - span) / 2, scale.high - span))
    ticks = _round_ticks(low, min(low + span, scale.high), most=6)
    inside = [tick for tick in ticks if scale.low <= tick <= scale.high]
    return Axis(max(ticks[0], scale.low), min(ticks[-1], scale.high), inside)


def axis_around(reference: float, values: Iterable[float], least: float, pattern: str = "{}") -> Axis:
    """An axis that reaches equally far to both sides of the reference, and at least `least`."""
    reach = max([least, *(abs(value - reference) for value in values)])
    steps = [step for step in _round_ticks(0, reach, most=3) if step <= reach * 1.05]
    ticks = sorted({round(reference + side * step, 9) for step in steps for side in (-1, 1)})
    return Axis(reference - reach * 1.05, reference + reach * 1.05, ticks, pattern, reference)


def signed(points: float, scale: Scale) -> str:
    """Write a difference between averages: +0.25, −0.10 or 0.00."""
    text = scale.format_average(points)
    return f"+{text}" if float(format_rounded(points, scale.decimals)) > 0 else text.replace("-", "−")
