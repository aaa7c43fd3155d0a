"""Tasters who put the samples in order instead of scoring them. Read as scores, the loser would win."""

from collections import defaultdict

from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import Ambiguous
from blindpour.storage.sheets.headings import words
from blindpour.storage.sheets.occasions import Sitting
from blindpour.storage.sheets.vocabulary import RANKS

_TOP_OF_STARS = 5


def read_ranks(sitting: Sitting, answer: str | None) -> None:
    """Turns ranks into points if the answer says that 1 is the best, and asks if there is none."""
    places = _places(sitting)
    if not places or answer == "high-wins":
        return
    if answer == "low-wins":
        for entry in sitting.entries:
            entry.score = None if entry.score is None else places + 1 - entry.score
        sitting.remarks.append(f"Ranks were turned into points, with {places} for first place.")
        return
    seen = f"the tasters used each number from 1 to {places} once, as ranks do"
    labels = (sitting.name, *sitting.table.header, *(cell for row in sitting.table.above for cell in row))
    if places > _TOP_OF_STARS or any(RANKS.intersection(words(label)) for label in labels):
        answers = {"low-wins": "1 is first place", "high-wins": f"{places} is the best score"}
        raise Ambiguous(f"In {quote(sitting.name)} {seen}. Which end is best?", "ranks", answers)
    if places > 3:
        sitting.remarks.append(f"Higher was taken as better, although {seen}.")


def _places(sitting: Sitting) -> int:
    """How many places there are if nearly everyone gave each of them once, and otherwise 0."""
    given = defaultdict(list)
    for entry in sitting.entries:
        if entry.score is not None:
            given[entry.taster].append(entry.score)
    places = max(map(len, given.values()))
    whole = sum(sorted(scores) == list(range(1, places + 1)) for scores in given.values())
    within = all(1 <= min(scores) <= max(scores) <= places for scores in given.values())
    return places if places > 2 and within and whole >= max(2, 0.7 * len(given)) else 0
