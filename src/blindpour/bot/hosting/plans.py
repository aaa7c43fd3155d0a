"""The panel's page for who tastes what, and the lists that the pourer works from."""

from functools import partial
from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, show_page
from blindpour.bot.tasting.board import describe_plan
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Part, Screen, button, menus, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import listed, spans
from blindpour.storage.hosting import plans
from blindpour.storage.hosting.plans import LEAST_SHARE, Lists
from blindpour.storage.hosting.tables import HostView, Table
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import PLAN_OPTIONS, Plan

LARGEST_SHARE = 20
LISTS_A_PAGE = 10  # of fifty glasses, they fill a message


def _choices(table: Table) -> list[tuple[str, str]]:
    flight = table.flight
    choices = [("none", _("Every glass, in the same order"))]
    if flight.allows(*PLAN_OPTIONS["orders"]):
        choices.append(("orders", _("Every glass, in their own order")))
    if flight.name and flight.allows(*PLAN_OPTIONS["flights"]):
        choices.append(("flights", _("The flights that I give them")))
    if flight.allows(*PLAN_OPTIONS["shares"]):
        for share in range(LEAST_SHARE, min(len(table.glasses), LARGEST_SHARE + 1)):
            choices.append((f"shares:{share}", ngettext("{count} glass each", "{count} glasses each", share)))
    return choices


def _handing_out(table: Table) -> list[Part]:
    flight = table.flight
    text = _("People get their lists on their pads. To pour before they come, hand some out now.")
    if flight.plan == "flights":
        holders = [plain(seat.name, 40) for seat in table.seats if seat.listed]
        name = plain(flight.name or "")
        text = _("**{flight}** goes to nobody yet.", flight=name)
        if holders:
            text = _("**{flight}** goes to {names}.", flight=name, names=listed(holders, 20))
    people = ui.UserSelect[Any](
        custom_id=routes.GIVE_LISTS(flight.id),
        placeholder=_("Give this flight to…") if flight.plan == "flights" else _("Hand a list to…"),
        max_values=MENU_OPTIONS,
    )
    parts: list[Part] = [ui.Separator(), text, ui.ActionRow(people)]
    if flight.plan == "flights":
        ahead = [one for one in table.flights if one.state in ("planned", "open") and one.id != flight.id]
        others = [(one.id, one.name or "") for one in ahead]
        parts.append(menus(routes.PLAN_OF_FLIGHT(flight.id), _("Give out another flight"), others))
    if table.unfinished and not flight.anonymous:
        awaited = [(seat.taster_id, cut(seat.name, 60)) for seat in table.unfinished if seat.listed]
        if awaited:
            parts.append(
                _("Has someone left? Their scores count, and their other glasses go to whoever asks.")
            )
            parts.append(menus(routes.TAKE_BACK_LIST(flight.id), _("Stop waiting for…"), awaited[:100]))
    return parts


def _page(view: HostView) -> list[Part]:
    table, flight = view.table, view.table.flight
    flight.require("planned", "open")
    now = describe_plan(flight, len(table.glasses)) or _("Everyone tastes every glass, in the same order")
    advice = _("The first glass has an edge, which own orders even out. Too many glasses? Share them.")
    if any(seat.listed for seat in table.seats):
        advice = _("Another plan deals new lists. What has been scored stays.")
    see_lists = button(_("Who gets what"), routes.ALL_LISTS(flight.id, 0)) if flight.plan else None
    return [
        lines("### " + _("Who tastes what"), f"{now}.", f"-# {advice}"),
        menus(routes.SET_PLAN(flight.id), _("Change the plan"), _choices(table)),
        *(_handing_out(table) if flight.plan else []),
        rows(see_lists),
        back_to(routes.PANEL(flight.id)),
    ]


@routes.PLAN_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    await show_page(ctx, flight_id, _page)


@routes.PLAN_OF_FLIGHT.handler
async def _go_to_flight(ctx: Context, flight_id: int) -> None:
    other = await ctx.db.read(flights.sibling, ctx.server_id, flight_id, parse(ctx.choice))
    await show_page(ctx, other.id, _page)


@routes.SET_PLAN.handler
async def _set_plan(ctx: Context, flight_id: int) -> None:
    kind, _colon, share = ctx.choice.partition(":")
    plan = None if kind == "none" else parse(kind, Plan)
    await ctx.db.write(plans.set_plan, ctx.member, flight_id, plan, parse(share) if share else None)
    await confirm(ctx, flight_id, _("Saved."), _page)


@routes.GIVE_LISTS.handler
async def _give(ctx: Context, flight_id: int) -> None:
    people = ctx.members(ctx.chosen)
    await ctx.db.write(plans.give, ctx.member, flight_id, people)
    notice = ngettext("Handed to {count} person.", "Handed to {count} people.", len(people))
    await confirm(ctx, flight_id, notice, _page)


@routes.TAKE_BACK_LIST.handler
async def _take_back(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(plans.take_back, ctx.member, flight_id, parse(ctx.choice))
    await confirm(ctx, flight_id, _("Nobody waits for them. If they return, their pad offers more."), _page)


def _list_lines(of_flight: Lists, is_alone: bool) -> list[str]:
    where = "" if is_alone else f" · {plain(of_flight.flight.name or '', 40)}"
    found = []
    for seat, glasses in of_flight.people:
        found.append(f"**{plain(seat.name, 50)}**{where} · {', '.join(map(str, glasses))}")
    return found


@routes.ALL_LISTS.handler
async def _all_lists(ctx: Context, flight_id: int, start: int) -> None:
    every = await ctx.db.read(plans.all_lists, ctx.member, flight_id)
    listing = [line for of_flight in every for line in _list_lines(of_flight, len(every) == 1)]
    unserved = [glass for of_flight in every for glass in of_flight.unserved]
    left_over = ngettext(
        "On nobody's list yet: glass {glasses}.",
        "On nobody's list yet: glasses {glasses}.",
        len(unserved),
        glasses=spans(unserved),
    )
    start = clamp(start, LISTS_A_PAGE, len(listing))
    page = partial(routes.ALL_LISTS, flight_id)
    await ctx.show(
        Screen(
            lines(
                "### " + _("Who gets what"), "-# " + _("Each person's glasses, in the order to serve them.")
            ),
            lines(*listing[start : start + LISTS_A_PAGE]) or _("Nobody has a list yet."),
            f"⚠️ {left_over}" if unserved and listing else None,
            rows(
                *page_buttons(page, start, LISTS_A_PAGE, len(listing), (_("Earlier"), _("Later"))),
                button(_("Refresh"), page(start) + "#again"),
            ),
        )
    )
