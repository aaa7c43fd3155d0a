"""Leading a phone from one flight to the next."""

from sqlite3 import Connection

from blindpour.bot import routes
from blindpour.bot.scoring.pad import pad_screen
from blindpour.bot.scoring.turns import first_turn, without_list
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Screen, button, menus, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import spans
from blindpour.storage.scoring import pads
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member

DAY_BUTTONS = 4  # the days before those are in a menu


def _between_flights(db: Connection, member: Member, flight_id: int) -> Screen:
    """What there is to do while no flight is open. A host can open the next."""
    asked = flights.get(db, member.server_id, flight_id)
    planned = [flight for flight in flights.of_tasting(db, asked.tasting_id) if flight.state == "planned"]
    if not planned or asked.is_upcoming:
        raise flights.WrongState(flights.at_hand(db, asked.tasting_id))
    if asked.is_calendar:
        days = button(_("All days"), routes.DAYS(flight_id))
        return Screen(_("No day is open just now. The next one will be posted here."), rows(days))
    name = planned[0].name or ""
    if flights.may_host(db, member, asked):
        begin = primary(_("Open {flight}", flight=cut(name, 20)), routes.OPEN_FLIGHT(planned[0].id))
        return Screen(_("**{flight}** is not open yet.", flight=plain(name)), rows(begin))
    again = primary(_("Next flight"), routes.NEXT_PAD(flight_id))
    return Screen(
        _("**{flight}** is not open yet. Tap again once the host has opened it.", flight=plain(name)),
        rows(again),
    )


def _which_day(days: list[Pad]) -> Screen:
    """Ask rather than guess, or today's drink might be scored as that of a day which is still open."""
    options = []
    for pad in reversed(days):
        glasses = ngettext(
            "glass {glasses}", "glasses {glasses}", len(pad.glasses), glasses=spans(pad.glasses)
        )
        options.append((pad.flight.id, f"{pad.flight.name} · {glasses}"))
    to_do = {pad.flight.id for pad in days if first_turn(pad)}
    keys = [
        (primary if flight_id in to_do else button)(label, routes.OPEN_PAD(flight_id))
        for flight_id, label in options[:DAY_BUTTONS]
    ]
    earlier = menus(routes.PAD_OF_FLIGHT(days[-1].flight.id), _("An earlier day"), options[DAY_BUTTONS:])
    heading = lines("### " + _("Which day are you tasting?"), "-# " + _("The newest is at the top."))
    return Screen(heading, rows(*keys, width=1), earlier)


@routes.NEXT_PAD.handler
async def _open(ctx: Context, flight_id: int) -> None:
    """Show the first open flight that this phone has not finished, or else the last that it has begun."""
    if not (open_pads := await ctx.db.read(pads.of_open_flights, ctx.member, flight_id)):
        return await ctx.show(await ctx.db.read(_between_flights, ctx.member, flight_id))
    unfinished = [pad for pad in open_pads if first_turn(pad) or without_list(pad)]
    begun = [pad for pad in open_pads if any(person.entries for person in pad.people)]
    pad = unfinished[0] if unfinished else (begun or open_pads)[-1]
    if pad.flight.is_calendar and pad is not open_pads[-1]:
        return await ctx.show(_which_day(open_pads))
    turn = first_turn(pad)
    is_waiting = ctx.on_private_screen and not turn and any(other.state == "planned" for other in pad.others)
    await ctx.show(
        pad_screen(pad, turn, "⏳ " + _("The next flight is not open yet.") if is_waiting else None)
    )


@routes.PAD_OF_FLIGHT.handler
async def _go_to_flight(ctx: Context, flight_id: int) -> None:
    other = await ctx.db.read(flights.sibling, ctx.server_id, flight_id, parse(ctx.choice))
    pad = await ctx.db.read(pads.load, ctx.member, other.id)
    await ctx.show(pad_screen(pad, first_turn(pad)))
