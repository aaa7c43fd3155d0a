"""A manager deletes a past tasting, with all of its flights and its messages in the channel."""

import logging
from contextlib import suppress

import discord

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.browse.past_flight import flight_count
from blindpour.bot.history.imports.past_imports import clear_away
from blindpour.bot.outages import CALL_FAILED, describe
from blindpour.bot.tasting.messages import Messages
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, button, danger, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import day
from blindpour.storage.history.browse import summaries
from blindpour.storage.history.manage import removal

log = logging.getLogger(__name__)


@routes.ASK_DELETE.handler
async def _ask_delete(ctx: Context, flight_id: int) -> None:
    revealed = await ctx.db.read_list(removal.deletable, ctx.member, await audiences.private(ctx), flight_id)
    summary = await ctx.db.read_list(summaries.summarise, revealed)
    past = summary.first
    warnings = [
        ngettext(
            "The scores and notes of its {count} taster leave the history, the leaderboard and exports.",
            "The scores and notes of its {count} tasters leave the history, the leaderboard and exports.",
            summary.tasters,
        )
    ]
    if past.channel_id:
        warnings.append(_("Its board and results are taken out of the channel."))
    warnings.append(_("**This cannot be undone.**"))
    await ctx.show(
        Screen(
            lines(
                "### " + _("Delete {title}?", title=plain(past.title)),
                "-# " + " · ".join(filter(None, [day(past.date), flight_count(revealed)])),
                " ".join(warnings),
            ),
            rows(
                button(_("Keep it"), routes.WHOLE(past.id)),
                danger(_("Delete for good"), routes.DELETE(past.id)),
            ),
        )
    )


@routes.DELETE.handler
async def _delete(ctx: Context, flight_id: int) -> None:
    audience = await audiences.private(ctx)
    posted = await ctx.db.write(removal.discard_tasting, ctx.member, audience, flight_id)
    if posted.channel_id:
        ctx.client.in_background(_take_down(ctx, posted.channel_id, posted))
    await clear_away(ctx, "🗑️ " + _("The tasting is deleted."))


async def _take_down(ctx: Context, channel_id: int, posted: removal.Posted) -> None:
    channel = ctx.client.get_partial_messageable(channel_id)
    try:
        for message_id in posted.notices:
            with suppress(discord.NotFound):  # someone deleted it
                await channel.get_partial_message(message_id).delete()
        async with ctx.client.in_channel_language(ctx.server_id):
            gone = Screen("-# 🗑️ " + _("This tasting was deleted."))
            await ctx.service(Messages).replace_all(channel_id, posted.screens, gone)
    except CALL_FAILED as error:
        log.info("A deleted tasting's messages stay as they are (%s).", describe(error))
