"""A tap and a reveal on the largest occasions, beside a simple evening: `python -m benchmarks.occasions`.

The real `blindpour run` talks to the loopback stand-in. One taster taps, and the others' marks are written
straight into its database. An argument sets the number of tasters. The first run also compiles the model.
"""

import asyncio
import datetime
import random
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from benchmarks.figures import print_figures
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Fit
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.db.database import connect
from blindpour.storage.hosting import calendars, opening, tables
from blindpour.storage.reveal import results
from blindpour.storage.scoring.kinds import cup_marks, place_marks
from blindpour.storage.tasting import flights, samples, tasters
from blindpour.storage.tasting.tasters import Member
from tests.loopback.evening import OVERALL, Evening
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake, until

CACHE = Path(__file__).parents[1] / ".model_cache"
TAPS = 5
# Or one occasion's leaderboard would be fitted during the next one's reveal.
NO_FITS_AHEAD = (
    "from blindpour.bot.history.leaderboard import background_fits as fits; fits.PAUSE_SECONDS = 3600"
)
TEN_PARTS = ", ".join(f"Part {letter} 5" for letter in "ABCDEFGHIJ")
rng = random.Random(0)


class Occasion(Evening):
    """Scored in points, with every flight open."""

    def __init__(self, bot, crowd, glasses, **options):
        super().__init__(bot.discord, snowflake(), snowflake())
        self.bot, self.glasses, self.options = bot, glasses, options
        self.crowd = [Member(self.server_id, snowflake(), f"Taster {n}") for n in range(crowd - 1)]
        self.organiser = Member(self.server_id, self.host.id, self.host.name)
        self.quality = {glass: rng.gauss(3, 0.6) for glass in range(1, glasses + 1)}

    @contextmanager
    def database(self):
        with closing(connect(self.bot.db)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def lay_out(self, db, first):
        opening.open_all(db, self.organiser, first.id)

    def liking(self, glass):
        return min(5, max(1, round(rng.gauss(self.quality[glass], 0.7))))

    def mark(self, db, flight, seat_id, glasses):
        theirs = rng.sample(glasses, flight.share) if flight.share else glasses
        db.executemany(
            "INSERT INTO servings (seat_id, sample_id, score, position) VALUES (?, ?, ?, ?)",
            [
                (seat_id, sample.id, self.liking(sample.glass), place if flight.plan else None)
                for place, sample in enumerate(theirs, start=1)
            ],
        )

    def fill(self, db):
        first = flights.latest(db, self.server_id, self.channel_id)
        self.lay_out(db, first)
        people = [tasters.enrol(db, member) for member in self.crowd]
        for flight in flights.of_tasting(db, first.tasting_id):
            glasses = list(samples.by_glass(db, flight).values())
            for taster_id in people:
                seat_id = rows.insert(db, "seats", flight_id=flight.id, taster_id=taster_id)
                self.mark(db, flight, seat_id, glasses)
        return first

    async def tap(self, phone):
        await phone.tap("3")

    async def taps(self):
        """The median wait for an answer."""
        phone, waits = await self.seat("Ann"), []
        if begin := [label for label in phone.screen.buttons if label.startswith("Get my")]:
            await phone.tap(*begin)
        for _ in range(TAPS):
            await self.tap(phone)
            waits.append(phone.last.seconds)
        return median(waits)

    async def posted(self):
        await until(lambda: not self.bot.query("SELECT 1 FROM flights WHERE unposted"))

    async def play(self):
        """Seconds for a tap, for loading the board, and from the host's tap until all is posted."""
        self.board = await self.host.command(
            "tasting start", title="Cup", samples=self.glasses, **self.options
        )
        with self.database() as db:
            first = self.fill(db)
            db.execute("DELETE FROM posts")  # or the timers would send notices while the clock runs
            db.execute("UPDATE flights SET unposted = 0")
            started = time.process_time()
            tables.load_board(db, self.server_id, first.id)
            board = time.process_time() - started
        self.board = await self.host.command("tasting board")
        tap = await self.taps()
        if "Reveal anyway" in (await self.manage("Reveal")).buttons:
            await self.host.tap("Reveal anyway")
        await self.posted()
        seconds = time.perf_counter() - self.host.last.sent_at
        assert self.public("-# Ranked by") or self.public("found the odd one"), "No result was posted."
        return tap, board, seconds


class Calendar(Occasion):
    """On its last day, whose reveal brings the overall ranking."""

    def lay_out(self, db, first):
        begun = datetime.datetime.now(datetime.UTC).date() - datetime.timedelta(limits.FLIGHTS - 1)
        schedule = calendars.Schedule(begun, datetime.time(), "UTC", days_open=2)
        calendars.arrange(db, self.organiser, first.id, limits.FLIGHTS, schedule, int(time.time()))

    def fill(self, db):
        first = super().fill(db)
        for day in flights.of_tasting(db, first.tasting_id)[:-1]:
            revision = results.latest(db, results.close_and_request(db, day))
            result = fallback_result(Fit(revision.dataset, "robust", day.basis))
            results.store(db, self.server_id, day.id, revision.number, result)
        return first

    async def posted(self):
        await super().posted()
        assert self.public(OVERALL)


class InParts(Occasion):
    def mark(self, db, flight, seat_id, glasses):
        sheets = {sample.id: [self.liking(sample.glass) for _ in range(10)] for sample in glasses}
        query = "INSERT INTO servings (seat_id, sample_id, score) VALUES (?, ?, ?)"
        db.executemany(query, [(seat_id, sample_id, sum(sheet)) for sample_id, sheet in sheets.items()])
        query = "INSERT INTO marks (seat_id, sample_id, kind, number, value) VALUES (?, ?, 'part', ?, ?)"
        for sample_id, sheet in sheets.items():
            db.executemany(query, [(seat_id, sample_id, *part) for part in enumerate(map(float, sheet))])


class Ranking(Occasion):
    async def tap(self, phone):
        await phone.pick_first()

    def mark(self, db, flight, seat_id, glasses):
        order = sorted((sample.glass for sample in glasses), key=self.liking, reverse=True)
        place_marks.write(db, flight, seat_id, [[glass] for glass in order], skipped=[])


class Triangle(Occasion):
    async def tap(self, phone):
        await phone.tap(rng.choice([label for label in phone.screen.buttons if label.isdecimal()]))

    def mark(self, db, flight, seat_id, glasses):
        cups = cup_marks.CupMarks(db, flight.id, flight.scoresheet)
        cups.pick(seat_id, rng.choice(cups.deal(seat_id).codes))


def occasions(bot, crowd):
    most, flight = limits.ALL_GLASSES, limits.GLASSES
    return {
        "Simple evening, 8 × 10": Occasion(bot, 8, 10),
        f"Dinner, {limits.FLIGHTS} open flights": Occasion(bot, crowd, most, format="flights"),
        f"Calendar, day {limits.FLIGHTS} and overall": Calendar(bot, crowd, most, format="calendar"),
        f"Competition, shares of {most}": Occasion(bot, crowd, most, format="competition"),
        f"Ten parts, {flight} glasses": InParts(bot, crowd, flight, scale=TEN_PARTS),
        f"Ranking, {flight} glasses": Ranking(bot, crowd, flight, scale="ranking"),
        "Triangle test": Triangle(bot, crowd, 2, format="triangle"),
    }


async def measure(crowd):
    with tempfile.TemporaryDirectory() as folder:
        async with (
            Discord() as discord,
            BotProcess(discord, folder, NO_FITS_AHEAD, BLINDPOUR_CACHE=str(CACHE)) as bot,
        ):
            await bot.start()
            await Occasion(bot, 8, 10).play()  # which waits for the worker to start
            simple = None
            for name, occasion in occasions(bot, crowd).items():
                figures = await occasion.play()
                simple = simple or figures
                labels = (f"{name}: a tap", "  loading the board", "  a reveal, all posted")
                for label, seconds, usual in zip(labels, figures, simple, strict=True):
                    yield label, f"{seconds * 1000:,.1f} ms, {seconds / usual:.1f} ×", "", None
                if occasion.public("could not run"):
                    yield "  the model", "did not answer in time", "runs", False
            assert "Traceback" not in bot.log, bot.log


if __name__ == "__main__":
    crowd = int(sys.argv[1]) if sys.argv[1:] else limits.TASTERS
    asyncio.run(print_figures(f"{crowd} tasters, and as a multiple of the simple evening", measure(crowd)))
