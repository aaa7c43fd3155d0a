"""The two judge models. Sample i has quality Q and taste U; the rest belongs to taster j.

classic:  score_ij ~ Normal(D_j (Q_i − H_j), σ)
robust:   score_ij ~ Normal(D_j Q_i − B_j + T_j U_i, √(σ_j² + floor_j))

Q and U are Normal given the tasters, so `observe` integrates them out instead of sampling them.
"""

import jax.numpy as jnp
from jax import Array
from numpyro import deterministic, sample
from numpyro.distributions import Exponential, HalfNormal, LogNormal, Normal

from blindpour.inference.models.likelihood import observe
from blindpour.inference.models.padding import Groups, ModelData

# The published posterior has no peak when the scores fit perfectly. Any other table is far above this.
_LEAST_SIGMA = 0.03


def classic(data: ModelData) -> None:
    """Sebastian Callh's model, with the priors of the published code."""
    tasters = data.counts.shape
    D_centre, D_spread = sample("d", HalfNormal(3)), sample("D_spread", HalfNormal(3))
    D = D_centre + D_spread * sample("D_offset", HalfNormal(1).expand(tasters))
    # The scores pin down D·H and not H, so H's centre and spread are drawn times a typical D.
    unit = D_centre + 0.8 * D_spread
    centre, spread = sample("b", Normal(0, 3 * unit)), sample("B_spread", HalfNormal(3 * unit))
    expected = _expected_bias(data.groups, jnp.mean(D, where=data.counts > 0) / unit) if data.groups else 0
    H = (centre + sample("B_offset", Normal(expected, spread).expand(tasters))) / unit
    sigma = _LEAST_SIGMA + sample("s", Exponential(2))
    observe(data, _expected_quality(data, D), D, D * H, 0 * D, jnp.full(tasters, sigma**2))


def robust(data: ModelData) -> None:
    """The same, with noise per taster, a taste axis and a floor under the noise."""
    present = data.counts > 0

    def offsets(name: str, prior: LogNormal, least: float = 0, expected: Array | int = 0) -> Array:
        """How each taster differs from the table: Normal, and centred to sum to zero."""
        spread = least + sample(f"{name}_spread", prior)
        each = sample(f"{name}_offset", Normal(expected, spread).expand(present.shape))
        return jnp.where(present, each - jnp.mean(each, where=present), 0)

    log_keenness = offsets("D", _around(0.42, 0.2))
    keenness = jnp.exp(log_keenness)
    D = keenness * sample("d", _around(0.6, 0.6))
    # The level b scales with D as Q does, so the offsets of B are the tasters' own and mix well.
    # The offsets' spread is what real panels show: 0.2 to 0.55 of their scores' standard deviation.
    expected = _expected_bias(data.groups) if data.groups else 0
    B = keenness * sample("b", Normal(0, 1)) + offsets("B", _around(0.4, 0.3), expected=expected)

    # Whoever uses more of the scale for quality tends to for taste and noise too. So a person's own spread
    # speaks of their D, whatever they agree with, and D is less free to act as a second taste axis.
    log_range = log_keenness * sample("range_power", Normal(0.4, 0.3))
    R = jnp.exp(log_range)
    reach = R * data.has_taste
    T = reach * offsets("T", _around(0.11, 0.9), data.least_taste)
    T -= reach * T.sum() / reach.sum()
    s, sigma_spread = sample("s", _around(0.6, 0.6)), sample("sigma_spread", _around(0.22, 0.3))
    sigma = sample("sigma", LogNormal(jnp.log(s) + log_range, sigma_spread))
    observe(data, _expected_quality(data, D), D, B, T, sigma**2 + R**2 * data.floor + data.fixed_noise)


def _expected_quality(data: ModelData, D: Array) -> Array:
    """The mean of Q's prior: what an item's style, origin and price add to the average item."""
    if (features := data.features) is None:
        return jnp.zeros(())

    table_D = jnp.mean(D, where=data.counts > 0)  # turns quality into score

    def effects(trait: str) -> Array:
        spread = sample(f"{trait}_spread", _around(0.3, 0.8))
        each = sample(f"{trait}_offset", Normal(0, spread).expand(features.levels.shape))
        known = jnp.where(features.levels > 0, each, 0)
        deterministic(trait, table_D * known)
        return known

    per_doubling = sample("price", Normal(0, 1))
    deterministic("per_doubling", table_D * per_doubling)
    added = (
        effects("style")[features.style] + effects("origin")[features.origin] + per_doubling * features.price
    )
    return jnp.asarray(added - jnp.mean(added, where=data.is_item > 0))


def _expected_bias(groups: Groups, to_score: Array | float = 1) -> Array:
    """The mean of the prior of a taster's offset in B: what their group adds to the average taster."""
    each = jnp.asarray(sample("group_offset", Normal(0, 1).expand(groups.sizes.shape)))
    # Only the differences count, and their prior is independent of the mean. Pinning that helps the sampler.
    pinned = Normal(0, 0.5 / jnp.sqrt(groups.sizes.sum()))
    sample("group_mean", pinned, obs=jnp.mean(each, where=groups.sizes > 0))
    deterministic("group", to_score * each)
    return each[groups.level] - jnp.average(each, weights=groups.sizes)


def _around(median: float, log_sd: float) -> LogNormal:
    return LogNormal(jnp.log(median), log_sd)


MODELS = {"classic": classic, "robust": robust}
