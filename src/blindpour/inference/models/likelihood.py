"""The probability of the scores given the tasters, with every item's Q and U integrated out."""

import jax.numpy as jnp
from jax import Array
from jax.lax import optimization_barrier
from jax.ops import segment_sum
from numpyro import deterministic, factor

from blindpour.inference.models.padding import Grid, ModelData
from blindpour.inference.models.tiles import TILE_ITEMS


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

    deterministic("tasters", jnp.stack([D, B, T, variance]))
    u_mean = u_intercept + u_slope * q_mean
    deterministic("items", jnp.stack([q_mean, q_precision**-0.5, u_mean, u_slope, u_precision**-0.5]))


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
