"""Long work: showing that it goes on, and keeping a server's long writes one after another."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen

T = TypeVar("T")

TICK_SECONDS = 3.0

_writing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def sole_writer(ctx: Context) -> asyncio.Lock:
    """Held for an import or a deletion, each of which takes many transactions."""
    return _writing.setdefault(ctx.server_id, asyncio.Lock())


async def with_progress(ctx: Context, work: Awaitable[T], describe: Callable[[], str]) -> T:
    """The work goes on even if the message about it can no longer be edited."""
    running, started = asyncio.ensure_future(work), time.monotonic()
    while not running.done():
        seconds = time.monotonic() - started
        with suppress(discord.HTTPException):
            await ctx.show(
                Screen(f"⏳ {describe()}" + (f"\n-# {seconds:.0f} s so far" if seconds > 1 else ""))
            )
        await asyncio.wait([running], timeout=TICK_SECONDS)
    return running.result()
