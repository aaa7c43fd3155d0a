"""Runs two chains, each on a thread, for as long as they need to converge."""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import jax
import numpy as np

from blindpour.inference.models.padding import ModelData
from blindpour.inference.models.score_table import ScoreTable
from blindpour.inference.models.shapes import Shape
from blindpour.inference.sampling.compiled import compiled_sampler
from blindpour.inference.sampling.convergence import split_rhat
from blindpour.inference.sampling.posterior import Posterior
from blindpour.inference.sampling.record import Record
from blindpour.inference.sampling.tuning import BATCH, Batch, Tuning

_CHAINS = 2
_VAST = 2000  # tasters and items
_LEAST_GROWTH = 1.25
_MOST_BATCHES = 500
_MOST_WORK = 300_000  # batches times tasters and items
_SURE_BATCHES = 32  # allowed however large the table


class Target(NamedTuple):
    rhat: float
    ess: float
    batches: int  # that each chain runs before the first check: an even number, as R-hat halves them

    def met_by(self, posterior: Posterior) -> bool:
        return posterior.rhat < self.rhat and posterior.ess >= self.ess


class Chain:
    def __init__(self, number: int, shape: Shape, data: ModelData, rng: np.random.Generator) -> None:
        self.number, self.advance, self.data, self.rng = number, compiled_sampler(shape), data, rng
        size = self.advance.out_info.position.shape
        self.position = rng.uniform(-1, 1, size).astype(np.float32)
        self.tuning = _first_tuning(shape, size)

    def extend(self, record: Record, batches: int) -> None:
        """Draws until the record has this many batches of the chain's."""
        done = len(record.moments[self.number])
        if not done:
            self._warm_up()
        for _ in range(done, batches):
            batch = self._run(self.tuning)
            record.add(self.number, batch.draws, np.array(batch.moments), int(batch.divergences))

    def _warm_up(self) -> None:
        """One batch finds the posterior and its widths, and a second the step size that suits them."""
        first = self._run(self.tuning._replace(rate=np.float32(0.4)))
        tuning = self.tuning._replace(variances=first.variances, step_size=first.step_size)
        second = self._run(tuning._replace(rate=np.float32(0.15)))
        self.tuning = jax.device_put(tuning._replace(step_size=second.step_size))

    def _run(self, tuning: Tuning) -> Batch:
        seed = self.rng.integers(2**32, dtype=np.uint32)
        batch: Batch = self.advance(self.data, self.position, tuning, seed)
        self.position = batch.position
        return batch


def sample(table: ScoreTable, shape: Shape, data: ModelData, seed: int, target: Target) -> Posterior:
    """Samples up to the target or to a limit. No clock sets that limit, so a seed always gives one result."""
    rng = np.random.default_rng(seed % 2**64)
    data = jax.device_put(data)  # once, and not with every batch
    chains = [Chain(number, shape, data, own) for number, own in enumerate(rng.spawn(_CHAINS))]
    outputs = compiled_sampler(shape).out_info.draws
    record = Record(_CHAINS, {name: draws.shape[1:] for name, draws in outputs.items()})
    limit = min(_MOST_BATCHES, max(_SURE_BATCHES, _even(_MOST_WORK / (shape.tasters + shape.items))))
    batches = target.batches
    with ThreadPoolExecutor(_CHAINS) as threads:
        while True:
            list(threads.map(Chain.extend, chains, [record] * _CHAINS, [batches] * _CHAINS))
            rhat, growth = float(split_rhat(record.moments, BATCH).max()), _LEAST_GROWTH
            if rhat < target.rhat or batches >= limit:
                draws = {name: thinned.kept() for name, thinned in record.draws.items()}
                posterior = Posterior(draws, table, rng, rhat, sum(record.divergences))
                if target.met_by(posterior) or batches >= limit:
                    return posterior
                # Far enough that one more check will do.
                growth = np.clip(1.15 * target.ess / posterior.ess, _LEAST_GROWTH, 2)
            batches = min(limit, _even(batches * growth))


def _first_tuning(shape: Shape, size: tuple[int, ...]) -> Tuning:
    """Where the warm-up starts. The more paths are to be accepted, the shorter the steps become."""
    most_steps, acceptance = 32, 0.86
    if shape.model == "classic":
        acceptance = 0.9  # the published priors leave sharper corners
    elif shape.tasters + shape.items > _VAST:
        most_steps, acceptance = 12, 0.7  # steps are dear here
    return Tuning(np.ones(size, np.float32), *np.array([0.2, most_steps, acceptance, 0], np.float32))


def _even(at_least: float) -> int:
    return 2 * math.ceil(at_least / 2)
