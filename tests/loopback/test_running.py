"""`blindpour run`: how it starts, stops, and what it logs."""

import asyncio
import re
import signal
import socket

import pytest

from tests.loopback.evening import NO_WORKER, QUICK_RETRIES, Evening
from tests.loopback.phone import Phone
from tests.loopback.process import BotProcess
from tests.loopback.world import APPLICATION, TOKEN, until


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "as DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "an-old-token"}, "Discord rejected DISCORD_TOKEN"),
        ({"BLINDPOUR_DB": "notes.txt/club.db"}, "Check BLINDPOUR_DB"),
        ({"BLINDPOUR_DB": "notes.txt"}, "not a blindpour database"),
    ],
)
async def test_what_needs_a_person_gets_one_sentence(bot, settings, advice):
    (bot.folder / "notes.txt").write_text("Buy more glasses. " * 20)
    bot.settings |= settings
    assert await bot.run("run") == 2
    (sentence,) = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert advice in sentence


async def test_an_unreachable_discord_is_tried_ever_more_rarely(discord, bot):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        discord.port = deaf.getsockname()[1]
        bot.setup = "from blindpour.bot.running import service; service.FIRST_PAUSE = 0.3"
        bot.launch("run")
        await until(lambda: bot.log.count("Discord cannot be reached") >= 4)
        assert await bot.stop() == 0
    assert re.findall(r"Trying again in (\d+) s", bot.log)[:4] == ["0", "1", "1", "2"]
    assert "Traceback" not in bot.log


async def test_it_connects_once_an_outage_ends_and_leaves_when_the_token_is_reset(discord, bot):
    bot.setup = QUICK_RETRIES
    discord.fail("me", 503, times=2)
    await bot.start()
    await discord.gateway.drop(code=4011)  # more shards are needed, which ends discord.py's own retries
    await until(lambda: discord.gateway.logins == 2)
    assert discord.calls["sync"] == 1
    await discord.gateway.drop(code=4004)
    assert await bot.ended() == 2
    assert "Discord rejected DISCORD_TOKEN" in bot.log and "Traceback" not in bot.log


async def test_a_restart_loop_cannot_use_up_the_days_logins(discord, bot):
    discord.logins_left = 10
    bot.launch("run")
    await until(lambda: "Only 10 of today's logins are left" in bot.log)
    assert await bot.stop() == 0 and discord.gateway.logins == 0


async def test_a_second_bot_refuses_and_the_first_carries_on(discord, bot, evening):
    async with BotProcess(discord, bot.folder) as second:
        assert await second.run("run") == 2
        assert "Another blindpour is running" in second.log
    assert "Saved **4**" in (await evening.seat("Ann", [4])).screen.text


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_finishes_what_is_under_way_and_takes_nothing_new(
    discord, bot, evening, signal_number
):
    ann, ben, held, release = await evening.seat("Ann"), evening.join("Ben"), asyncio.Event(), asyncio.Event()
    await ben.tap("Score", on=evening.board)

    async def hold(call):
        if call.ids.get("token") == ann.last.token:
            held.set()
            await release.wait()

    discord.before = hold
    tap = await ann.send_tap("4")
    await held.wait()
    stopping = asyncio.create_task(bot.stop(signal_number))
    await until(lambda: "Stopping" in bot.log)
    assert "**not saved**" in (await ben.tap("2")).text
    release.set()
    assert await stopping == 0
    assert "Saved **4**" in tap.answer.text and "Ann · 1/3" in evening.board.text
    assert [file.name for file in bot.folder.glob("club.db-*")] == []
    assert bot.query("SELECT score FROM servings") == [(4,)]


async def test_a_quiet_start_logs_the_invite_and_loads_no_numerics(bot):
    bot.setup = "import atexit, sys; atexit.register(lambda: print('Loaded', *sys.modules))"
    await bot.start()
    assert await bot.stop() == 0
    assert f"client_id={APPLICATION}&scope=bot+applications.commands&permissions=274877959168" in bot.log
    assert "WARNING" not in bot.log
    assert {"discord", "numpy", "jax", "numpyro", "matplotlib"} & set(bot.log.split()) == {"discord"}


BUG_THAT_QUOTES_ITS_INPUT = """
import logging
from blindpour.bot.ui.context import Context

async def show(ctx, screen):
    url = f"/api/interactions/{ctx.interaction.id}/{ctx.interaction.token}/callback"
    logging.getLogger("discord.http").warning("Rate limited on %s", url)
    raise KeyError(ctx.data)

Context.show = show
"""


async def test_the_log_holds_no_secret_even_when_a_bug_quotes_one(discord, bot):
    bot.setup = NO_WORKER + BUG_THAT_QUOTES_ITS_INPUT
    await bot.start()
    evening = await Evening(discord).start()
    answer = await evening.host.command("score", sample="1", score="3½", note="wet cardboard")
    assert "Something went wrong" in answer.text
    assert "KeyError" in bot.log and "in move_on" in bot.log and "Rate limited" in bot.log
    assert not [secret for secret in (TOKEN, "interaction-token", "cardboard", "3½") if secret in bot.log]


async def test_members_are_shown_the_operators_policy_and_contact(discord, bot):
    bot.settings |= {
        "BLINDPOUR_POLICY_URL": "https://example.org/a_b",
        "BLINDPOUR_CONTACT": "c_d@example.org",
    }
    await bot.start()
    for command in ("help", "privacy"):
        text = (await Phone(discord, "Ann").command(command)).text
        assert "[Privacy policy](<https://example.org/a_b>)" in text and "c\\_d@example.org" in text


async def test_a_database_that_was_lost_does_not_give_its_ids_out_again(discord, bot):
    bot.setup, host = NO_WORKER, Phone(discord, "Host")
    await bot.start()
    await host.command("tasting start", title="First", samples=2)
    old_pad = await host.tap("Score")
    await bot.stop()
    bot.db.unlink()
    await bot.start()
    await host.command("tasting start", title="Second", samples=2)
    assert "not here any more" in (await host.tap("4", on=old_pad)).text
    assert bot.query("SELECT count(*) FROM servings") == [(0,)]
