"""Names that are nearly the same, found in a time that grows with their number and not with its square."""

import re
from collections import defaultdict
from collections.abc import Iterator

from blindpour.storage.names import name_key

_ALIKE = 85  # percent: one slip in seven letters
_SHORTEST_PART = 8  # letters: "Odin-Trunk" may be "Drehna Odin-Trunk", but "Pils" is not every pils
_CANDIDATES = 300  # with which one name is compared
_WORD = re.compile(r"[^\s.,:;!?()/&+-]+")


class _Index:
    """Spellings by their runs of four letters. Two that differ by a slip share most, rare ones included."""

    def __init__(self, spellings: list[str]) -> None:
        self._spellings = spellings
        self._places: dict[str, list[int]] = defaultdict(list)
        if len(spellings) > _CANDIDATES:
            for place, spelling in enumerate(spellings):
                for run in _runs(spelling):
                    self._places[run].append(place)

    def _candidates(self, spelling: str) -> list[int]:
        """All the spellings if they are few, and otherwise those that share this one's rarest runs."""
        if not self._places:
            return list(range(len(self._spellings)))
        found: list[int] = []
        for places in sorted((self._places[run] for run in _runs(spelling)), key=len):
            if len(places) > 1:
                found += places[: _CANDIDATES - len(found)]
        return list(dict.fromkeys(found))

    def close_to(self, place: int) -> list[int]:
        """The places of the spellings that are like this one, the closest first."""
        from rapidfuzz import fuzz, process  # late, so that an idle bot does not hold it in memory

        spelling = self._spellings[place]
        places = self._candidates(spelling)
        others = [self._spellings[other] for other in places]
        close = process.extract(spelling, others, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        return [places[position] for *_, position in close]


def _runs(spelling: str) -> list[str]:
    padded = f"  {spelling[:100]}  "  # so that a slip in a short name leaves a run at one end
    return list(dict.fromkeys(padded[start : start + 4] for start in range(len(padded) - 3)))


def alike(names: list[str], wanted: list[int]) -> Iterator[tuple[int, int]]:
    """Find names that differ by a slip, by word order, or by words at one end.

    Each pair is two places in `names`, of which at least one is among the `wanted` places.
    """
    words = [[name_key(word) for word in _WORD.findall(name)] for name in names]
    as_written = ["".join(each) for each in words]
    in_any_order = ["".join(sorted(each)) for each in words]
    indexes = [_Index(as_written)]
    if in_any_order != as_written:
        indexes.append(_Index(in_any_order))
    for place in wanted:
        for index in indexes:
            yield from ((place, other) for other in index.close_to(place))
    whole = {spelling: place for place, spelling in enumerate(as_written) if len(spelling) >= _SHORTEST_PART}
    asked = set(wanted)
    for place, each in enumerate(words):
        ends = ("".join(end) for split in range(1, len(each)) for end in (each[:split], each[split:]))
        yield from ((place, whole[end]) for end in ends if end in whole and asked & {place, whole[end]})
