"""What the leaderboard says about styles, origins and prices."""

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.ui.charts import attach
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.figures import LIKELY_MEANS
from blindpour.bot.ui.screen import Screen, button, rows
from blindpour.bot.ui.text import count, lines, plain, within
from blindpour.inference.result import Effect, Result
from blindpour.languages.formats import listed

_THUMBS = {"better": "👍", "worse": "👎"}
_NONE_GIVEN = "No drink has {} yet. A host can add them in `/tasting manage`."


def _points(result: Result, effect: Effect) -> str:
    points, low, high = (
        result.scale.format_difference(figure).replace("-", "−")
        for figure in (effect.points, *effect.interval)
    )
    return f"{points} · likely {low} to {high} · {count(effect.items, 'drink')}"


def _liked_and_disliked(result: Result, trait: str, article: str) -> str:
    effects = [effect for effect in result.effects if effect.trait == trait]
    if not effects:
        return _NONE_GIVEN.format(f"{article} {trait}")
    clear = [
        f"{_THUMBS[one.finding]} **{plain(one.level or '', 50)}**\n-# {_points(result, one)}"
        for one in effects
        if one.finding in _THUMBS
    ]
    unclear, too_few = (
        listed([plain(one.level or "", 30) for one in effects if one.finding == finding], 8)
        for finding in ("unclear", "too_few")
    )
    return lines(
        within(clear, 1000),
        unclear and f"No clear difference: {unclear}.",
        too_few and f"Too few to tell: {too_few}.",
    )


def _price(result: Result) -> str:
    for effect in result.effects:
        if effect.trait == "price":
            if effect.finding == "too_few":
                return f"Too few to tell: {count(effect.items, 'drink')} with a price, or too alike in it."
            verdict = {
                "better": "Yes: dearer drinks score higher.",
                "worse": "No: dearer drinks score lower.",
                "unclear": "Not that we can tell.",
            }
            return f"{verdict[effect.finding]}\n-# Twice the price: {_points(result, effect)}"
    return _NONE_GIVEN.format("a price")


@routes.EFFECTS.handler
async def _effects(ctx: Context, category: int, year: int) -> None:
    scope = await fitting.scope_of(ctx, await audiences.public(ctx), category, year)
    board = await fitting.board_of(ctx, scope)
    result, back = board.result, rows(button("Leaderboard", routes.LEADERBOARD(category, year, 0)))
    if not result.model:
        return await ctx.show(Screen("The model could not run, and these answers need it.", back))
    is_telling = any(effect.finding != "too_few" for effect in result.effects)
    png = await fitting.chart(ctx, scope, board, "effects") if is_telling else None
    await ctx.show(
        Screen(
            lines("### Which styles do we like?", _liked_and_disliked(result, "style", "a")),
            lines("### Which origins?", _liked_and_disliked(result, "origin", "an")),
            lines("### Does price buy anything?", _price(result)),
            attach("effects", png) if png else None,
            f"-# {plain(scope.title)}. Points against the average drink. {LIKELY_MEANS}",
            back,
        )
    )
