"""Showing that long work goes on."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen
from blindpour.bot.ui.text import lines

T = TypeVar("T")

TICK_SECONDS = 3.0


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
