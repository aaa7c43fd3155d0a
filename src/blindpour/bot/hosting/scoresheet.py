"""The panel's page for choosing a tasting's scoresheet."""

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, rule_saved, show_page
from blindpour.bot.scoresheets import box, on_offer, read
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Part, button, choice, form, menus
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.scoresheet import Scoresheet
from blindpour.languages import _
from blindpour.storage.hosting import rules
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.tasting import flights


def _page(view: HostView, offers: dict[str, Scoresheet]) -> list[Part]:
    flight, glasses = view.table.flight, len(view.all_glasses)
    options = [(label, label) for label, sheet in offers.items() if not sheet.fault_with(glasses, glasses)]
    return [
        lines("### " + _("Scoresheet"), f"{plain(flight.scoresheet.describe(), 700)}."),
        # TRANSLATORS: another scoresheet
        menus(routes.PICK_SCORESHEET(flight.id), _("Pick another"), options),
        choice(
            _("Or your own scale, or parts that add up."),
            # TRANSLATORS: a button to type a scoresheet of one's own
            button(_("Type one"), routes.ASK_SCORESHEET(flight.id)),
        ),
        back_to(routes.OPTIONS_PAGE(flight.id)),
    ]


@routes.SCORESHEET_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    offers = await on_offer(ctx)
    await show_page(ctx, flight_id, lambda view: _page(view, offers))


async def _set(ctx: Context, flight_id: int, text: str) -> None:
    await ctx.db.write(rules.set_scoresheet, ctx.member, flight_id, await read(ctx, text))
    offers = await on_offer(ctx)
    await confirm(ctx, flight_id, rule_saved(), lambda view: _page(view, offers))


@routes.PICK_SCORESHEET.handler
async def _pick(ctx: Context, flight_id: int) -> None:
    await _set(ctx, flight_id, ctx.choice)


@routes.ASK_SCORESHEET.handler
async def _ask(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    await ctx.ask(form(routes.TYPE_SCORESHEET(flight_id), _("Scoresheet"), box(flight.scoresheet)))


@routes.TYPE_SCORESHEET.handler
async def _type(ctx: Context, flight_id: int) -> None:
    await _set(ctx, flight_id, ctx.typed("scoresheet"))
