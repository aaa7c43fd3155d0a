"""The lanes that carry each call to its connection."""

import asyncio
import sqlite3
import weakref

import pytest

from blindpour.fairness import current_server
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
    with pytest.raises(ValueError, match="closed"):
        await database.write(put_if_even, 0)


@pytest.mark.parametrize("lane", ["read", "read_list", "read_bulk"])
async def test_a_read_cannot_write(database, lane):
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await getattr(database, lane)(rows.put_meta, "key", "written")
    assert await database.read(rows.get_meta, "key") is None


@pytest.mark.parametrize("lane", ["write", "read", "read_list", "read_bulk", "between_writes"])
async def test_a_storage_function_sees_its_callers_context(database, lane):
    async def ask_as(server_id):
        current_server.set(server_id)
        return await getattr(database, lane)(lambda db: current_server.get())

    assert await asyncio.gather(ask_as(1), ask_as(2)) == [1, 2]


async def test_a_search_that_finds_nothing_fails_and_does_not_hang(database):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(database.read(lambda db: next(iter([]))), 30)
