"""The panel's page for house rules."""

from functools import partial

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, show_page
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Part, button, choice, field, form, menus
from blindpour.bot.ui.text import plain
from blindpour.storage import limits
from blindpour.storage.hosting import repairs, rules
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.scoring import guesses
from blindpour.storage.tasting import tastings
from blindpour.storage.tasting.tastings import Guessing, Tasting

_GAMES: dict[Guessing | None, str] = {
    None: "No guessing",
    "lineup": "Guess the glasses",
    "price": "Guess the prices",
}


def options_page(view: HostView) -> list[Part]:
    tasting = view.table.tasting
    category = "No category yet, such as beer or wine."
    if tasting.category:
        category = f"Category: {plain(tasting.category)}"
    parts: list[Part] = [
        "### Options",
        choice(category, button("Title, category", routes.ASK_TITLE(tasting.id))),
    ]
    if tasting.state == "open":
        closing = "For a remote tasting, with one reminder."
        if tasting.closes_at:
            closing = f"Closes <t:{tasting.closes_at}:f>."
        parts.append(choice(closing, button("Closing time", routes.ASK_DEADLINE(tasting.id))))
        if not view.table.any_scored:
            parts += _before_the_first_score(tasting)
    if tasting.state == "open" and not tasting.revision:
        games = [(game or "none", label) for game, label in _GAMES.items() if game != tasting.guessing]
        parts += [ui.Separator(), "A guessing game? Guessing glasses publishes the line-up."]
        parts.append(menus(routes.GUESSING(tasting.id), _GAMES[tasting.guessing], games))
    return [*parts, back_to(routes.PANEL(tasting.id))]


def _before_the_first_score(tasting: Tasting) -> list[Part]:
    rank_by_mean, anonymous = partial(routes.RANK_BY_MEAN, tasting.id), partial(routes.ANONYMOUS, tasting.id)
    if tasting.basis == "mean":
        basis = choice("Ranked by the plain mean.", button("Use the model", rank_by_mean(False)))
    else:
        basis = choice("A prize at stake? Rank by the plain mean.", button("Plain mean", rank_by_mean(True)))
    if tasting.anonymous:
        naming = choice("Tasters get pseudonyms.", button("Show names", anonymous(False)))
    else:
        naming = choice("Hide who gave which score.", button("Anonymous", anonymous(True)))
    return [basis, naming]


@routes.OPTIONS_PAGE.handler
async def _open(ctx: Context, tasting_id: int) -> None:
    await show_page(ctx, tasting_id, options_page)


@routes.RANK_BY_MEAN.handler
async def _rank_by_mean(ctx: Context, tasting_id: int, by_mean: bool) -> None:
    await ctx.db.write(rules.set_basis, ctx.member, tasting_id, "mean" if by_mean else "adjusted")
    await confirm(ctx, tasting_id, "Saved. This is fixed once the first score is in.", options_page)


@routes.ANONYMOUS.handler
async def _anonymous(ctx: Context, tasting_id: int, anonymous: bool) -> None:
    await ctx.db.write(rules.set_anonymous, ctx.member, tasting_id, anonymous)
    final = " Once revealed, an anonymous tasting cannot be reopened." if anonymous else ""
    await confirm(ctx, tasting_id, f"Saved. This is fixed once the first score is in.{final}", options_page)


@routes.GUESSING.handler
async def _guessing(ctx: Context, tasting_id: int) -> None:
    game = None if ctx.choice == "none" else parse(ctx.choice, Guessing)
    await ctx.db.write(guesses.set_game, ctx.member, tasting_id, game)
    prices = " Enter the real prices under Glasses, Details." if game == "price" else ""
    await confirm(ctx, tasting_id, f"Guessing is {'on' if game else 'off'}.{prices}", options_page)


@routes.ASK_TITLE.handler
async def _ask_title(ctx: Context, tasting_id: int) -> None:
    tasting = await ctx.db.read(tastings.hosted, ctx.member, tasting_id)
    hint = "Such as beer, wine or coffee. Each has its own all-time ranking."
    title = field("title", "Title", tasting.title, limit=limits.TITLE, required=True)
    category = field("category", "Category", tasting.category, limit=limits.DETAIL, hint=hint)
    shown = prefilled.remember(tasting.title, tasting.category)
    await ctx.ask(form(routes.RETITLE(tasting_id, shown), "Title and category", title, category))


@routes.RETITLE.handler
async def _retitle(ctx: Context, tasting_id: int, shown: str) -> None:
    tasting = await ctx.db.read(tastings.hosted, ctx.member, tasting_id)
    if edited := prefilled.edited(ctx, shown):
        title, category = edited.get("title", tasting.title), edited.get("category", tasting.category or "")
        await ctx.db.write(repairs.retitle, ctx.member, tasting_id, title, category)
    await confirm(ctx, tasting_id, "Saved." if edited else "Nothing was changed.", options_page)
