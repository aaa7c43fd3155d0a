"""One batch of NumPyro's NUTS, as a function that compiles whole, with the data as its argument."""

from collections.abc import Callable
from functools import partial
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

from blindpour.inference.models.judges import MODELS
from blindpour.inference.models.padding import ModelData, example
from blindpour.inference.models.shapes import Shape
from blindpour.inference.result import Model
from blindpour.inference.sampling.whitening import Whiten

_BATCH = 50
# A tuning batch is the last window of a warm-up this long. In a short one, five steps decide the step size.
_WARM_UP = 1000
# While tuning, and afterwards. The robust posterior is so nearly Normal that 15 steps cross it, and a longer
# path can circle it again and again without a U-turn being seen.
_TREE_DEPTHS = {"robust": (4, 4), "classic": (5, 8)}
_MANY_TILES = 2000
_REPORTED = ("tasters", "items", "style", "origin", "price")


def trace_sampler(shape: Shape) -> Lowered:
    data = example(shape)
    with numpyro.validation_enabled(False):
        sites = jax.eval_shape(partial(_sampled_sites, shape.model), data)
        ends = np.cumsum([site.size for site in sites.values()])

        def by_site(position: Array) -> dict[str, Array]:
            parts = zip(sites.items(), jnp.split(position, ends[:-1]), strict=True)
            return {name: part.reshape(site.shape) for (name, site), part in parts}

        vector = np.zeros(ends[-1], np.float32)
        advance = jax.jit(partial(_advance, shape, by_site))
        return advance.lower(data, vector, vector, np.float32(1), np.uint32(0), True)


def _whitened(model: Model, data: ModelData) -> None:
    handlers.reparam(MODELS[model], {site: Whiten(hint) for site, hint in data.hints.items()})(data)


def _sampled_sites(model: Model, data: ModelData) -> dict[str, Array]:
    sites = handlers.trace(handlers.seed(_whitened, 0)).get_trace(model, data)
    return {name: site["value"] for name, site in sites.items() if site.get("is_observed") is False}


def _target_acceptance(shape: Shape) -> float:
    if shape.model == "classic":
        return 0.9  # the published priors leave sharper corners
    return 0.6 if shape.tiles > _MANY_TILES else 0.75  # or so few steps would not cross a vast posterior


def _force_gain(step_size: Array) -> Array:
    """What to multiply the gradient by for leapfrog steps to keep a standard Normal's energy exactly.

    Plain steps lose a little in every coordinate, so they must shrink as tasters are added. The energy that
    weighs the draws is left as it is, so the posterior is too.
    """
    return 2 / (1 + jnp.sqrt(1 - jnp.minimum(step_size, 0.9) ** 2))


def _advance(
    shape: Shape,
    by_site: Callable[[Array], dict[str, Array]],
    data: ModelData,
    position: Array,
    variances: Array,
    step_size: Array,
    seed: Array,
    tune: Array,
) -> tuple[Array, dict[str, Array]]:
    """The step size, which is tuned during the batch if asked, and the batch's draws."""
    model = shape.model

    def potential(gain: Array) -> Callable[[Array], Array]:
        def energy(position: Array) -> Array:
            exact: Array = potential_energy(_whitened, (model, data), {}, by_site(position))
            return exact + (gain - 1) * (exact - jax.lax.stop_gradient(exact))

        return energy

    start, step = hmc(potential_fn_gen=potential)
    state = start(
        position,
        num_warmup=_WARM_UP,
        model_args=(_force_gain(step_size),),
        step_size=step_size,
        inverse_mass_matrix=variances,
        adapt_mass_matrix=False,
        target_accept_prob=_target_acceptance(shape),
        max_tree_depth=_TREE_DEPTHS[model],
        rng_key=jax.random.key(seed),
    )

    def draw(state: Any, _: None) -> tuple[Any, dict[str, Array]]:
        gain = _force_gain(state.adapt_state.step_size)
        state = step(state, (gain,))
        values = constrain_fn(_whitened, (model, data), {}, by_site(state.z), return_deterministic=True)
        shared = [value for name, value in values.items() if value.ndim == 0 and not name.endswith("_white")]
        return state, {
            **{name: values[name] for name in _REPORTED if name in values},
            "shared": jnp.stack(shared),
            "position": state.z,
            "gradient": state.z_grad / gain,
            "diverged": state.diverging,
        }

    state, draws = jax.lax.scan(
        draw, state._replace(i=jnp.where(tune, _WARM_UP - _BATCH, _WARM_UP)), length=_BATCH
    )
    return state.adapt_state.step_size, draws
