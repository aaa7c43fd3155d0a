"""`/leaderboard`: everything that the club has tasted in one category, ranked."""

from functools import partial

from discord import app_commands

from blindpour.bot import sentences
from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.ui.charts import attach
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.figures import LIKELY_MEANS, likely, rank
from blindpour.bot.ui.paging import clamp, page_buttons, span
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Part, Row, Screen, button, choice, menus, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.inference.result import ItemResult
from blindpour.languages import N_, _, ngettext
from blindpour.languages.formats import day, listed, number
from blindpour.refusal import Refusal
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.browse import summaries
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.history.leaderboard.leaderboards import ALL_TIME, Leaderboard, Scope
from blindpour.storage.names import name_key

PAGE = 10


@app_commands.command(name="leaderboard", description=N_("The club's all-time ranking"))
@app_commands.describe(
    category=N_("Such as beer. That of the latest tasting, unless you pick one"), year=N_("Only this year")
)
async def leaderboard_command(
    interaction: Interaction,
    category: app_commands.Range[str, 1, 100] | None = None,
    year: app_commands.Range[int, 1, 9999] | None = None,
) -> None:
    ctx = Context(interaction)
    code, year = leaderboards.typed_code(category), year or ALL_TIME
    readers, own = await audiences.public(ctx), await audiences.private(ctx)
    try:
        scope = await fitting.scope_of(ctx, readers, code, year)
    except Refusal:
        scope = await fitting.scope_of(ctx, own, code, year)  # refuses too, unless they alone can see some
        nothing = _("There is nothing to rank in this channel.")
        raise Refusal(f"{nothing} {_left_out(scope.tasting_count)}") from None
    missing = await ctx.db.read_list(leaderboards.left_out, scope, own)
    # It is the whole channel's, so it answers there. Its buttons answer privately, from the same tastings.
    await interaction.response.defer(thinking=True)
    async with ctx.client.in_channel_language(ctx.server_id):
        await _show(ctx, scope, 0)
    if missing:
        await interaction.followup.send(view=Screen(_left_out(missing)).view(), ephemeral=True)


def _left_out(tastings: int) -> str:
    fact = ngettext(
        "This leaves out {count} tasting that you can see and others here may not.",
        "This leaves out {count} tastings that you can see and others here may not.",
        tastings,
    )
    advice = _("Ask in a tasting's own channel, or have a server manager open it to everyone in `/history`.")
    return f"{fact} {advice}"


async def _past_flights(ctx: Context) -> list[PastFlight]:
    return await ctx.db.read_list(archive.revealed_flights, await audiences.public(ctx, wait=False))


def category_choices(categories: dict[int, str], typed: str) -> list[app_commands.Choice[str]]:
    names = map(leaderboards.label, categories.values())
    matching = [name for name in names if name_key(typed) in name_key(name)]
    return [app_commands.Choice(name=name, value=name) for name in matching[:MENU_OPTIONS]]


@leaderboard_command.autocomplete("category")
async def _suggest_categories(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return category_choices(leaderboards.categories(await _past_flights(Context(interaction))), typed)


@leaderboard_command.autocomplete("year")
async def _suggest_years(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    ctx = Context(interaction)
    years = {past.date.year for past in await _past_flights(ctx) if past.date}
    matching = [year for year in sorted(years, reverse=True) if str(typed) in str(year)]
    return [app_commands.Choice(name=str(year), value=year) for year in matching[:MENU_OPTIONS]]


async def _show(ctx: Context, scope: Scope, start: int) -> None:
    if not scope.flights:
        return await _show_winners(ctx, scope)
    board = await fitting.board_of(ctx, scope)
    start = clamp(start, PAGE, len(board.result.items))
    png = None if start else await fitting.chart(ctx, scope, board, "leaderboard")
    await ctx.show(_screen(scope, board, start, png))


async def _show_winners(ctx: Context, scope: Scope) -> None:
    """Without scores there is nothing to fit, so list who won the latest rankings."""
    await ctx.defer()
    rankings = [past for past in reversed(scope.unscored) if not past.scoresheet.deals_cups]
    found = []
    for past in rankings[:PAGE]:
        winners = await ctx.db.read_list(summaries.winners, past)
        names = listed([f"**{plain(name, 60)}**" for name in winners.names], 3)
        found.append(f"🥇 {names}\n-# {plain(past.full_title, 100)} · {day(past.date)}")
    why = "-# " + _(
        "An all-time ranking needs scores: a place says nothing beside another night's drinks. "
        "Every ranking and triangle test is in `/history`."
    )
    heading = lines(
        f"## 🏆 {plain(scope.title)}",
        "-# " + ngettext("{count} tasting", "{count} tastings", scope.tasting_count),
    )
    await ctx.show(
        Screen(heading, lines(*found), why, _club_buttons(scope), _scope_menus(scope), _unfiled(scope))
    )


@routes.LEADERBOARD.handler
async def _turn(ctx: Context, category: int, year: int, start: int) -> None:
    await _show(ctx, await fitting.scope_of(ctx, await audiences.public(ctx), category, year), start)


@routes.PICK_CATEGORY.handler
async def _pick_category(ctx: Context) -> None:
    await _turn(ctx, parse(ctx.choice), ALL_TIME, 0)


@routes.PICK_YEAR.handler
async def _pick_year(ctx: Context, category: int) -> None:
    await _turn(ctx, category, parse(ctx.choice), 0)


def _place(board: Leaderboard, item: ItemResult) -> str:
    result = board.result
    facts = [likely(result, item.interval)] if item.interval else []
    if result.model and item.dirichlet is not None:
        facts.append(_("Dirichlet {score}", score=result.scale.format_average(item.dirichlet)))
    facts.append(ngettext("{count} score", "{count} scores", item.n))
    name, score = plain(board.name(item.id), 100), result.scale.format_average(result.score(item) or 0)
    return lines(f"**{rank(result, item)} {name} · {score}**", "-# " + " · ".join(facts))


def _notes(scope: Scope, board: Leaderboard) -> list[str]:
    result = board.result
    notes = sentences.notes(result, lambda item: plain(board.name(item), 40))
    if any(past.scale.high != result.scale.high for past in scope.flights):
        ends = "–".join(map(number, (result.scale.low, result.scale.high)))
        notes.append(
            _("Scores on other scales are converted to {ends}, by how the club uses each scale.", ends=ends)
        )
    if result.model and any(past.anonymous for past in scope.flights) and len(scope.flights) > 1:
        notes.append(_("At an anonymous tasting, everyone counts as a new taster."))
    return [f"-# ℹ️ {note}" for note in notes]


def _screen(scope: Scope, board: Leaderboard, start: int, png: bytes | None) -> Screen:
    result, total = board.result, len(board.result.items)
    page = result.items[start : start + PAGE]
    scores = sum(item.n for item in result.items)
    extent = [
        ngettext("{count} tasting", "{count} tastings", scope.tasting_count),
        ngettext("{count} drink", "{count} drinks", total),
        ngettext("{count} score", "{count} scores", scores),
    ]
    if start:
        # TRANSLATORS: "Places 11–20 of 40"
        extent = [_("Places {span}", span=span(start, PAGE, total))]
    legend = [
        _("Scores allow for tough and generous tasters."),
        _(LIKELY_MEANS),
        _("“Dirichlet” is the mean with two typical scores mixed in, so that a lone top score cannot win."),
    ]
    drinks = {board.drinks[item.id]: board.name(item.id) for item in page if item.id in board.drinks}
    here = scope.category, scope.year
    turns = page_buttons(partial(routes.LEADERBOARD, *here), start, PAGE, total, (_("Higher"), _("Lower")))
    effects = button(_("What do we like?"), routes.EFFECTS(*here)) if result.model else None
    return Screen(
        lines(
            f"## 🏆 {plain(scope.title)}",
            "-# " + " · ".join(extent),
            None if start else sentences.headline(result, lambda item: f"**{plain(board.name(item), 80)}**"),
        ),
        attach("leaderboard", png) if png else None,
        lines(*(_place(board, item) for item in page)),
        lines("-# " + " ".join(legend) if result.model else None, within(_notes(scope, board), 1200)),
        rows(*turns, effects),
        _club_buttons(scope),
        menus(routes.PICK_DRINK(), _("Look up a drink"), drinks.items()),
        _scope_menus(scope),
        None if start else _unfiled(scope),
    )


def _unfiled(scope: Scope) -> Part:
    """Tastings without a category may be of another drink, so a manager is asked."""
    if not scope.uncategorised:
        return None
    fact = ngettext(
        "Not in this ranking: {count} tasting without a category.",
        "Not in this ranking: {count} tastings without a category.",
        scope.uncategorised,
    )
    advice = _("A server manager can add those that belong.")
    return choice(f"-# {fact} {advice}", button(_("Add") + "…", routes.UNFILED(scope.category)))


def _club_buttons(scope: Scope) -> list[Row]:
    review = None
    if scope.years:
        review = button(_("Year in review"), routes.YEAR(scope.category, scope.year or scope.years[-1]))
    return rows(button(_("People"), routes.PEOPLE(scope.category, scope.year)), review)


def _scope_menus(scope: Scope) -> list[Row]:
    found = []
    if len(scope.categories) > 1:
        names = [(code, leaderboards.label(name)) for code, name in scope.categories.items()]
        found += menus(routes.PICK_CATEGORY(), _("Another category"), names[:MENU_OPTIONS])
    if len(scope.years) > 1:
        years = [(year, str(year)) for year in scope.years[:-MENU_OPTIONS:-1]]
        found += menus(
            routes.PICK_YEAR(scope.category), _("Another year"), [(ALL_TIME, _("All time")), *years]
        )
    return found
