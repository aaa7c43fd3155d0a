"""Tasters who put the samples in order instead of scoring them. Read as scores, the loser would win."""

import re
from collections import defaultdict

from msgspec import structs

from blindpour.inference.places import middle_places
from blindpour.inference.scale import Scale, format_number
from blindpour.storage.sheets.applying.occasions import Sitting
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import ask
from blindpour.storage.sheets.headings import words
from blindpour.storage.sheets.tasting import SheetScore, SheetTasting
from blindpour.storage.sheets.vocabulary import RANKS

_ONE_IS_BEST = re.compile(r"\b1 ?(?:=|is|:) ?(?:the )?best", re.IGNORECASE)


def read_ranks(sittings: list[Sitting], answer: str | None, scale: Scale | None) -> None:
    """Mark tastings as ranked if the answer says that 1 is the best, and ask if there is none.

    The answer is about the tastings that look ranked or, if none does, about all of them.
    """
    if answer == "high-wins":
        return
    given = {sitting: _by_taster(sitting) for sitting in sittings}
    ranked = [one for one in sittings if not one.entries[0].occasion.scale and _looks_ranked(one, given[one])]
    for sitting in (ranked or sittings) if answer else ranked:
        last = max(map(max, given[sitting]))
        if answer:
            sitting.is_ranked = True
        elif not scale or scale.high == last:  # any other scale says that they are scores
            question = f"In {quote(sitting.name)} the numbers from 1 to {last:g} look like ranks."
            labels = {"low-wins": "1 is first place", "high-wins": f"{last:g} is the best score"}
            raise ask(f"{question} Which end is best?", "ranks", labels)


def turn_into_points(sitting: Sitting) -> None:
    last = max(map(max, _by_taster(sitting)))
    for entry in sitting.entries:
        entry.score = None if entry.score is None else round(last + 1 - entry.score, 9)
    sitting.remarks.append(f"Ranks were turned into points, with {format_number(last)} for first place.")


def as_ranking(tasting: SheetTasting) -> SheetTasting:
    """A tasting whose scores are ranks, as a ranking. Tied glasses share the middle of their places."""
    given: dict[str, dict[float, list[int]]] = defaultdict(dict)
    for one in tasting.scores:
        given[one.taster].setdefault(one.score, []).append(one.glass)
    places = {}
    for taster, by_rank in given.items():
        places[taster] = middle_places([by_rank[rank] for rank in sorted(by_rank)])
    scores = [
        SheetScore(one.taster, one.glass, places[one.taster][one.glass], one.note) for one in tasting.scores
    ]
    return structs.replace(tasting, scores=scores, parts=(), unscored="ranking")


def _by_taster(sitting: Sitting) -> list[list[float]]:
    given = defaultdict(list)
    for entry in sitting.entries:
        if entry.score is not None:
            given[entry.taster].append(entry.score)
    return list(given.values())


def _looks_ranked(sitting: Sitting, given: list[list[float]]) -> bool:
    """Whether the scores are headed as ranks, or most tasters gave each place once."""
    reading = sitting.reading
    headings = [scores.columns[0].heading for scores in reading.scores]
    if all(RANKS.intersection(words(heading)) for heading in headings):
        return True
    if any(map(_ONE_IS_BEST.search, (headings[0], *reading.table.titles))):
        return True
    places = max(map(len, given))
    if places < 2 or not all(min(scores) >= 1 and max(scores) <= places for scores in given):
        return False
    whole = sum(len(scores) > 1 and sorted(scores) == list(range(1, len(scores) + 1)) for scores in given)
    if whole and any(RANKS.intersection(words(title)) for title in (sitting.name, *reading.table.titles)):
        return True
    return whole >= max(2 if places > 2 else 3, 0.5 * len(given))
