"""The host's taps during a one-by-one reveal."""

from blindpour.bot import routes
from blindpour.bot.hosting import panel, picking
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import field, form
from blindpour.bot.ui.text import plain
from blindpour.languages import _
from blindpour.storage import limits
from blindpour.storage.hosting import lineups, naming
from blindpour.storage.reveal import results
from blindpour.storage.tasting import flights, forms
from blindpour.storage.tasting.forms import Columns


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
async def _unwrap(ctx: Context, flight_id: int, glass: int) -> None:
    lineup = await ctx.db.read(lineups.load, ctx.member, flight_id)
    if glass in lineup.glasses and await ctx.db.read(lineups.is_offered, ctx.member, flight_id):
        return await picking.ask_bottle(ctx, flight_id, glass, True)
    await _ask_name(ctx, flight_id, glass)


@routes.TYPE_NAME.handler
async def _ask_name(ctx: Context, flight_id: int, glass: int) -> None:
    name = (await ctx.db.read(forms.contents_seen_by, ctx.member, flight_id))["name"].get(glass)
    known = name if isinstance(name, str) else None
    box = field("name", _("What is in glass {glass}?", glass=glass), known, limit=limits.NAME, required=True)
    # TRANSLATORS: take the cover off a bottle, to see its name
    await ctx.ask(form(routes.NAME(flight_id, glass), _("Unwrap it"), box))


@routes.NAME.handler
async def _name(ctx: Context, flight_id: int, glass: int) -> None:
    name = limits.tidy(ctx.typed("name"), limits.NAME)
    glasses = await ctx.db.read(naming.ranked_with, ctx.member, flight_id, glass)
    contents: Columns = {"name": dict.fromkeys(glasses, name)}
    outcome = await ctx.db.write(naming.describe, ctx.member, flight_id, contents, unwrapped=True)
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    if flight.state == "showing" or not ctx.on_private_screen:
        return await _update_channel(ctx, flight_id)
    named = _("Glass {glass} is {name}.", glass=glass, name=plain(name or ""))
    await picking.go_on(
        ctx, flight_id, glass, panel.with_revision(named, outcome == "corrected"), alone=False
    )
