"""Tasters who put the samples in order instead of scoring them. Read as scores, the loser would win."""

import re
from collections import defaultdict
from itertools import groupby

from blindpour.inference.places import middle_places
from blindpour.inference.scale import Scale
from blindpour.storage.sheets.applying.occasions import Sitting
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import ask
from blindpour.storage.sheets.headings import words
from blindpour.storage.sheets.vocabulary import RANKS

_ONE_IS_BEST = re.compile(r"\b1 ?(?:=|is|:) ?(?:the )?best", re.IGNORECASE)


def read_ranks(
    sittings: list[Sitting], answer: str | None, scale: Scale | None, *, keep_places: bool
) -> None:
    """Turn ranks into places or points if the answer says that 1 is the best, and ask if there is none.

    The answer is about the tastings that look ranked or, if none does, about all of them.
    """
    if answer == "high-wins":
        return
    given = {sitting: _by_taster(sitting) for sitting in sittings}
    unscaled = [one for one in sittings if not one.entries[0].occasion.scale]
    plain = {one for one in unscaled if _looks_ranked(one, [*given[one].values()])}
    # Beside a plain ranking, one with many ties is a ranking too.
    ranked = [
        one for one in unscaled if one in plain or (plain and all(map(_may_be_ranks, given[one].values())))
    ]
    for sitting in (ranked or sittings) if answer else ranked:
        last, scored = max(map(max, given[sitting].values())), sitting.entries
        if answer and keep_places:
            sitting.ranks, places = "places", {name: _places(own) for name, own in given[sitting].items()}
            for one in scored:
                one.score, one.parts = None if one.score is None else places[one.taster][one.score], ()
        elif answer:
            sitting.ranks = "points"
            sitting.remarks.append(f"Ranks were turned into points, with {last:g} for first place.")
            for one in scored:
                one.score, one.parts = None if one.score is None else round(last + 1 - one.score, 9), ()
        elif not scale or scale.high == last:  # any other scale says that they are scores
            question = f"In {quote(sitting.name)} the numbers from 1 to {last:g} look like ranks."
            labels = {"low-wins": "1 is first place", "high-wins": f"{last:g} is the best score"}
            raise ask(f"{question} Which end is best?", "ranks", labels)


def _places(ranks: list[float]) -> dict[float, float]:
    """The place of each of one taster's ranks. Tied ones share the middle of theirs."""
    ranks = sorted(ranks)
    ties = [list(same) for _, same in groupby(range(len(ranks)), ranks.__getitem__)]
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


def _looks_ranked(sitting: Sitting, given: list[list[float]]) -> bool:
    """Whether the scores are headed as ranks, or most tasters gave each place once."""
    reading = sitting.reading
    if all(RANKS.intersection(words(scores.columns[0].heading)) for scores in reading.scores):
        return True
    if any(map(_ONE_IS_BEST.search, (reading.scores[0].columns[0].heading, *reading.table.titles))):
        return True
    places = max(map(len, given))
    if places < 2 or not all(min(scores) >= 1 and max(scores) <= places for scores in given):
        return False
    whole = sum(len(scores) > 1 and sorted(scores) == list(range(1, len(scores) + 1)) for scores in given)
    if whole and any(RANKS.intersection(words(title)) for title in (sitting.name, *reading.table.titles)):
        return True
    return whole >= max(2 if places > 2 else 3, 0.5 * len(given))
