"""The bot's side of the worker subprocess, which fits the models and draws the charts.

Pipes and deadlines live on plain threads, so a Worker belongs to no event loop and to no simulated clock.
"""

import asyncio
import itertools
import logging
import os
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import IO, TypeVar

from msgspec import DecodeError, Raw, json

from blindpour.inference.jobs import Draw, Fit, FitClub, Job, Reply, Request, Warm
from blindpour.inference.result import Result

log = logging.getLogger(__name__)
T = TypeVar("T")

IDLE_SECONDS = 3600.0  # longer than any pause between the last score and the reveal


class WorkerError(Exception):
    """The worker died, hung or failed. The message is for the log, and holds no name or score."""


class _NotTaken(WorkerError):
    """The process was gone before it saw the job."""


def deadline(job: Fit | FitClub | Draw) -> float:
    """Seconds until a job counts as hung, with room for a cold start on a slow, busy machine."""
    if isinstance(job, Fit):
        return 60 + len(job.panel.ratings) / 200
    if isinstance(job, FitClub):
        return 300 + sum(len(panel.ratings) for panel in job.panels) / 100
    return 30


class Worker:
    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._processes: list[_Process] = []  # all but the last are finishing their jobs, or gone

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
        return await self._call(job, Result)

    async def draw(self, job: Draw) -> bytes:
        """The chart as a PNG."""
        return await self._call(job, bytes)

    async def close(self) -> None:
        processes, self._processes = self._processes, []
        for process in processes:
            process.stop()
        for process in processes:
            await asyncio.wrap_future(process.ended)

    def _process(self) -> "_Process":
        if not self._processes or self._processes[-1].retired:
            self._processes = [process for process in self._processes if not process.ended.done()]
            self._processes.append(_Process(self._cache))
        return self._processes[-1]

    async def _call(self, job: Fit | FitClub | Draw, answer: type[T]) -> T:
        try:
            body = await asyncio.wrap_future(self._process().ask(job, deadline(job)))
        except _NotTaken:
            body = await asyncio.wrap_future(self._process().ask(job, deadline(job)))
        try:
            return json.decode(body, type=answer)
        except DecodeError as error:
            raise WorkerError(f"The worker's answer was unusable: {error}") from None


def _promise() -> Future[T]:
    """A future that a cancelled waiter cannot cancel, so that setting it never fails."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()
    return future


@dataclass
class _Call:
    answer: Future[Raw]
    timer: threading.Timer
    taken: bool = False


class _Process:
    """One run of the subprocess. A failure retires it: it finishes other servers' jobs and is then killed."""

    def __init__(self, cache: Path) -> None:
        self.retired = False
        self.ended: Future[None] = _promise()
        self._popen: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[tuple[int, Job] | None] = SimpleQueue()
        self._calls: dict[int, _Call] = {}
        self._ids = itertools.count(1)
        self._lock = threading.RLock()
        threading.Thread(target=self._supervise, args=[cache], daemon=True).start()

    @property
    def pid(self) -> int | None:
        return self._popen and self._popen.pid

    def send(self, job: Job, call_id: int = 0) -> None:
        self._outbox.put((call_id, job))

    def ask(self, job: Job, seconds: float) -> Future[Raw]:
        with self._lock:
            if self.retired:
                raise _NotTaken("The worker has just ended.")
            call_id = next(self._ids)
            hung = WorkerError(f"The worker did not answer within {seconds:.0f} s.")
            call = self._calls[call_id] = _Call(
                _promise(), threading.Timer(seconds, self._finish, [call_id, hung])
            )
            call.timer.daemon = True
            call.timer.start()
        self.send(job, call_id)
        return call.answer

    def stop(
        self, reason: str = "The worker was shut down.", untaken: type[WorkerError] = WorkerError
    ) -> None:
        with self._lock:
            self.retired = True
            for call_id, call in list(self._calls.items()):
                self._finish(call_id, (WorkerError if call.taken else untaken)(reason))
            self._kill()

    def _kill(self) -> None:
        self._outbox.put(None)
        if self._popen:
            self._popen.kill()

    def _finish(self, call_id: int, outcome: Raw | WorkerError) -> None:
        with self._lock:
            if not (call := self._calls.pop(call_id, None)):
                return
            call.timer.cancel()
            if isinstance(outcome, WorkerError):
                self.retired = True
                call.answer.set_exception(outcome)
            else:
                call.answer.set_result(outcome)
            if self.retired and not self._calls:
                self._kill()

    def _supervise(self, cache: Path) -> None:
        # Linux kills the worker when the thread that started it ends, so that has to be this one.
        command = [sys.executable, "-P", "-m", "blindpour.inference.worker", str(cache), str(IDLE_SECONDS)]
        env = {name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
        try:
            popen = self._popen = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, process_group=0
            )
            assert popen.stdin and popen.stdout
            threading.Thread(target=self._write, args=[popen.stdin], daemon=True).start()
            with popen.stdout:
                for line in popen.stdout:
                    self._receive(line)
            popen.kill()
            self.stop(f"The worker ended with code {popen.wait()}.", _NotTaken)
        except (OSError, RuntimeError) as error:
            self.stop(f"The worker could not be started: {error}")
        finally:
            self.ended.set_result(None)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for call_id, job in iter(self._outbox.get, None):
                pipe.write(json.encode(Request(call_id, Raw(json.encode(job)))) + b"\n")
                pipe.flush()

    def _receive(self, line: bytes) -> None:
        try:
            reply = json.decode(line, type=Reply)
        except DecodeError:
            return  # printed while Python was starting, or cut short by the worker's death
        if reply.status == "done":
            self._finish(reply.id, reply.body)
        elif reply.status == "failed":
            error = WorkerError(f"The worker failed with {json.decode(reply.body)}")
            if not reply.id:
                log.warning("While warming up: %s", error)
            self._finish(reply.id, error)
        elif call := self._calls.get(reply.id):
            call.taken = True
