"""Who tastes what: balanced lists that need no head count, and the size of a final. No NumPy here."""

import random
from collections import Counter
from itertools import pairwise

FINALISTS = 4


def next_list(glasses: list[int], handed_out: list[list[int]], size: int) -> list[int]:
    """A newcomer's glasses in their order, given everyone else's."""
    if size >= len(glasses):
        return _least_used_row(glasses, handed_out)
    return _in_order(least_served(glasses, handed_out, size, own=[]), handed_out)


def least_served(glasses: list[int], handed_out: list[list[int]], number: int, own: list[int]) -> list[int]:
    """Glasses to add to `own`: those on the fewest lists, and of these the ones that have met its own least.

    Lists that overlap in many ways let the model tell a harsh taster from a poor share.
    """
    holders: dict[int, set[int]] = {glass: set() for glass in glasses}
    for person, theirs in enumerate(handed_out):
        for glass in theirs:
            holders.setdefault(glass, set()).add(person)
    left = [glass for glass in glasses if glass not in own]
    random.Random(len(handed_out)).shuffle(left)  # or neighbours in the line-up would always go together
    meetings = {glass: sum(len(holders[glass] & holders.get(had, set())) for had in own) for glass in left}
    chosen = []
    for _ in range(min(number, len(left))):
        pick = min(left, key=lambda glass: (len(holders[glass]), meetings[glass]))
        left.remove(pick)
        chosen.append(pick)
        for glass in left:
            meetings[glass] += len(holders[glass] & holders[pick])
    return chosen


def _in_order(chosen: list[int], handed_out: list[list[int]]) -> list[int]:
    """Fill each place with the glass that has been there least, and then least after the one before it."""
    placed = Counter(place for theirs in handed_out for place in enumerate(theirs))
    followed = Counter(pair for theirs in handed_out for pair in pairwise(theirs))
    order: list[int] = []
    for place in range(len(chosen)):
        left = [glass for glass in chosen if glass not in order]
        previous = order[-1] if order else 0
        order.append(min(left, key=lambda glass: (placed[place, glass], followed[previous, glass])))
    return order


def _least_used_row(glasses: list[int], handed_out: list[list[int]]) -> list[int]:
    """A row of a Williams design, in which each glass is equally often at each place and after each other.

    The first row runs 0, 1, n-1, 2, n-2 and so on, and the others shift it. An odd number of glasses also
    needs every row backwards (E. J. Williams, Australian Journal of Scientific Research A 2, 1949).
    """
    n = len(glasses)
    zigzag = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(n)]
    rows = [[glasses[(step + shift) % n] for step in zigzag] for shift in range(n)]
    if n % 2:
        rows += [row[::-1] for row in rows]
    firsts = Counter(theirs[0] for theirs in handed_out if theirs)
    used = Counter(map(tuple, handed_out))
    return min(rows, key=lambda row: (firsts[row[0]], used[tuple(row)]))


def final_size(glasses: int) -> int:
    """How many of a field are poured again."""
    return max(2, min(FINALISTS, glasses // 2 + 1))
