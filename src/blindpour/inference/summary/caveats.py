"""The notes that follow from who scored what, whatever the scores were."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from blindpour.inference.dataset import Dataset, Places
from blindpour.inference.result import Note


def caveats(dataset: Dataset | Places) -> list[Note]:
    counts = Counter(rating.item for rating in dataset.ratings)
    alone = len({rating.taster for rating in dataset.ratings}) == 1
    concerned = [
        Note("one_score", [item for item in dataset.items if counts[item] == 1 and not alone]),
        Note("unscored", [item for item in dataset.items if not counts[item]]),
        Note("disconnected", outside_main_group((rating.item, rating.taster) for rating in dataset.ratings)),
    ]
    notes = [note for note in concerned if note.items]
    return [Note("one_taster"), *notes] if alone else notes


def outside_main_group(links: Iterable[tuple[int, Hashable]]) -> list[int]:
    """Given (member, tie) pairs, the members that no chain of shared ties joins to the largest group."""
    ties_of, members_of = defaultdict(list), defaultdict(list)
    for member, tie in links:
        ties_of[member].append(tie)
        members_of[tie].append(member)
    groups = []
    for start in sorted(ties_of):
        group, waiting = [], [start]
        while waiting:
            if (member := waiting.pop()) in ties_of:
                group.append(member)
                for tie in ties_of.pop(member):
                    waiting += members_of.pop(tie, [])
        groups.append(group)
    groups.remove(max(groups, key=len))
    return sorted(member for group in groups for member in group)
