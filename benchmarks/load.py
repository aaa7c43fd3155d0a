"""The real `blindpour run` under load, on the loopback stand-in: `python -m benchmarks.load`.

Each taster taps again the moment that their pad answers, so 300 taps are waiting at all times. The stand-in
and the worker, which compiles for the growing table from an empty cache, share the machine with the bot.
"""

import asyncio
import random
import re
import tempfile
import time
from contextlib import closing
from statistics import quantiles

import psutil

from benchmarks.figures import print_figures
from blindpour.inference.scoresheet import Scoresheet
from blindpour.storage.db import schema
from blindpour.storage.db.database import connect
from blindpour.storage.tasting import flights, seats, tasters, tastings
from blindpour.storage.tasting.tasters import Member
from tests.loopback.evening import Evening
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import SERVER, until

TASTERS, GLASSES, SERVERS, STORED = 300, 10, 1000, 1_000_000
SCORES = "SELECT count(score) FROM servings"
ALL_FINISHED = re.compile(r"\b(\d+) of \1 tasters? finished")
rng = random.Random(0)


def store_history(path, servers):
    """Five earlier tastings a server, of twenty tasters and ten glasses."""
    schema.prepare(path)
    with closing(connect(path)) as db, db:
        db.execute("BEGIN")
        for server in servers:
            members = [Member(server, user, f"Member {user}") for user in range(1, 21)]
            people = [tasters.enrol(db, member) for member in members]
            for _ in range(STORED // (len(servers) * len(members) * GLASSES)):
                tasting = tastings.start(
                    db, members[0], server, "Earlier", GLASSES, Scoresheet.parse("1-5/0.5"), 0
                )
                for person in people:
                    seats.take(db, tasting, person)
                flights.change(db, tasting, state="revealed")
        query = """INSERT INTO servings (seat_id, sample_id, score)
                   SELECT seats.id, samples.id, 1 + abs(random()) % 5
                   FROM seats JOIN samples USING (flight_id)"""
        db.execute(query)


def megabytes(process):
    return process.memory_info().rss / 1e6


async def rush(name, bot, evenings, most_megabytes=None):
    """The tasters are dealt out over these evenings."""
    process, (before,) = psutil.Process(bot.pid), bot.query(SCORES)
    phones = await asyncio.gather(*(evenings[n % len(evenings)].seat(f"Taster {n}") for n in range(TASTERS)))
    waits, memory = [], []

    async def score(phone):
        for _ in range(GLASSES):
            await phone.tap(str(rng.randint(1, 5)))
            waits.append(phone.last.seconds)
        memory.append(megabytes(process))

    started = time.perf_counter()
    await asyncio.gather(*map(score, phones))
    seconds, stored = time.perf_counter() - started, bot.query(SCORES)[0][0] - before[0]
    middle, worst = quantiles(waits, n=100)[49::49]
    boards = [evening.board for evening in evenings[:TASTERS]]
    await until(lambda: all(ALL_FINISHED.search(board.text) for board in boards))
    edits, allowed = max(len(board.history) - 1 for board in boards), int(seconds / 2) + 2
    yield (
        name,
        f"{stored:,} stored, {stored / seconds:,.0f} a second",
        f"{len(waits):,}",
        stored == len(waits),
    )
    yield "  99% answered within", f"{worst:.2f} s (median {middle:.2f} s)", "1 s", worst <= 1
    yield "  Edits of a board", f"{edits} in {seconds:.1f} s", "one in 2 s", edits <= allowed
    target = (f"{most_megabytes} MB", max(memory) <= most_megabytes) if most_megabytes else ("", None)
    yield "  The bot's memory", f"{max(memory):.0f} MB", *target


async def one_table(discord, bot):
    await bot.start()
    evening = await Evening(discord).start(GLASSES)
    async for figure in rush(f"{TASTERS} tasters at one table", bot, [evening], most_megabytes=120):
        yield figure


async def many_servers(discord, bot):
    servers = discord.gateway.servers = [SERVER + 1000 * number for number in range(SERVERS)]
    store_history(bot.db, servers)
    yield (
        f"{SERVERS:,} servers, a tasting open in each",
        f"{bot.query(SCORES)[0][0]:,} scores stored",
        "",
        None,
    )
    await bot.start()
    first, *others = [await Evening(discord, server, server).start(GLASSES) for server in servers]
    for name, evenings in {"at one table": [first], f"at {TASTERS} tables": others}.items():
        async for figure in rush(f"{TASTERS} tasters {name}", bot, evenings):
            yield figure


async def measure():
    with tempfile.TemporaryDirectory() as cache:
        for scenario in (one_table, many_servers):
            with tempfile.TemporaryDirectory() as folder:
                async with Discord() as discord, BotProcess(discord, folder, BLINDPOUR_CACHE=cache) as bot:
                    async for figure in scenario(discord, bot):
                        yield figure


if __name__ == "__main__":
    asyncio.run(print_figures("Load", measure()))
