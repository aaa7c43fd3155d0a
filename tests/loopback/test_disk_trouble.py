"""The disk is full, or another program holds the database."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from tests.loopback.evening import RESULT
from tests.loopback.world import until

needs_limits = pytest.mark.skipif(not psutil.LINUX, reason="sets another process's limits")


@contextmanager
def full_disk(bot):
    """No file of the bot's can grow as far as its write-ahead log has, which spares its short log."""
    process = psutil.Process(bot.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (bot.db.with_name("club.db-wal").stat().st_size, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@needs_limits
async def test_on_a_full_disk_tasters_are_told_and_can_try_again(bot, evening):
    phones = [await evening.seat(name) for name in ("Ann", "Ben", "Cleo")]
    pad = phones[0].screen
    with full_disk(bot):
        for answer in await asyncio.gather(*(phone.tap("4") for phone in phones)):
            assert "**not saved**" in answer.text
    assert bot.query("SELECT * FROM servings") == []
    assert "Saved **4**" in (await phones[0].tap("4", on=pad)).text
    assert bot.query("PRAGMA integrity_check") == [("ok",)]


@needs_limits
async def test_a_disk_that_fills_in_a_reveal_repeats_no_message(discord, bot, quick_timers, evening):
    await evening.seat("Ann", [2, 3, 5])
    release = asyncio.Event()

    async def hold(call):
        if call.route == "send":
            await release.wait()

    discord.before = hold
    await evening.manage("Reveal")
    await until(lambda: discord.calls["send"])
    with full_disk(bot):
        release.set()
        await until(lambda: bot.log.count("will be tried again") >= 3)
    await evening.result()
    assert len(evening.public(RESULT)) == 1 and discord.calls["send"] == 1


async def test_a_crowd_at_a_locked_database_does_not_wait_it_out_in_turn(bot, evening):
    phones = await asyncio.gather(*(evening.seat(f"Taster {number}") for number in range(100)))
    pad = phones[0].screen
    with closing(sqlite3.connect(bot.db, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        # In turn, they would take longer than any wait here may.
        answers = await asyncio.gather(*(phone.tap("4") for phone in phones))
    assert all("**not saved**" in answer.text for answer in answers)
    assert "Saved **4**" in (await phones[0].tap("4", on=pad)).text


def put_and_refuse(db):
    rows.put_meta(db, "refused", "kept?")
    raise Refusal("No.")


def put_too_much(db):
    db.execute("PRAGMA max_page_count = 1")  # which SQLite raises to the present size
    rows.put_meta(db, "large", "x" * 1_000_000)


@pytest.mark.parametrize("failing", [put_and_refuse, put_too_much])
async def test_a_write_that_fails_costs_no_other_write(database, failing):
    writes = [database.write(rows.put_meta, f"key {number}", "kept") for number in range(60)]
    outcomes = await asyncio.gather(
        *writes[:30], database.write(failing), *writes[30:], return_exceptions=True
    )
    assert isinstance(outcomes.pop(30), Refusal | sqlite3.OperationalError)
    stored = await database.read(lambda db: {key for (key,) in db.execute("SELECT key FROM meta")})
    assert stored == {f"key {number}" for number in range(60)}
