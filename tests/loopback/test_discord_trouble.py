"""Discord fails, or a server's people take something away."""

import pytest

from tests.loopback.evening import RESULT, Evening
from tests.loopback.rest import Failure
from tests.loopback.world import CHANNEL, until


async def told(phone, words):
    """Wait for a follow-up to their latest interaction."""
    return await until(lambda: [message for message in phone.last.followups if words in message.text])


@pytest.mark.parametrize("status", [429, 503])
async def test_an_evening_gets_through_refused_calls(discord, quick_timers, evening, status):
    ann = await evening.seat("Ann", [2, 3])
    discord.fail("answer", status)
    discord.fail("edit", status, times=2)
    assert "Saved **5**" in (await ann.tap("5")).text
    await until(lambda: "Ann · 3/3" in evening.board.text)
    discord.fail("send", status, times=3)
    discord.fail("edit", status, times=3)
    await evening.manage("Reveal")
    await until(lambda: "Revealed" in evening.board.text and evening.public(RESULT))
    assert len(evening.public()) == 2


async def test_an_answer_whose_receipt_is_lost_is_not_an_error(discord, bot, evening):
    ann = await evening.seat("Ann")

    async def lose(call):
        if call.route == "answer":
            raise Failure(502)

    discord.after = lose
    assert "Saved **4**" in (await ann.tap("4")).text
    await until(lambda: "code 40060" in bot.log)
    assert not ann.last.followups


async def test_a_tap_during_a_dropped_gateway_is_answered_when_it_resumes(discord, evening):
    ann = await evening.seat("Ann")
    await discord.gateway.drop()
    assert "Saved **4**" in (await ann.tap("4")).text
    assert discord.gateway.logins == 1


async def test_expired_tokens_lose_neither_a_score_nor_the_result(discord, bot, evening):
    ann = await evening.seat("Ann", [2, 3])
    await evening.manage()
    (await ann.send_tap("5")).expired = True
    await until(lambda: "Ann · 3/3" in evening.board.text)
    (await evening.host.send_tap("Reveal")).expired = True
    assert "Midnight Stout" in (await evening.result()).text
    assert "Traceback" not in bot.log


async def test_a_deleted_board_and_result_come_back(discord, evening):
    ann = await evening.seat("Ann", [2])
    del discord.messages[evening.board.id]
    await ann.tap("3", "5")
    assert "Ann · 3/3" in (await ann.command("tasting board")).text
    await evening.manage("Reveal")
    first = discord.messages.pop((await evening.result()).id)
    await evening.manage("Post again")
    assert (await evening.result()).text == first.text


async def test_a_result_is_redrawn_in_place_in_an_archived_thread(discord, evening):
    await evening.seat("Ann", [2, 3, 5])
    await evening.manage("Reveal")
    result = await evening.result()
    discord.archived_threads.add(CHANNEL)
    await evening.name_samples(["Zwickl Pils", "Amber Ale", "Midnight Stout"])
    await until(lambda: "Zwickl Pils" in result.text)
    assert evening.public() == [evening.board, result]


async def test_the_board_and_a_notice_are_edited_in_an_archived_thread(discord, bot, quick_timers, evening):
    ann = await evening.seat("Ann", [2])
    await until(lambda: "Ann · 1/3" in evening.board.text)
    discord.archived_threads.add(CHANNEL)
    await ann.tap("3")
    await until(lambda: "Ann · 2/3" in evening.board.text)
    bot.query("UPDATE flights SET closes_at = 1")
    (notice,) = await until(lambda: evening.public("Friday beers** is closed"))
    await evening.manage()
    discord.archived_threads.add(CHANNEL)
    await evening.host.tap("Reopen scoring")
    await until(lambda: "has been reopened" in notice.text and "Score" in evening.board.buttons)
    await until(lambda: evening.public() == [evening.board, notice])


@pytest.mark.parametrize("closed", ["forbidden_channels", "deleted_channels"])
async def test_a_result_that_may_not_be_posted_is_kept_for_later(discord, bot, evening, closed):
    await evening.seat("Ann", [2, 3, 5])
    getattr(discord, closed).add(CHANNEL)
    await evening.manage("Reveal")
    await told(evening.host, "The result is stored")
    assert bot.query("SELECT state, unposted FROM full_flights") == [("revealed", 0)]
    getattr(discord, closed).clear()
    await evening.manage("Post again")
    assert "Midnight Stout" in (await evening.result()).text


async def test_without_permission_for_files_the_ranking_goes_out_as_text(discord, bot):
    async def no_files(call):
        if call.files:
            raise Failure(403, 50013)

    discord.before = no_files
    await bot.start()
    evening = await Evening(discord).start()
    await evening.seat("Ann", [2, 3, 5])
    await evening.manage("Reveal", "Reveal anyway")
    await told(evening.host, "attach files")
    assert len(evening.public(RESULT)) == 1


async def test_a_closing_notice_outlasts_an_outage(discord, bot, quick_timers, evening):
    discord.fail("send", 503, times=2)
    bot.query("UPDATE flights SET closes_at = 1")
    assert len(await until(lambda: evening.public("Friday beers** is closed"))) == 1
