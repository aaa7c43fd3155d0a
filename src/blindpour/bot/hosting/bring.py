"""Bring your own: the form in which a member enters their bottles, and its receipt."""

from typing import Any

from blindpour.bot import routes
from blindpour.bot.access import audiences
from blindpour.bot.hosting.columns import BOX_KEYS, glass_in_flight, read_back, read_box, read_column
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.numbered import numbered
from blindpour.bot.ui.screen import TEXT_LIMIT, Screen, button, choice, field, form, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.languages import _, ngettext
from blindpour.languages.formats import day, listed
from blindpour.refusal import Unchanged
from blindpour.storage import limits
from blindpour.storage.history.browse import drinks
from blindpour.storage.hosting import bringing
from blindpour.storage.hosting.bringing import Brought, Line
from blindpour.storage.names import name_key
from blindpour.storage.photos import albums
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.bottles import DETAILS, FIELDS, Field
from blindpour.storage.tasting.forms import Hidden, Value


def _wording(is_first_list: bool) -> dict[Field, tuple[str, str | None]]:
    """Each box's label and hint."""
    hint = _("Correct a bottle on its line. Another bottle goes on a new line.")
    if is_first_list:
        hint = _("Secret until the reveal, but for the pouring list and a guessing line-up.")
    return {
        "name": (_("Your bottles, one a line"), hint),
        "style": (_("Styles"), _("Optional, in the same order.")),
        "origin": (_("Origins"), None),
        "price": (_("Prices"), None),
    }


def _column(entered: list[Line], key: Field) -> dict[int, Any]:
    return {place: getattr(bottle, key) for place, bottle in enumerate(entered, start=1)}


def _flight_name(brought: Brought, bottle: Line) -> str | None:
    return brought.flight_names.get(bottle.meant_for or 0)


def _texts(brought: Brought) -> dict[str, str]:
    texts: dict[str, str] = {key: numbered(_column(brought.lines, key)) for key in FIELDS}
    if brought.flight_names:
        names = [_flight_name(brought, bottle) for bottle in brought.lines]
        texts["course"] = numbered(dict(enumerate(names, start=1)))
    return texts


@routes.ASK_BOTTLES.handler
async def ask_bottles(ctx: Context, flight_id: int) -> None:
    brought = await ctx.db.read(bringing.brought_by, ctx.member, flight_id)
    entered, texts, boxes = brought.lines, _texts(brought), []
    for key, (label, hint) in _wording(is_first_list=not entered).items():
        required = key == "name" and not entered
        boxes.append(field(BOX_KEYS[key], label, texts[key], limit=TEXT_LIMIT, hint=hint, required=required))
    if brought.flight_names:
        hint = _("Optional, in the same order: {flights}", flights=", ".join(brought.flight_names.values()))
        boxes.append(field("course", _("For which flights?"), texts["course"], limit=TEXT_LIMIT, hint=hint))
    shown = prefilled.remember(*texts.values())
    await ctx.ask(
        form(routes.BRING(flight_id, shown), _("What did you bring?"), *boxes), routes.ASK_BOTTLES(flight_id)
    )


def _find_flight(typed: str, flight_names: dict[int, str]) -> int:
    """The id of the flight that has this name, or of the only one whose name begins so."""
    found = [key for key, name in flight_names.items() if name_key(name) == name_key(typed)]
    found = found or [key for key, name in flight_names.items() if name_key(name).startswith(name_key(typed))]
    if len(found) != 1:
        names = listed([plain(name, 40) for name in flight_names.values()])
        raise Unchanged(
            _("“{typed}” is not one of the flights: {names}.", typed=plain(typed, 40), names=names)
        )
    return found[0]


def _typed_bottles(ctx: Context, brought: Brought) -> dict[int, Line]:
    """Read the form's bottles, by their places in the list. A withdrawn bottle's details go with it."""
    entered = brought.lines
    names = read_column(ctx, "name", dict.fromkeys(range(1, limits.GLASSES + 1)) | _column(entered, "name"))
    named = {place: name for place, name in names.items() if isinstance(name, str)}
    details: list[dict[int, Any]] = []
    for key in DETAILS:
        stored = dict.fromkeys(named) | _column(entered, key)
        column = read_column(ctx, key, dict(sorted(stored.items())))
        details.append({place: value for place, value in column.items() if value != Hidden()})
    meant_for = read_box(ctx.typed("course"), sorted({*named, *range(1, len(entered) + 1)}))
    details.append(
        {place: _find_flight(typed, brought.flight_names) for place, typed in meant_for.items() if typed}
    )
    return {place: Line(name, *(column.get(place) for column in details)) for place, name in named.items()}


async def _had_before(ctx: Context, flight_id: int, brought: Brought) -> str:
    """Tell which of their drinks the club has had, as far as they may see its history."""
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    audience, names = await audiences.private(ctx, wait=False), [bottle.name for bottle in brought.lines]
    sentences = []
    for name, past in (await ctx.db.read(drinks.last_had, audience, names, flight.tasting_id)).items():
        occasion = plain(past.title, 60) + (f", {day(past.date)}" if past.date else "")
        # TRANSLATORS: {occasion} is a tasting's title and date
        had = _("The club has had **{name}** before: {occasion}.", name=plain(name, 40), occasion=occasion)
        sentences.append(f"🔁 {had}")
    return within(sentences, 450)


def _receipt(brought: Brought, flight_id: int, remarks: str) -> Screen:
    entered: dict[str, list[Value]] = {}
    for place, bottle in enumerate(brought.lines, start=1):
        label = f"`{place}`"
        if place in brought.glasses:
            label = f"**{glass_in_flight(*brought.glasses[place])}** ·"
        entered[label] = [*(getattr(bottle, key) for key in FIELDS), _flight_name(brought, bottle)]
    heading = "✅ " + ngettext(
        "{count} bottle entered. `/tasting bring` changes your list.",
        "{count} bottles entered. `/tasting bring` changes your list.",
        len(brought.lines),
    )
    extra = _("Pour yours under the numbers shown.") if brought.glasses else None
    repeats = listed([plain(name, 40) for name in brought.repeats])
    twice = repeats and "👯 " + _(
        "The same name twice is one bottle, poured twice and ranked once: {names}.", names=repeats
    )
    photo = button(_("Add a photo"), routes.PHOTOS(flight_id)) if brought.lines else None
    pour = choice(
        _("Yours will be shuffled in with the others. Are the glasses poured already?"),
        button(_("Pour as extra glasses"), routes.POUR_EXTRA(flight_id)),
    )
    return Screen(
        lines(heading, extra, read_back(entered), twice, remarks),
        pour if brought.may_pour else None,
        rows(photo),
    )


@routes.BRING.handler
async def _bring(ctx: Context, flight_id: int, shown: str) -> None:
    brought = await ctx.db.read(bringing.brought_by, ctx.member, flight_id)
    prefilled.require_current(shown, *_texts(brought).values())
    photos = await ctx.db.read(albums.keys, ctx.member, flight_id)
    await ctx.db.write(bringing.bring, ctx.member, flight_id, _typed_bottles(ctx, brought))
    gone = photos - await ctx.db.read(albums.keys, ctx.member, flight_id)
    await _show_receipt(ctx, flight_id, "📷 " + _("A photo has gone with its old name.") if gone else None)


@routes.POUR_EXTRA.handler
async def _pour_as_extra(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(bringing.pour_as_extra, ctx.member, flight_id)
    await _show_receipt(ctx, flight_id)


async def _show_receipt(ctx: Context, flight_id: int, notice: str | None = None) -> None:
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    brought = await ctx.db.read(bringing.brought_by, ctx.member, flight_id)
    await ctx.show(_receipt(brought, flight_id, lines(await _had_before(ctx, flight_id, brought), notice)))
