"""The audience of an answer: the member who asked, or all who can view the channel.

Whatever the bot cannot tell about a channel counts against showing its tastings.
"""

import asyncio
from contextlib import suppress

import discord
from discord.abc import GuildChannel

from blindpour.bot.access.lookups import Lookups
from blindpour.bot.access.permissions import CONNECT, HISTORY, VIEW, Server, overwrites_in
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.context import Context
from blindpour.languages import N_, _
from blindpour.refusal import Refusal
from blindpour.storage.history import threads
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.threads import Thread

Places = dict[int, Thread | None]  # channels that have held tastings, by id, and the thread that each is

_WAIT_SECONDS = 1  # of the three that Discord allows
_NOT_YET = N_("The bot is still finding out who can view which channel here. Please try again in a moment.")


async def private(ctx: Context, *, wait: bool = True) -> Audience:
    """The tastings that this member may see, for a private answer.

    Without `wait`, it makes do with what is known.
    """
    member, user = ctx.member, ctx.interaction.user
    assert isinstance(user, discord.Member)
    viewable = {ctx.channel_id} if ctx.interaction.permissions.read_message_history else set()
    guild, places = await _other_places(ctx, wait)
    here = _home(guild, ctx.channel_id, _thread_here(ctx))
    for channel_id, thread in places.items():
        if home := _home(guild, channel_id, thread):
            # Discord does not list a private thread's members to a bot without the members intent.
            needed = discord.Permissions(_needed_to_read(home), manage_threads=_is_private(thread))
            may_see = home.permissions_for(user) >= needed and _suits_age(home, here)
        elif thread:  # deleted: managers see its tastings, or nobody could open them to everyone
            may_see = member.is_manager
        else:
            may_see = ctx.interaction.permissions.administrator or user.id == user.guild.owner_id
        if may_see:
            viewable.add(channel_id)
    return Audience(member.server_id, frozenset(viewable), member.user_id)


async def public(ctx: Context, *, wait: bool = True) -> Audience:
    """The tastings that everyone who can view the channel may see, for a public post."""
    guild, places = await _other_places(ctx, wait)
    viewable = _open_to_viewers(guild, places, ctx.channel_id, _thread_here(ctx)) if guild else set()
    return Audience(ctx.server_id, frozenset(viewable))


async def of_channel(client: Client, server_id: int, channel_id: int) -> Audience:
    """As `public`, without an interaction and from what is known already."""
    places = await client.db.read(threads.of_tastings, server_id)
    guild, thread = _cached_guild(client, server_id), places.pop(channel_id, None)
    viewable = _open_to_viewers(guild, places, channel_id, thread) if guild else set()
    return Audience(server_id, frozenset(viewable))


async def note_thread(ctx: Context) -> None:
    """Store the thread in which a tasting has just started, which saves asking Discord about it later."""
    if thread := _thread_here(ctx):
        await ctx.db.write(threads.record, ctx.server_id, ctx.channel_id, thread)


def _open_to_viewers(guild: discord.Guild, others: Places, here_id: int, thread: Thread | None) -> set[int]:
    """The places, this one included, whose past messages all who can view this one can read."""
    server, here = Server.from_guild(guild), _home(guild, here_id, thread)
    viewers = overwrites_in(here) if here and _bot_can_view(here) else server.open_channel
    homes = {one: _home(guild, one, other) for one, other in others.items() if not _is_private(other)}
    readable = {
        home
        for home in set(filter(None, homes.values()))
        if _bot_can_view(home)
        and _suits_age(home, here)
        and server.all_have(viewers, _needed_to_read(home), overwrites_in(home))
    }
    viewable = {one for one, home in homes.items() if home in readable}
    if here and server.all_have(viewers, VIEW | HISTORY, overwrites_in(here)):
        viewable.add(here_id)
    return viewable


def _thread_here(ctx: Context) -> Thread | None:
    here = ctx.interaction.channel
    return Thread(here.parent_id, here.is_private()) if isinstance(here, discord.Thread) else None


def _is_private(thread: Thread | None) -> bool:
    return thread is not None and thread.is_private


def _home(guild: discord.Guild | None, channel_id: int, thread: Thread | None) -> GuildChannel | None:
    """The channel whose permissions hold in this place: itself, or a thread's parent."""
    return guild.get_channel((thread.parent_id or 0) if thread else channel_id) if guild else None


def _needed_to_read(channel: GuildChannel) -> int:
    """What it takes to read past messages. A voice channel's chat is closed to whoever cannot connect."""
    return (
        VIEW | HISTORY | (CONNECT if isinstance(channel, discord.VoiceChannel | discord.StageChannel) else 0)
    )


def _bot_can_view(channel: GuildChannel) -> bool:
    """Where it cannot, Discord hides the channel's settings, and sends an overwrite that bars everyone."""
    return channel.guild.me is not None and channel.permissions_for(channel.guild.me).view_channel


def _suits_age(channel: GuildChannel, here: GuildChannel | None) -> bool:
    """The bot knows nobody's age, so an age-restricted channel's tastings show only in another such."""
    return not getattr(channel, "nsfw", False) or getattr(here, "nsfw", False)


def _cached_guild(client: Client, server_id: int) -> discord.Guild | None:
    """The server with its roles and channels, which are unknown just after a start and in an outage."""
    guild = client.get_guild(server_id)
    return guild if guild and not guild.unavailable else None


async def _other_places(ctx: Context, wait: bool) -> tuple[discord.Guild | None, Places]:
    """The server, and the other channels that have held its tastings, with the unknown ones looked up."""
    places = await ctx.db.read(threads.of_tastings, ctx.server_id)
    if not (guild := _cached_guild(ctx.client, ctx.server_id)):
        if places and wait:
            raise Refusal(_(_NOT_YET))
        return None, {}
    places.pop(ctx.channel_id, None)
    unknown = [one for one, thread in places.items() if not thread and not guild.get_channel(one)]
    if (looked_up := ctx.service(Lookups).start(guild.id, unknown)) and wait:
        with suppress(TimeoutError):
            await asyncio.wait_for(looked_up.wait(), _WAIT_SECONDS)
        if not looked_up.is_set():
            raise Refusal(_(_NOT_YET))
        places = await ctx.db.read(threads.of_tastings, ctx.server_id)
        places.pop(ctx.channel_id, None)
    return guild, places
