"""What the leaderboard says about styles, origins and prices."""

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.ui.charts import attach
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.figures import LIKELY_MEANS
from blindpour.bot.ui.screen import Screen, button, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.inference.result import Effect, Result
from blindpour.languages import _, ngettext
from blindpour.languages.formats import listed

_THUMBS = {"better": "👍", "worse": "👎"}


def _points(result: Result, effect: Effect) -> str:
    points, low, high = (
        result.scale.format_difference(figure).replace("-", "−")
        for figure in (effect.points, *effect.interval)
    )
    likely = _("likely {low} to {high}", low=low, high=high)
    return " · ".join([points, likely, ngettext("{count} drink", "{count} drinks", effect.items)])


def _none_given(sentence: str) -> str:
    # TRANSLATORS: "them" is the drinks' styles, origins or prices
    return sentence + " " + _("A host can add them in `/tasting manage`.")


def _liked_and_disliked(result: Result, trait: str) -> str:
    effects = [effect for effect in result.effects if effect.trait == trait]
    if not effects:
        return _none_given(
            _("No drink has a style yet.") if trait == "style" else _("No drink has an origin yet.")
        )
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
        unclear and _("No clear difference: {names}.", names=unclear),
        too_few and _("Too few to tell: {names}.", names=too_few),
    )


def _price(result: Result) -> str:
    for effect in result.effects:
        if effect.trait == "price":
            if effect.finding == "too_few":
                return ngettext(
                    "Too few to tell: {count} drink with a price, or too alike in it.",
                    "Too few to tell: {count} drinks with a price, or too alike in it.",
                    effect.items,
                )
            verdict = {
                "better": _("Yes: dearer drinks score higher."),
                "worse": _("No: dearer drinks score lower."),
                "unclear": _("Not that we can tell."),
            }
            # TRANSLATORS: "Twice the price: +0.3 · likely +0.1 to +0.5 · 12 drinks"
            doubling = _("Twice the price: {effect}", effect=_points(result, effect))
            return lines(verdict[effect.finding], f"-# {doubling}")
    return _none_given(_("No drink has a price yet."))


@routes.EFFECTS.handler
async def _effects(ctx: Context, category: int, year: int) -> None:
    scope = await fitting.scope_of(ctx, await audiences.public(ctx), category, year)
    board = await fitting.board_of(ctx, scope)
    result, back = board.result, rows(button(_("Leaderboard"), routes.LEADERBOARD(category, year, 0)))
    if not result.model:
        return await ctx.show(Screen(_("The model could not run, and these answers need it."), back))
    is_telling = any(effect.finding != "too_few" for effect in result.effects)
    png = await fitting.chart(ctx, scope, board, "effects") if is_telling else None
    legend = _("Points against the average drink.") + " " + _(LIKELY_MEANS)
    await ctx.show(
        Screen(
            lines("### " + _("Which styles do we like?"), _liked_and_disliked(result, "style")),
            lines("### " + _("Which origins?"), _liked_and_disliked(result, "origin")),
            lines("### " + _("Does price buy anything?"), _price(result)),
            attach("effects", png) if png else None,
            f"-# {plain(scope.title)}. {legend}",
            back,
        )
    )
