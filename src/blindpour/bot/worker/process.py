"""One run of the worker subprocess: its pipes, its unanswered jobs and their deadlines.

All of it lives on plain threads, so it belongs to no event loop and to no simulated clock.
"""

import itertools
import logging
import subprocess
import threading
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

import psutil
from msgspec import DecodeError, Raw, json

from blindpour import subprocesses
from blindpour.inference.jobs import Job, Reply, Request
from blindpour.languages import current_language

log = logging.getLogger(__name__)

IDLE_SECONDS = 3600.0  # longer than any pause between the last score and the reveal
STALL_SECONDS = 5.0  # with jobs but no CPU time at all, which even the busiest machine would grant
WATCH_SECONDS = 0.5
UNAWAITED = 0  # the id of every job whose answer nobody waits for


class WorkerError(Exception):
    """The worker died, hung or failed. The message is for the log, and holds no name or score."""


class NotTaken(WorkerError):
    """The process was gone before it saw the job."""


def _promise() -> Future[Any]:
    """A future that a cancelled waiter cannot cancel, so that setting it never fails."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future


def _cpu_seconds(process: psutil.Process) -> float:
    """The CPU time of a process and its descendants: it may be a mere launcher, as in a Windows venv."""
    seconds = sum(process.cpu_times()[:2])
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            seconds += sum(child.cpu_times()[:2])
    return seconds


@dataclass
class _Call:
    answer: Future[Raw]
    seconds_left: float
    taken: bool = False


class WorkerProcess:
    """One run of the subprocess. A failure retires it: it finishes other servers' jobs and is then killed."""

    def __init__(self, cache: Path) -> None:
        self.retired = False
        self._why_retired = "The worker has just failed a job."
        self.ended: Future[None] = _promise()
        self._popen: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._calls: dict[int, _Call] = {}
        self._ids = itertools.count(1)
        self._lock = threading.RLock()
        threading.Thread(target=self._supervise, args=[cache], daemon=True).start()

    @property
    def pid(self) -> int | None:
        return self._popen.pid if self._popen else None

    def send(self, job: Job, call_id: int = UNAWAITED) -> None:
        request = Request(call_id, Raw(json.encode(job)), current_language.get())
        self._outbox.put(json.encode(request) + b"\n")

    def ask(self, job: Job, seconds: float) -> Future[Raw]:
        with self._lock:
            if self.retired:
                raise NotTaken(self._why_retired)
            call_id = next(self._ids)
            self.send(job, call_id)
            call = self._calls[call_id] = _Call(_promise(), seconds)
            return call.answer

    def stop(self) -> None:
        self._end("The worker was shut down.", untaken=WorkerError)

    def _end(self, reason: str, untaken: type[WorkerError]) -> None:
        with self._lock:
            self.retired, self._why_retired = True, reason
            for call_id, call in list(self._calls.items()):
                self._finish(call_id, (WorkerError if call.taken else untaken)(reason))
            self._kill()

    def _kill(self) -> None:
        self._outbox.put(None)
        if self._popen:
            subprocesses.kill(self._popen)

    def _finish(self, call_id: int, outcome: Raw | WorkerError) -> None:
        with self._lock:
            if not (call := self._calls.pop(call_id, None)):
                return
            if isinstance(outcome, WorkerError):
                self.retired = True
                call.answer.set_exception(outcome)
            else:
                call.answer.set_result(outcome)
            if self.retired and not self._calls:
                self._kill()

    def _supervise(self, cache: Path) -> None:
        # Linux kills the worker when the thread that started it ends, so that has to be this one.
        try:
            popen = subprocesses.start("blindpour.inference.worker", str(cache), str(IDLE_SECONDS))
            self._popen = popen
            assert popen.stdin and popen.stdout
            threading.Thread(target=self._write, args=[popen.stdin], daemon=True).start()
            threading.Thread(target=self._watch, args=[popen.pid], daemon=True).start()
            with popen.stdout:
                for line in popen.stdout:
                    self._receive(line)
            popen.kill()
            self._end(f"The worker ended with code {popen.wait()}.", untaken=NotTaken)
        except (OSError, RuntimeError) as error:
            self._end(f"The worker could not be started: {error}", untaken=WorkerError)
        finally:
            self.ended.set_result(None)

    def _watch(self, pid: int) -> None:
        """Fail the jobs that pass their deadlines, and end a worker that has jobs but uses no CPU."""
        used, stalled = 0.0, 0.0
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            while not wait([self.ended], WATCH_SECONDS).done:
                before, used = used, _cpu_seconds(process) if self._calls else 0
                with self._lock:
                    stalled = stalled + WATCH_SECONDS if self._calls and used == before else 0
                    if stalled >= STALL_SECONDS:
                        self._end("The worker has stalled.", untaken=NotTaken)
                    for call_id, call in list(self._calls.items()):
                        call.seconds_left -= WATCH_SECONDS
                        if call.seconds_left < 0:
                            self._finish(call_id, WorkerError("The worker did not answer in time."))

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for line in iter(self._outbox.get, None):
                pipe.write(line)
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
            if reply.id == UNAWAITED:
                log.warning("While warming up: %s", error)
            self._finish(reply.id, error)
        else:
            with self._lock:
                if call := self._calls.get(reply.id):
                    call.taken = True
