"""Long work: the queues in which it waits, and showing that it goes on."""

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

T = TypeVar("T")

TICK_SECONDS = 3.0


class Queues:
    """They bound the bot's memory, and leave most of its default thread pool free for name lookups."""

    def __init__(self) -> None:
        self.files = FairQueue(most=5)  # exports and imports
        self.near_matches = FairQueue(most=5)
        self.first_openings = FairQueue(at_once=4, most=10)  # of imported tastings


async def with_progress(ctx: Context, work: Awaitable[T], describe: Callable[[], str]) -> T:
    """The work goes on even if the message about it can no longer be edited."""
    running, started = asyncio.ensure_future(work), time.monotonic()
    while not running.done():
        seconds = time.monotonic() - started
        so_far = f"-# {seconds:.0f} s so far" if seconds > 1 else None
        with suppress(discord.HTTPException):
            await ctx.show(Screen(lines(f"⏳ {describe()}", so_far)))
        await asyncio.wait([running], timeout=TICK_SECONDS)
    return running.result()
