"""The result of a ranked flight: mean places, and how sure the winner is. No NumPy here."""

from collections import Counter, defaultdict
from math import comb, sqrt
from statistics import NormalDist, fmean

from msgspec.structs import replace

from blindpour.inference.dataset import Place, Places
from blindpour.inference.result import CLEAR_LEAD, VERSION, ItemResult, Result, TasterResult
from blindpour.inference.scale import Scale, format_rounded
from blindpour.inference.summary.caveats import caveats

_LUCKY_WINNERS = 0.05


def middle_places(groups: list[list[int]]) -> dict[int, float]:
    """Each glass's place, given groups of equals from the favourite down."""
    places: dict[int, float] = {}
    for group in groups:
        places |= dict.fromkeys(group, len(places) + (len(group) + 1) / 2)
    return places


def head_to_head(dataset: Places, one: int, other: int) -> tuple[int, int]:
    """How many tasters put the one item above the other, and how many below."""
    given: dict[int, dict[int, list[float]]] = {one: {}, other: {}}
    for rating in dataset.ratings:
        if rating.item in given:
            given[rating.item].setdefault(rating.taster, []).append(rating.place)
    both = given[one].keys() & given[other].keys()
    gaps = [fmean(given[other][taster]) - fmean(given[one][taster]) for taster in both]
    return sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)


def _stretched(dataset: Places, sizes: Counter[int], glasses: int) -> list[Place]:
    """Places among all the glasses: the p-th of m, drawn from n, is on average the p(n+1)/(m+1)-th."""
    return [
        replace(one, place=one.place * (glasses + 1) / (sizes[one.taster] + 1)) for one in dataset.ratings
    ]


def _stands_out(ratings: list[Place], leader: int, glasses: int, items: int) -> bool:
    """Whether its places are better than the luckiest item's would be, had everyone ranked at random."""
    gains = defaultdict(list)
    for rating in ratings:
        gains[rating.taster].append((glasses + 1) / 2 - rating.place)
    own = [rating for rating in ratings if rating.item == leader]
    variance = sum(fmean(gain**2 for gain in gains[rating.taster]) for rating in own)
    gained = sum((glasses + 1) / 2 - rating.place for rating in own) - 0.5  # places come in whole steps
    return variance > 0 and NormalDist().cdf(-gained / sqrt(variance)) < _LUCKY_WINNERS / items


def _ranked(dataset: Places, ratings: list[Place], scale: Scale) -> list[ItemResult]:
    places = defaultdict(list)
    for rating in ratings:
        places[rating.item].append(rating.place)
    sizes = Counter(rating.taster for rating in dataset.ratings)
    firsts = Counter(one.item for one in dataset.ratings if one.place == 1 and sizes[one.taster] > 1)
    shown = {item: float(format_rounded(fmean(given), scale.decimals)) for item, given in places.items()}
    items = []
    for item in sorted(shown, key=lambda item: (shown[item], -firsts[item], item)):
        rank = 1 + sum(other < shown[item] for other in shown.values())
        given = places[item]
        items.append(ItemResult(id=item, n=len(given), rank=rank, mean=fmean(given), firsts=firsts[item]))
    return items + [ItemResult(id=item, n=0) for item in dataset.items if item not in shown]


def ranking_result(dataset: Places) -> Result:
    sizes = Counter(rating.taster for rating in dataset.ratings)
    glasses = max(len({rating.item for rating in dataset.ratings}), *sizes.values())
    scale = Scale(1, max(glasses, 3), 1)
    ratings = _stretched(dataset, sizes, glasses)
    items = _ranked(dataset, ratings, scale)
    result = Result(
        model=None,
        version=VERSION,
        seed=0,
        scale=scale,
        basis="places",
        verdict="single",
        items=items,
        tasters=[TasterResult(id=taster, n=size) for taster, size in sorted(sizes.items())],
        notes=caveats(dataset),
    )
    if (ranked := sum(item.n > 0 for item in items)) == 1:
        return result
    # The chance that most such tasters prefer the leader: Beta(above + 1, below + 1) beyond a half.
    above, below = head_to_head(dataset, items[0].id, items[1].id)
    p_lead = sum(comb(above + below + 1, count) for count in range(above + 1)) / 2 ** (above + below + 1)
    if items[1].rank == 1:
        return replace(result, verdict="tie", p_lead=p_lead)
    is_clear = p_lead >= CLEAR_LEAD and _stands_out(ratings, items[0].id, glasses, ranked)
    return replace(result, verdict="clear" if is_clear else "close", p_lead=p_lead)
