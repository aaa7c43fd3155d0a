"""The host's taps during a one-by-one reveal."""

from blindpour.bot import routes
from blindpour.bot.hosting import panel
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import field, form
from blindpour.storage import limits
from blindpour.storage.hosting import repairs
from blindpour.storage.reveal import results
from blindpour.storage.tasting import flights, forms


async def _update_channel(ctx: Context, flight_id: int) -> None:
    if ctx.on_private_screen:
        await panel.open_panel(ctx, flight_id)
    else:
        await ctx.interaction.response.defer()
    await ctx.service(Publisher).publish(ctx.server_id, flight_id)


@routes.NEXT_PLACE.handler
async def _next_place(ctx: Context, flight_id: int, places: int) -> None:
    await ctx.db.write(results.show, ctx.member, flight_id, places)
    await _update_channel(ctx, flight_id)


@routes.ASK_NAME.handler
async def _ask_name(ctx: Context, flight_id: int, glass: int) -> None:
    name = (await ctx.db.read(forms.contents_seen_by, ctx.member, flight_id))["name"].get(glass)
    known = name if isinstance(name, str) else None
    box = field("name", f"What is in glass {glass}?", known, limit=limits.NAME, required=True)
    await ctx.ask(form(routes.NAME(flight_id, glass), "Unwrap it", box))


@routes.NAME.handler
async def _name(ctx: Context, flight_id: int, glass: int) -> None:
    name = limits.tidy(ctx.typed("name"), limits.NAME, "A name")
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "showing", "revealed")
    glasses = (await ctx.db.read(results.latest, flight)).pours.get(glass, [glass])  # if poured twice, both
    await ctx.db.write(repairs.describe, ctx.member, flight_id, {"name": dict.fromkeys(glasses, name)})
    await _update_channel(ctx, flight_id)
