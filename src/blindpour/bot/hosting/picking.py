"""Picking, glass by glass, which of the brought bottles it holds."""

from blindpour.bot import routes
from blindpour.bot.hosting.columns import in_box
from blindpour.bot.hosting.panel import back_to, confirm, main_page, with_revision
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Part, Screen, button, menus, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import spans
from blindpour.storage.hosting import lineups, naming
from blindpour.storage.hosting.lineups import Lineup, Offer
from blindpour.storage.tasting.forms import Hidden


def _warning(flight_id: int, glass: int, alone: bool) -> list[Part]:
    warning = _(
        "Scoring is not over, and this list is the line-up. If you taste too, the result says that you knew "
        "the bottles, and your later guesses earn nothing. To stay blind, pick them after **Close scoring**."
    )
    return [
        lines("### " + _("See the bottles?"), warning),
        rows(primary(_("Show the list"), routes.SHOW_LINEUP(flight_id, glass, alone))),
        back_to(routes.PANEL(flight_id)),
    ]


def _label(offer: Offer) -> str:
    label = f"{cut(offer.name, 55)} · {cut(offer.bringer, 25)}"
    if glasses := offer.glasses:
        # TRANSLATORS: follows a bottle's name, and says where it is poured
        label += " · " + ngettext(
            "in glass {glasses}", "in glasses {glasses}", len(glasses), glasses=spans(glasses)
        )
    return label


def _page(lineup: Lineup, glass: int, alone: bool) -> list[Part] | None:
    """The page for this glass or the next that the host may name, if there is one."""
    flight_id = lineup.flight.id
    if lineup.bottles is None:
        return _warning(flight_id, glass, alone)
    ahead = [number for number, name in lineup.glasses.items() if number >= glass and name != Hidden()]
    if not ahead or not lineup.bottles:
        return None
    glass, name = ahead[0], lineup.glasses[ahead[0]]
    offers = sorted(lineup.bottles.items(), key=lambda offer: bool(offer[1].glasses))
    onward = button(_("Next glass"), routes.ASK_BOTTLE(flight_id, ahead[1], False)) if ahead[1:] else None
    return [
        lines(
            "### " + _("Which bottle is in glass {glass}?", glass=glass),
            "-# " + _("Now: {current}", current=plain(in_box(name))) if name else None,
        ),
        menus(
            routes.PICK_BOTTLE(flight_id, glass, alone),
            _("Pick the bottle"),
            [(bottle_id, _label(offer)) for bottle_id, offer in offers],
        ),
        rows(
            button(_("Done"), routes.PANEL(flight_id)),
            button(_("Another name"), routes.TYPE_NAME(flight_id, glass)),
            None if alone else onward,
        ),
    ]


@routes.ASK_BOTTLE.handler
async def ask_bottle(ctx: Context, flight_id: int, glass: int, alone: bool) -> None:
    page = _page(await ctx.db.read(lineups.load, ctx.member, flight_id), glass, alone)
    nothing = _("Someone else has named these glasses. You can change that after the reveal.")
    await ctx.show(Screen(*page) if page else Screen(nothing, back_to(routes.PANEL(flight_id))))


@routes.SHOW_LINEUP.handler
async def _show_lineup(ctx: Context, flight_id: int, glass: int, alone: bool) -> None:
    await ctx.db.write(lineups.agree_to_know, ctx.member, flight_id)
    await ask_bottle(ctx, flight_id, glass, alone)


async def go_on(ctx: Context, flight_id: int, glass: int, notice: str, alone: bool) -> None:
    """Confirm what a glass holds, and ask for the next."""
    page = None if alone else _page(await ctx.db.read(lineups.load, ctx.member, flight_id), glass + 1, False)
    await confirm(ctx, flight_id, notice, page or main_page)


@routes.PICK_BOTTLE.handler
async def _pick(ctx: Context, flight_id: int, glass: int, alone: bool) -> None:
    offer, is_revised = await ctx.db.write(naming.pick, ctx.member, flight_id, glass, parse(ctx.choice))
    notice = _(
        "Glass {glass} is {name}, from {bringer}.",
        glass=glass,
        name=plain(offer.name),
        bringer=plain(offer.bringer, 40),
    )
    if others := [other for other in offer.glasses if other != glass]:
        notice += " " + ngettext(
            "That bottle is in glass {glasses} too, and is ranked once.",
            "That bottle is in glasses {glasses} too, and is ranked once.",
            len(others),
            glasses=spans(others),
        )
    await go_on(ctx, flight_id, glass, with_revision(notice, is_revised), alone)
