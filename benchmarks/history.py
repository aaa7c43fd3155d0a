"""A club's memory on the real `blindpour run` and the loopback stand-in: `python -m benchmarks.history`.

A made-up club of a real one's size is imported through `/import`, and then one ten times as large. Times run
from the interaction's being sent to its answer's arrival.
"""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from statistics import median

import psutil

from benchmarks.club_sheet import SYLLABLES, club_sheet
from benchmarks.clubs import Manager, attachment, live_reveal, rng
from benchmarks.figures import print_figures
from blindpour.bot.history.leaderboard.background_fits import PAUSE_SECONDS
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake

INSTANT, MOMENT = 0.1, 1.0  # seconds
MINUTE = 60
SKIPPED = PAUSE_SECONDS - 1  # of the pause before a fit ahead, which the figures count all the same
SHORT_PAUSE = """
from blindpour.bot.history.leaderboard.background_fits import FitsAhead
fit = FitsAhead._fit
FitsAhead._fit = lambda self, server_id, channel_id, pause: fit(self, server_id, channel_id, 1)
"""


async def first_leaderboard(bot, member):
    """Ask as soon as the bot has fitted it ahead, or else after a minute."""
    started, stored = time.perf_counter() - SKIPPED, "SELECT 1 FROM leaderboards WHERE server_id = ?"
    while time.perf_counter() < started + MINUTE and not bot.query(stored, member.server_id):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    waited = time.perf_counter() - started
    seconds = await member.seconds_until("🏆", member.send_command("leaderboard"))
    figure = f"{waited:.0f} s later: {seconds:.2f} s"
    return "  First /leaderboard", figure, "1 s", seconds < MOMENT


async def years_fitted(bot, server_id, imported_at):
    """Wait until every year has been fitted ahead too, or else until a minute after the import."""
    started = imported_at - SKIPPED
    missing = """SELECT strftime('%Y', held_at, 'unixepoch') + 0 FROM tastings WHERE server_id = ?1
                 EXCEPT SELECT year FROM leaderboards WHERE server_id = ?1"""
    while time.perf_counter() < started + MINUTE and bot.query(missing, server_id):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    figure = f"{time.perf_counter() - started:.0f} s later: {len(bot.query(missing, server_id))}"
    return "  Years not yet fitted ahead", figure, "", None


async def beside_live_tastings(name, discord, long_job):
    running, live = asyncio.create_task(long_job), []
    while not running.done():
        live.append(await live_reveal(discord))
        await asyncio.wait([running], timeout=min(len(live) / 2, 10))
    reveal, score = map(max, zip(*live, strict=True))
    yield f"  {name}, beside live tastings", f"{await running:.1f} s", "", None
    yield "    Slowest reveal and score", f"{reveal:.2f} s, {score:.2f} s", "1 s", max(reveal, score) < MOMENT


def add_people(bot, member):
    """Make every taster a member, with a guess for each score, and give each glass a bringer.

    A sheet with these columns would be too large to upload. `member` becomes the keenest taster.
    """
    theirs = f"SELECT id FROM full_flights WHERE server_id = {member.server_id}"
    with closing(sqlite3.connect(bot.db, timeout=MINUTE)) as db:
        db.executescript(f"""
            UPDATE tasters SET user_id = id, imported = NULL WHERE server_id = {member.server_id};
            UPDATE tasters SET user_id = {member.id} WHERE id = (
                SELECT taster_id FROM seats WHERE flight_id IN ({theirs}) GROUP BY 1 ORDER BY count(*) DESC);
            UPDATE flights SET questions = '[{{"id":2,"kind":"price","name":"Price"}}]'
                WHERE id IN ({theirs});
            INSERT INTO marks (seat_id, sample_id, kind, number, value)
                SELECT seat_id, sample_id, 'guess', 2, 1.5 * score FROM servings JOIN seats ON id = seat_id
                WHERE flight_id IN ({theirs});
            INSERT OR IGNORE INTO bringers (bottle_id, taster_id) SELECT bottle_id, taster_id FROM (
                SELECT bottle_id, taster_id, min(seat_id * sample_id % 101) FROM servings
                JOIN seats ON seats.id = seat_id JOIN samples ON samples.id = sample_id
                WHERE seats.flight_id IN ({theirs}) GROUP BY sample_id);""")


def cpu_seconds(bot):
    """Of the bot and its worker."""
    process = psutil.Process(bot.pid)
    return sum(sum(one.cpu_times()[:2]) for one in (process, *process.children(recursive=True)))


async def clubs_year(bot, member, board):
    add_people(bot, member)
    answers = [
        ("People", "Who guesses best", lambda: member.send_tap("People", board)),
        ("Year in review", "The club's year:", lambda: member.send_tap("Year in review", board)),
        ("Another year", "🏆", lambda: member.send_command("leaderboard", year=2020)),
        ("Its review", "The club's year:", lambda: member.send_tap("Year in review")),
        ("My year", "Manager's year", lambda: member.send_tap("My year")),
        ("/palate", "Favourite styles", lambda: member.send_command("palate")),
        ("What should I try?", "you missed", lambda: member.send_tap("What should I try?")),
    ]
    for name, words, send in answers:
        before = cpu_seconds(bot)
        seconds = await member.seconds_until(words, send())
        figure = f"{seconds:.2f} s, {cpu_seconds(bot) - before:.2f} s of CPU"
        yield f"  {name}", figure, "1 s", seconds < MOMENT


async def one_club(times, discord, bot):
    data, server = club_sheet(rng, times), snowflake()
    manager = Manager(discord, server)
    async with attachment(data) as file:
        reading = await manager.seconds_until("Nothing is written", manager.upload(file))
        yield manager.screen.text.splitlines()[1].partition(".")[0], f"{len(data) / 1e6:.1f} MB", "", None
        yield "  /import, to its preview", f"{reading:.2f} s", "", None
        writing = manager.seconds_until("Imported", manager.send_tap("Import"))
        async for figure in beside_live_tastings("Import", discord, writing):
            yield figure
    imported_at = time.perf_counter()
    yield await first_leaderboard(bot, manager)

    board = manager.screen
    quick = {
        "/history": lambda: manager.send_command("history"),
        "/history, searching": lambda: manager.send_command("history", search=str(rng.choice(SYLLABLES))),
        "Autocomplete": lambda: manager.send_typing(str(rng.choice(SYLLABLES))[0]),
        "One drink": lambda: manager.send_command(
            "history", search=f"drink#{first_drink + rng.integers(99)}"
        ),
        "Its next page": lambda: manager.send_tap("Lower", board),
    }
    ((first_drink,),) = bot.query("SELECT min(id) FROM items WHERE server_id = ?", server)
    for name, send in quick.items():
        seconds = median([(await (await send()).wait()).seconds for _ in range(15)])
        yield f"  {name}", f"{seconds * 1000:.0f} ms", "100 ms", seconds < INSTANT
    boards = [await manager.seconds_until("🏆", manager.send_command("leaderboard")) for _ in range(15)]
    yield "  Cached /leaderboard", f"{median(boards) * 1000:.0f} ms", "100 ms", median(boards) < INSTANT
    yield await years_fitted(bot, server, imported_at)
    async for figure in clubs_year(bot, manager, board):
        yield figure
    for format in ("csv", "workbook"):
        export = manager.seconds_until("📄", manager.send_command("export", format=format))
        async for figure in beside_live_tastings(f"/export, {format}", discord, export):
            yield figure
    yield "  The bot's memory now", f"{psutil.Process(bot.pid).memory_info().rss / 1e6:.0f} MB", "", None


async def measure():
    with tempfile.TemporaryDirectory() as folder:
        async with (
            Discord() as discord,
            BotProcess(discord, folder, SHORT_PAUSE, BLINDPOUR_CACHE=folder) as bot,
        ):
            await bot.start()
            member = Manager(discord, snowflake())
            await live_reveal(discord, member.server_id)
            yield "A new installation's first reveal", "", "", None
            yield await first_leaderboard(bot, member)
            alone = [await live_reveal(discord) for _ in range(3)]
            reveal, score = map(max, zip(*alone, strict=True))
            yield "Slowest reveal and score, alone", f"{reveal:.2f} s, {score:.2f} s", "", None
            for times in (1, 10):
                async for figure in one_club(times, discord, bot):
                    yield figure


if __name__ == "__main__":
    asyncio.run(print_figures("History", measure()))
