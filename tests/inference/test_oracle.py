"""Each fast model against its plain form, with Q and U sampled, under NumPyro's stock MCMC."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpyro import deterministic, diagnostics, sample
from numpyro.distributions import Exponential, HalfNormal, LogNormal, Normal
from numpyro.infer import MCMC, NUTS

from benchmarks.simulate import tasting
from blindpour.inference.models.loners import find_loners
from blindpour.inference.models.padding import pad
from blindpour.inference.models.score_table import ScoreTable
from blindpour.inference.models.shapes import table_shape
from blindpour.inference.sampling.convergence import split_rhat, squared_error
from blindpour.inference.sampling.sampler import Target
from blindpour.inference.sampling.sampler import sample as sample_fast


def plain_classic(table):
    Q = sample("Q", Normal(0, 1).expand([table.items]))
    H = sample("h", Normal(0, 3)) + sample("Hs", HalfNormal(3)) * sample(
        "Hz", Normal().expand([table.tasters])
    )
    D = sample("d", HalfNormal(3)) + sample("Ds", HalfNormal(3)) * sample(
        "Dz", HalfNormal().expand([table.tasters])
    )
    sigma = sample("sigma", Exponential(2))
    observe(table, D[:, None] * (Q - H[:, None]), D, jnp.full(table.tasters, sigma**2))


def plain_robust(table):
    def offsets(name, median, log_sd):
        return sample(name, LogNormal(np.log(median), log_sd)) * sample(
            f"{name}z", Normal().expand([table.tasters])
        )

    def centred(values):
        return values - values.mean()

    loners, rounding = find_loners(table), table.step**2 / 12
    Q, U = (sample(name, Normal(0, 1).expand([table.items])) for name in "QU")
    keenness = jnp.exp(centred(offsets("D", 0.42, 0.2)))
    R = keenness ** sample("power", Normal(0.4, 0.3))
    D = keenness * sample("d", LogNormal(np.log(0.6), 0.6))
    B = keenness * sample("b", Normal(0, 1)) + centred(offsets("B", 0.4, 0.3))
    taste, reach = offsets("T", 0.11, 0.9), R * ~loners.is_loner
    T = reach * (taste - jnp.average(taste, weights=reach))
    sigma = sample("s", LogNormal(np.log(0.6), 0.6)) * jnp.exp(offsets("S", 0.22, 0.3))
    variance = R**2 * (sigma**2 + table.floor - rounding) + rounding + loners.noise
    observe(table, jnp.outer(D, Q) - B[:, None] + jnp.outer(T, U), D, variance)


def observe(table, expected, D, variance):
    sample(
        "score", Normal(expected[table.taster, table.item], variance[table.taster] ** 0.5), obs=table.score
    )
    deterministic("adjusted", expected.mean(axis=0))
    deterministic("harshness", expected.mean() - expected.mean(axis=1))
    deterministic("discrimination", D / D.mean())
    deterministic("variance", variance)


@pytest.mark.parametrize(("model", "plain_form"), [("classic", plain_classic), ("robust", plain_robust)])
def test_the_fast_form_agrees_with_the_plain_form(model, plain_form):
    table = ScoreTable.from_dataset(tasting(np.random.default_rng(4), 6, 7, taste=0.4, missing=0.15)[0])
    assert find_loners(table).is_loner.any()
    mcmc = MCMC(
        NUTS(plain_form, target_accept_prob=0.95), num_warmup=1000, num_samples=10_000, progress_bar=False
    )
    mcmc.run(jax.random.key(0), table)
    plain = {name: np.asarray(draws) for name, draws in mcmc.get_samples().items()}
    shape = table_shape(model, table)
    fast = sample_fast(table, shape, pad(table, shape), 0, Target(rhat=1.01, ess=2000, batches=100))

    for name, draws in [
        ("adjusted", fast.adjusted_mean),
        ("harshness", fast.harshness),
        ("discrimination", fast.discrimination),
        ("variance", fast.variance),
    ]:
        error = squared_error(draws) + plain[name].var(axis=0) / diagnostics.effective_sample_size(
            plain[name][None]
        )
        assert np.all(np.abs(draws.mean(axis=(0, 1)) - plain[name].mean(axis=0)) < 4 * np.sqrt(error)), name
    assert fast.adjusted_draws(20_000).std(axis=1) == pytest.approx(plain["adjusted"].std(axis=0), rel=0.05)
    assert fast.harshness.std(axis=(0, 1)) == pytest.approx(plain["harshness"].std(axis=0), rel=0.05)


def test_the_diagnostics_agree_with_numpyros():
    draws = np.random.default_rng(0).normal(size=(2, 2000, 3))
    for step in range(1, 2000):
        draws[:, step] += [0, 0.5, 0.9] * draws[:, step - 1]
    assert draws.var(axis=(0, 1)) / squared_error(draws) == pytest.approx(
        diagnostics.effective_sample_size(draws), rel=0.1
    )
    draws[0] += 1
    batches = draws.reshape(2, -1, 50, 3)
    moments = np.stack([batches.mean(axis=2), batches.var(axis=2)], axis=2)
    assert split_rhat(moments, 50) == pytest.approx(diagnostics.split_gelman_rubin(draws))
