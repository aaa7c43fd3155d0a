"""Choosing who bags and pours the brought bottles, and their private lists."""

from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.columns import glass_in_flight
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import paginate
from blindpour.bot.ui.screen import Item, Screen, form, labelled
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import spans
from blindpour.refusal import Refusal
from blindpour.storage.hosting import pouring, tables
from blindpour.storage.hosting.tables import Table
from blindpour.storage.tasting import flights

_LIST_ROOM = 3500


def _what_becomes_of_details(glasses: list[int]) -> str:
    typed = ngettext(
        "What was typed for glass {glasses} goes to the bottles dealt there.",
        "What was typed for glasses {glasses} goes to the bottles dealt there.",
        len(glasses),
        glasses=cut(spans(glasses), 200),
    )
    return typed + " " + _("A bringer's own style, origin and price come first.")


def _how_bottles_are_dealt(table: Table) -> str | None:
    if table.flight.name:
        text = ngettext(
            "{count} bottle will be shuffled across all flights.",
            "{count} bottles will be shuffled across all flights.",
            table.waiting_bottles,
        )
        if not table.flight.is_calendar:
            text += " " + _("One that was brought for a flight goes there.")
    elif table.waiting_bottles < len(table.unnamed):
        text = ngettext(
            "{count} bottle for {glasses} glasses so far.",
            "{count} bottles for {glasses} glasses so far.",
            table.waiting_bottles,
            glasses=len(table.unnamed),
        )
    else:
        return None
    return text + " " + _("Glasses that get no bottle leave the tasting.")


def _who_pours_and_bags(table: Table) -> list[Item]:
    pourer = ui.UserSelect[Any](custom_id="pourer", required=True)
    if table.flight.is_final:
        return [
            labelled(_("Who pours?"), _("They will know what is in each of the final's glasses."), pourer)
        ]
    hint = _("They hide each bottle in a lettered bag first, and then nobody knows.")
    if table.bagger:
        hint = _("Leave this empty, and it is still {bagger}.", bagger=cut(table.bagger, 40))
    bagger = ui.UserSelect[Any](custom_id="bagger", min_values=0, required=False)
    parts = [
        labelled(_("Who pours?"), _("Without a bagger, they will know what is in each glass."), pourer),
        labelled(_("Who bags the bottles? (optional)"), hint, bagger),
    ]
    if table.bagger:
        tick = ui.Checkbox[Any](custom_id="alone")
        parts.append(labelled(_("Nobody bags"), _("The pourer sees every name."), tick))
    return parts


@routes.ASK_POURERS.handler
async def _ask_pourers(ctx: Context, flight_id: int) -> None:
    table = (await ctx.db.read(tables.load_for_host, ctx.member, flight_id)).table
    table.flight.require("planned", "open")
    remarks: list[Item] = []
    if table.waiting_bottles and table.described:
        remarks.append(ui.TextDisplay(_what_becomes_of_details(table.described)))
    if table.waiting_bottles and (deal := _how_bottles_are_dealt(table)):
        remarks.append(ui.TextDisplay(deal))
    await ctx.ask(form(routes.POURERS(flight_id), _("Pouring"), *remarks, *_who_pours_and_bags(table)))


def _jobs(table: Table, glasses: list[int]) -> str:
    pourer = plain(table.pourer or "")
    if table.bagger:
        return ngettext(
            "{bagger} bags, and {pourer} pours glass {glasses}.",
            "{bagger} bags, and {pourer} pours glasses {glasses}.",
            len(glasses),
            bagger=plain(table.bagger),
            pourer=pourer,
            glasses=spans(glasses),
        )
    return ngettext(
        "{pourer} pours glass {glasses}, and sees every name.",
        "{pourer} pours glasses {glasses}, and sees every name.",
        len(glasses),
        pourer=pourer,
        glasses=spans(glasses),
    )


@routes.POURERS.handler
async def _appoint(ctx: Context, flight_id: int) -> None:
    pourers, baggers = (ctx.members(ctx.fields.get(key) or []) for key in ("pourer", "bagger"))
    if not pourers:
        raise Refusal(_("Pick someone to pour."))
    bagger, alone = next(iter(baggers), None), bool(ctx.fields.get("alone"))
    tasting_id = (await ctx.db.read(flights.hosted, ctx.member, flight_id)).tasting_id
    await ctx.db.write(pouring.appoint, ctx.member, flight_id, pourers[0], bagger, alone)
    flight_id = (await ctx.db.read(flights.at_hand, tasting_id)).id  # theirs may have got no bottle
    view = await ctx.db.read(tables.load_for_host, ctx.member, flight_id)
    table = view.table
    jobs = _jobs(table, table.glasses if table.flight.is_final else view.all_glasses)
    await confirm(
        ctx, flight_id, jobs + " " + _("The shuffled order is under **Pouring list** on the board.")
    )


@routes.POURING_LIST.handler
async def _pouring_list(ctx: Context, flight_id: int) -> None:
    secret = await ctx.db.write(pouring.instructions, ctx.member, flight_id)
    if secret.bags:
        heading = _("Bag the bottles")
        advice = _("Out of sight, put each in a bag with its letter. Don't watch the pouring.")
        # TRANSLATORS: a noun: the bag with this letter
        entries = {_("Bag {letter}", letter=bag): name for bag, name in secret.bags.items()}
    else:
        heading, advice = _("Pour the glasses"), _("Out of sight, and keep this list to yourself.")
        entries = {
            glass_in_flight(secret.flight_names.get(glass), glass): content
            for glass, content in secret.pours.items()
        }
    listing = [f"**{place}** · {plain(content, 130)}" for place, content in entries.items()]
    for page in paginate(listing, _LIST_ROOM):
        await ctx.reply(Screen(lines(f"### {heading}", advice), page))
