"""A batch of draws from a model, as a function that compiles whole, with the data as its argument."""

from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from jax import Array
from jax.stages import Lowered
from numpyro import handlers
from numpyro.infer.util import constrain_fn, potential_energy

from blindpour.inference.models.judges import MODELS
from blindpour.inference.models.padding import ModelData, example
from blindpour.inference.models.shapes import Shape
from blindpour.inference.result import Model
from blindpour.inference.sampling.hamiltonian import run_batch
from blindpour.inference.sampling.tuning import Batch, Tuning
from blindpour.inference.sampling.whitening import Whiten

_KEPT = ("tasters", "items", "style", "origin", "per_doubling", "group")


def trace_sampler(shape: Shape) -> Lowered:
    """The function (data, position, tuning, seed) → Batch for this shape, ready to compile."""
    data = example(shape)
    with numpyro.validation_enabled(False):
        sites = jax.eval_shape(partial(_sampled_sites, shape.model), data)
        ends = np.cumsum([site.size for site in sites.values()])

        def by_site(position: Array) -> dict[str, Array]:
            parts = zip(sites.items(), jnp.split(position, ends[:-1]), strict=True)
            return {name: part.reshape(site.shape) for (name, site), part in parts}

        vector = np.zeros(ends[-1], np.float32)
        advance = jax.jit(partial(_advance, shape.model, by_site))
        return advance.lower(data, vector, Tuning(vector, *np.ones(4, np.float32)), np.uint32(0))


def _whitened(model: Model, data: ModelData) -> None:
    handlers.reparam(MODELS[model], {site: Whiten(hint) for site, hint in data.hints.items()})(data)


def _sampled_sites(model: Model, data: ModelData) -> dict[str, Array]:
    sites = handlers.trace(handlers.seed(_whitened, 0)).get_trace(model, data)
    return {name: site["value"] for name, site in sites.items() if site.get("is_observed") is False}


def _advance(
    model: Model,
    by_site: Callable[[Array], dict[str, Array]],
    data: ModelData,
    position: Array,
    tuning: Tuning,
    seed: Array,
) -> Batch:
    def energy(position: Array) -> Array:
        return jnp.asarray(potential_energy(_whitened, (model, data), {}, by_site(position)))

    def report(position: Array) -> tuple[Array, dict[str, Array]]:
        values = constrain_fn(_whitened, (model, data), {}, by_site(position), return_deterministic=True)
        shared = [value for name, value in values.items() if value.ndim == 0 and not name.endswith("_white")]
        watched = jnp.concatenate([values["watched"], jnp.stack(shared)])
        return watched, {name: values[name] for name in _KEPT if name in values}

    # The published priors leave sharp corners, which paths of a set length do not get round.
    return run_batch(energy, report, position, tuning, seed, nuts=model == "classic")
