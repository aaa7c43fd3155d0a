"""Tells the host which category a new tasting is filed under, with the others a tap away."""

from blindpour.bot import routes
from blindpour.bot.access import audiences
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Part, button, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.history import archive
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.hosting import repairs
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight

_MOST_OFFERED = 7


async def known_categories(ctx: Context) -> list[str | None]:
    """The categories that the whole channel may know of, since the board shows the chosen one."""
    return await ctx.db.read(archive.recent_categories, await audiences.public(ctx, wait=False))


def filing_page(flight: Flight, known: list[str | None]) -> list[Part]:
    text = "📁 " + _("This tasting has no category, so it counts in no category's leaderboard.")
    if flight.category:
        text = "📁 " + _(
            "Filed under **{category}**, so it counts in that leaderboard.", category=plain(flight.category)
        )
    others = [category for category in known if category and category != flight.category][:_MOST_OFFERED]
    buttons = [
        button(category, routes.FILE_UNDER(flight.id, leaderboards.code(category))) for category in others
    ]
    if flight.category:
        buttons.append(button(_("No category"), routes.FILE_UNDER(flight.id, leaderboards.code(None))))
    # TRANSLATORS: another category
    buttons.append(button(_("Another…"), routes.ASK_TITLE(flight.id)))
    return [lines(text, "-# " + _("Is it something else?")), rows(*buttons, width=3)]


@routes.FILE_UNDER.handler
async def _file_under(ctx: Context, flight_id: int, code: int) -> None:
    await ctx.db.read(flights.hosted, ctx.member, flight_id)
    known = await known_categories(ctx)
    by_code = {leaderboards.code(category): category for category in [*known, None]}
    if code not in by_code:
        raise Refusal(_("No tasting has that category any more. Type it under **Another…**."))
    await ctx.db.write(repairs.file_under, ctx.member, flight_id, by_code[code])
    await confirm(ctx, flight_id, _("Saved."), lambda view: filing_page(view.table.flight, known))
