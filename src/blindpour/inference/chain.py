"""One batch of NumPyro's NUTS, as a function that compiles whole, with the data as its argument."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from jax import Array
from jax.stages import Lowered
from numpyro import handlers
from numpyro.infer.hmc import hmc
from numpyro.infer.util import constrain_fn, potential_energy

from blindpour.inference.data import Data, example
from blindpour.inference.judges import MODELS
from blindpour.inference.shapes import Shape
from blindpour.inference.whitening import Whiten

BATCH = 100


def trace_sampler(shape: Shape) -> Lowered:
    def model(data: Data) -> None:
        handlers.reparam(MODELS[shape.model], {site: Whiten(hint) for site, hint in data.hints.items()})(data)

    def latent(data: Data) -> dict[str, Array]:
        sites = handlers.trace(handlers.seed(model, 0)).get_trace(data).values()
        return {site["name"]: site["value"] for site in sites if site.get("is_observed") is False}

    def named(position: Array) -> dict[str, Array]:
        parts = zip(sites.items(), jnp.split(position, ends[:-1]), strict=True)
        return {name: part.reshape(site.shape) for (name, site), part in parts}

    def advance(
        data: Data, position: Array, step_size: Array, variances: Array, seed: Array, adapt: Array
    ) -> Any:
        start, step = hmc(lambda position: potential_energy(model, (data,), {}, named(position)))
        state = start(
            position,
            BATCH,
            step_size=step_size,
            inverse_mass_matrix=variances,
            adapt_mass_matrix=False,
            target_accept_prob=0.8 if shape.model == "robust" else 0.92,
            max_tree_depth=8,
            rng_key=jax.random.key(seed),
        )

        def draw(state: Any, _: None) -> Any:
            state = step(state)
            values = constrain_fn(model, (data,), {}, named(state.z), return_deterministic=True)
            shared = jnp.stack([v for name, v in values.items() if v.ndim == 0 and "_white" not in name])
            kept = {
                name: values[name]
                for name in ("tasters", "items", "style", "origin", "price")
                if name in values
            }
            return state, {**kept, "shared": shared, "position": state.z, "diverged": state.diverging}

        state, draws = jax.lax.scan(draw, state._replace(i=jnp.where(adapt, 0, BATCH)), length=BATCH)
        return state.adapt_state.step_size, draws

    with numpyro.validation_enabled(False):
        sites = jax.eval_shape(latent, example(shape))
        ends = np.cumsum([site.size for site in sites.values()])
        position = np.zeros(ends[-1], np.float32)
        return jax.jit(advance).lower(example(shape), position, np.float32(1), position, np.uint32(0), True)
