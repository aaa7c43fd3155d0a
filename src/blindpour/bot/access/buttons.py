"""A tasting's buttons answer only in its channel, or to a member who may see the tasting."""

from sqlite3 import Connection

from blindpour.bot import routes
from blindpour.bot.access import audiences
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import Route, parse
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.history import audience
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member

_OF_A_TASTING = {route.name for route in vars(routes).values() if isinstance(route, Route)}
_REMEMBERED = 10_000


class FlightChannels(dict[int, int]):
    """The channel of each flight that was tapped lately. It never changes, so most taps need no read."""


async def check(ctx: Context, custom_id: str) -> None:
    """Refuse a button of a tasting that they may not see. It runs before every handler."""
    name, *arguments = custom_id.partition("#")[0].split(":")
    if name not in _OF_A_TASTING or not arguments:
        return
    flight_id, known = parse(arguments[0]), ctx.service(FlightChannels)
    channel_id = known.get(flight_id)
    if channel_id != ctx.channel_id:
        channel_id = await ctx.db.read(audience.channel_of, ctx.server_id, flight_id)
    if channel_id == ctx.channel_id:
        if len(known) >= _REMEMBERED:
            known.clear()
        known[flight_id] = channel_id
        await check_history(ctx, flight_id)
    elif channel_id is not None:
        await ctx.db.read(audience.require, await audiences.private(ctx), flight_id)


async def check_history(ctx: Context, flight_id: int) -> None:
    """Refuse a finished tasting of this channel to an outsider who cannot read its past messages."""
    if not ctx.interaction.permissions.read_message_history:
        await ctx.db.read(_require_running_or_own, ctx.member, flight_id)


def _require_running_or_own(db: Connection, member: Member, flight_id: int) -> None:
    tasting_id = flights.get(db, member.server_id, flight_id).tasting_id
    if any(flight.state in flights.UNFINISHED for flight in flights.of_tasting(db, tasting_id)):
        return
    try:
        audience.require(db, audience.Audience(member.server_id, frozenset(), member.user_id), flight_id)
    except Refusal:
        raise Refusal(
            _("That tasting is over, and you need **Read Message History** in this channel to open it.")
        ) from None
