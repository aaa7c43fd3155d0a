"""Two servers do all that is heavy while others hold tastings: `python -m benchmarks.fairness`.

One busy server has ten times a real club's history, and another a table of 500 × 50. The bot reaches the
stand-in as `localhost`, and looks that name up for every request, which needs its default thread pool.
"""

import asyncio
import tempfile
from statistics import median

from benchmarks.club_sheet import club_sheet, table_sheet
from benchmarks.clubs import Manager, bring_in, live_reveal, preview, rng
from benchmarks.figures import print_figures
from benchmarks.memory_cap import MemoryCap
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake

BY_NAME = """
import functools, aiohttp, discord
discord.http.Route.BASE = discord.http.Route.BASE.replace("127.0.0.1", "localhost")
aiohttp.TCPConnector = functools.partial(aiohttp.TCPConnector, use_dns_cache=False, force_close=True)
"""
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


async def beside_neighbours(discord, work):
    """Return the outcome of the work, and the figures of the evenings that were held meanwhile."""
    running, evenings = asyncio.create_task(work), []
    while not running.done():
        evenings.append(await neighbours_evening(discord))
        await asyncio.wait([running], timeout=1)
    return await running, evenings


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
            yield cap.figure("Peak memory: the bot + the worker")


if __name__ == "__main__":
    asyncio.run(print_figures("Fairness", measure()))
