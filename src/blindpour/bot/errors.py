"""The one error handler, for commands, buttons, menus and forms."""

import logging
import sqlite3
from contextlib import suppress

from discord import app_commands

from blindpour.bot.outages import CALL_FAILED, describe, is_outage, is_too_late
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Attachment, Screen, rows
from blindpour.bot.ui.text import cut
from blindpour.languages import _
from blindpour.refusal import Refusal

log = logging.getLogger(__name__)


async def report(ctx: Context, error: Exception) -> None:
    """Tell the user privately what went wrong. Only a `Refusal`'s own words ever reach them."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if is_too_late(error):
        log.warning("An answer came too late (%s).", describe(error))
        return
    if isinstance(error, Refusal):
        sentence = str(error)
    elif isinstance(error, sqlite3.OperationalError):
        log.error("The database refused: %s", error)
        sentence = _("That was **not saved**: the bot cannot write to its database. Please try again.")
    elif is_outage(error):
        log.warning("Discord did not take an answer (%s).", describe(error))
        sentence = _("Discord is having trouble, so your screen may be out of date. Please try again.")
    else:
        log.error("An interaction failed.", exc_info=error)
        sentence = _("Something went wrong on the bot's side. Please try again.")
    with suppress(*CALL_FAILED):
        # A phone shows a long message's end, so the reason comes after their text.
        await ctx.reply(Screen(typed_text(ctx), cut(sentence, 600), rows(ctx.reopen_button())))


def typed_text(ctx: Context) -> str | Attachment | None:
    """Hand back the text of a refused form, which has closed: as a file if no message holds it."""
    texts = [value.strip() for value in ctx.fields.values() if isinstance(value, str)]
    if not (typed := "\n\n".join(filter(None, texts))):
        return None
    quoted = typed.replace("``", "`\u200b`\u200b")
    if len(quoted) > 3300:
        return Attachment("what-you-typed.txt", typed.encode())
    return "-# " + _("What you typed:") + f"\n```\n{quoted}\n```"
