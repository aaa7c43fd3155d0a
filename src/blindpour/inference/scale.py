"""The scale that a tasting is scored on, written LOW-HIGH/STEP."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Self

from msgspec import Struct

from blindpour.languages import _, local_number, pgettext
from blindpour.languages.formats import grouped, number
from blindpour.refusal import Refusal, Unchanged

PRESETS = ("1-5/0.5", "0-5/0.5", "1-5/1", "1-10/1", "0-20/0.5", "0-100/1")
MAX_POINTS = 1001

_NUMBER = r"-?\d{0,6}[.,]?\d{1,4}"
_SCALE = re.compile(rf"({_NUMBER})(?:-|–|to)({_NUMBER})(?:/({_NUMBER}))?")
_SCORE = re.compile(rf"({_NUMBER})|(\d{{0,6}}) ?(½| 1/2|¼|¾)")
_FRACTIONS = {"½": 0.5, " 1/2": 0.5, "¼": 0.25, "¾": 0.75}


def format_number(value: float) -> str:
    """A score for a file or an id, the same in every language: 3 and 3.5, never 3.0."""
    return f"{value + 0:.10g}"


def format_rounded(value: float, decimals: int) -> str:
    """Round as a spreadsheet does: a half goes away from zero, also where binary floats miss it by a hair."""
    rounded = Decimal(f"{value:.12g}").quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
    return f"{rounded + 0:f}"


def with_dashes(text: str) -> str:
    """Turn the current language's "1 to 5" into "1-5"."""
    word = re.escape(pgettext("typed between the ends of a scale, as in '1 to 5'", "to"))
    return re.sub(rf"(?<=\d)\s*{word}\s*(?=-?[.,]?\d)", "-", text, flags=re.IGNORECASE)


def _to_float(text: str) -> float:
    return float(text.replace(",", "."))


@lru_cache(maxsize=64)
def _points(low: float, high: float, step: float) -> tuple[float, ...]:
    steps = round((high - low) / step)
    return tuple(round(low + index * step, 6) for index in range(steps + 1))


class Scale(Struct, frozen=True):
    low: float
    high: float
    step: float

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _SCALE.fullmatch("".join(with_dashes(text).split()))
        if not match:
            raise Refusal(_("Write the scale as LOW-HIGH/STEP, such as 1-5/0.5 or 0-100/1."))
        low, high, step = (_to_float(part) for part in match.groups("1"))
        if low >= high:
            raise Refusal(_("A scale runs from its lowest score to its highest, such as 1-5/0.5."))
        if step <= 0 or not math.isclose((high - low) / step, round((high - low) / step)):
            raise Refusal(
                _(
                    "Steps of {step} do not lead from {low} to {high}.",
                    step=number(step),
                    low=number(low),
                    high=number(high),
                )
            )
        if round((high - low) / step) >= MAX_POINTS:
            raise Refusal(
                _("A scale can have at most {most} points. Take larger steps.", most=grouped(MAX_POINTS))
            )
        return cls(low, high, step)

    def __str__(self) -> str:
        return f"{format_number(self.low)}-{format_number(self.high)}/{format_number(self.step)}"

    def typed(self) -> str:
        """As the current language types it, where `str` is the same in all."""
        return local_number(str(self))

    def describe(self) -> str:
        low, high, step = map(number, (self.low, self.high, self.step))
        if self.step == 1 and self.low == round(self.low):
            # TRANSLATORS: a scale. It stands alone, and after "Scores from" and "The scale is"
            return _("{low} (worst) to {high} (best), in whole numbers", low=low, high=high)
        # TRANSLATORS: a scale. It stands alone, and after "Scores from" and "The scale is"
        return _("{low} (worst) to {high} (best), in steps of {step}", low=low, high=high, step=step)

    @property
    def points(self) -> list[float]:
        return list(_points(self.low, self.high, self.step))

    @property
    def decimals(self) -> int:
        """The precision that averages are shown with. Closer figures than that are a tie."""
        return max(0, 2 - math.floor(math.log10((self.high - self.low) / 2)))

    def format_average(self, value: float) -> str:
        return local_number(format_rounded(value, self.decimals))

    def format_difference(self, points: float) -> str:
        """Like an average, but always with its sign."""
        text = self.format_average(points)
        return text if text.startswith("-") else f"+{text}"

    def parse_score(self, text: str) -> float:
        """A point of the scale, typed as 3.5, 3,5 or 3½."""
        if match := _SCORE.fullmatch(text.strip()):
            decimal, whole, fraction = match.groups()
            score = _to_float(decimal) if decimal else float(whole or 0) + _FRACTIONS[fraction]
            if score in self.points:
                return score
        raise Unchanged(_("That is not a score here. The scale is {scale}.", scale=self.describe()))
