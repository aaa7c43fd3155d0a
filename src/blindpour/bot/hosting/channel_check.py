"""Finds out when a tasting starts, rather than at its reveal, whether the bot can post in the channel."""

import asyncio
from contextlib import suppress

import discord

from blindpour.bot.outages import CALL_FAILED, is_outage
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen
from blindpour.languages import _, pgettext
from blindpour.languages.formats import listed
from blindpour.refusal import Refusal

TRIAL_SECONDS = 1.5  # leaves time to answer within Discord's three


async def check_channel(ctx: Context) -> None:
    """Refuse, with the cure, a channel in which the bot could not post and edit a result.

    Permissions settle that for a text channel of a server that the bot is in. They do not show whether it
    is in a private thread or may use a voice channel's chat, so anywhere else it tries.
    """
    _require_permissions(ctx)
    is_member = ctx.client.get_guild(ctx.server_id) is not None
    if is_member and isinstance(ctx.interaction.channel, discord.TextChannel):
        return
    refused = asyncio.get_running_loop().create_future()
    ctx.client.in_background(_try_posting(ctx, refused))
    await asyncio.wait([refused], timeout=TRIAL_SECONDS)
    # Neither a slow Discord nor an outage says anything about this channel.
    if refused.done() and refused.result():
        problem = _("The bot could not post the result here, so the tasting was not started.")
        raise Refusal(f"{problem} {_cure(ctx, is_member)}")


def _require_permissions(ctx: Context) -> None:
    granted = ctx.interaction.app_permissions
    needed = [
        (pgettext("Discord permission", "View Channel"), granted.view_channel),
        (pgettext("Discord permission", "Embed Links"), granted.embed_links),
        (pgettext("Discord permission", "Attach Files"), granted.attach_files),
        (pgettext("Discord permission", "Send Messages in Threads"), granted.send_messages_in_threads)
        if isinstance(ctx.interaction.channel, discord.Thread)
        else (pgettext("Discord permission", "Send Messages"), granted.send_messages),
    ]
    if missing := [f"**{name}**" for name, has in needed if not has]:
        raise Refusal(
            _(
                "To post the result here, the bot needs {permissions}. A server manager can allow that.",
                permissions=listed(missing),
            )
        )


async def _try_posting(ctx: Context, refused: asyncio.Future[bool]) -> None:
    """Post and edit a silent message, report whether Discord refused, and only then delete it."""
    channel = ctx.client.get_partial_messageable(ctx.channel_id)
    async with ctx.client.in_channel_language(ctx.server_id):
        screen = Screen("-# " + _("Checking that the result can be posted here…"))
    message = None
    try:
        message = await channel.send(view=screen.view(), silent=True)
        await message.edit(view=screen.view(), allowed_mentions=discord.AllowedMentions.none())
    except CALL_FAILED as error:
        refused.set_result(isinstance(error, discord.HTTPException) and not is_outage(error))
    else:
        refused.set_result(False)
    if message:
        with suppress(*CALL_FAILED):
            await message.delete()


def _cure(ctx: Context, is_member: bool) -> str:
    channel = ctx.interaction.channel
    if not is_member:
        # TRANSLATORS: "it" is the bot
        return _("It is not a member of this server: a server manager can invite it.")
    if isinstance(channel, discord.Thread) and channel.locked:
        return _("This thread is locked: unlock it, or start in another.")
    if isinstance(channel, discord.Thread) and channel.is_private():
        return _(
            "Mention {bot} to add it to this thread, and start again.", bot=f"<@{ctx.client.application_id}>"
        )
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        # TRANSLATORS: "it" is the bot, and Connect is a Discord permission
        return _("In a voice channel's chat it needs **Connect**. A server manager can allow that.")
    # TRANSLATORS: "its" is the bot's
    return _("A server manager can check its permissions in this channel.")
