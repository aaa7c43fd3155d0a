"""The peer of the speed benchmarks: the published model, run the usual way in a fresh process.

`python -m benchmarks.stock` times it. It shares no code with blindpour, so it cannot gain from any.
"""

import os
import subprocess
import sys
import time
from io import BytesIO
from statistics import median

TASTERS, SAMPLES = 8, 10


def seconds() -> float:
    """From starting Python to its exit, with the fit done and one chart drawn."""
    # A caller may have set blindpour's own JAX options, which a stock process would not have.
    env = {name: value for name, value in os.environ.items() if not name.startswith(("XLA_", "JAX_"))}
    started = time.perf_counter()
    subprocess.run([sys.executable, "-P", __file__, "--once"], check=True, env=env)
    return time.perf_counter() - started


def fit_and_draw() -> None:
    import jax
    import numpy as np
    import numpyro
    import numpyro.distributions as dist
    from matplotlib.figure import Figure
    from numpyro.infer import MCMC, NUTS

    numpyro.set_host_device_count(4)  # chains side by side, as NumPyro's documentation advises

    def classic(scores):
        quality = numpyro.sample("Q", dist.Normal(0, 1).expand([SAMPLES]))
        sigma = numpyro.sample("sigma", dist.Exponential(2))
        h_mu, h_sigma = (
            numpyro.sample("H_mu", dist.Normal(0, 3)),
            numpyro.sample("H_sigma", dist.HalfNormal(3)),
        )
        d_mu, d_sigma = (
            numpyro.sample("D_mu", dist.HalfNormal(3)),
            numpyro.sample("D_sigma", dist.HalfNormal(3)),
        )
        harshness = h_mu + h_sigma * numpyro.sample("H_z", dist.Normal(0, 1).expand([TASTERS, 1]))
        discrimination = d_mu + d_sigma * numpyro.sample("D_z", dist.HalfNormal(1).expand([TASTERS, 1]))
        numpyro.sample("scores", dist.Normal(discrimination * (quality - harshness), sigma), obs=scores)

    rng = np.random.default_rng(0)
    tasted = rng.normal(3.2, 0.6, SAMPLES) + rng.normal(0, 0.4, (TASTERS, 1))
    scores = np.clip(np.round(2 * rng.normal(tasted, 0.6)) / 2, 1, 5)
    mcmc = MCMC(NUTS(classic), num_warmup=1000, num_samples=1000, num_chains=4, progress_bar=False)
    mcmc.run(jax.random.key(0), (scores - scores.mean()) / scores.std())
    low, middle, high = np.quantile(mcmc.get_samples()["Q"], [0.1, 0.5, 0.9], axis=0)

    figure = Figure()
    names = [f"Sample {number + 1}" for number in range(SAMPLES)]
    figure.subplots().errorbar(middle, names, xerr=[middle - low, high - middle], fmt="o")
    figure.savefig(BytesIO(), format="png")


if __name__ == "__main__":
    if "--once" in sys.argv:
        fit_and_draw()
    else:
        runs = [seconds() for _ in range(3)]
        print(
            f"Stock process, {TASTERS} × {SAMPLES}: {median(runs):.2f} s ({min(runs):.2f} to {max(runs):.2f})"
        )
