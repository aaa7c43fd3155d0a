"""Tasters who put the samples in order instead of scoring them. Read as scores, the loser would win."""

import re
from collections import Counter, defaultdict
from itertools import accumulate, groupby

from blindpour.inference.places import middle_places
from blindpour.inference.scale import Scale
from blindpour.languages import _, formats
from blindpour.storage.sheets.applying.occasions import Sitting
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import ask
from blindpour.storage.sheets.headings import words
from blindpour.storage.sheets.vocabulary import RANKS

_ONE_IS_BEST = re.compile(
    r"\b1 ?(?:=|is|:) ?(?:the |am |le |el |o )?(?:best|meilleur|mejor|melhor)", re.IGNORECASE
)


def read_ranks(
    sittings: list[Sitting], answer: str | None, scale: Scale | None, *, keep_places: bool
) -> None:
    """Turn ranks into places or points if the answer says that 1 is the best, and ask if there is none.

    The answer is about the tastings that look ranked or, if none does, about all of them.
    """
    if answer == "high-wins":
        return
    given = {one: _without_gaps(_by_taster(one)) for one in sittings if not one.entries[0].occasion.scale}
    plain = {one for one in given if _looks_ranked(one, given[one])}
    # Beside a plain ranking, one with many ties is a ranking too.
    ranked = [one for one in given if one in plain or (plain and all(map(_may_be_ranks, given[one])))]
    for sitting in (ranked or sittings) if answer else ranked:
        last, scored = max(one.score or 0 for one in sitting.entries), sitting.entries
        if answer and ranked and not any(0 in own for own in given[sitting]):  # any 0 was a gap
            for one in scored:
                one.score = one.score or None
        if answer and keep_places:
            sitting.ranks = "places"
            places = {name: _places(own) for name, own in _by_taster(sitting).items()}
            for one in scored:
                one.score, one.parts = None if one.score is None else places[one.taster][one.score], ()
        elif answer:
            sitting.ranks = "points"
            sitting.remarks.append(f"Ranks were turned into points, with {last:g} for first place.")
            for one in scored:
                one.score, one.parts = None if one.score is None else round(last + 1 - one.score, 9), ()
        elif not scale or scale.high == last:  # any other scale says that they are scores
            top = formats.number(last)
            question = _(
                "In {tasting} the numbers from 1 to {last} look like ranks. Which end is best?",
                tasting=quote(sitting.name),
                last=top,
            )
            labels = {"low-wins": _("1 is first place"), "high-wins": _("{last} is the best score", last=top)}
            raise ask(question, "ranks", labels)


def _places(ranks: list[float]) -> dict[float, float]:
    """The place of each of one taster's ranks. Tied ones share the middle of theirs."""
    ranks = sorted(ranks)
    ties = [list(same) for _rank, same in groupby(range(len(ranks)), ranks.__getitem__)]
    return {ranks[at]: place for at, place in middle_places(ties).items()}


def _may_be_ranks(scores: list[float]) -> bool:
    """Whether none is higher than its place, as in 1, 1, 3 and 1.5, 1.5, 3."""
    return min(scores) >= 1 and all(rank <= place for rank, place in _places(scores).items())


def _by_taster(sitting: Sitting) -> dict[str, list[float]]:
    given = defaultdict(list)
    for entry in sitting.entries:
        if entry.score is not None:
            given[entry.taster].append(entry.score)
    return given


def _without_gaps(given: dict[str, list[float]]) -> list[list[float]]:
    """A 0 stands for no place, unless it comes as often as 1 does: then the places may count from 0."""
    counts_from_zero = 2 * sum(own.count(0) == own.count(1) > 0 for own in given.values()) > len(given)
    return [own if counts_from_zero else list(filter(None, own)) for own in given.values() if any(own)]


def _are_places(scores: list[float], samples: int) -> bool:
    """Whether they are 1, 2, 3 and so on: once, or once for each group, as for the whites and the reds.

    A few places may be missing, where as many samples were left blank.
    """
    times = list(map(Counter(scores).__getitem__, range(int(max(scores)), 0, -1)))  # from the last place up
    in_full = sum(accumulate(times[:-2], max)) + 2 * max(times)  # each group has a first and a second
    missing = in_full - len(scores)
    return sum(times) == len(scores) and missing <= min(samples - len(scores), len(scores) // 5)


def _looks_ranked(sitting: Sitting, given: list[list[float]]) -> bool:
    """Whether the scores are headed as ranks, or most tasters gave each place once."""
    reading = sitting.reading
    if all(RANKS.intersection(words(scores.columns[0].heading)) for scores in reading.scores):
        return True
    if any(map(_ONE_IS_BEST.search, (reading.scores[0].columns[0].heading, *reading.table.titles))):
        return True
    places = max(map(len, given), default=0)
    if places < 2 or not all(min(scores) >= 1 and max(scores) <= places for scores in given):
        return False
    samples = max(places, len({entry.pour for entry in sitting.entries}))
    whole = sum(_are_places(scores, samples) for scores in given)
    if whole and any(RANKS.intersection(words(title)) for title in (sitting.name, *reading.table.titles)):
        return True
    return whole >= max(2 if places > 2 else 3, 0.5 * len(given))
