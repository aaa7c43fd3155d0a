"""A host hides a note or a comment, or brings it back, from the menus under Notes."""

from sqlite3 import Connection

from blindpour.bot import routes
from blindpour.bot.reveal import notes
from blindpour.bot.reveal.notes import Quote
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.reveal import hidden_notes, remarks, reveals
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member


def _picked(db: Connection, host: Member, flight_id: int, key: str) -> list[Quote]:
    """What has this `Quote.key`. There can be two, if its author wrote a hidden note again."""
    flights.hosted(db, host, flight_id)
    reveal, glass = reveals.for_buttons(db, host.server_id, flight_id), parse(key.partition(":")[0])
    for written in remarks.by_item(db, reveal.flight, [[glass]], with_hidden=True):
        if found := [quote for quote in notes.as_quotes(reveal, written) if quote.key == key]:
            return found
    raise Refusal(_("That note is not here any more. Please open **Notes** again."))


async def _set_hidden(ctx: Context, flight_id: int, page: int, is_hidden: bool, notice: str) -> None:
    await ctx.defer()
    picked = await ctx.db.read_list(_picked, ctx.member, flight_id, ctx.choice)
    if quote := next((one for one in picked if one.is_hidden != is_hidden), None):
        change = hidden_notes.hide if is_hidden else hidden_notes.bring_back
        await ctx.db.write(change, ctx.member, flight_id, quote.remark)
    await notes.show_page(ctx, flight_id, page, notice)
    await ctx.service(Publisher).publish(ctx.server_id, flight_id)


@routes.HIDE_NOTE.handler
async def _hide(ctx: Context, flight_id: int, page: int) -> None:
    # TRANSLATORS: of a note
    notice = _("It is hidden everywhere. Its score still counts.")
    await _set_hidden(ctx, flight_id, page, True, f"✅ {notice}")


@routes.UNHIDE_NOTE.handler
async def _bring_back(ctx: Context, flight_id: int, page: int) -> None:
    # TRANSLATORS: of a note that was hidden
    await _set_hidden(ctx, flight_id, page, False, "✅ " + _("It is back."))
