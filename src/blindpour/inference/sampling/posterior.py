"""The sampler's draws without their padding, and the quantities that people are shown."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.sampling.convergence import squared_error

_BLOCK = 256


class Posterior:
    """Arrays are chains × draws × tasters or items, in standardised units.

    Q and U were integrated out, so where a figure depends on them, a draw holds its mean and its standard
    deviation given that draw's tasters. The tasters' draws and the items' may be thinned differently.
    """

    def __init__(
        self,
        draws: dict[str, Array],
        table: ScoreTable,
        rng: np.random.Generator,
        rhat: float,
        divergences: int,
    ) -> None:
        self.draws, self.table, self.rng, self.rhat, self.divergences = draws, table, rng, rhat, divergences
        tasters = np.moveaxis(draws["tasters"][..., : table.tasters], 2, 0)
        self.D, self.B, self.T, self.variance, self._harshness_mean, self._harshness_sd = tasters
        items = np.moveaxis(draws["items"][..., : table.items], 2, 0)
        self.adjusted_mean, self.adjusted_sd, self.q_mean = items

    def adjusted_draws(self, at_least: int) -> Array:
        """Items × draws: several draws of Q for each of the sampler's, as they cost almost nothing."""
        chains, length, items = self.adjusted_mean.shape
        repeats = -(-at_least // (chains * length))
        draws = self.rng.standard_normal((items, repeats, chains, length), np.float32)
        draws *= np.moveaxis(self.adjusted_sd, 2, 0)[:, None]
        draws += np.moveaxis(self.adjusted_mean, 2, 0)[:, None]
        return np.asarray(draws.reshape(items, -1))

    @cached_property
    def harshness(self) -> Array:
        """The table's predicted mean over the flight, minus each taster's."""
        noise = self.rng.standard_normal(self._harshness_sd.shape, np.float32)
        return np.asarray(self._harshness_mean + self._harshness_sd * noise)

    @cached_property
    def discrimination(self) -> Array:
        return np.asarray(self.D / self.D.mean(axis=-1, keepdims=True))

    @cached_property
    def error(self) -> Array:
        """The Monte Carlo error of each adjusted score."""
        squared = [squared_error(self.adjusted_mean[..., items]) for items in blocks(self.table.items)]
        return np.asarray(np.sqrt(np.concatenate(squared) + 1e-12))

    @cached_property
    def ess(self) -> float:
        """Of the least certain adjusted score: its posterior variance over its squared Monte Carlo error."""
        variance = self.adjusted_mean.var(axis=(0, 1)) + np.mean(self.adjusted_sd**2, axis=(0, 1))
        return float(np.min(variance / self.error**2))


def blocks(count: int) -> Iterator[slice]:
    """Runs of tasters or items, few enough that working on all their draws at once takes little memory."""
    for start in range(0, count, _BLOCK):
        yield slice(start, start + _BLOCK)


def all_draws(draws: Array) -> Array:
    """With the chains end to end."""
    return draws.reshape(-1, *draws.shape[2:])


def densest_interval(draws: Array) -> Array:
    """For each row of draws, the shortest interval that holds 80% of them."""
    ordered = np.sort(draws, axis=-1)
    span = round(0.8 * ordered.shape[-1])
    start = np.argmin(ordered[:, span:] - ordered[:, :-span], axis=-1, keepdims=True)
    return np.take_along_axis(ordered, np.hstack([start, start + span]), axis=-1).astype(float)
