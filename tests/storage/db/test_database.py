"""The lanes that carry each call to its connection."""

import asyncio
import sqlite3
import weakref

import pytest

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.db.database import Database
from tests.loopback.world import until


def put_if_even(db, number):
    rows.put_meta(db, f"key {number}", "kept")
    if number % 2:
        raise Refusal("Odd.")
    return number


async def test_each_write_of_a_crowd_has_its_own_outcome_even_if_a_caller_gives_up(database):
    writes = [asyncio.create_task(database.write(put_if_even, number)) for number in range(200)]
    await asyncio.sleep(0)
    writes[0].cancel()
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert outcomes[2::2] == list(range(2, 200, 2))
    assert all(isinstance(outcome, Refusal) for outcome in outcomes[1::2])
    assert [await database.read(rows.get_meta, f"key {n}") for n in range(200)] == ["kept", None] * 100


async def test_a_lane_does_not_hold_on_to_what_it_last_read(database):
    result = weakref.ref(await database.read_bulk(lambda db: set(range(1000))))
    await until(lambda: result() is None)


async def test_closing_finishes_the_queued_writes_and_takes_no_more(tmp_path):
    async with Database(tmp_path / "club.db") as database:
        writes = asyncio.gather(*(database.write(put_if_even, number) for number in range(0, 200, 2)))
        await asyncio.sleep(0)
    assert len(await writes) == 100
    with pytest.raises(sqlite3.ProgrammingError):
        await database.write(put_if_even, 0)
