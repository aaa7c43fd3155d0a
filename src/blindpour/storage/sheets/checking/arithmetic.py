"""Recognising a row or column that was worked out from the others."""

import itertools
import math
from collections.abc import Callable
from statistics import fmean, median

from blindpour.storage.names import name_key
from blindpour.storage.sheets.checking.line import Line
from blindpour.storage.sheets.headings import role, words
from blindpour.storage.sheets.vocabulary import COUNTS, FIRST_NAMES, MAYBE_SUMMARY

_Formula = Callable[[list[float]], float]


def _deviation(lost: int) -> _Formula:
    return lambda scores: math.dist(scores, [fmean(scores)] * len(scores)) / max(len(scores) - lost, 1) ** 0.5


_AVERAGES: list[_Formula] = [fmean, math.fsum]
_STATISTICS: dict[str, list[_Formula]] = {  # a line of such a name is held to its own formula
    "min": [min],
    "max": [max],
    "med": [median],
    "n": [len],
    "sd": [_deviation(0), _deviation(1)],
    "range": [lambda scores: max(scores) - min(scores)],
}


def is_nobody(line: Line) -> bool:
    """Whether it has no name, or one such as "Score" or "Beers tasted"."""
    return not line.name or role(line.name) == "score" or not COUNTS.isdisjoint(words(line.name))


def _is_hinted(line: Line) -> bool:
    return is_nobody(line) or name_key(line.name).rstrip(".:") in MAYBE_SUMMARY


def find_derived(lines: list[Line], odd: set[Line], *, of_tasters: bool) -> tuple[set[Line], set[Line]]:
    """The lines that were worked out from the others, and those that may have been.

    Unless its name hints at it, such a line stands first, or among the last few and after its sources.
    """
    are_ranks = 2 * sum(line.is_order for line in lines[:50]) > len(lines[:50])
    hinted = list(filter(_is_hinted, lines))[-20:]
    has_min = any(name_key(line.name) == "min" for line in hinted)  # beside which Max is hardly a taster
    no_sources = odd.union(filter(is_nobody, hinted))
    sure: set[Line] = set()
    maybe: set[Line] = set()
    for line in sorted({*hinted, *lines[2:][-4:], *lines[:1]}, key=lines.index):
        if are_ranks and line.is_order:  # somebody's ranks often equal the median of all
            continue
        sources = [one for one in lines[: lines.index(line)] if one not in no_sources]
        chance = _coincidence(line, sources)
        if line in hinted or line is lines[0]:
            unhinted = [one for one in lines if one not in no_sources and one not in (line, *hinted)]
            chance = min(chance, _coincidence(line, unhinted))
        is_expected = line in hinted and (has_min or name_key(line.name) not in FIRST_NAMES)
        is_suspicious = is_nobody(line) or chance < (1 if line in hinted else 0.01)
        if chance < (0.3 if is_expected else 1e-5):
            sure.add(line)
        elif is_suspicious or (of_tasters and _gives_places(line, sources)):
            maybe.add(line)
        no_sources |= sure | maybe
    return sure, maybe


def _coincidence(line: Line, sources: list[Line]) -> float:
    """Roughly the chance that a taster would match a formula over the sources as well as this line does.

    It is 1 where it does not match, and also where the sources agree, as anyone might then match them.
    """
    step = line.step
    # Nobody rounds an average to halves, nor to whole numbers on a short scale.
    rounding = (step if step < 0.5 or (step == 1 and max(line.numbers) > 20) else 0.1) / 2 + 1e-9
    given = [(at, value) for at, value in enumerate(line.values) if value is not None][:30]
    rows = [(value, [x for one in sources if (x := one.values[at]) is not None]) for at, value in given]
    for formula in _STATISTICS.get(name_key(line.name)) or itertools.chain(_AVERAGES, *_STATISTICS.values()):
        if all(abs(value - (formula(scores) if scores else 0)) <= rounding for value, scores in rows):
            spreads = [max(*scores, x) - min(*scores, x) for x, scores in rows if len(scores) > 1]
            chance = math.prod(step / (spread + step) for spread in spreads)
            # A harsh taster often gives the lowest score, so without a name that says so it proves less.
            return chance if formula in _AVERAGES or (line.name and _is_hinted(line)) else 100 * chance
    return 1


def _gives_places(line: Line, sources: list[Line]) -> bool:
    """Whether it gives the places of the sources' means."""
    if not line.is_order or len(line.numbers) < 4 or len(sources) < 2:
        return False
    places = sorted((place, at) for at, place in enumerate(line.values) if place)
    means = [fmean([x for one in sources if (x := one.values[at])] or [0]) for _, at in places]
    return means == sorted(means, reverse=True)
