"""The probability of the scores given the tasters, with every item's Q and U integrated out."""

import jax.numpy as jnp
from jax import Array
from jax.ops import segment_sum
from numpyro import deterministic, factor

from blindpour.inference.data import Data, Grid


def observe(data: Data, expected: Array, D: Array, B: Array, T: Array, variance: Array) -> None:
    """score_ij ~ Normal(D_j Q_i − B_j + T_j U_i, √variance_j), Q_i ~ Normal(expected_i, 1), U_i ~ Normal(0, 1)."""
    w = 1 / variance
    (DD, DT, TT, DB, TB), (Dy, Ty) = _sum_by_item(
        data, jnp.stack([D * D, D * T, T * T, D * B, T * B]) * w, jnp.stack([D, T]) * w
    )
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


def _sum_by_item(data: Data, plain: Array, times_score: Array) -> tuple[Array, Array]:
    """Sums over each item's scores of its tasters' values: the first as they are, the second times the score."""
    scores = data.scores
    if isinstance(scores, Grid):
        return plain @ scores.counts.T, times_score @ scores.sums.T
    values = jnp.concatenate([plain, times_score]).T[scores.taster]
    weights = jnp.where(
        jnp.arange(values.shape[1]) < len(plain), scores.counts[:, None], scores.sums[:, None]
    )
    sums = segment_sum(values * weights, scores.item, len(data.is_item)).T
    return sums[: len(plain)], sums[len(plain) :]
