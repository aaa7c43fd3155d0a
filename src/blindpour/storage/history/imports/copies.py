"""Telling from its scores alone whether a tasting is a copy, or nearly a copy, of another.

Neither tasters' names nor titles count: links and file names change those.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from blindpour.storage.limits import one_line
from blindpour.storage.names import name_key

NEAR = 0.6  # of the smaller tasting's scores

Part = tuple[int, int]  # the hash of one taster's or one drink's scores, and their number


class Outline(Struct, frozen=True):
    """Hashes of a tasting's scores. A small edit spoils few of the tasters' parts, or few of the drinks'."""

    whole: int
    size: int
    by_taster: Counter[Part]
    by_drink: Counter[Part]


def outline(labels: dict[int, str], scores: Iterable[tuple[object, int, float]]) -> Outline:
    """Outline (taster, glass, score) triples, given each glass's label."""
    keys = {glass: name_key(one_line(label)) for glass, label in labels.items()}
    tasters, drinks = defaultdict(list), defaultdict(list)
    for taster, glass, score in scores:
        mark = hash((keys[glass], repr(float(score))))  # as text, since -1 and -2 have one hash
        tasters[taster].append(mark)
        drinks[keys[glass]].append(mark)
    by_drink = _parts(drinks.values())
    size = sum(map(len, drinks.values()))
    return Outline(hash(frozenset(by_drink)), size, _parts(tasters.values()), by_drink)


def _parts(groups: Iterable[list[int]]) -> Counter[Part]:
    return Counter((hash(tuple(sorted(marks))), len(marks)) for marks in groups)


class Lookalikes:
    """Some outlines, indexed by their parts."""

    def __init__(self, outlines: list[Outline]) -> None:
        self._outlines = outlines
        self._holders: defaultdict[Part, set[int]] = defaultdict(set)
        for position, one in enumerate(outlines):
            for part in (*one.by_taster, *one.by_drink):
                self._holders[part].add(position)

    def nearest(self, new: Outline) -> int | None:
        """The position of the outline that shares the most with this one, if any is nearly the same."""
        candidates: set[int] = set()
        for part in (*new.by_taster, *new.by_drink):
            candidates.update(self._holders.get(part, ()))
        shares = {position: _share(new, self._outlines[position]) for position in sorted(candidates)}
        best = max(shares, key=shares.__getitem__, default=None)
        return best if best is not None and shares[best] > NEAR else None


def _share(one: Outline, other: Outline) -> float:
    shared = 0
    for common in (one.by_taster & other.by_taster, one.by_drink & other.by_drink):
        shared = max(shared, sum(size * times for (_, size), times in common.items()))
    return shared / min(one.size, other.size)
