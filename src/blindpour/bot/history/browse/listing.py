"""`/history`: the list of past tastings, and its search."""

from sqlite3 import Connection

from discord import app_commands, ui

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.browse import drink, past_tasting
from blindpour.bot.history.browse.past_flight import flight_count
from blindpour.bot.server_settings import zone_offer
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.paging import clamp, page_buttons, span
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Screen, button, choice, field, form, menus, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import N_, _, ngettext, pgettext
from blindpour.languages.formats import day, grouped, listed
from blindpour.storage.history import archive
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.browse import search, summaries
from blindpour.storage.history.browse.search import Found
from blindpour.storage.history.browse.summaries import Summary

PAGE = 6
_DRINK, _TASTING = "drink#", "tasting#"  # before the id in a suggestion's value


@app_commands.command(name="history", description=N_("Past tastings and drinks"))
@app_commands.rename(typed="search")
@app_commands.describe(typed=N_("A drink, or a tasting's title, year or category"))
async def history_command(interaction: Interaction, typed: app_commands.Range[str, 1, 100] = "") -> None:
    ctx = Context(interaction)
    if " · " in typed:  # a phone may send a suggestion's label
        suggestions = await _suggestions(ctx, typed.rpartition(" · ")[0].removesuffix("…"))
        typed = next((one.value for one in suggestions if one.name == typed), typed)
    if typed.startswith(_DRINK):
        await drink.show_drink(ctx, parse(typed.removeprefix(_DRINK)), 0)
    elif typed.startswith(_TASTING):
        await past_tasting.reopen(ctx, parse(typed.removeprefix(_TASTING)))
    else:
        await _list(ctx, typed, 0)


@history_command.autocomplete("typed")
async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _suggestions(Context(interaction), typed)


async def _suggestions(ctx: Context, typed: str) -> list[app_commands.Choice[str]]:
    found = await ctx.db.read_list(search.find, await audiences.private(ctx, wait=False), typed)
    drinks = found.drinks[: max(MENU_OPTIONS // 2, MENU_OPTIONS - len(found.titled))]
    kind = pgettext("after a suggested name", "drink")
    options = [_suggestion(one.name, kind, f"{_DRINK}{one.id}") for one in drinks]
    for past, *_others in found.titled[: MENU_OPTIONS - len(drinks)]:
        options.append(_suggestion(past.title, day(past.date), f"{_TASTING}{past.id}"))
    return options


def _suggestion(name: str, detail: str, value: str) -> app_commands.Choice[str]:
    detail = f" · {detail}"
    return app_commands.Choice(name=cut(name, min(80, 100 - len(detail))) + detail, value=value)


def _page(db: Connection, audience: Audience, typed: str, start: int) -> tuple[Found, int, list[Summary]]:
    found = search.find(db, audience, typed)
    start = clamp(start, PAGE, len(found.tastings))
    shown = found.tastings[start : start + PAGE]
    return found, start, [summaries.summarise(db, flights) for flights in shown]


def _outcome(summary: Summary) -> str:
    if outcome := summary.first.scoresheet.in_place_of_winner:
        return outcome
    if not summary.winners or not summary.winners.names:
        names = listed([plain(past.name or "", 40) for past in summary.flights], 3)
        return _("So far: {names}", names=names) if summary.is_running else names
    names = listed([plain(name, 60) for name in summary.winners.names], 3)
    return _("Best mean: {names}", names=names) if summary.winners.by_mean else f"🥇 {names}"


def _entry(summary: Summary) -> str:
    past = summary.first
    facts = [
        day(past.date),
        past.category and plain(past.category, 60),
        flight_count(summary.flights),
        ngettext("{count} glass", "{count} glasses", summary.glasses),
        ngettext("{count} taster", "{count} tasters", summary.tasters),
    ]
    return lines(f"**{plain(past.title, 120)}**", _outcome(summary), "-# " + " · ".join(filter(None, facts)))


def _closest(found: Found) -> str:
    names = listed([f"**{plain(one.name, 60)}**" for one in found.drinks])
    return lines(_("Nothing holds all those words. These come closest:"), names)


@routes.HISTORY.handler
async def _list(ctx: Context, typed: str, start: int) -> None:
    found, start, entries = await ctx.db.read_list(_page, await audiences.private(ctx), typed, start)
    words, total = search.terms(typed), len(found.tastings)
    if not total and not words:
        return await ctx.show(Screen(archive.nothing_yet()))
    extent = ngettext("{count} tasting, newest first", "{count} tastings, newest first", total)
    if total > PAGE:
        # TRANSLATORS: "7–12 of 40, newest first"
        extent = _("{span}, newest first", span=span(start, PAGE, total))
    heading = "### " + (_("History: “{typed}”", typed=plain(typed, 120)) if words else _("History"))
    drinks = [(one.id, one.name) for one in found.drinks[:MENU_OPTIONS]]
    may_tidy = ctx.member.is_manager and not words
    await ctx.show(
        Screen(
            lines(heading, None if found.is_exact else _closest(found), f"-# {extent}")
            if total
            else lines(heading, _("No title or drink holds those words.")),
            menus(routes.PICK_DRINK(), _("Look up a drink") + f" ({grouped(len(found.drinks))})", drinks),
            *(
                choice(_entry(one), button(pgettext("verb", "Open"), routes.TASTING(one.first.id)))
                for one in entries
            ),
            await zone_offer(ctx) if any(one.first.channel_id for one in entries) else None,
            ui.Separator(),
            rows(
                *page_buttons(
                    lambda at: routes.HISTORY(words, at), start, PAGE, total, (_("Newer"), _("Older"))
                )
            ),
            rows(
                button(_("Search"), routes.ASK_SEARCH()),
                button(_("All tastings"), routes.HISTORY("", 0)) if words else None,
                button(_("Near matches"), routes.NEAR_MATCHES(0)) if may_tidy else None,
            ),
        )
    )


@routes.ASK_SEARCH.handler
async def _ask_search(ctx: Context) -> None:
    box = field("search", _("A drink, title, year or category"), limit=100, required=True)
    await ctx.ask(form(routes.SEARCH(), _("Search the history"), box))


@routes.SEARCH.handler
async def _search(ctx: Context) -> None:
    await _list(ctx, ctx.typed("search"), 0)
