"""Coordinates in which a model's posterior is nearly a standard Normal, so that NUTS needs few steps."""

from typing import Any

import jax.numpy as jnp
from jax import Array
from jax.lax import rsqrt
from numpyro import factor, sample
from numpyro.distributions import ExpandedDistribution, LogNormal, Normal

from blindpour.inference.models.hints import Hint


class Whiten:
    """A NumPyro reparameteriser for a Normal or log-normal site.

    The sampler moves in units of the posterior that the prior and the hint would give. That is the
    non-centred form where the scores say little, and the centred form where they say much. The change of
    variables is exact, so a poor hint only costs time.
    """

    def __init__(self, hint: Hint) -> None:
        self.hint = hint

    def __call__(self, name: str, site_prior: Any, observed: None) -> tuple[None, Array]:
        prior = site_prior.base_dist if isinstance(site_prior, ExpandedDistribution) else site_prior
        guess, precision = self.hint
        white = sample(f"{name}_white", Normal().expand(site_prior.shape()).mask(False))
        narrowing = rsqrt(1 + precision * prior.scale**2)
        standard = narrowing * (white + narrowing * precision * prior.scale * (guess - prior.loc))
        factor(f"{name}_prior", jnp.log(narrowing) - standard**2 / 2)
        value = prior.loc + prior.scale * standard
        return None, jnp.exp(value) if isinstance(prior, LogNormal) else value
