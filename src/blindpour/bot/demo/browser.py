"""The demo to click through: you host in the simulator's preview, and made-up friends taste along."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress

import simcord

from blindpour.bot.demo.simulator import Phone, Simulator
from blindpour.bot.demo.story import set_the_table
from blindpour.inference.scale import format_number
from blindpour.storage.hosting import tables
from blindpour.storage.tasting import flights

PAUSE_SECONDS = 2


async def serve(simulator: Simulator, announce: Callable[[str], None]) -> None:
    you = simulator.join("You", manager=True)
    friends = await set_the_table(simulator, you, narrate=lambda *_: None)
    simulator.env.backend.delete_message(simulator.channel.id, you.screen.id)  # leaves just the board
    async with simulator.env.preview(simulator.channel, viewers=[you.actor], layout="channel") as preview:
        announce(preview.url)
        while True:
            await asyncio.sleep(PAUSE_SECONDS)
            with suppress(simcord.SetupError):  # the simulator takes one action at a time, and yours go first
                if await next_friend_scores(simulator, friends):
                    await preview.refresh()


async def next_friend_scores(simulator: Simulator, friends: list[Phone]) -> bool:
    """If you start another tasting or add a glass, they score that too."""
    db = simulator.bot.db
    flight = await db.read(flights.latest, simulator.server.id, simulator.channel.id)
    table = await db.read(tables.load, simulator.server.id, flight.id)
    done = {seat.user_id: seat.done for seat in table.seats}
    waiting = [friend for friend in friends if done.get(friend.actor.id, 0) < len(table.glasses)]
    if flight.state != "open" or flight.role_id or table.waiting_bottles or not waiting:
        return False
    friend, points = waiting[0], flight.scale.points
    for glass in table.glasses[done.get(friend.actor.id, 0) :]:
        quality = random.Random(f"{flight.id} {glass}").uniform(0.2, 0.9)
        liking = min(1, max(0, random.gauss(quality, 0.12)))
        await friend.command(
            "score", sample=str(glass), score=format_number(points[round(liking * (len(points) - 1))])
        )
    return True
