"""How far to trust a sampler's draws. Each function takes an array of chains × draws × quantities.

NumPyro has these too, but importing it takes longer than a whole small analysis.
"""

import numpy as np

from blindpour.inference.models.score_table import Array

_CONSTANT = 1e-10  # a variance that is only rounding error


def split_rhat(draws: Array) -> Array:
    """How much wider all draws are spread than those of one half of a chain."""
    halves = draws.reshape(2 * len(draws), draws.shape[1] // 2, -1)
    within = halves.var(axis=1, ddof=1).mean(axis=0)
    between = halves.mean(axis=1).var(axis=0, ddof=1)
    return np.asarray(np.sqrt(1 - 1 / halves.shape[1] + between / (within + _CONSTANT)))


def squared_error(draws: Array) -> Array:
    """The variance of the draws' mean over reruns, by Geyer's initial monotone sequence."""
    chains, length = draws.shape[:2]
    spectrum = np.fft.rfft(draws - draws.mean(axis=1, keepdims=True), 2 * length, axis=1)
    covariance = np.fft.irfft((np.abs(spectrum) ** 2).mean(axis=0), axis=0)[:length] / length
    covariance += draws.mean(axis=1).var(axis=0, ddof=1)  # chains that disagree are correlated at every lag
    pairs = np.minimum.accumulate(np.maximum(covariance[::2] + covariance[1::2], 0), axis=0)
    total = np.maximum(2 * pairs.sum(axis=0) - covariance[0], covariance[0] / 2)
    return np.asarray(total / (chains * length))
