"""The worker's lanes. Each has threads of its own, so that no job queues behind a slower kind."""

from blindpour.inference.jobs import Drawing, Fit, Job, Warm

# Small fits get many threads, because some only wait for a compile; larger ones one, to bound memory;
# charts one, as fonts are not thread-safe.
LANES = {"small fits": 12, "large tables": 1, "clubs": 1, "huge fits": 1, "warm-ups": 1, "charts": 1}
LARGE, HUGE = 2000, 30_000  # in weight


def weight(scores: int, items: int, tasters: int) -> int:
    """How large a fit is. Each item's and taster's draws are kept, however few scores they have."""
    # With the last, no fit that is short of huge takes more memory than the largest live table.
    return max(scores, 10 * items, (items + 2 * tasters) ** 2 // 60)


def lane(job: Job) -> str:
    """The name of the lane in which a job runs."""
    if isinstance(job, Warm):
        return "warm-ups"
    if isinstance(job, Drawing):
        return "charts"
    datasets = [job.dataset] if isinstance(job, Fit) else job.datasets
    ratings = [rating for dataset in datasets for rating in dataset.ratings]
    items = sum(len(dataset.items) for dataset in datasets)
    size = weight(len(ratings), items, len({rating.taster for rating in ratings}))
    if size <= LARGE:
        return "small fits"
    if size > HUGE:
        return "huge fits"
    return "large tables" if isinstance(job, Fit) else "clubs"
