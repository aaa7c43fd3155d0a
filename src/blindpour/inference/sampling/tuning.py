"""What passes between Python and a compiled sampler. Nothing here needs NumPyro."""

from typing import Any, NamedTuple

BATCH = 64  # draws a call: a power of two, so that any thinning by halves takes as many from each


class Tuning(NamedTuple):
    variances: Any  # of the posterior, in the sampler's coordinates
    step_size: Any
    most_steps: Any  # of a path
    acceptance: Any  # the share of paths that the step size is tuned to have accepted
    rate: Any  # how fast it is tuned, and 0 once draws are kept


class Batch(NamedTuple):
    position: Any  # where the chain stands afterwards
    step_size: Any
    variances: Any  # as this batch would estimate them
    divergences: Any
    moments: Any  # the mean and the variance of each quantity whose convergence is watched
    draws: dict[str, Any]
