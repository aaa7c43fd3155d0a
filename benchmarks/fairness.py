"""Two servers do all that is heavy while others hold tastings: `python -m benchmarks.fairness`.

One busy server has ten times a real club's history, and another a table of 500 × 50. Then come crowds
at a result's buttons, large PDFs, and an export that is too large. The bot reaches the stand-in
as `localhost`, and looks that name up for every request, which needs its default thread pool.
"""

import asyncio
import string
import tempfile
import time
from statistics import median

from benchmarks.club_sheet import club_sheet, table_sheet
from benchmarks.clubs import Manager, bring_in, live_reveal, preview, rng
from benchmarks.figures import print_figures
from benchmarks.memory_cap import MemoryCap
from benchmarks.occasions import TEN_PARTS, Calendar, InParts, Occasion
from blindpour.storage import limits
from blindpour.storage.hosting import plans, printing
from blindpour.storage.tasting import flights
from tests.loopback.evening import Evening
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake, until

BY_NAME = """
import functools, aiohttp, discord
discord.http.Route.BASE = discord.http.Route.BASE.replace("127.0.0.1", "localhost")
aiohttp.TCPConnector = functools.partial(aiohttp.TCPConnector, use_dns_cache=False, force_close=True)
"""
JUDGES, ENTRIES = 100, 20
REPORT = "Share", "Full report (PDF)"
TARGETS = {"score": 1, "reveal": 1, "leaderboard": 2}  # seconds


async def neighbours_evening(discord):
    """Seconds for the slowest score, the reveal, and then the first leaderboard of a small server."""
    server_id = snowflake()
    reveal, score = await live_reveal(discord, server_id)
    member = Manager(discord, server_id)
    return score, reveal, await member.seconds_until("🏆", member.send_command("leaderboard"))


async def export_seven_times(member):
    """Return how many of the requests were asked to wait."""
    sent = [await member.send_command("export", format="workbook") for _ in range(7)]
    screens = [(await one.wait()).answer for one in sent]
    while not all("📄" in one.text or "Please wait" in one.text for one in screens):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return sum("Please wait" in one.text for one in screens)


async def everything_at_once(discord, server_id, festival_id, sheet):
    """Return how many of one member's seven exports were asked to wait."""

    def command(words, name, **options):
        member = Manager(discord, server_id)
        return member.seconds_until(words, member.send_command(name, **options))

    async def tap(server, words, name, label, **options):
        member = Manager(discord, server)
        await member.command(name, **options)
        await member.seconds_until(words, member.send_tap(label))

    asked_to_wait, *_ = await asyncio.gather(
        export_seven_times(Manager(discord, server_id)),
        command("📄", "export", format="workbook"),
        command("📄", "export"),
        preview(Manager(discord, server_id), sheet, "nothing to import"),
        *(command("🏆", "leaderboard") for _ in range(5)),
        command("🏆", "leaderboard", year=2016),
        tap(festival_id, "Ranked by", "history", "Open", search="Festival"),
        tap(server_id, "drink", "import", "Near matches"),
    )
    return asked_to_wait


async def beside_neighbours(discord, work, pause=1):
    """Return the outcome of the work, and the figures of the evenings that were held meanwhile."""
    running, evenings = asyncio.create_task(work), []
    while not running.done():
        evenings.append(await neighbours_evening(discord))
        await asyncio.wait([running], timeout=pause)
    return await running, evenings


class Printing(Occasion):
    """Everyone is on paper, with an order of their own."""

    def __init__(self, bot, people, glasses, scale):
        super().__init__(bot, people + 1, glasses, scale=scale)

    async def set_up(self):
        await self.host.command("tasting start", title="Cook-off", samples=self.glasses, **self.options)
        with self.database() as db:
            flight = flights.latest(db, self.server_id, self.channel_id)
            plans.set_plan(db, self.organiser, flight.id, "orders", None)
            printing.add_people(db, self.organiser, flight.id, "\n".join(one.name for one in self.crowd))
        await self.manage("People", "Paper")
        return self

    async def seconds_to_print(self):
        tapped = await self.host.send_tap("Print A4")
        screen = await self.host.see(tapped)
        await until(lambda: screen.files)
        return time.perf_counter() - tapped.sent_at


class Commented(InParts):
    """With the longest comment on every part."""

    def fill(self, db):
        first = super().fill(db)
        query = """UPDATE marks SET comment = substr(hex(randomblob(200)), 1, ?)
                   WHERE seat_id IN (SELECT id FROM seats WHERE flight_id = ?)"""
        db.execute(query, (limits.COMMENT, first.id))
        return first


class Noted(Occasion):
    """With a note on every glass."""

    def fill(self, db):
        first = super().fill(db)
        query = """UPDATE servings SET note = 'Malty, with toffee and a dry finish. ' || seat_id || sample_id
                   WHERE seat_id IN (SELECT seats.id FROM seats JOIN flights ON flights.id = flight_id
                                     WHERE tasting_id = ?)"""
        db.execute(query, (first.tasting_id,))
        return first


async def seconds_to_share(occasion, *labels):
    """From the host's last tap until its file is there. The first tap is on the newest result."""
    await occasion.discord.gateway.invite(occasion.server_id)
    screen = await occasion.result()
    for label in labels:
        tapped = await occasion.host.send_tap(label, on=screen)
        screen = await occasion.host.see(tapped)
        await until(lambda screen=screen: screen.files)
    return time.perf_counter() - tapped.sent_at


async def sharing_at_a_club(bot):
    club = Noted(bot, 20, 12)
    await club.play()
    for name, labels, target in ("picture", ["Share"], 1), ("report", REPORT, 3):
        seconds = median([await seconds_to_share(club, *labels) for _ in range(5)])
        yield f"The {name} of 20 × 12, with 228 notes", f"{seconds:.2f} s", f"{target} s", seconds < target


async def sharing_at_the_limits(bot, largest):
    """As `crowds_and_files`."""
    await largest.manage("People", "Entrants", "Type names")
    await largest.host.submit("\n".join(f"Brewer {glass}x" for glass in range(limits.GLASSES)))
    await largest.posted()
    yield "Its picture", seconds_to_share(largest, "Share")
    yield "Its report", seconds_to_share(largest, *REPORT)
    yield "Its 50 entrants' feedback", seconds_to_share(largest, "Share", "Feedback to pass on (PDF)")
    calendar = Calendar(bot, limits.TASTERS, limits.ALL_GLASSES, format="calendar")
    await calendar.play()
    yield "The report of 500 × 200 in 31 days", seconds_to_share(calendar, "Share", "All days (PDF)")


async def competition(bot):
    """Hold one with a comment on every part, and return the judges' phones and the result."""
    server_id = snowflake()
    evening = Evening(bot.discord, server_id, server_id)
    await evening.host.command("tasting start", title="Cup", samples=ENTRIES, scale=TEN_PARTS)
    judges = [evening.join(f"Judge {number}") for number in range(JUDGES)]
    for phone in judges:
        for glass in range(1, ENTRIES + 1):
            marks = " ".join(map(str, rng.integers(1, 6, 10)))
            await phone.command("score", sample=str(glass), score=marks)
    query = """UPDATE marks SET comment = ? WHERE seat_id IN (
                   SELECT seats.id FROM seats JOIN tasters ON tasters.id = taster_id WHERE server_id = ?)"""
    bot.query(query, "Malty, and a little thin towards the end.", server_id)
    await evening.name_samples(f"Beer {letter}" for letter in string.ascii_uppercase[:ENTRIES])
    await evening.host.command("reveal")
    return judges, await evening.result(charts=4)


async def all_tap(phones, label, result):
    """Everyone taps at once. Returns when they all have their screens."""
    sent = [await phone.send_tap(label, on=result) for phone in phones]
    for interaction in sent:
        await until(lambda one=interaction: one.answer and "### " in one.answer.text)


async def timed(work):
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def crowds_and_files(bot):
    """Each further piece of heavy work, ready to start: its name, and work that returns its seconds."""
    judges, result = await competition(bot)
    yield "50 taps on My card, 100 × 20 in ten parts", timed(all_tap(judges[:50], "My card", result))
    for people, glasses, scale in (30, 8, "cook-off"), (100, 12, "cook-off"), (100, 50, TEN_PARTS):
        occasion = await Printing(bot, people, glasses, scale).set_up()
        yield f"A PDF of {people} ballots of {glasses} glasses", occasion.seconds_to_print()
    largest = Commented(bot, limits.TASTERS, limits.GLASSES, scale=TEN_PARTS)
    await largest.play()
    member, result = Manager(bot.discord, largest.server_id), await largest.result()
    member.id = largest.host.id
    export = member.seconds_until("too large", member.send_command("export", format="workbook"))
    yield "Refusing to export 500 × 50 × 10 with the longest comments", export
    crowd = [largest.join(one.name) for one in largest.crowd[:50]]
    for phone, one in zip(crowd, largest.crowd, strict=False):
        phone.id = one.user_id
    for label in ("My card", "Notes", "Figures"):
        yield f"50 taps on its {label}", timed(all_tap(crowd, label, result))
    async for named_work in sharing_at_the_limits(bot, largest):
        yield named_work


def worst_waits(evenings):
    """A row for `print_figures`."""
    worst = [max(seconds) for seconds in zip(*evenings, strict=True)]
    figures, targets = (", ".join(f"{one:.2g}" for one in row) + " s" for row in (worst, TARGETS.values()))
    met = all(seconds < target for seconds, target in zip(worst, TARGETS.values(), strict=True))
    return "  The worst score, reveal and leaderboard beside it", figures, targets, met


async def measure():
    sheet, table = club_sheet(rng, 10), table_sheet(rng, 500, 50)
    too_large = {
        "10,000 tasters × 50 samples": table_sheet(rng, 10_000, 50),
        "another 36,000 scores": club_sheet(rng, 3),
    }
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, folder, BY_NAME, BLINDPOUR_CACHE=folder) as bot:
            await bot.start()
            _, *alone = [await neighbours_evening(discord) for _ in range(4)]
            manager, festival = Manager(discord, snowflake()), Manager(discord, snowflake())

            async def busy_server():
                await bring_in(festival, table, "Festival.csv")
                await bring_in(manager, sheet, "club.csv")
                return await everything_at_once(discord, manager.server_id, festival.server_id, sheet)

            with MemoryCap(bot.pid) as cap:
                asked_to_wait, beside = await beside_neighbours(discord, busy_server())
                for name, data in too_large.items():
                    yield (
                        f"Refusing {name}",
                        f"{await preview(manager, data, 'the limit is'):.1f} s",
                        "",
                        None,
                    )
            yield "Evenings held beside the busy server", str(len(beside)), "", None
            for position, (name, target) in enumerate(TARGETS.items()):
                usual, seconds = median(one[position] for one in alone), [one[position] for one in beside]
                figures = f"{usual:.2f} s; {median(seconds):.2f} s, {max(seconds):.2f} s"
                yield f"Their {name}: alone; median, worst", figures, f"{target} s", max(seconds) < target
            yield "One member's seven exports: asked to wait", str(asked_to_wait), "6", asked_to_wait == 6
            yield cap.figure("Peak memory: the bot + the worker + jobs")
            async for figure in sharing_at_a_club(bot):
                yield figure
            with MemoryCap(bot.pid) as cap:
                async for name, work in crowds_and_files(bot):
                    seconds, beside = await beside_neighbours(discord, work, pause=0)
                    yield name, f"{seconds:.2f} s", "", None
                    yield worst_waits(beside)
                yield cap.figure("Peak memory during these")


if __name__ == "__main__":
    asyncio.run(print_figures("Fairness", measure()))
