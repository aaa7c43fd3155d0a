"""The host's taps during a one-by-one reveal."""

from blindpour.bot import routes
from blindpour.bot.hosting import panel
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import field, form
from blindpour.storage import limits
from blindpour.storage.hosting import repairs
from blindpour.storage.reveal import results
from blindpour.storage.tasting import samples, tastings


async def _update_channel(ctx: Context, tasting_id: int) -> None:
    if ctx.on_private_screen:
        await panel.open_panel(ctx, tasting_id)
    else:
        await ctx.interaction.response.defer()
    await ctx.service(Publisher).publish(ctx.server_id, tasting_id)


@routes.NEXT_PLACE.handler
async def _next_place(ctx: Context, tasting_id: int, places: int) -> None:
    await ctx.db.write(results.show, ctx.member, tasting_id, places)
    await _update_channel(ctx, tasting_id)


@routes.ASK_NAME.handler
async def _ask_name(ctx: Context, tasting_id: int, glass: int) -> None:
    name = (await ctx.db.read(samples.flight_seen_by, ctx.member, tasting_id))["name"].get(glass)
    known = name if isinstance(name, str) else None
    box = field("name", f"What is in glass {glass}?", known, limit=limits.NAME, required=True)
    await ctx.ask(form(routes.NAME(tasting_id, glass), "Unwrap it", box))


@routes.NAME.handler
async def _name(ctx: Context, tasting_id: int, glass: int) -> None:
    name = limits.tidy(ctx.typed("name"), limits.NAME, "A name")
    tasting = await ctx.db.read(tastings.hosted, ctx.member, tasting_id, "showing", "revealed")
    glasses = (await ctx.db.read(results.latest, tasting)).pours.get(glass, [glass])  # if poured twice, both
    await ctx.db.write(repairs.describe, ctx.member, tasting_id, {"name": dict.fromkeys(glasses, name)})
    await _update_channel(ctx, tasting_id)
