"""A tasting's buttons answer only in its channel, or to a member who may see the tasting."""

from blindpour.bot import routes
from blindpour.bot.access import audiences
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import Route, parse
from blindpour.storage.history import audience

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
    if known.get(flight_id) == ctx.channel_id:
        return
    channel_id = await ctx.db.read(audience.channel_of, ctx.server_id, flight_id)
    if channel_id == ctx.channel_id:
        if len(known) >= _REMEMBERED:
            known.clear()
        known[flight_id] = channel_id
    elif channel_id is not None:
        await ctx.db.read(audience.require, await audiences.private(ctx), flight_id)
