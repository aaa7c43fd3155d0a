"""The sampler's parts, on targets whose answers are known."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from blindpour.inference.sampling import record
from blindpour.inference.sampling.convergence import squared_error
from blindpour.inference.sampling.hamiltonian import force_gain, run_batch
from blindpour.inference.sampling.tuning import BATCH, Tuning

SHAPE = 3  # of the Gamma distribution


def test_long_steps_sample_a_skewed_target_exactly():
    """x is the log of a Gamma variable, scaled to be about as wide as a standard Normal."""

    def energy(x):
        return jnp.sum(jnp.exp(x / SHAPE**0.5) - SHAPE**0.5 * x)

    def report(x):
        return x, {"gamma": jnp.exp(x / SHAPE**0.5)}

    def advance(position, seed):
        batch = run_batch(energy, report, position, Tuning(jnp.ones(2), 0.9, 32, 0.8, 0.0), seed)
        return batch.position, batch.draws["gamma"]

    _, gamma = jax.lax.scan(advance, jnp.full(2, 2.0), jnp.arange(1000, dtype=jnp.uint32))
    gamma = np.asarray(gamma, float).reshape(2, -1, 2)
    for power, moment in ((1, 0), (2, SHAPE), (3, 2 * SHAPE)):
        values = (gamma - SHAPE) ** power
        assert np.all(np.abs(values.mean(axis=(0, 1)) - moment) < 4 * np.sqrt(squared_error(values)))
    assert gamma.var() == pytest.approx(SHAPE, rel=0.04)


@pytest.mark.parametrize("step", [0.1, 0.5, 0.9])
def test_the_stronger_force_keeps_a_standard_normals_energy(step):
    gain, x, p = float(force_gain(step)), 1.5, -0.4
    energy = x**2 + p**2
    for _ in range(7):
        p -= step / 2 * gain * x
        x += step * p
        p -= step / 2 * gain * x
        assert x**2 + p**2 == pytest.approx(energy, rel=1e-5)


def test_a_long_run_keeps_evenly_spaced_draws_in_the_same_room(monkeypatch):
    monkeypatch.setattr(record, "_MOST_BYTES", 0)
    thinned = record.ThinnedDraws(chains=1, draw_shape=())
    for batch in np.arange(22 * BATCH).reshape(-1, BATCH):
        thinned.add(0, batch)
    assert thinned.kept().tolist() == [list(range(0, 22 * BATCH, 8))]
