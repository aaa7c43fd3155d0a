"""Runs two chains, each on a thread, for as long as they need to converge."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import jax
import numpy as np

from blindpour.inference.compiled import compiled_sampler
from blindpour.inference.data import Data
from blindpour.inference.posterior import Posterior
from blindpour.inference.shapes import Shape
from blindpour.inference.table import Array, Table

_CHAINS = 2


class Target(NamedTuple):
    rhat: float
    ess: float
    checkpoints: tuple[int, ...]  # numbers of batches a chain after which to stop, if it is met

    def met_by(self, posterior: Posterior) -> bool:
        return posterior.rhat < self.rhat and posterior.ess >= self.ess


class Chain:
    def __init__(self, shape: Shape, data: Data, rng: np.random.Generator) -> None:
        self.advance, self.data, self.rng = compiled_sampler(shape), data, rng
        size = self.advance.args_info[0][1].shape
        self.position = rng.uniform(-2, 2, size).astype(np.float32)
        self.variances = np.ones(size, np.float32)
        self.step_size = np.float32(0.2)
        self.batches: list[dict[str, Array]] = []
        self.warm = False

    def extend(self, batches: int) -> None:
        if not self.warm:
            self._run_batch(adapt=True)
            self.warm = True
        while len(self.batches) < batches:
            self.batches.append(self._run_batch(adapt=False))

    def _run_batch(self, adapt: bool) -> dict[str, Array]:
        seed = self.rng.integers(2**32, dtype=np.uint32)
        self.step_size, batch = self.advance(
            self.data, self.position, self.step_size, self.variances, seed, adapt
        )
        draws = {name: np.asarray(values) for name, values in batch.items()}
        self.position = draws.pop("position")[-1]
        return draws


def sample(table: Table, shape: Shape, data: Data, seed: int, target: Target) -> Posterior:
    rng = np.random.default_rng(seed % 2**64)
    data = jax.device_put(data)
    chains = [Chain(shape, data, own) for own in rng.spawn(_CHAINS)]
    with ThreadPoolExecutor(_CHAINS) as threads:
        for batches in target.checkpoints:
            list(threads.map(Chain.extend, chains, [batches] * _CHAINS))
            posterior = Posterior(_joined(chains), table, rng)
            if target.met_by(posterior):
                break
    return posterior


def _joined(chains: list[Chain]) -> dict[str, Array]:
    batches = [batch for chain in chains for batch in chain.batches]
    joined = {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
    return {name: draws.reshape(_CHAINS, -1, *draws.shape[1:]) for name, draws in joined.items()}
