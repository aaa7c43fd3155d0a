"""Long work: the queues in which it waits, and showing that it goes on."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TypeVar

import discord

from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen
from blindpour.bot.ui.text import lines
from blindpour.bot.worker.bulk import BulkQueue
from blindpour.fairness import FairQueue
from blindpour.inference.lanes import HUGE
from blindpour.storage.history import sizes

T = TypeVar("T")

TICK_SECONDS = 3.0
HUGE_FILE_BYTES = 1_000_000


class Queues:
    """They bound the bot's memory, and leave most of its default thread pool free for name lookups."""

    def __init__(self) -> None:
        self.files = BulkQueue(most=5)  # exports and imports
        self.near_matches = FairQueue(most=5)
        self.first_openings = FairQueue(at_once=4, most=10)  # of imported tastings


@asynccontextmanager
async def file_turn(ctx: Context, user_id: int | None, file_bytes: int = 0) -> AsyncIterator[None]:
    """Wait to read or write a sheet. While a huge one waits for a huge fit, smaller ones pass it."""
    async with AsyncExitStack() as turns:
        if file_bytes > HUGE_FILE_BYTES or await ctx.db.read_list(sizes.bulk, ctx.server_id) > HUGE:
            await turns.enter_async_context(ctx.worker.huge.turn(user_id))
        await turns.enter_async_context(ctx.service(Queues).files.turn(user_id))
        yield


async def with_progress(ctx: Context, work: Awaitable[T], describe: Callable[[], str]) -> T:
    """Await the work while showing how long it has taken.

    It goes on even if that message can no longer be edited.
    """
    running, started = asyncio.ensure_future(work), time.monotonic()
    while not running.done():
        seconds = time.monotonic() - started
        so_far = f"-# {seconds:.0f} s so far" if seconds > 1 else None
        with suppress(discord.HTTPException):
            await ctx.show(Screen(lines(f"⏳ {describe()}", so_far)))
        await asyncio.wait([running], timeout=TICK_SECONDS)
    return running.result()
