"""`kill -9`, and a worker that hangs. `benchmarks.crashes` plays many more random rounds."""

import asyncio
import random
import re

import psutil

from benchmarks.crashes import Round
from tests.loopback.evening import NO_WORKER, OVERALL, RESULT, Evening
from tests.loopback.rest import Failure
from tests.loopback.world import until
from tests.workers import needs_cpu_times

DAY = 24 * 60 * 60
UNPOSTED = "SELECT 1 FROM full_flights WHERE unposted"
LONE = "-# Its "  # ends the result of a flight of one glass


async def test_random_crashes_lose_no_score_and_repeat_no_result(bot):
    bot.setup = NO_WORKER
    await bot.start()
    rng = random.Random(0)
    for _ in range(4):
        assert not +await Round(bot, rng).play()


async def test_the_same_board_pad_and_open_form_work_after_a_crash(bot, evening):
    ann = await evening.seat("Ann", [4])
    await ann.tap("Note")
    await bot.crash_and_restart()
    assert "Note saved" in (await ann.submit("lemon peel")).text
    assert "Saved **2** for glass 2" in (await ann.tap("2")).text
    await evening.seat("Ben", [3])
    await until(lambda: "Ann · 2/3" in evening.board.text and "Ben · 1/3" in evening.board.text)
    assert bot.query("SELECT score, note FROM servings") == [(4, "lemon peel"), (2, None), (3, None)]


class CrashAtEveryStep:
    """Kills the bot at each new call for a result's message: before it takes effect, and then after."""

    def __init__(self, bot, evening, containing=""):
        self.containing = containing
        self.bot, self.evening, self.survived = bot, evening, set()
        self.down = asyncio.Event()
        bot.discord.before = lambda call: self._crash("before", call)
        bot.discord.after = lambda call: self._crash("after", call)

    async def _crash(self, moment, call):
        if call.route not in ("send", "edit") or call.ids.get("message") == str(self.evening.board.id):
            return
        if self.containing not in str(call.payload):
            return
        filled = len(self.evening.public("## "))
        step = (moment, filled) if call.route == "send" else (moment, str(call.payload["components"]))
        if step not in self.survived:
            self.survived.add(step)
            self.bot.send_kill()
            raise Failure(500)

    async def until_posted(self):
        while await until(lambda: not self.bot.running or not self.bot.query(UNPOSTED)):
            if self.bot.running:
                return
            self.bot.launch("run")


async def test_a_reveal_that_is_killed_at_every_step_posts_one_whole_result(discord, bot):
    await bot.start()
    evening = await Evening(discord).start()
    await evening.seat("Ann", [2, 3, 5])
    await evening.seat("Ben", [1, 3, 4])
    await evening.manage("Reveal")
    crashes = CrashAtEveryStep(bot, evening)
    await evening.host.send_tap("Reveal anyway")
    await until(lambda: not bot.running)
    await crashes.until_posted()
    (result,) = evening.public(RESULT)
    assert "adjusted score" in result.text and len(result.files) == 3 and len(crashes.survived) == 6
    assert "Score" not in evening.board.buttons
    assert bot.query("SELECT count(*) FROM results") == [(1,)]
    assert bot.query("PRAGMA integrity_check") == [("ok",)]


async def test_a_show_that_is_killed_at_every_step_posts_each_place_once(discord, bot):
    bot.setup = NO_WORKER
    await bot.start()
    evening = await Evening(discord).start(samples=2)
    await evening.seat("Ann", [2, 5])
    await evening.manage()
    crashes, screen = CrashAtEveryStep(bot, evening), evening.host.screen
    for label, expected in [
        ("Reveal one by one", "2nd"),
        ("Next place", "1st"),
        ("Show the ranking", RESULT),
    ]:
        assert not evening.public(expected)
        await evening.host.send_tap(label, on=screen)
        await until(lambda: not bot.running)
        await crashes.until_posted()
        await until(lambda: discord.gateway.connected)
        (screen,) = evening.public(expected)
    assert [len(evening.public(text)) for text in ("2nd place", "1st place", RESULT)] == [1, 1, 1]


async def test_an_overall_ranking_that_is_killed_at_every_step_is_posted_once(discord, bot):
    bot.setup = NO_WORKER
    await bot.start()
    evening = await Evening(discord).start(samples=2)
    await evening.manage("Glasses", "Split them")
    await evening.host.submit("Whites\nReds")
    await evening.name_samples(["Soave", "Rioja"])
    ann = await evening.seat("Ann", [2])
    await evening.manage("Reveal", "Open Reds")
    await ann.tap("Next flight", "5")
    await until(lambda: evening.public(LONE) and not bot.query("SELECT 1 FROM flights WHERE unposted"))
    await evening.manage()
    crashes = CrashAtEveryStep(bot, evening, containing="flights")
    await evening.host.send_tap("Reveal")
    await until(lambda: not bot.running)
    await crashes.until_posted()
    assert [len(evening.public(text)) for text in (LONE, OVERALL)] == [2, 1] and len(crashes.survived) == 4
    assert bot.query("SELECT count(*) FROM overalls") == [(1,)]


async def test_a_final_outlives_a_crash_and_is_posted_once_after_its_heats(discord, bot, quick_timers):
    bot.setup += NO_WORKER
    await bot.start()
    evening = await Evening(discord).start()
    await evening.name_samples(["Soave", "Rioja", "Chablis"])
    ann = await evening.seat("Ann", [5, 4, 1])
    await evening.manage("Close scoring", "Glasses", "A final", "Pour the final")
    await until(lambda: "Pouring list" in evening.board.buttons and not bot.query(UNPOSTED))
    await bot.crash_and_restart()
    listing = (await evening.manage("Pouring list")).text
    marks = ["5" if source == "2" else "3" for source in re.findall(r"same as glass (\d)", listing)]
    await ann.tap("Score", *marks, on=evening.board)
    await evening.manage("Reveal")
    crashes = CrashAtEveryStep(bot, evening)
    await evening.host.send_tap("Reveal anyway")
    await until(lambda: not bot.running)
    await crashes.until_posted()
    heats, final, closing = evening.public(RESULT) + evening.public(OVERALL)
    assert "· Heats" in heats.text and "· Final" in final.text and "Best of show: **Rioja**" in closing.text
    assert bot.query("SELECT state, revision FROM flights") == [("revealed", 1)] * 2


async def test_a_calendars_day_that_is_killed_at_every_step_is_posted_and_revealed_once(
    discord, bot, quick_timers
):
    bot.setup += NO_WORKER
    await bot.start()
    evening = Evening(discord)
    evening.board = await evening.host.command("tasting start", title="Advent", samples=2, format="calendar")
    await evening.manage("Set the dates")
    await evening.host.submit("2", "today", "0:00", "UTC", "1")
    await until(lambda: evening.public("Day 1** is open") and not bot.query(UNPOSTED))
    await evening.join("Ann").tap("Score", "4", on=evening.public()[-1])
    crashes = CrashAtEveryStep(bot, evening, containing="Day 2** is open")
    bot.query(f"""UPDATE flights SET opens_at = opens_at - {DAY},
                  closes_at = iif(closes_at, strftime('%s') - 1, NULL)""")
    await until(lambda: not bot.running)
    await crashes.until_posted()
    assert [len(evening.public(text)) for text in ("Day 2** is open", "Ann\u00a04")] == [1, 1]
    assert bot.query("SELECT state, revision FROM flights") == [("revealed", 1), ("open", 0)]
    assert len(crashes.survived) >= 2


@needs_cpu_times
async def test_a_frozen_worker_is_replaced_and_the_reveal_still_gets_the_model(discord, bot):
    bot.setup = "from blindpour.bot.worker import process; process.STALL_SECONDS = 2"
    await bot.start()
    evening = await Evening(discord).start()
    await evening.seat("Ann", [2, 3, 5])
    (frozen,) = await until(psutil.Process(bot.pid).children)
    await until(lambda: "blindpour.inference.worker" in frozen.cmdline() and frozen.num_threads() > 1)
    frozen.suspend()
    assert "All done" in (await evening.seat("Ben", [1, 3, 4])).screen.text
    await evening.manage("Reveal", "Reveal anyway")
    assert "adjusted score" in (await evening.result()).text and not frozen.is_running()
    workers = psutil.Process(bot.pid).children()
    assert await bot.stop() == 0
    assert workers and not any(worker.is_running() for worker in workers)
