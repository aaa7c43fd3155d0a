"""The Dirichlet average, and the result that stands on it when the model cannot run. No NumPy here."""

from collections import Counter, defaultdict
from math import fsum
from statistics import fmean

from blindpour.inference.dataset import Dataset
from blindpour.inference.jobs import Fit
from blindpour.inference.result import VERSION, ItemResult, Model, Note, Result, TasterResult
from blindpour.inference.summary.caveats import caveats
from blindpour.inference.summary.ranking import rank_items


def averages(dataset: Dataset, model: Model) -> list[ItemResult]:
    """Each item's plain mean and Dirichlet average, in pouring order."""
    prior_weight, prior_mean = _prior(dataset, model)
    scores = defaultdict(list)
    for rating in dataset.ratings:
        scores[rating.item].append(rating.score)

    def average(item: int) -> ItemResult:
        n, total = len(scores[item]), fsum(scores[item])
        if not n:
            return ItemResult(id=item, n=0)
        dirichlet = (prior_weight * prior_mean + total) / (prior_weight + n)
        return ItemResult(id=item, n=n, mean=total / n, dirichlet=dirichlet)

    return [average(item) for item in dataset.items]


def _prior(dataset: Dataset, model: Model) -> tuple[float, float]:
    """The prior counts' total and the mean of their points, which is all that the average takes from them."""
    if model == "classic":
        return 2 * len(dataset.scale.points), fmean(dataset.scale.points)
    return 2, fmean(rating.score for rating in dataset.ratings)


def fallback_result(job: Fit) -> Result:
    """A ranking without the model. Nothing measures the lead, so it is never called clear."""
    items = averages(job.dataset, job.model)
    figures = {item.id: item.mean if job.basis == "mean" else item.dirichlet for item in items}
    scored = {item: figure for item, figure in figures.items() if figure is not None}
    items = rank_items(items, scored, job.dataset.scale)
    counts = Counter(rating.taster for rating in job.dataset.ratings)
    return Result(
        model=None,
        version=VERSION,
        seed=job.seed,
        scale=job.dataset.scale,
        basis="mean" if job.basis == "mean" else "dirichlet",
        verdict="single" if len(scored) == 1 else "tie" if items[1].rank == 1 else "close",
        items=items,
        tasters=[TasterResult(id=taster, n=n) for taster, n in sorted(counts.items())],
        notes=[Note("fallback"), *caveats(job.dataset)],
    )


def empty_result(dataset: Dataset) -> Result:
    """The result of a flight that is revealed although none of its scores count."""
    return Result(
        model=None,
        version=VERSION,
        seed=0,
        scale=dataset.scale,
        basis="mean",
        verdict="single",
        items=[ItemResult(id=item, n=0) for item in dataset.items],
        tasters=[],
    )
