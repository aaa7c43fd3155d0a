"""The probability of the scores given the tasters, with every item's Q and U integrated out."""

from typing import NamedTuple

import jax.numpy as jnp
from jax import Array
from jax.lax import optimization_barrier
from jax.ops import segment_sum
from numpyro import deterministic, factor

from blindpour.inference.models.padding import Grid, ModelData
from blindpour.inference.models.tiles import TILE_ITEMS


class _Items(NamedTuple):
    """Each item's Q given the tasters, and its U given them and Q. Both are Normal."""

    q_mean: Array
    q_variance: Array
    u_mean: Array
    u_slope: Array  # on Q
    u_variance: Array


def observe(data: ModelData, expected: Array, D: Array, B: Array, T: Array, variance: Array) -> None:
    """score_ij ~ Normal(D_j Q_i − B_j + T_j U_i, √variance_j)

    where Q_i ~ Normal(expected_i, 1) and U_i ~ Normal(0, 1).
    """
    w = 1 / variance
    wD, wT = w * D, w * T
    DD, DT, TT, DB, TB, Dy, Ty = _sum_by_item(data, [wD * D, wD * T, wT * T, wD * B, wT * B], [wD, wT])
    # Complete the square in U, then in Q. What is left are Q's posterior and U's posterior given Q.
    u_precision, u_evidence = 1 + TT, Ty + TB
    u_slope = -DT / u_precision
    q_precision, q_evidence = 1 + DD + u_slope * DT, expected + Dy + DB + u_slope * u_evidence
    q_mean, u_intercept = q_evidence / q_precision, u_evidence / u_precision

    explained = q_mean * q_evidence + u_intercept * u_evidence - expected**2
    by_item = data.is_item * (explained - jnp.log(q_precision * u_precision))
    by_taster = data.counts * jnp.log(variance) + w * (data.squares + 2 * B * data.sums + data.counts * B**2)
    factor("scores", (by_item.sum() - by_taster.sum()) / 2)

    items = _Items(q_mean, 1 / q_precision, u_intercept + u_slope * q_mean, u_slope, 1 / u_precision)
    _report(data, items, D, B, T, variance)


def _report(data: ModelData, items: _Items, D: Array, B: Array, T: Array, variance: Array) -> None:
    """Records what a Posterior is made of, and what must have converged."""
    present, is_item = data.counts > 0, data.is_item > 0
    table_D, table_B = jnp.mean(D, where=present), jnp.mean(B, where=present)
    # The adjusted score is the mean over tasters of D·Q − B + T·U, in which the T cancel.
    adjusted = table_D * items.q_mean - table_B
    deterministic("items", jnp.stack([adjusted, table_D * jnp.sqrt(items.q_variance), items.q_mean]))

    def over_flight(values: Array) -> Array:
        return jnp.mean(values, where=is_item)

    # Harshness is how far the taster's mean of that over the flight lies below the table's.
    bolder = D - table_D
    harshness = B - table_B - bolder * over_flight(items.q_mean) - T * over_flight(items.u_mean)
    doubt = (
        bolder**2 * over_flight(items.q_variance)
        + 2 * bolder * T * over_flight(items.u_slope * items.q_variance)
        + T**2 * over_flight(items.u_slope**2 * items.q_variance + items.u_variance)
    )
    harshness_sd = jnp.sqrt(jnp.maximum(doubt, 0) / is_item.sum())
    deterministic("tasters", jnp.stack([D, B, T, variance, harshness, harshness_sd]))

    by_taster = jnp.where(present, jnp.stack([harshness, jnp.log(D / table_D), jnp.log(variance)]), 0)
    deterministic("watched", jnp.concatenate([jnp.where(is_item, adjusted, 0), by_taster.ravel()]))


def _sum_by_item(data: ModelData, plain: list[Array], times_score: list[Array]) -> list[Array]:
    """Sums of the tasters' values over each item's scores: some as they are, and some times the score."""
    scores = data.scores
    if isinstance(scores, Grid):
        # Within a compiled loop, XLA multiplies by vectors many times faster than by a matrix of them.
        return [scores.counts @ values for values in plain] + [scores.sums @ values for values in times_score]
    # Eight values fill a SIMD register. Without the barriers, XLA works them out again for every score.
    values = optimization_barrier(jnp.stack([*plain, *times_score, plain[0]], axis=1))
    weights = jnp.where(jnp.arange(8) < len(plain), scores.counts[..., None], scores.sums[..., None])
    by_tile = (weights * values[scores.tasters][:, None]).sum(axis=2)
    by_band = segment_sum(by_tile, scores.band, len(data.is_item) // TILE_ITEMS)
    return list(jnp.unstack(optimization_barrier(by_band.reshape(-1, 8).T))[:-1])
