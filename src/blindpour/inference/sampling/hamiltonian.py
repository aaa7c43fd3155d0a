"""A batch of NumPyro's Hamiltonian Monte Carlo on any energy, with a leapfrog step suited to Normals."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from numpyro.infer.hmc import hmc
from numpyro.infer.util import ParamInfo

from blindpour.inference.sampling.tuning import BATCH, Batch, Tuning

Energy = Callable[[Array], Array]
Report = Callable[[Array], tuple[Array, dict[str, Array]]]  # what to watch, and what to keep

_PATH = 4  # a typical path, in standard deviations of the posterior
_MOST_DOUBLINGS = 8  # of a NUTS path


def force_gain(step_size: Array) -> Array:
    """What to multiply the force by, so that leapfrog steps keep a standard Normal's energy exactly.

    With the force −g·x, a step of size ε is a linear map that keeps p² + g(1 − gε²/4)·x², as putting
    x′ = x + ε(p − εgx/2) and p′ = p − εg(x + x′)/2 into it shows. The true energy is p² + x², so
    set g(1 − gε²/4) = 1, whose smaller root is g = 2 / (1 + √(1 − ε²)). Plain steps, with g = 1, err a little
    in every coordinate, and so must shrink as tasters are added.
    """
    return 2 / (1 + jnp.sqrt(1 - jnp.minimum(step_size, 0.9) ** 2))


def with_stronger_force(energy: Energy, gain: Array) -> Energy:
    """The same energy, with its gradient multiplied by `gain`.

    A leapfrog step is reversible and keeps volume under any force that depends on position alone. So the
    draws stay exact for as long as they are accepted by the true energy, which is why its value must not
    change: `gain * energy` would sample the posterior raised to that power.
    """

    def modified(position: Array) -> Array:
        exact = energy(position)
        return exact + (gain - 1) * (exact - jax.lax.stop_gradient(exact))

    return modified


def run_batch(
    energy: Energy, report: Report, position: Array, tuning: Tuning, seed: Array, *, nuts: bool = False
) -> Batch:
    """Draws BATCH times from exp(−energy), keeping what `report` says of each position.

    NUTS finds each path's length itself. Without it the lengths are random, and a draw costs much less.
    """
    # XLA's own generator takes a third off a small table's time. "Unsafe" means unproven for vast key trees.
    chain_key, step_key, path_key = jax.random.split(jax.random.key(seed, impl="unsafe_rbg"), 3)
    start, step = hmc(
        potential_fn_gen=lambda gain: with_stronger_force(energy, gain), algo="NUTS" if nuts else "HMC"
    )
    # Working out the starting energy here would compile the model a second time. So HMC starts from an
    # infinite one, and finds the true one by an extra draw that goes nowhere and is dropped.
    unweighed = ParamInfo(position, jnp.float32(jnp.inf), jnp.zeros_like(position))
    first = start(
        position if nuts else unweighed,
        num_warmup=0,
        model_args=(1.0,),
        inverse_mass_matrix=tuning.variances,
        adapt_step_size=False,
        adapt_mass_matrix=False,
        max_tree_depth=_MOST_DOUBLINGS,
        rng_key=chain_key,
    )

    def draw(carried: tuple[Any, Array], luck: tuple[Array, Array]) -> tuple[Any, Any]:
        state, usual_step = carried
        step_share, path = luck
        step_size = usual_step * step_share
        steps = jnp.clip(jnp.round(path / usual_step), 1, tuning.most_steps)
        gain = force_gain(step_size)
        # The state remembers its gradient, which must be of this path's force for the path to be reversible.
        state = state._replace(
            z_grad=state.z_grad * gain,
            trajectory_length=0.9999 * steps * step_size,  # NumPyro rounds the number of steps up
            adapt_state=state.adapt_state._replace(step_size=step_size),
        )
        state = step(state, (gain,))
        state = state._replace(z_grad=state.z_grad / gain)
        usual_step *= jnp.exp(tuning.rate * (state.accept_prob - tuning.acceptance))
        return (state, usual_step), (report(state.z), state.z, state.z_grad, state.diverging)

    # Paths of many lengths cannot fall into a cycle, and a few short steps get out of narrow places.
    step_shares = 1 - 0.8 * jax.random.uniform(step_key, (BATCH,)) ** 4
    paths = _PATH * jax.random.uniform(path_key, (BATCH,), minval=0.6, maxval=1.4)
    if not nuts:
        step_shares, paths = jnp.insert(step_shares, 0, 1e-12), jnp.insert(paths, 0, 0)
    (last, step_size), drawn = jax.lax.scan(draw, (first, tuning.step_size), (step_shares, paths))
    (watched, draws), positions, gradients, diverged = jax.tree.map(lambda values: values[-BATCH:], drawn)

    # A Normal's variance is the spread of draws over that of their gradients, however few they are.
    spread, steepness = (values[BATCH // 4 :].std(axis=0) + 1e-6 for values in (positions, gradients))
    variances = jnp.clip(spread / steepness, 1e-4, 4)
    moments = jnp.stack([watched.mean(axis=0), watched.var(axis=0)])
    return Batch(last.z, step_size, variances, diverged.sum(), moments, draws)
