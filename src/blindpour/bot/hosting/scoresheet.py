"""Choosing a flight's scoresheet: the suggestions for `/tasting start`, and the panel's page."""

from contextlib import suppress

from discord import app_commands

from blindpour.bot import routes
from blindpour.bot.access import audiences
from blindpour.bot.hosting.panel import RULE_SAVED, back_to, confirm, show_page
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.screen import MENU_OPTIONS, Part, button, choice, field, form, menus
from blindpour.bot.ui.text import cut, plain
from blindpour.inference.scale import PRESETS
from blindpour.inference.scoresheet import LONGEST, PART_PRESETS, UNSCORED, Scoresheet
from blindpour.refusal import Refusal
from blindpour.storage.history import archive
from blindpour.storage.hosting import rules
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.tasting import flights

_LABEL = 100  # the most that Discord takes


def _label(scoresheet: Scoresheet) -> str:
    return cut(scoresheet.label(), _LABEL)


async def _offers(ctx: Context) -> dict[str, Scoresheet]:
    """The scoresheets to suggest, by label.

    The board shows the one chosen, so earlier ones come only from what the channel may see.
    """
    offers = {_label(sheet): sheet for sheet in map(Scoresheet.parse, (*PRESETS, *UNSCORED))}
    for name, parts in PART_PRESETS.items():
        offers[f"{name} · {parts}"] = Scoresheet.parse(parts)
    for sheet in await ctx.db.read(archive.recent_parts, await audiences.public(ctx, wait=False)):
        if sheet not in offers.values() and len(offers) < MENU_OPTIONS:
            offers.setdefault(_label(sheet), sheet)
    return offers


async def read(ctx: Context, text: str) -> Scoresheet:
    """Read a typed or picked scoresheet. A suggestion comes back as its label, which may be cut short."""
    if "·" in text or text.endswith("…"):
        if offered := (await _offers(ctx)).get(text):
            return offered
        text = text.partition("·")[0]
    return Scoresheet.parse(text)


async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    wanted = typed.strip().casefold()
    labels = []
    for label, sheet in (await _offers(Context(interaction))).items():
        is_numeric = not any(map(str.isalpha, wanted))
        if wanted in (str(sheet) if is_numeric else label.casefold()):
            labels.append(label)
    with suppress(Refusal):
        own = _label(Scoresheet.parse(typed))
        # What they typed must not lose to a longer sheet that starts the same way.
        if wanted not in (*PART_PRESETS, *UNSCORED) and not own.endswith("…"):
            labels = list(dict.fromkeys([own, *labels]))
    return [app_commands.Choice(name=label, value=label) for label in labels[:MENU_OPTIONS]]


def _page(view: HostView, offers: dict[str, Scoresheet]) -> list[Part]:
    flight, glasses = view.table.flight, len(view.all_glasses)
    options = [(label, label) for label, sheet in offers.items() if not sheet.fault_with(glasses, glasses)]
    return [
        f"### Scoresheet\n{plain(flight.scoresheet.describe(), 700)}.",
        menus(routes.PICK_SCORESHEET(flight.id), "Pick another", options),
        choice(
            "Or your own scale, or parts that add up.", button("Type one", routes.ASK_SCORESHEET(flight.id))
        ),
        back_to(routes.OPTIONS_PAGE(flight.id)),
    ]


@routes.SCORESHEET_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    offers = await _offers(ctx)
    await show_page(ctx, flight_id, lambda view: _page(view, offers))


async def _set(ctx: Context, flight_id: int, text: str) -> None:
    await ctx.db.write(rules.set_scoresheet, ctx.member, flight_id, await read(ctx, text))
    offers = await _offers(ctx)
    await confirm(ctx, flight_id, RULE_SAVED, lambda view: _page(view, offers))


@routes.PICK_SCORESHEET.handler
async def _pick(ctx: Context, flight_id: int) -> None:
    await _set(ctx, flight_id, ctx.choice)


@routes.ASK_SCORESHEET.handler
async def _ask(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    hint = "A scale such as 1-10/1, or parts such as Aroma 12, Look 3, Flavour 20"
    box = field("scoresheet", "Scoresheet", str(flight.scoresheet), limit=LONGEST, hint=hint, required=True)
    await ctx.ask(form(routes.TYPE_SCORESHEET(flight_id), "Scoresheet", box))


@routes.TYPE_SCORESHEET.handler
async def _type(ctx: Context, flight_id: int) -> None:
    await _set(ctx, flight_id, ctx.typed("scoresheet"))
