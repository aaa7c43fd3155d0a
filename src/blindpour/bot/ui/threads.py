"""Editing a message in a thread that has been archived since."""

from collections.abc import Awaitable, Callable

import discord

THREAD_ARCHIVED = 50083


async def waking_thread(message: discord.PartialMessage, edit: Callable[[], Awaitable[object]]) -> None:
    """Make an edit. An archived thread takes none, so a message is sent and deleted, which reopens it."""
    try:
        await edit()
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
        await (await message.channel.send("Updating…", silent=True)).delete()
        await edit()
