"""How far to trust a sampler's draws.

NumPyro has these too, but importing it takes longer than a whole small analysis.
"""

from collections.abc import Sequence

import numpy as np

from blindpour.inference.models.score_table import Array

_CONSTANT = 1e-10  # a variance that is only rounding error


def split_rhat(moments: Sequence[Sequence[Array]], batch: int) -> Array:
    """For each quantity, how much wider all draws are spread than those of one half of a chain.

    It needs no draws: only each chain's batches, as the quantities' means and variances over `batch` draws.
    """
    means, variances = [], []
    for chain in moments:
        middle = len(chain) // 2
        for half in (chain[:middle], chain[middle:]):
            batch_means, batch_variances = np.stack(half, axis=1)
            means.append(batch_means.mean(axis=0))
            variances.append(batch_variances.mean(axis=0) + batch_means.var(axis=0))
    length = batch * middle
    within = np.mean(variances, axis=0) * length / (length - 1)
    between = np.var(means, axis=0, ddof=1)
    return np.asarray(np.sqrt(1 - 1 / length + between / (within + _CONSTANT)))


def squared_error(draws: Array) -> Array:
    """The variance over reruns of the mean of chains × draws, by Geyer's initial monotone sequence."""
    chains, length = draws.shape[:2]
    spectrum = np.fft.rfft(draws - draws.mean(axis=1, keepdims=True), 2 * length, axis=1)
    covariance = np.fft.irfft((np.abs(spectrum) ** 2).mean(axis=0), axis=0)[:length] / length
    covariance += draws.mean(axis=1).var(axis=0, ddof=1)  # chains that disagree are correlated at every lag
    pairs = covariance[: length - 1 : 2] + covariance[1::2]
    pairs = np.minimum.accumulate(np.maximum(pairs, 0), axis=0)
    total = np.maximum(2 * pairs.sum(axis=0) - covariance[0], covariance[0] / 2)
    return np.asarray(total / (chains * length))
