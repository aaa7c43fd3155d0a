"""nutpie on the plain classic model. benchmarks.speed runs this file in nutpie's own environment.

Reads a table as a line of JSON, and answers with a warm fit's effective draws a second and a CPU second.
"""

import json
import sys
import time

import arviz
import numpy as np
import nutpie
import pymc


def compiled(taster, item, score):
    with pymc.Model() as model:
        tasters, items = int(taster.max()) + 1, int(item.max()) + 1
        Q = pymc.Normal("Q", 0, 1, shape=items)
        H = pymc.Normal("h", 0, 3) + pymc.HalfNormal("Hs", 3) * pymc.Normal("Hz", 0, 1, shape=tasters)
        D = pymc.HalfNormal("d", 3) + pymc.HalfNormal("Ds", 3) * pymc.HalfNormal("Dz", 1, shape=tasters)
        pymc.Normal("y", D[taster] * (Q[item] - H[taster]), pymc.Exponential("sigma", 2), observed=score)
        pymc.Deterministic("adjusted", D.mean() * Q - (D * H).mean())
    return nutpie.compile_pymc_model(model)


def draws_a_second(model, seed):
    started, cpu = time.perf_counter(), time.process_time()
    trace = nutpie.sample(model, draws=1000, tune=400, chains=2, seed=seed, progress_bar=False)
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    ess = float(arviz.ess(trace, var_names=["adjusted"], method="mean")["adjusted"].min())
    return ess / seconds, ess / cpu


if __name__ == "__main__":
    models = {}
    for line in sys.stdin:
        table, seed = json.loads(line)
        if (key := str(table)) not in models:
            models[key] = compiled(*map(np.array, table))
            draws_a_second(models[key], seed)
        print(*draws_a_second(models[key], seed), flush=True)
