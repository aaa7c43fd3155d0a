"""One row or column of a grid, and whether its numbers are on the same scale as the others'."""

import math
import re
from collections.abc import Iterable
from statistics import median_high, median_low

from blindpour.storage.sheets.cells import number
from blindpour.storage.sheets.headings import is_aspect, is_initials, mentioned, words
from blindpour.storage.sheets.vocabulary import QUALITIES

_COMPARED = 200  # values of each line
# A unit, an abstract noun such as "Hoppiness" or "Süffigkeit", or a phrase such as "Would buy again".
_UNLIKE_A_NAME = re.compile(
    r"[%€$£]|\w{3}(ness|[ls]ity|tion|sion|[hk]eit|ität|ung|ité|idade?|ción|ção)$|^[A-Z]\w* [a-z ]{3,}$"
)


class Line:
    """The cells of one taster or one sample."""

    def __init__(self, name: str, title: str, cells: list[str], *, is_odd: bool = False) -> None:
        self.name, self.title, self.cells, self.is_odd = name, title, cells, is_odd
        self.values = list(map(number, cells[:_COMPARED]))
        self.numbers = [value for value in self.values if value is not None]
        self.numbers = self.numbers or [value for value in map(number, set(cells)) if value is not None]
        self.is_percent = "%" in "".join(cells[:_COMPARED])
        self.is_order = len(self.numbers) > 2 and sorted(self.numbers) == [*range(1, len(self.numbers) + 1)]

    @property
    def step(self) -> float:
        """The coarsest step that all its numbers lie on."""
        for step in (1, 0.5, 0.1, 0.01, 0.001):
            if all(abs(math.remainder(value, step)) < 1e-9 for value in set(self.numbers)):
                return step
        return 1e-6


def _top(highest: float) -> float:
    return next((top for top in (5, 10, 20, 100) if highest <= top), highest)


def look_like(cells: Iterable[str], scores: Iterable[str]) -> bool:
    """Whether the cells could be more of these scores: on their scale, and on their steps."""
    own, others = ({one for one in map(number, set(some)) if one is not None} for some in (cells, scores))
    is_within = bool(own and others) and min(others) <= max(own) <= _top(max(others))
    return is_within and not any(value % 0.5 for value in own - others)


def off_the_scale(lines: list[Line], *, of_tasters: bool) -> set[Line]:
    """The lines whose numbers do not share the others' range, steps or unit, or whose names say so."""
    if len(lines) < 2:
        return set()
    highs = sorted(max(line.numbers) for line in lines)
    usual = median_low(highs) if of_tasters else median_high(highs)
    top, some = _top(usual), lines[:100]
    is_shared = sum(high <= top for high in highs) > 0.7 * len(lines)
    in_halves = 2 * sum(line.step >= 0.5 for line in some) > len(some)
    in_order = 2 * sum(line.is_order for line in some) >= len(some)
    in_percent = 2 * sum(line.is_percent for line in some) > len(some)
    odd = set()
    for line in lines:
        numbers, middle = line.numbers, median_low(line.numbers)
        # Samples differ widely, so one has to be much further out than a taster before it is doubted.
        is_beyond = middle > top if of_tasters else min(numbers) > 2 * _top(highs[-2])
        is_high = (is_beyond and is_shared) or middle > 2 * top
        is_low = len(numbers) > 2 and 4 * max(numbers) < usual > 20
        is_fine = in_halves and sum(value % 0.25 != 0 for value in numbers) > max(len(numbers) / 2, 2)
        is_count = line.is_order and len(numbers) > 4 and numbers == sorted(numbers) and not in_order
        if line.is_odd or is_high or is_low or is_fine or line.is_percent != in_percent:
            odd.add(line)
        if of_tasters and (is_count or _names_a_fact(line.name)):
            odd.add(line)
    return odd


def _names_a_fact(name: str) -> bool:
    """Whether it reads like something that was measured or judged, and not like somebody's name."""
    says_so = mentioned(name) & {"fact", "measure", "price", "summary"} or QUALITIES.intersection(words(name))
    return bool(says_so or _UNLIKE_A_NAME.search(name) or is_aspect(name)) and not is_initials(name)
