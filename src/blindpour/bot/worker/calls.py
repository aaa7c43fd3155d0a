"""Calls to the worker, each with a deadline."""

import asyncio
import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Any, cast

from msgspec import DecodeError, Raw, json
from msgspec.structs import replace

from blindpour.bot.worker.huge import HugeQueue
from blindpour.bot.worker.process import NotTaken, WorkerError, WorkerProcess
from blindpour.fairness import FairQueue
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Drawing, Fit, FitClub, Warm
from blindpour.inference.lanes import LANES, lane
from blindpour.inference.result import Result
from blindpour.refusal import Refusal

log = logging.getLogger(__name__)

_MOST_JOBS = 500  # of one server in one lane: a full table may ask for its cards at once


def deadline(job: Fit | FitClub | Drawing) -> float:
    """Seconds until a job counts as hung, with room for a cold start on a slow, busy machine."""
    if isinstance(job, Fit):
        return 60 + len(job.dataset.ratings) / 200
    if isinstance(job, FitClub):
        return 300 + sum(len(dataset.ratings) for dataset in job.datasets) / 100
    return 30


class Worker:
    """Starts a process when one is needed, and a fresh one after any failure."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._processes: list[WorkerProcess] = []  # all but the last are finishing their jobs, or gone
        # Jobs wait here and not in the worker, which knows no servers. Nor does waiting use up a deadline.
        self._queues = {
            name: FairQueue(at_once=threads, share=max(1, threads // 4), most=_MOST_JOBS)
            for name, threads in LANES.items()
        }
        # Of a large table, a club and huge work, only two fit in memory at once.
        self._room = FairQueue(at_once=2, share=2, most=_MOST_JOBS)
        # Huge fits, huge files and compiling a tiled model run one at a time: two would not fit in memory.
        self.huge = HugeQueue(most=10, within=self._room)

    @property
    def pid(self) -> int | None:
        return self._processes[-1].pid if self._processes else None

    def warm(self, job: Warm) -> None:
        """Start getting ready for a reveal. Returns at once."""
        try:
            self._process().send(job)
        except RuntimeError:
            log.warning("No thread was left to start the worker.")

    async def fit(self, job: Fit | FitClub) -> Result:
        if lane(job) != "huge fits":
            # Only the worker can tell whether it has the model.
            result: Result | None = await self._call(replace(job, may_compile_tiles=False), Result | None)
            if result:
                return result
        try:
            async with self.huge.turn():
                return cast(Result, await self._call(job, Result))
        except Refusal:
            raise WorkerError("The server has too much huge work waiting.") from None

    async def fit_or_fall_back(self, job: Fit, tasting_id: int) -> Result:
        """There is always a result: by a simple average, if the model cannot run."""
        try:
            return await self.fit(job)
        except WorkerError as error:
            log.warning("Tasting %d falls back to the Dirichlet average: %s", tasting_id, error)
            return fallback_result(job)

    async def draw(self, job: Drawing) -> bytes:
        """A chart as a PNG."""
        return cast(bytes, await self._call(job, bytes))

    async def close(self) -> None:
        processes, self._processes = self._processes, []
        for process in processes:
            process.stop()
        for process in processes:
            await asyncio.wrap_future(process.ended)

    def _process(self) -> WorkerProcess:
        if not self._processes or self._processes[-1].retired:
            self._processes = [process for process in self._processes if not process.ended.done()]
            self._processes.append(WorkerProcess(self._cache))
        return self._processes[-1]

    async def _ask(self, job: Fit | FitClub | Drawing) -> Raw:
        return await asyncio.wrap_future(self._process().ask(job, deadline(job)))

    async def _call(self, job: Fit | FitClub | Drawing, answer: Any) -> Any:
        name = lane(job)
        needs_room = name in ("large tables", "clubs") and not self.huge.is_mine
        try:
            async with self._queues[name].turn(), self._room.turn() if needs_room else nullcontext():
                try:
                    body = await self._ask(job)
                except NotTaken:
                    body = await self._ask(job)
            return json.decode(body, type=answer)
        except (DecodeError, UnicodeError, RuntimeError) as error:  # a NaN, half a character, no thread left
            raise WorkerError(f"The job or its answer could not be passed on: {error}") from None
