"""Bring your own: entering bottles, choosing who pours, and their private lists."""

from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.columns import BOX_KEYS, read_back, read_box, read_column
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.numbered import numbered
from blindpour.bot.ui.screen import TEXT_LIMIT, Item, Screen, button, choice, field, form
from blindpour.bot.ui.text import count, cut, glass_list, lines, listed, plain
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.hosting import pouring, tables
from blindpour.storage.names import name_key
from blindpour.storage.tasting import bottles, flights
from blindpour.storage.tasting.bottles import Bottle, Brought
from blindpour.storage.tasting.samples import DETAILS, FIELDS, Field, Hidden, Value

_BOXES: dict[Field, tuple[str, str | None]] = {
    "name": (
        "Your bottles, one a line",
        "Secret until the reveal, but for the pouring list and a guessing line-up.",
    ),
    "style": ("Styles", "Optional, in the same order."),
    "origin": ("Origins", None),
    "price": ("Prices", None),
}


def _list(entries: dict[str, str]) -> str:
    room = 3500 // max(len(entries), 1) - len("**Glass 200** · \n")
    return "\n".join(f"**{place}** · {plain(content, room)}" for place, content in entries.items())


def _column(entered: list[Bottle], key: Field) -> dict[int, Any]:
    return {place: getattr(bottle, key) for place, bottle in enumerate(entered, start=1)}


def _course(brought: Brought, bottle: Bottle) -> str | None:
    return brought.courses.get(bottle.meant_for or 0)


def _texts(brought: Brought) -> dict[str, str]:
    texts: dict[str, str] = {key: numbered(_column(brought.bottles, key)) for key in _BOXES}
    if brought.courses:
        names = [_course(brought, bottle) for bottle in brought.bottles]
        texts["course"] = numbered(dict(enumerate(names, start=1)))
    return texts


@routes.ASK_BOTTLES.handler
async def ask_bottles(ctx: Context, flight_id: int) -> None:
    brought = await ctx.db.read(bottles.brought_by, ctx.member, flight_id)
    entered, texts, boxes = brought.bottles, _texts(brought), []
    for key, (label, hint) in _BOXES.items():
        required = key == "name" and not entered
        if key == "name" and entered:
            hint = "Correct a bottle on its line. Another bottle goes on a new line."
        boxes.append(field(BOX_KEYS[key], label, texts[key], limit=TEXT_LIMIT, hint=hint, required=required))
    if brought.courses:
        hint = cut(f"Optional, in the same order: {', '.join(brought.courses.values())}", 100)
        boxes.append(field("course", "For which flights?", texts["course"], limit=TEXT_LIMIT, hint=hint))
    shown = prefilled.remember(*texts.values())
    await ctx.ask(form(routes.BRING(flight_id, shown), "What did you bring?", *boxes))


def _find_course(typed: str, courses: dict[int, str]) -> int:
    """The id of the flight that has this name, or of the only one whose name begins so."""
    found = [key for key, name in courses.items() if name_key(name) == name_key(typed)]
    found = found or [key for key, name in courses.items() if name_key(name).startswith(name_key(typed))]
    if len(found) != 1:
        names = listed([plain(name, 40) for name in courses.values()])
        raise Refusal(f"“{plain(typed, 40)}” is not one of the flights: {names}. Nothing was changed.")
    return found[0]


def _typed_bottles(ctx: Context, brought: Brought) -> dict[int, Bottle]:
    """Read the form's bottles, by their places in the list. A withdrawn bottle's details go with it."""
    entered = brought.bottles
    names = read_column(ctx, "name", dict.fromkeys(range(1, limits.GLASSES + 1)) | _column(entered, "name"))
    named = {place: name for place, name in names.items() if isinstance(name, str)}
    details: list[dict[int, Any]] = []
    for key in DETAILS:
        stored = dict.fromkeys(named) | _column(entered, key)
        column = read_column(ctx, key, dict(sorted(stored.items())))
        details.append({place: value for place, value in column.items() if value != Hidden()})
    courses = read_box(ctx.typed("course"), sorted({*named, *range(1, len(entered) + 1)}))
    details.append({place: _find_course(typed, brought.courses) for place, typed in courses.items() if typed})
    return {place: Bottle(name, *(column.get(place) for column in details)) for place, name in named.items()}


def _receipt(brought: Brought, flight_id: int) -> Screen:
    rows: dict[str, list[Value]] = {}
    for place, bottle in enumerate(brought.bottles, start=1):
        label = f"**Glass {brought.glasses[place]}** ·" if place in brought.glasses else f"`{place}`"
        rows[label] = [*(getattr(bottle, key) for key in FIELDS), _course(brought, bottle)]
    heading = f"✅ {count(len(brought.bottles), 'bottle')} entered. `/tasting bring` changes your list."
    extra = "The tasting is under way, so pour yours under the numbers shown." if brought.glasses else None
    pour = choice(
        "Yours will be shuffled in with the others. Are the glasses poured already?",
        button("Pour as extra glasses", routes.POUR_EXTRA(flight_id)),
    )
    return Screen(lines(heading, extra, read_back(rows)), pour if brought.may_pour else None)


@routes.BRING.handler
async def _bring(ctx: Context, flight_id: int, shown: str) -> None:
    brought = await ctx.db.read(bottles.brought_by, ctx.member, flight_id)
    prefilled.require_current(shown, *_texts(brought).values())
    await ctx.db.write(bottles.bring, ctx.member, flight_id, _typed_bottles(ctx, brought))
    await _show_receipt(ctx, flight_id)


@routes.POUR_EXTRA.handler
async def _pour_as_extra(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(bottles.pour_as_extra, ctx.member, flight_id)
    await _show_receipt(ctx, flight_id)


async def _show_receipt(ctx: Context, flight_id: int) -> None:
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    await ctx.show(_receipt(await ctx.db.read(bottles.brought_by, ctx.member, flight_id), flight_id))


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
        entries = {f"Glass {glass}": content for glass, content in secret.pours.items()}
    listing = list(entries.items())
    for start in range(0, max(len(listing), 1), limits.GLASSES):
        await ctx.reply(Screen(heading, _list(dict(listing[start : start + limits.GLASSES]))))
