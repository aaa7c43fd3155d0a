"""The real `blindpour run` under load, on the loopback stand-in: `python -m benchmarks.load`.

Each taster taps again the moment that their pad answers, so 300 taps are waiting at all times. The stand-in
and the worker, which compiles for the growing table from an empty cache, share the machine with the bot.
"""

import asyncio
import random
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
from tests.loopback.world import CHANNEL, SERVER, snowflake, until

TASTERS, GLASSES, SERVERS, STORED, REVEALS = 300, 10, 1000, 1_000_000, 500
SCORES = "SELECT count(score) FROM servings"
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


def open_files(process):
    """Without live connections, a pool of which grows and shrinks with the traffic."""
    live = [connection for connection in process.net_connections() if connection.status == "ESTABLISHED"]
    return process.num_fds() - len(live)


async def rush(name, bot, evenings):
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
    await until(lambda: all("⏳" not in board.text and "✅" in board.text for board in boards))
    edits, allowed = max(len(board.history) - 1 for board in boards), int(seconds / 2) + 2
    yield (
        name,
        f"{stored:,} stored, {stored / seconds:,.0f} a second",
        f"{len(waits):,}",
        stored == len(waits),
    )
    yield "  99% answered within", f"{worst:.2f} s (median {middle:.2f} s)", "1 s", worst <= 1
    yield "  Edits of a board", f"{edits} in {seconds:.1f} s", "one in 2 s", edits <= allowed
    yield "  The bot's memory", f"{max(memory):.0f} MB", "100 MB", max(memory) <= 100


async def flood(bot, evening):
    """Harsher than people can be: nobody waits for an answer before sending their next score."""
    phones, (before,) = [evening.join(f"Taster {n}") for n in range(TASTERS)], bot.query(SCORES)
    glasses, started = map(str, range(1, GLASSES + 1)), time.perf_counter()
    sent = [
        await phone.send_command("score", sample=glass, score="4") for glass in glasses for phone in phones
    ]
    memory = []
    for interaction in sent:
        await interaction.wait()
        memory.append(megabytes(psutil.Process(bot.pid)) if len(memory) % 100 == 0 else 0)
    seconds, stored = time.perf_counter() - started, bot.query(SCORES)[0][0] - before[0]
    yield f"All {len(sent):,} in one instant", f"{stored:,} stored", f"{len(sent):,}", stored == len(sent)
    yield "  The last answered after", f"{seconds:.2f} s", "", None
    yield "  The bot's memory", f"{max(memory):.0f} MB", "100 MB", max(memory) <= 100


async def one_table(discord, bot):
    await bot.start()
    async for figure in rush(f"{TASTERS} tasters at one table", bot, [await Evening(discord).start(GLASSES)]):
        yield figure
    async for figure in flood(bot, await Evening(discord, channel_id=snowflake()).start(GLASSES)):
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


async def many_reveals(discord, bot):
    async def reveal(channel_id):
        evening = await Evening(discord, channel_id=channel_id).start(3)
        for name in "AB":
            await evening.seat(name, [rng.randint(1, 5) for _ in range(3)])
        await evening.manage("Reveal", "Reveal anyway")
        await evening.result(charts=3)
        for message in evening.public():
            message.components, message.files = [], {}

    async def footprints(reveals):
        for _ in range(reveals // 2):
            await asyncio.gather(reveal(CHANNEL), reveal(CHANNEL + 1))
        return [(megabytes(process), open_files(process)) for process in (parent, *parent.children())]

    await bot.start()
    parent = psutil.Process(bot.pid)
    await asyncio.sleep(
        15
    )  # the first hourly review opens the database once more, and SQLite keeps that file
    settled, finished = await footprints(50), await footprints(REVEALS)
    for name, before, after in zip(("bot", "worker"), settled, finished, strict=True):
        label, flat = f"The {name} over {REVEALS} reveals", after[0] <= 1.05 * before[0]
        yield label, f"{before[0]:.0f} → {after[0]:.0f} MB", "within 5%", flat
        yield "  Open files", f"{before[1]} → {after[1]}", "no more", after[1] <= before[1]


async def measure():
    with tempfile.TemporaryDirectory() as cache:
        for scenario in (one_table, many_servers, many_reveals):
            with tempfile.TemporaryDirectory() as folder:
                async with Discord() as discord, BotProcess(discord, folder, BLINDPOUR_CACHE=cache) as bot:
                    async for figure in scenario(discord, bot):
                        yield figure


if __name__ == "__main__":
    asyncio.run(print_figures("Load", measure()))
