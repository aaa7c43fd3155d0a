"""The SQLite file. Storage functions are plain functions of a connection; each call is all or nothing."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast
from weakref import WeakValueDictionary

from blindpour.fairness import FairQueue
from blindpour.refusal import Refusal
from blindpour.storage.db import schema

P = ParamSpec("P")
T = TypeVar("T")
Operation = Callable[Concatenate[sqlite3.Connection, P], T]

BUSY_SECONDS = 1.5  # leaves time to say "not saved" within Discord's three seconds
WRITES_PER_COMMIT = 32  # a crowd shares its waits for the disk
_MOST_READS = 500  # of the history, that one server may have waiting

_PRAGMAS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16000000"""


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.executescript(_PRAGMAS)
    return db


@dataclass
class _Call:
    operation: Callable[[sqlite3.Connection], Any]
    deadline: float
    finished: asyncio.Future[None]
    value: Any = None
    error: BaseException | None = None


class _Lane:
    """A connection and its thread. A transaction runs there whole, so no other task can get in between."""

    def __init__(self, path: Path, begin: str, calls_per_transaction: int = 1) -> None:
        self._path, self._begin, self._most = path, begin, calls_per_transaction
        self._thread = ThreadPoolExecutor(1)
        self._waiting: deque[_Call] = deque()
        self._is_open = False

    async def __aenter__(self) -> None:
        self._db = await asyncio.wrap_future(self._thread.submit(connect, self._path))
        self._is_open = True

    async def __aexit__(self, *_: object) -> None:
        self._is_open = False
        closing = self._thread.submit(self._db.close)
        self._thread.shutdown(wait=False)
        await asyncio.wrap_future(closing)

    async def run(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not self._is_open:
            raise sqlite3.ProgrammingError("The database is closed.")
        finished = asyncio.get_running_loop().create_future()
        call = _Call(lambda db: operation(db, *args, **kwargs), time.perf_counter() + BUSY_SECONDS, finished)
        self._waiting.append(call)
        if len(self._waiting) == 1:  # or the thread has yet to take an earlier one, and will find this too
            self._thread.submit(self._work_off)
        await finished
        if call.error:
            raise call.error
        return cast(T, call.value)

    async def between_transactions(self, operation: Callable[[sqlite3.Connection], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(operation, self._db))

    def _work_off(self) -> None:
        while self._waiting:
            calls = self._transact()
            calls[0].finished.get_loop().call_soon_threadsafe(_wake, calls)

    def _transact(self) -> list[_Call]:
        """Run the next call and some that wait behind it in one transaction, and return them."""
        first = self._waiting.popleft()
        calls = [first]
        try:
            with self._db as db:
                if self._most == 1:  # a reader waits for no lock, and has nobody's changes to protect
                    db.execute(self._begin)
                    first.value = first.operation(db)
                    return calls
                # Time spent in the queue counts, or each in a crowd would wait out a lock in turn.
                db.execute(f"PRAGMA busy_timeout = {max(0, first.deadline - time.perf_counter()) * 1000:.0f}")
                db.execute(self._begin)
                _attempt(db, first)
                while self._waiting and len(calls) < self._most:
                    calls.append(self._waiting.popleft())
                    _attempt(db, calls[-1])
        except BaseException as error:
            for call in calls:
                call.error = error
        return calls


def _wake(calls: list[_Call]) -> None:
    for call in calls:
        if not call.finished.cancelled():
            call.finished.set_result(None)


def _attempt(db: sqlite3.Connection, call: _Call) -> None:
    db.execute("SAVEPOINT call")
    try:
        call.value = call.operation(db)
    except Exception as error:
        if not db.in_transaction:
            raise  # SQLite has rolled back everyone's changes, as it may on a full disk
        db.execute("ROLLBACK TO call")
        call.error = error
    db.execute("RELEASE call")


class _SharedLane(_Lane):
    """For reads that are long enough to add up: servers take it in turn."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "BEGIN")
        self._queue = FairQueue(most=_MOST_READS)

    async def run(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._queue.turn():
            return await super().run(operation, *args, **kwargs)


class Database:
    """`write` commits before it returns.

    Reads have a lane for each length, so that none waits behind a longer kind: `read` for a live tasting,
    `read_list` for lists of the history, and `read_bulk` for all of a server's scores.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        writer = _Lane(path, "BEGIN IMMEDIATE", WRITES_PER_COMMIT)
        self._lanes = [writer, _Lane(path, "BEGIN"), _SharedLane(path), _SharedLane(path)]
        self.write, self.read, self.read_list, self.read_bulk = (lane.run for lane in self._lanes)
        self.between_writes = writer.between_transactions  # for what no transaction may hold
        self._long_writes: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def sole_writer(self, server_id: int) -> asyncio.Lock:
        """The lock for a server's import or deletion, each of which takes many transactions."""
        return self._long_writes.setdefault(server_id, asyncio.Lock())

    async def __aenter__(self) -> Self:
        await asyncio.to_thread(schema.prepare, self.path)
        async with AsyncExitStack() as opened:
            try:
                for lane in self._lanes:
                    await opened.enter_async_context(lane)
            except sqlite3.Error as error:
                raise Refusal(f"{self.path} could not be used: {error}.") from None
            self._opened = opened.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        """Close the connections, once the queued writes are finished."""
        await self._opened.aclose()
