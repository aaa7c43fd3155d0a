"""`kill -9` at a random moment of each of many evenings: `python -m benchmarks.crashes [ROUNDS]`.

The real `blindpour run` talks to the loopback stand-in. After each restart the same evening goes on.
"""

import asyncio
import itertools
import random
import re
import sys
import tempfile
from collections import Counter

from rich.progress import track

from benchmarks.figures import print_figures
from tests.loopback.evening import OVERALL, RESULT, Evening
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake, until

TASTERS, GLASSES = 8, 3
LONE_RESULT = "-# Its "  # a flight of one glass has no ranking
STORED = """SELECT user_id, glass, score FROM servings JOIN samples ON samples.id = sample_id
            JOIN seats ON seats.id = seat_id JOIN tasters ON tasters.id = taster_id"""
FAULTS = ("Acknowledged scores lost", "Failed integrity checks", "Results or places not posted just once")


class Round(Evening):
    """An evening whose people do whatever is left to do, going by what their screens show."""

    def __init__(self, bot, rng):
        super().__init__(bot.discord, channel_id=snowflake())
        self.bot, self.rng, self.one_by_one = bot, rng, rng.random() < 0.5
        self.phones = [self.join(f"Taster {number}") for number in range(TASTERS)]
        self.taps, self.flights = [], 1

    def tasting(self, column):
        query = f"SELECT {column} FROM full_flights WHERE channel_id = ?"
        return self.bot.query(query, self.channel_id)[0][0]

    async def _score(self, phone):
        if not phone.screen:
            await phone.tap("Score", on=self.board)
        while glass := re.search(r"## Glass (\d+)", phone.screen.text):
            score = self.rng.randint(1, 5)
            self.taps.append(((phone.id, int(glass[1]), score), tap := await phone.send_tap(str(score))))
            await tap.wait()

    async def score(self):
        await asyncio.gather(*map(self._score, self.phones))

    def _onwards(self):
        latest = self.public()[-1]
        return next((label for label in ("Next place", "Show the ranking") if label in latest.buttons), None)

    async def reveal(self):
        if self.tasting("state") == "open":
            await self.manage("Reveal one by one" if self.one_by_one else "Reveal")
        while self.one_by_one and self.tasting("state") == "showing":
            await self.host.tap(await until(self._onwards), on=(latest := self.public()[-1]))
            await until(lambda latest=latest: self.public()[-1] is not latest)
        await until(lambda: not self.tasting("unposted"))

    async def crash_during(self, activity, calls):
        """Kill the bot shortly after one of about this many calls to Discord."""
        countdown, due = itertools.count(self.rng.randrange(calls), -1), asyncio.Event()

        async def count(call):
            if next(countdown) <= 0:
                due.set()

        self.discord.before = count
        playing = asyncio.create_task(activity())
        playing.add_done_callback(lambda _: due.set())
        await due.wait()
        await asyncio.sleep(self.rng.expovariate(1 / 0.003))
        await self.bot.kill()
        playing.cancel()

    def lost(self):
        return {score for score, tap in self.taps if tap.answered.is_set()} - set(self.bot.query(STORED))

    async def play(self):
        """Returns how often each of the `FAULTS` occurred."""
        await self.start(GLASSES)
        await self.name_samples([f"Beer {glass}" for glass in range(GLASSES)])
        if self.rng.random() < 0.5:
            await self.crash_during(self.score, TASTERS * (GLASSES + 1))
        else:
            await self.score()
            await self.crash_during(self.reveal, 20 if self.one_by_one else 8 * self.flights - 2)
        await self.bot.start()
        lost, damaged = self.lost(), self.bot.query("PRAGMA integrity_check") != [("ok",)]
        await self.score()
        await self.reveal()
        shown = [len(self.public(f"## Beer {glass}")) for glass in range(GLASSES)]
        results = self.public(RESULT) + self.public(LONE_RESULT)
        posted = [len(results), len(self.public(OVERALL))]
        once = posted == [self.flights, self.flights > 1] and shown == [self.one_by_one] * GLASSES
        return Counter(dict(zip(FAULTS, (len(lost | self.lost()), damaged, not once), strict=True)))


class Dinner(Round):
    """The same in two flights, which end with the overall ranking."""

    def __init__(self, bot, rng):
        super().__init__(bot, rng)
        self.one_by_one, self.flights = False, 2

    async def start(self, samples):
        await super().start(samples)
        await self.manage("Glasses", "Split them")
        await self.host.submit("Whites\nReds")
        await self.host.tap("Open Reds")

    async def _score(self, phone):
        await super()._score(phone)
        if "Whites: all done" in phone.screen.text:
            await phone.tap("Next flight")
            await super()._score(phone)

    def _open(self):
        return self.bot.query(
            "SELECT 1 FROM full_flights WHERE channel_id = ? AND state = 'open'", self.channel_id
        )

    async def reveal(self):
        unposted = "SELECT 1 FROM full_flights WHERE channel_id = ? AND unposted"
        while await until(lambda: not self.bot.query(unposted, self.channel_id)) and self._open():
            if "Reveal anyway" in (await self.manage("Reveal")).buttons:
                await self.host.tap("Reveal anyway")


async def measure(rounds):
    faults, rng = Counter(), random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, folder, BLINDPOUR_CACHE=folder) as bot:
            await bot.start()
            for _ in track(range(rounds), "Crashing", transient=True):
                faults.update(await rng.choice([Round, Round, Dinner])(bot, rng).play())
            yield "Scores stored", f"{len(bot.query(STORED)):,}", "", None
            faults["Errors logged"] = bot.log.count(" ERROR ")
    for fault, times in faults.items():
        yield fault, str(int(times)), "0", not times


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if sys.argv[1:] else 40
    asyncio.run(print_figures(f"{rounds} rounds of kill -9", measure(rounds)))
