"""Leading a phone from one flight to the next."""

from sqlite3 import Connection

from blindpour.bot import routes
from blindpour.bot.scoring.pad import pad_screen
from blindpour.bot.scoring.turns import first_turn, without_list
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.refusal import Refusal
from blindpour.storage.scoring import pads
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member


def _next_pad(db: Connection, member: Member, flight_id: int) -> Pad:
    """The pad of the first open flight that this phone has not finished, or else of its last."""
    asked = flights.get(db, member.server_id, flight_id)
    siblings = flights.of_tasting(db, asked.tasting_id)
    pad = None
    for flight in siblings:
        if flight.state == "open":
            found = pads.load(db, member, flight.id)
            if first_turn(found) or without_list(found):
                return found
            if not pad or any(person.entries for person in found.people):
                pad = found
    if not pad and any(flight.state == "planned" for flight in siblings):
        if asked.is_calendar:
            raise Refusal("No day is open just now. The next one will be posted here.")
        raise Refusal("The next flight is not open yet. Tap again once the host has opened it.")
    return pad or pads.load(db, member, flight_id)


@routes.NEXT_PAD.handler
async def _open(ctx: Context, flight_id: int) -> None:
    pad = await ctx.db.read(_next_pad, ctx.member, flight_id)
    turn = first_turn(pad)
    is_waiting = ctx.on_private_screen and not turn and any(other.state == "planned" for other in pad.others)
    await ctx.show(pad_screen(pad, turn, "⏳ The next flight is not open yet." if is_waiting else None))


@routes.PAD_OF_FLIGHT.handler
async def _go_to_flight(ctx: Context, flight_id: int) -> None:
    other = await ctx.db.read(flights.sibling, ctx.server_id, flight_id, parse(ctx.choice))
    pad = await ctx.db.read(pads.load, ctx.member, other.id)
    await ctx.show(pad_screen(pad, first_turn(pad)))
