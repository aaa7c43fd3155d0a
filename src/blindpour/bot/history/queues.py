"""Long work: showing that it goes on, and a queue for some of it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen
from blindpour.bot.ui.text import lines
from blindpour.fairness import FairQueue
from blindpour.languages import _

T = TypeVar("T")

TICK_SECONDS = 3.0


class Queues:
    """They bound the bot's memory."""

    def __init__(self) -> None:
        self.first_openings = FairQueue(at_once=4, most=10)  # of imported tastings
        self.reports = FairQueue(at_once=3, most=20)  # each holds its charts until it is typeset


async def with_progress(ctx: Context, work: Awaitable[T], describe: Callable[[], str]) -> T:
    """Await the work while showing how long it has taken.

    It goes on even if that message can no longer be edited.
    """
    running, started = asyncio.ensure_future(work), time.monotonic()
    while not running.done():
        seconds = time.monotonic() - started
        so_far = "-# " + _("{seconds} s so far", seconds=round(seconds)) if seconds > 1 else None
        with suppress(discord.HTTPException):
            await ctx.show(Screen(lines(f"⏳ {describe()}", so_far)))
        await asyncio.wait([running], timeout=TICK_SECONDS)
    return running.result()
