"""Runs two chains, each on a thread, for as long as they need to converge."""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from blindpour.inference.models.padding import ModelData
from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.models.shapes import Shape
from blindpour.inference.sampling.compiled import compiled_sampler
from blindpour.inference.sampling.convergence import split_rhat
from blindpour.inference.sampling.posterior import Posterior

_CHAINS = 2
_LEAST_GROWTH = 1.25
_MOST_BATCHES = 600
_MOST_BYTES = 30e6  # of a chain's draws
_SURE_BATCHES = 40  # allowed however many bytes they take


class Target(NamedTuple):
    rhat: float
    ess: float
    batches: int  # that each chain runs before the first check

    def met_by(self, posterior: Posterior) -> bool:
        return posterior.rhat < self.rhat and posterior.ess >= self.ess


class Chain:
    def __init__(self, shape: Shape, data: ModelData, rng: np.random.Generator) -> None:
        self.advance, self.data, self.rng = compiled_sampler(shape), data, rng
        size = self.advance.args_info[0][1].shape
        self.position = rng.uniform(-2, 2, size).astype(np.float32)
        self.variances = np.ones(size, np.float32)
        self.step_size = np.float32(0.2)
        self.batches: list[dict[str, Array]] = []

    def extend(self, batches: int) -> None:
        if not self.batches:
            self._warm_up()
        while len(self.batches) < batches:
            draws = self._run(tune=False)
            del draws["position"], draws["gradient"]
            self.batches.append(draws)

    def _warm_up(self) -> None:
        """A Normal's variance is the spread of draws over that of their gradients, however few they are."""
        draws = self._run(tune=True)
        spread, gradient = (draws[name][15:].std(axis=0) + 1e-6 for name in ("position", "gradient"))
        self.variances = np.clip(spread / gradient, 1e-4, 4)
        self._run(tune=True)

    def _run(self, tune: bool) -> dict[str, Array]:
        seed = self.rng.integers(2**32, dtype=np.uint32)
        self.step_size, batch = self.advance(
            self.data, self.position, self.variances, self.step_size, seed, tune
        )
        draws = {name: np.asarray(values) for name, values in batch.items()}
        self.position = draws["position"][-1].copy()
        return draws


def sample(table: ScoreTable, shape: Shape, data: ModelData, seed: int, target: Target) -> Posterior:
    """Stops at the target or at a limit. No clock sets that limit, so a seed always gives one result."""
    rng = np.random.default_rng(seed % 2**64)
    chains = [Chain(shape, data, own) for own in rng.spawn(_CHAINS)]
    batches = target.batches
    with ThreadPoolExecutor(_CHAINS) as threads:
        while True:
            list(threads.map(Chain.extend, chains, [batches] * _CHAINS))
            limit, growth = _most_batches(chains[0]), _LEAST_GROWTH
            # The shared parameters are the slowest to mix, and cost nothing to check however large the table.
            if batches >= limit or split_rhat(_joined(chains, "shared")).max() < target.rhat:
                draws = {name: _joined(chains, name) for name in chains[0].batches[0]}
                posterior = Posterior(draws, table, rng)
                if target.met_by(posterior) or batches >= limit:
                    return posterior
                # Far enough that one more check will do.
                growth = np.clip(1.15 * target.ess / posterior.ess, _LEAST_GROWTH, 2)
            batches = min(limit, math.ceil(batches * growth))


def _most_batches(chain: Chain) -> int:
    batch_bytes = sum(draws.nbytes for draws in chain.batches[0].values())
    return min(_MOST_BATCHES, max(_SURE_BATCHES, int(_MOST_BYTES / batch_bytes)))


def _joined(chains: list[Chain], name: str) -> Array:
    draws = np.concatenate([batch[name] for chain in chains for batch in chain.batches])
    return draws.reshape(_CHAINS, -1, *draws.shape[1:])
