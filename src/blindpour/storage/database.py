"""The SQLite file. Storage functions are plain functions of a connection; each call is one transaction."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

from blindpour.storage.schema import migrate

P = ParamSpec("P")
T = TypeVar("T")
Operation = Callable[Concatenate[sqlite3.Connection, P], T]

BUSY_SECONDS = 1.5  # leaves time to say "not saved" within Discord's three seconds


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
    return db


class _Lane(aiosqlite.Connection):
    """Runs a whole transaction in one hop to its thread, so that no other task can get in between."""

    def __init__(self, path: Path, begin: str) -> None:
        super().__init__(partial(connect, path), iter_chunk_size=64)
        self._begin = begin

    async def run(self, operation: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def transaction() -> T:
            with self._conn as db:
                db.execute(self._begin)
                return operation(db, *args, **kwargs)

        outcome: T = await self._execute(transaction)  # type: ignore[no-untyped-call]
        return outcome


class Database:
    """`write` commits before it returns. `scan` is for long reads, which must not hold up `read`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lanes = [_Lane(path, "BEGIN IMMEDIATE"), _Lane(path, "BEGIN"), _Lane(path, "BEGIN")]
        self.write, self.read, self.scan = (lane.run for lane in self._lanes)

    async def __aenter__(self) -> Self:
        self.path.touch(mode=0o600)
        await asyncio.to_thread(self._migrate)
        for lane in self._lanes:
            await lane
        return self

    async def __aexit__(self, *_: object) -> None:
        for lane in self._lanes:
            await lane.close()

    def _migrate(self) -> None:
        db = connect(self.path)
        try:
            migrate(db)
        finally:
            db.close()
