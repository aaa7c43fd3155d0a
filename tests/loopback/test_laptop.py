"""A laptop sleeps, changes networks, and is off for a month."""

import os
import re
import time

import pytest

from blindpour.storage.db import backups
from tests.loopback.evening import NO_WORKER, QUICK_RETRIES, Evening
from tests.loopback.network import Network
from tests.loopback.process import BotProcess
from tests.loopback.world import until

DAY = 24 * 60 * 60
# The clock jumps by an hour when this file appears.
CLOCK_THAT_JUMPS = """
import os, time
real_time = time.time
time.time = lambda: real_time() + 3600 * os.path.exists("woken")
service.CLOCK_CHECK_SECONDS = 0.05
"""


@pytest.fixture
async def network(discord):
    """Ask for it before `evening`."""
    async with Network(discord) as network:
        yield network


async def finish(evening, ann):
    assert "Saved **3** for glass 2" in (await ann.tap("3")).text
    await ann.tap("5")
    await evening.manage("Reveal")
    assert "Midnight Stout" in (await evening.result()).text


async def start_evening(discord, bot, setup):
    bot.setup = NO_WORKER + QUICK_RETRIES + setup
    await bot.start()
    evening = await Evening(discord).start()
    await evening.name_samples(["Zwickel Pils", "Amber Ale", "Midnight Stout"])
    return evening, await evening.seat("Ann", [2])


async def test_after_an_hours_sleep_it_connects_afresh_and_the_evening_goes_on(discord, network, bot):
    evening, ann = await start_evening(discord, bot, CLOCK_THAT_JUMPS)
    network.forget()
    (bot.folder / "woken").touch()
    await until(lambda: discord.gateway.logins == 2)
    await finish(evening, ann)
    assert "has been asleep" in bot.log and "Traceback" not in bot.log


async def test_a_long_time_without_a_network_does_not_delay_its_return(discord, network, bot):
    evening, ann = await start_evening(discord, bot, "service.OFFLINE_PAUSE = 0.1")
    network.leave()
    await until(lambda: bot.log.count("cannot be reached") >= 8)
    await network.join()
    await until(lambda: discord.gateway.logins == 2)
    await finish(evening, ann)
    assert set(re.findall(r"Trying again in (\d+) s", bot.log)) == {"0"} and "Traceback" not in bot.log


async def test_after_a_month_off_what_fell_due_happens_once_and_the_backups_roll_on(discord, bot):
    evening, ann = await start_evening(discord, bot, "service.BACKUP_CHECK_SECONDS = 0.05")
    await ann.tap("3", "5")
    (old,) = await until(lambda: backups.saved(bot.db))
    await bot.stop()
    async with BotProcess(discord, bot.folder) as by_hand:
        assert await by_hand.run("backup") == 0
    (own,) = set(backups.saved(bot.db)) - {old}
    for backup in (old, own):
        os.utime(backup, (0, time.time() - 35 * DAY))
    bot.query("UPDATE flights SET auto_reveal = 1, remind_at = 1, closes_at = ?", int(time.time()) - 34 * DAY)

    await bot.start()
    result = await evening.result()
    await until(lambda: not old.exists())
    assert "Midnight Stout" in result.text and evening.public() == [evening.board, result]
    kept, new = backups.saved(bot.db)
    assert kept == own and f"Today's backup is {new}" in await until(lambda: new.name in bot.log and bot.log)


@pytest.mark.parametrize("lose", [os.unlink, lambda file: os.truncate(file, 0)], ids=["deleted", "emptied"])
async def test_a_lost_database_is_pointed_out_and_its_backups_do_not_expire(discord, bot, lose):
    await start_evening(discord, bot, "service.BACKUP_CHECK_SECONDS = 0.05")
    (backup,) = await until(lambda: backups.saved(bot.db))
    await bot.stop()
    os.utime(backup, (0, time.time() - 35 * DAY))
    lose(bot.db)
    await bot.start()
    await Evening(discord).start()
    await until(lambda: bot.log.count("Today's backup is") == 2)
    earlier, _ = backups.saved(bot.db)
    assert bot.log.count("NEW, EMPTY") == 2 and f'blindpour restore "{earlier}"' in bot.log
