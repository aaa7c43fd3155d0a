"""The sampler's draws without their padding, and the quantities that people are shown."""

from functools import cached_property

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.sampling.convergence import split_rhat, squared_error


class Posterior:
    """Arrays are chains × draws × tasters or items, in standardised units.

    Q and U were integrated out, so each draw holds their Normal distribution given that draw's tasters.
    """

    def __init__(self, draws: dict[str, Array], table: ScoreTable, rng: np.random.Generator) -> None:
        self.draws, self.table, self.rng = draws, table, rng
        self.D, self.B, self.T, self.variance = np.moveaxis(draws["tasters"][..., : table.tasters], 2, 0)
        items = np.moveaxis(draws["items"][..., : table.items], 2, 0)
        self.q_mean, self.q_sd, self.u_mean, self.u_slope, self.u_sd = items
        self.table_D = self.D.mean(axis=-1, keepdims=True)
        # The adjusted score is the mean over tasters of D·Q − B + T·U, in which the T cancel.
        self.adjusted_mean = self.table_D * self.q_mean - self.B.mean(axis=-1, keepdims=True)
        self.adjusted_sd = self.table_D * self.q_sd

    def adjusted_draws(self, at_least: int) -> Array:
        """Items × draws: several draws of Q for each of the sampler's, as they cost almost nothing."""
        mean, sd = (all_draws(part).T[:, None] for part in (self.adjusted_mean, self.adjusted_sd))
        items, _, length = mean.shape
        noise = self.rng.standard_normal((items, -(-at_least // length), length), np.float32)
        return np.asarray((mean + sd * noise).reshape(items, -1))

    def item_draws(self) -> tuple[Array, Array]:
        """One Q and one U for each of the sampler's draws."""
        q_noise = self.q_sd * self.rng.standard_normal(self.q_sd.shape, np.float32)
        u_noise = self.u_slope * q_noise + self.u_sd * self.rng.standard_normal(self.u_sd.shape, np.float32)
        return self.q_mean + q_noise, self.u_mean + u_noise

    @cached_property
    def harshness(self) -> Array:
        """The table's predicted mean over the flight, minus each taster's."""
        Q, U = (draws.mean(axis=-1, keepdims=True) for draws in self.item_draws())
        predicted = self.D * Q - self.B + self.T * U
        return np.asarray(predicted.mean(axis=-1, keepdims=True) - predicted)

    @cached_property
    def discrimination(self) -> Array:
        return np.asarray(self.D / self.table_D)

    @cached_property
    def error(self) -> Array:
        """The Monte Carlo error of each adjusted score."""
        return np.sqrt(squared_error(self.adjusted_mean) + 1e-12)

    @cached_property
    def ess(self) -> float:
        """Of the least certain adjusted score: its posterior variance over its squared Monte Carlo error."""
        variance = self.adjusted_mean.var(axis=(0, 1)) + np.mean(self.adjusted_sd**2, axis=(0, 1))
        return float(np.min(variance / self.error**2))

    @cached_property
    def rhat(self) -> float:
        """The worst over the adjusted scores, each taster's figures and the parameters that they share."""
        watched = [self.adjusted_mean, self.harshness, np.log(self.discrimination), np.log(self.variance)]
        return max(float(split_rhat(draws).max()) for draws in [*watched, self.draws["shared"]])


def all_draws(draws: Array) -> Array:
    """With the chains end to end."""
    return draws.reshape(-1, *draws.shape[2:])


def densest_interval(draws: Array) -> Array:
    """For each row of draws, the shortest interval that holds 80% of them."""
    ordered = np.sort(draws, axis=-1)
    span = round(0.8 * ordered.shape[-1])
    start = np.argmin(ordered[:, span:] - ordered[:, :-span], axis=-1, keepdims=True)
    return np.take_along_axis(ordered, np.hstack([start, start + span]), axis=-1).astype(float)
