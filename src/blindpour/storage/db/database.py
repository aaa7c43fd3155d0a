"""The SQLite file. Storage functions are plain functions of a connection; each call is one transaction."""

import asyncio
import contextvars
import sqlite3
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar
from weakref import WeakValueDictionary

import aiosqlite

from blindpour.fairness import FairQueue
from blindpour.refusal import Refusal
from blindpour.storage.db import schema

P = ParamSpec("P")
T = TypeVar("T")
Operation = Callable[Concatenate[sqlite3.Connection, P], T]

BUSY_SECONDS = 1.5  # leaves time to say "not saved" within Discord's three seconds
_MOST_READS = 500  # of the history, that one server may have waiting

_PRAGMAS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16000000"""


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.executescript(_PRAGMAS)
    return db


class _Lane:
    """An aiosqlite connection, whose thread runs one whole function at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.connection = aiosqlite.Connection(self._connect, iter_chunk_size=64)

    def _connect(self) -> sqlite3.Connection:
        self._db = connect(self._path)
        return self._db

    async def call(self, function: Callable[[sqlite3.Connection], T]) -> T:
        """Run a function of the connection on its thread, with the caller's context variables."""
        results: list[T] = []  # the thread would keep a returned value in memory until its next call

        def work() -> None:
            try:
                results.append(function(self._db))
            except StopIteration as error:  # a future cannot carry it, so the caller would wait for ever
                raise RuntimeError("A storage function raised StopIteration.") from error

        # aiosqlite's public methods take one statement each, and other tasks' could get in between them.
        await self.connection._execute(contextvars.copy_context().run, work)  # type: ignore[no-untyped-call]
        return results.pop()


class _Writer(_Lane):
    async def run(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        # Time spent in the queue counts, or each in a crowd would wait out another program's lock in turn.
        deadline = time.perf_counter() + BUSY_SECONDS

        def transaction(db: sqlite3.Connection) -> T:
            db.execute(f"PRAGMA busy_timeout = {max(0, deadline - time.perf_counter()) * 1000:.0f}")
            with db:
                db.execute("BEGIN IMMEDIATE")
                return operation(db, *args, **kwargs)

        return await self.call(transaction)


class _Reader(_Lane):
    def _connect(self) -> sqlite3.Connection:
        db = super()._connect()
        db.execute("PRAGMA query_only = ON")
        return db

    async def run(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def transaction(db: sqlite3.Connection) -> T:
            with db:
                db.execute("BEGIN")
                return operation(db, *args, **kwargs)

        return await self.call(transaction)


class _SharedReader(_Reader):
    """For reads that are long enough to add up: servers take it in turn."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._queue = FairQueue(most=_MOST_READS)

    async def run(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._queue.turn():
            return await super().run(operation, *args, **kwargs)


class Database:
    """`write` commits before it returns, and no other lane can write.

    Reads have a lane for each length, so that none waits behind a longer kind: `read` for a live tasting,
    `read_list` for lists of the history, and `read_bulk` for all of a server's scores.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        writer = _Writer(path)
        self._lanes = (writer, _Reader(path), _SharedReader(path), _SharedReader(path))
        self.write, self.read, self.read_list, self.read_bulk = (lane.run for lane in self._lanes)
        self.between_writes = writer.call  # for what no transaction may hold
        self._long_writes: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def sole_writer(self, server_id: int) -> asyncio.Lock:
        """The lock for a server's import or deletion, each of which takes many transactions."""
        return self._long_writes.setdefault(server_id, asyncio.Lock())

    async def __aenter__(self) -> Self:
        await asyncio.to_thread(schema.prepare, self.path)
        async with AsyncExitStack() as opened:
            try:
                for lane in self._lanes:
                    await opened.enter_async_context(lane.connection)
            except sqlite3.Error as error:
                raise Refusal(f"{self.path} could not be used: {error}.") from None
            self._opened = opened.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        """Close the connections, once the queued writes are finished."""
        await self._opened.aclose()
