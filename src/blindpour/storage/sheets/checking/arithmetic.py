"""Recognising a row or column that was worked out from the others."""

import itertools
import math
from collections.abc import Callable
from statistics import correlation, fmean, median

from blindpour.storage.names import name_key
from blindpour.storage.sheets.checking.line import Line
from blindpour.storage.sheets.headings import is_initials, role, words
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


def find_derived(lines: list[Line], odd: set[Line]) -> tuple[set[Line], set[Line]]:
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
        elif is_suspicious:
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


def find_unrelated(tasters: list[Line]) -> set[Line]:
    """The lines that do not rise and fall with the others, and so may be places or a fact about the samples.

    Real tasters often disagree too, so it takes a table that agrees well, or whose other names are known.
    """
    if not 2 < len(tasters) <= 30 or 2 * sum(line.is_order for line in tasters) > len(tasters):
        return set()
    follows = {line: _agreement(line, [one for one in tasters if one is not line]) for line in tasters}
    unknown = [line for line in tasters if name_key(line.name) not in FIRST_NAMES]
    formal = [one for one in tasters if is_initials(one.name) or (one.name.istitle() and " " in one.name)]
    if 2 * len(formal) > len(tasters):  # a club that writes initials or full names
        unknown = [line for line in unknown if line not in formal]
    if len(tasters) > 3 and (len(unknown) == 1 or median(follows.values()) > 0.7):
        return {line for line in unknown if follows[line] < 0.2}
    return {line for line in unknown if line.is_order and follows[line] < -0.7}


def _agreement(line: Line, others: list[Line]) -> float:
    """Its correlation with their mean, or 0.5 where that would say little."""
    rows = zip(line.values, *(one.values for one in others), strict=True)
    pairs = [(own, fmean(given)) for own, *rest in rows if own and (given := list(filter(None, rest)))]
    own, means = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return correlation(own, means) if len(pairs) > 3 and len({*own}) > 1 < len({*means}) else 0.5
