"""The worker's lanes. Each has threads of its own, so that no job queues behind a slower kind."""

from blindpour.inference.jobs import Drawing, Fit, Job, Warm

# Small fits get many threads, because some only wait for a compile; larger ones one, to bound memory;
# charts one, as fonts are not thread-safe.
LANES = {"small fits": 12, "large tables": 1, "clubs": 1, "huge fits": 1, "warm-ups": 1, "charts": 1}
LARGE, HUGE = 2000, 30_000  # scores


def lane(job: Job) -> str:
    """The name of the lane in which a job runs."""
    if isinstance(job, Warm):
        return "warm-ups"
    if isinstance(job, Drawing):
        return "charts"
    panels = [job.panel] if isinstance(job, Fit) else job.panels
    scores = sum(len(panel.ratings) for panel in panels)
    if scores <= LARGE:
        return "small fits"
    if scores > HUGE:
        return "huge fits"
    return "large tables" if isinstance(job, Fit) else "clubs"
