"""`--group-column`: whose group each taster is in, and the comparison in words."""

from collections import Counter

from blindpour.inference.result import FEWEST_IN_A_GROUP, MOST_GROUPS, Comparison
from blindpour.refusal import Refusal
from blindpour.storage.history.leaderboard.pooling import Pool
from blindpour.storage.names import name_key
from blindpour.storage.sheets import SheetTasting
from blindpour.storage.sheets.cells import is_blank, quote


def find(tastings: list[SheetTasting], pool: Pool) -> dict[int, str]:
    """The group of each of the pool's tasters who has one, in one spelling."""
    spellings: dict[str, str] = {}
    groups: dict[int, str] = {}
    for tasting, dataset in zip(tastings, pool.datasets, strict=True):
        ids = {score.taster: one.taster for score, one in zip(tasting.scores, dataset.ratings, strict=True)}
        for taster, cell in tasting.groups:
            if taster not in ids or (is_blank(cell) and not cell.isalpha()):  # X can be a group's name
                continue
            group = spellings.setdefault(name_key(cell), cell)
            if (earlier := groups.setdefault(ids[taster], group)) != group:
                raise Refusal(
                    f"{quote(taster)} is in two groups, {quote(earlier)} and {quote(group)}. "
                    "--group-column must describe the tasters, with one group for each."
                )
    if (large := sum(size >= FEWEST_IN_A_GROUP for size in Counter(groups.values()).values())) > MOST_GROUPS:
        raise Refusal(f"There are {large:,} groups to compare, and the limit is {MOST_GROUPS}. Join some.")
    return groups


def sentences(comparison: Comparison, tasters: int) -> list[str]:
    """Whether the groups' tastes differ, and who is not part of that."""
    found = [
        {
            True: "The groups differ in taste by more than luck.",
            False: "The groups differ in taste no more than luck would make them, whatever their favourites.",
            None: f"It takes two groups to compare, with {FEWEST_IN_A_GROUP} or more tasters each.",
        }[comparison.tastes_differ]
    ]
    if without := tasters - sum(group.tasters for group in comparison.groups):
        found.append(f"Tasters without a group ({without:,}) count in the ranking only.")
    if not comparison.converged:
        found.append("The fit with the groups did not settle, so take their harshness as rough.")
    return found
