"""A tasting's buttons answer only in its channel, or to a member who may see the tasting."""

from blindpour.bot import routes
from blindpour.bot.access import audiences
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import Route, parse
from blindpour.storage.history import audience

_OF_A_TASTING = {route.name for route in vars(routes).values() if isinstance(route, Route)}


async def check(ctx: Context, custom_id: str) -> None:
    """Runs before every handler, so that none has to remember it."""
    name, *arguments = custom_id.partition("#")[0].split(":")
    if name in _OF_A_TASTING and arguments:
        flight_id = parse(arguments[0])
        if await ctx.db.read(audience.is_elsewhere, ctx.server_id, ctx.channel_id, flight_id):
            await ctx.db.read(audience.require, await audiences.private(ctx), flight_id)
