"""Things that happen at once, or twice."""

import asyncio
import json

from tests.loopback.evening import RESULT
from tests.loopback.world import until


async def test_a_score_is_committed_before_discord_hears_anything(discord, bot, evening):
    ann, stored = await evening.seat("Ann"), []

    async def look(call):
        if call.route == "answer":
            stored.append(bot.query("SELECT score FROM servings"))

    discord.before = look
    await ann.tap("4")
    await ann.command("score", sample="2", score="1,5")
    assert stored == [[(4,)], [(4,), (1.5,)]]


async def test_racing_scores_are_counted_or_refused_and_two_reveals_give_one_result(bot, evening):
    await evening.seat("Early", [3])
    phones = await asyncio.gather(*(evening.seat(f"Taster {number}") for number in range(40)))
    await evening.manage("Reveal")
    taps = [await phone.send_tap("5") for phone in phones[:20]]
    reveals = [await evening.host.send_tap("Reveal anyway") for _ in range(2)]
    taps += [await phone.send_tap("5") for phone in phones[20:-1]]
    await until(lambda: bot.query("SELECT 1 FROM results"))
    taps.append(await phones[-1].send_tap("5"))  # the others may all beat the reveal
    await asyncio.gather(*(tap.wait() for tap in taps + reveals))
    await until(lambda: not bot.query("SELECT 1 FROM full_flights WHERE unposted"))

    saved = sum("Saved **5**" in tap.answer.text for tap in taps)
    refused = sum("Nothing was changed" in tap.answer.text for tap in taps)
    ((panel,),) = bot.query("SELECT dataset FROM results")
    assert saved and refused and saved + refused == len(taps)
    assert len(json.loads(panel)["ratings"]) == 1 + saved
    assert len(evening.public(RESULT)) == 1 and not evening.public("Counting")


async def test_a_second_reveal_that_overtakes_the_first_ones_message_is_posted(discord, evening):
    ann, held, release = await evening.seat("Ann", [2, 3, 5]), asyncio.Event(), asyncio.Event()

    async def hold(call):
        if RESULT in str(call.payload):
            held.set()
            await release.wait()

    discord.before = hold
    await evening.manage("Reveal")
    await held.wait()
    await evening.manage("Reopen scoring")
    await ann.command("score", sample="1", score="4")
    await evening.manage("Reveal")
    release.set()
    await until(lambda: evening.public("Revision 2"))


async def test_an_interaction_that_is_delivered_twice_acts_once(discord, bot, evening):
    async def twice(phone, sending):
        await phone.deliver(interaction := await sending)
        return await phone.see(interaction)

    host, closing = evening.host, "SELECT closes_at FROM full_flights ORDER BY id LIMIT 1"
    await evening.manage("Options", "Closing time")
    await host.submit("2h")
    ((closes_at,),) = bot.query(closing)
    await host.tap("Closing time")
    await host.deliver(extension := await host.send_form("+1h"))
    await host.see(extension)
    await host.deliver(extension)

    ann = await evening.seat("Ann")
    await twice(ann, ann.send_tap("4"))
    first = ann.last
    await ann.command("score", sample="1", score="2")
    await ann.deliver(first)

    host.channel_id += 1
    assert "Score" in (await twice(host, host.send_command("tasting start", title="Next", samples=2))).buttons
    await host.command("tasting manage")
    assert bot.query(closing) == [(closes_at + 3600,)]
    assert bot.query("SELECT score FROM servings") == [(2,)]
    assert discord.calls["answer"] == len(discord.interactions)


async def test_a_burst_of_scores_is_folded_into_few_edits_of_the_board(discord, evening):
    release = asyncio.Event()

    async def slow_edits(call):
        if call.route == "edit":
            await release.wait()

    discord.before, versions = slow_edits, len(evening.board.history)
    await asyncio.gather(*(evening.seat(f"Taster {number}", [1, 2, 3]) for number in range(10)))
    release.set()
    await until(lambda: "10 of 10 tasters finished" in evening.board.text)
    assert len(evening.board.history) - versions <= 2
