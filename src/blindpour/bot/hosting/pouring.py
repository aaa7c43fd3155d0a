"""Choosing who bags and pours the brought bottles, and their private lists."""

from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.columns import glass_in_flight
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import paginate
from blindpour.bot.ui.screen import Item, Screen, form
from blindpour.bot.ui.text import count, cut, glass_list, plain
from blindpour.refusal import Refusal
from blindpour.storage.hosting import pouring, tables
from blindpour.storage.tasting import flights

_LIST_ROOM = 3500


@routes.ASK_POURERS.handler
async def _ask_pourers(ctx: Context, flight_id: int) -> None:
    table = (await ctx.db.read(tables.load_for_host, ctx.member, flight_id)).table
    table.flight.require("planned", "open")
    pourer = ui.Label[Any](
        text="Who pours?",
        description="Without a bagger, they will know what is in each glass.",
        component=ui.UserSelect(custom_id="pourer", required=True),
    )
    bagger = ui.Label[Any](
        text="Who bags the bottles? (optional)",
        description="They hide each bottle in a lettered bag first, and then nobody knows.",
        component=ui.UserSelect(custom_id="bagger", min_values=0, required=False),
    )
    parts: list[Item] = [pourer] if table.flight.is_final else [pourer, bagger]
    if table.bagger:
        bagger.description = f"Leave this empty, and it is still {cut(table.bagger, 40)}."
        tick = ui.Checkbox[Any](custom_id="alone")
        parts.append(ui.Label(text="Nobody bags", description="The pourer sees every name.", component=tick))
    if table.flight.is_final:
        pourer.description = "They will know what is in each of the final's glasses."
    elif table.waiting_bottles and table.flight.name:
        spread = f"{count(table.waiting_bottles, 'bottle')} will be shuffled across all flights."
        spread += "" if table.flight.is_calendar else " One that was brought for a flight goes there."
        parts.insert(0, ui.TextDisplay(f"{spread} Glasses that get no bottle leave the tasting."))
    elif 0 < table.waiting_bottles < len(table.unnamed):
        spare = f"{count(table.waiting_bottles, 'bottle')} for {len(table.unnamed)} glasses so far."
        parts.insert(0, ui.TextDisplay(f"{spare} Glasses that get no bottle leave the tasting."))
    if table.waiting_bottles and table.described:
        stays = f"What was typed for {cut(glass_list(table.described), 200)} goes to the bottles dealt there."
        parts.insert(0, ui.TextDisplay(f"{stays} A bringer's own style, origin and price come first."))
    await ctx.ask(form(routes.POURERS(flight_id), "Pouring", *parts))


@routes.POURERS.handler
async def _appoint(ctx: Context, flight_id: int) -> None:
    pourers, baggers = (ctx.members(ctx.fields.get(key) or []) for key in ("pourer", "bagger"))
    if not pourers:
        raise Refusal("Pick someone to pour.")
    bagger, alone = next(iter(baggers), None), bool(ctx.fields.get("alone"))
    tasting_id = (await ctx.db.read(flights.hosted, ctx.member, flight_id)).tasting_id
    await ctx.db.write(pouring.appoint, ctx.member, flight_id, pourers[0], bagger, alone)
    flight_id = (await ctx.db.read(flights.at_hand, tasting_id)).id  # theirs may have got no bottle
    view = await ctx.db.read(tables.load_for_host, ctx.member, flight_id)
    table = view.table
    glasses = table.glasses if table.flight.is_final else view.all_glasses
    pours = f"{plain(table.pourer or '')} pours {glass_list(glasses)}"
    jobs = f"{plain(table.bagger)} bags, and {pours}" if table.bagger else f"{pours}, and sees every name"
    await confirm(ctx, flight_id, f"{jobs}. The shuffled order is under **Pouring list** on the board.")


@routes.POURING_LIST.handler
async def _pouring_list(ctx: Context, flight_id: int) -> None:
    secret = await ctx.db.write(pouring.instructions, ctx.member, flight_id)
    if secret.bags:
        heading = (
            "### Bag the bottles\nOut of sight, put each in a bag with its letter. Don't watch the pouring."
        )
        entries = {f"Bag {bag}": name for bag, name in secret.bags.items()}
    else:
        heading = "### Pour the glasses\nOut of sight, and keep this list to yourself."
        entries = {
            glass_in_flight(secret.flight_names.get(glass), glass): content
            for glass, content in secret.pours.items()
        }
    listing = [f"**{place}** · {plain(content, 130)}" for place, content in entries.items()]
    for page in paginate(listing, _LIST_ROOM):
        await ctx.reply(Screen(heading, page))
