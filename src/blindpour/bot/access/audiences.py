"""The audience of an answer: the member who asked, or all who can read the channel.

Whatever the bot cannot tell about a channel counts against showing its tastings.
"""

import asyncio
from contextlib import suppress

import discord

from blindpour.bot.access.directory import Directory
from blindpour.bot.access.lookups import Lookups
from blindpour.bot.access.permissions import MANAGE_THREADS, Server
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.context import Context
from blindpour.refusal import Refusal
from blindpour.storage.history import threads
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.threads import Thread

_WAIT_SECONDS = 1  # of the three that Discord allows
_NOT_YET = "The bot is still finding out who can view which channel here. Please try again in a moment."


async def private(ctx: Context, *, wait: bool = True) -> Audience:
    """The tastings that this member may see, for a private answer.

    Without `wait`, it makes do with what is known.
    """
    member = ctx.member
    server, places = await _places(ctx, wait)
    viewable = {ctx.channel_id}
    for channel_id, thread in places.items():
        home = _home(channel_id, thread)
        if thread and home not in server.channels:
            if member.is_manager:  # or a deleted channel's tastings could never be opened to everyone
                viewable.add(channel_id)
            continue
        # Where Discord tells the bot nothing, only an administrator is sure to be let in.
        overwrites = server.channels.get(home)
        channel = server.closed_channel if overwrites is None else overwrites
        # Discord does not list a private thread's members to a bot without the members intent.
        needed = MANAGE_THREADS if thread and thread.is_private else server.needed_to_read(home)
        if server.permissions(channel, member.user_id, member.role_ids) & needed:
            viewable.add(channel_id)
    return Audience(member.server_id, frozenset(viewable), member.user_id)


async def public(ctx: Context, *, wait: bool = True) -> Audience:
    """The tastings that every reader of the channel may see, for a public post."""
    server, places = await _places(ctx, wait)
    here = ctx.interaction.channel
    home_id = here.parent_id if isinstance(here, discord.Thread) else ctx.channel_id
    return Audience(ctx.server_id, _open_to_readers(server, places, ctx.channel_id, home_id))


async def of_channel(client: Client, server_id: int, channel_id: int) -> Audience:
    """As `public`, without an interaction and from what is known already."""
    places = await client.db.read(threads.of_tastings, server_id)
    server = client.services[Directory].servers.get(server_id) or Server(server_id, 0, {}, {})
    thread = places.pop(channel_id, None)
    return Audience(server_id, _open_to_readers(server, places, channel_id, _home(channel_id, thread)))


def _home(channel_id: int, thread: Thread | None) -> int:
    """The channel whose permissions hold here: this one, or a thread's parent, which is 0 if it is gone."""
    return (thread.parent_id or 0) if thread else channel_id


def _open_to_readers(
    server: Server, places: dict[int, Thread | None], here_id: int, home_id: int
) -> frozenset[int]:
    """The places that all who read here can view. `home_id` is this channel, or this thread's parent."""
    readers = server.channels.get(home_id)
    if readers is None:
        readers = server.open_channel
    viewable = {here_id}
    for channel_id, thread in places.items():
        if thread and thread.is_private:
            continue
        channel = server.channels.get(_home(channel_id, thread))
        if channel is not None and server.all_can_view(readers, channel, server.needed_to_read(channel_id)):
            viewable.add(channel_id)
    return frozenset(viewable)


async def note_thread(ctx: Context) -> None:
    """Store the thread in which a tasting has just started, which saves asking Discord about it later."""
    if isinstance(here := ctx.interaction.channel, discord.Thread):
        await ctx.db.write(threads.record, ctx.server_id, here.id, Thread(here.parent_id, here.is_private()))


async def _places(ctx: Context, wait: bool) -> tuple[Server, dict[int, Thread | None]]:
    """The server, and the other channels that have held its tastings, with the unknown ones looked up."""
    places = await ctx.db.read(threads.of_tastings, ctx.server_id)
    places.pop(ctx.channel_id, None)
    if not (server := ctx.service(Directory).servers.get(ctx.server_id)):
        if places and wait:
            raise Refusal(_NOT_YET)
        return Server(ctx.server_id, 0, {}, {}), {}
    unknown = [one for one, thread in places.items() if not thread and one not in server.channels]
    if (looked_up := ctx.service(Lookups).start(server.id, unknown)) and wait:
        with suppress(TimeoutError):
            await asyncio.wait_for(looked_up.wait(), _WAIT_SECONDS)
        if not looked_up.is_set():
            raise Refusal(_NOT_YET)
        places = await ctx.db.read(threads.of_tastings, ctx.server_id)
    return server, places
