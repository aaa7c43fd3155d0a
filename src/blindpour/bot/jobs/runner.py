"""The bot's side of the job processes: their turns, and their limits of memory and time."""

import asyncio
import pickle
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, TypeVar, TypeVarTuple, cast

import psutil

from blindpour import subprocesses
from blindpour.bot.jobs.child import read_database, speak
from blindpour.bot.worker import WorkerError
from blindpour.fairness import FairQueue
from blindpour.languages import _, current_language
from blindpour.refusal import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Limit(NamedTuple):
    megabytes: int  # resident
    seconds: float


SMALL, HUGE = Limit(100, 5), Limit(300, 300)
WATCH_SECONDS = 0.01


class _PastLimit(Exception):
    """The process was killed for taking too much memory or time."""


class Jobs:
    """Runs a function in a process of its own. The function, its arguments and its result are pickled.

    No job's size is guessed. Each is tried within the `SMALL` limit, and one that passes it starts again
    in a turn among the huge work. So a job must change nothing, and a small one never waits for a huge one.
    """

    def __init__(self, huge: FairQueue) -> None:
        self.small, self.huge = FairQueue(most=5), huge
        self._threads = ThreadPoolExecutor(2)  # each waits for one process

    async def run(
        self, function: Callable[[*Ts], T], *arguments: *Ts, user_id: int | None = None, is_huge: bool = False
    ) -> T:
        """Return what the function does, or raise its `Refusal`. Any other failure is a `WorkerError`.

        With `user_id`, a member whose last job is still under way is asked to wait. A job that `is_huge`
        is not tried as a small one, which other servers' would have to wait for.
        """

        async def prepare() -> Callable[[], T]:
            return partial(function, *arguments)

        return await self._run(prepare, user_id, is_huge)

    async def read(
        self,
        database: Path,
        operation: Callable[[Connection, *Ts], T],
        *arguments: *Ts,
        is_huge: bool = False,
    ) -> T:
        """As `run`, for a storage function that only reads."""
        return await self.run(partial(read_database, database, operation, *arguments), is_huge=is_huge)

    async def run_on_file(
        self,
        fetch: Callable[[], Awaitable[bytes]],
        function: Callable[[bytes, *Ts], T],
        *arguments: *Ts,
        user_id: int | None = None,
    ) -> T:
        """As `run`, with a file as first argument. It is fetched in the turn, so none waits in memory."""

        async def prepare() -> Callable[[], T]:
            return partial(function, await fetch(), *arguments)

        return await self._run(prepare, user_id)

    async def _run(
        self, prepare: Callable[[], Awaitable[Callable[[], T]]], user_id: int | None, is_huge: bool = False
    ) -> T:
        small = [] if is_huge else [(self.small, SMALL)]
        for queue, limit in [*small, (self.huge, HUGE)]:
            async with queue.turn(user_id):
                cancelled = threading.Event()
                try:
                    call = partial(speak, current_language.get(), await prepare())
                    job = self._threads.submit(_in_a_process, call, limit, cancelled)
                    return await asyncio.wrap_future(job)
                except _PastLimit:
                    continue
                finally:
                    cancelled.set()
        raise Refusal(
            _(
                "That is too large for the bot. It would pass the limit of {megabytes} MB of memory "
                "or {seconds} seconds for one file.",
                megabytes=HUGE.megabytes,
                seconds=round(HUGE.seconds),
            )
        )


def _in_a_process(call: Callable[[], T], limit: Limit, cancelled: threading.Event) -> T:
    past_limit, most_bytes = threading.Event(), limit.megabytes * 1e6

    def watch() -> None:
        """Linux, Windows and macOS have no memory limit in common, so the bot looks for itself."""
        with suppress(psutil.Error):
            # Counted, as the clock would run on while a laptop sleeps.
            for _look in range(round(limit.seconds / WATCH_SECONDS)):
                if cancelled.wait(WATCH_SECONDS) or psutil.Process(pid).memory_info().rss > most_bytes:
                    break
            past_limit.set()
            subprocesses.kill(popen)

    try:
        with subprocesses.start("blindpour.bot.jobs.child") as popen:
            assert popen.stdin and popen.stdout
            try:
                pid = popen.pid
                threading.Thread(target=watch, daemon=True).start()
                # What was started may be a mere launcher, as in a Windows venv.
                pid = int(next((line for line in popen.stdout if line.startswith(b"pid ")), b"")[4:])
                pickle.dump(call, popen.stdin)
                popen.stdin.flush()
                status, value = pickle.load(popen.stdout)
            finally:
                popen.kill()
    except (OSError, EOFError, ValueError, RuntimeError, pickle.UnpicklingError) as error:
        if past_limit.is_set():
            raise _PastLimit from None
        raise WorkerError(f"A job process ended without an answer: {subprocesses.describe(error)}") from None
    if status == "refused":
        raise value
    if status == "failed":
        raise WorkerError(f"A job failed with {value}")
    return cast(T, value)
