"""A club's tastings as one dataset. No NumPy here: the bot falls back on it."""

from collections import Counter, defaultdict
from statistics import fmean, pstdev

from msgspec.structs import replace

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.result import ItemResult, Note
from blindpour.inference.scale import Scale
from blindpour.inference.summary.caveats import caveats, outside_main_group


def on_one_scale(datasets: list[Dataset]) -> Dataset:
    """All scores on the most-used scale, each as far from its own scale's mean, in standard deviations.

    Scales that differ only in their step count as one. A converted score can lie beyond the scale's ends.
    """
    scores: dict[tuple[float, float], list[float]] = defaultdict(list)
    uses: Counter[Scale] = Counter()
    for dataset in datasets:
        scale = dataset.scale
        scores[scale.low, scale.high] += [rating.score for rating in dataset.ratings]
        uses[scale] += len(dataset.ratings)
    main = max(
        uses,
        key=lambda s: (len(scores[s.low, s.high]), uses[s], s.high, s.low, s.step),
    )
    use = {ends: (fmean(given), pstdev(given)) for ends, given in scores.items() if given}
    centre, spread = use[main.low, main.high]

    ratings = []
    for dataset in datasets:
        ends = dataset.scale.low, dataset.scale.high
        if ends == (main.low, main.high) or not dataset.ratings:
            ratings += dataset.ratings
            continue
        own_centre, own_spread = use[ends]
        if min(spread, own_spread) > 1e-9:
            stretch = spread / own_spread
        else:
            stretch = (main.high - main.low) / (ends[1] - ends[0])
        ratings += [
            Rating(rating.taster, rating.item, centre + stretch * (rating.score - own_centre))
            for rating in dataset.ratings
        ]
    return Dataset(main, list(dict.fromkeys(item for dataset in datasets for item in dataset.items)), ratings)


def within_scale(item: ItemResult, scale: Scale) -> ItemResult:
    """Scores converted from another scale can average beyond this one's ends."""
    if item.mean is None or item.dirichlet is None:
        return item
    mean, dirichlet = (min(max(figure, scale.low), scale.high) for figure in (item.mean, item.dirichlet))
    return replace(item, mean=mean, dirichlet=dirichlet)


def club_caveats(datasets: list[Dataset], merged: Dataset) -> list[Note]:
    """As for one table, but tastings that share no taster are apart even if they share a drink."""
    notes = caveats(merged)
    attendance = {
        (number, rating.taster) for number, dataset in enumerate(datasets) for rating in dataset.ratings
    }
    apart = {rating.item for number in outside_main_group(attendance) for rating in datasets[number].ratings}
    if not apart:
        return notes
    return [note for note in notes if note.kind != "disconnected"] + [Note("disconnected", sorted(apart))]
