"""Long work: the queues in which it waits, and showing that it goes on."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import discord

from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen
from blindpour.bot.ui.text import lines
from blindpour.fairness import FairQueue
from blindpour.inference.runtime import release_memory

T = TypeVar("T")

TICK_SECONDS = 3.0


class _FileQueue(FairQueue):
    @asynccontextmanager
    async def turn(self, user_id: int | None = None) -> AsyncIterator[None]:
        """After a sheet has been read or written, the system gets back the memory that this took."""
        async with super().turn(user_id):
            try:
                yield
            finally:
                await asyncio.to_thread(release_memory)


class Queues:
    """They bound the bot's memory, and leave most of its default thread pool free for name lookups."""

    def __init__(self) -> None:
        self.files = _FileQueue(most=5)  # exports and imports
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
