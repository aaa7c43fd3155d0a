"""A palate's "What should I try?": the club's favourites among the drinks that one member missed."""

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, button, menus, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.club_summary import favourites_among
from blindpour.languages import _, ngettext
from blindpour.storage.history.leaderboard.leaderboards import ALL_TIME
from blindpour.storage.history.palate import palates

_TIPS = 5


@routes.TIPS.handler
async def _show(ctx: Context, category: int) -> None:
    await ctx.defer()
    scope = await fitting.scope_of(ctx, await audiences.private(ctx), category, ALL_TIME)
    scope, board = await fitting.widest_board(ctx, scope)
    missed = await ctx.db.read_list(palates.missed, ctx.member, scope, board)
    result, places, drinks = board.result, [], []
    for item in favourites_among(result, missed)[:_TIPS]:
        score = result.scale.format_average(result.score(item) or 0)
        basis = ngettext("{score}, from {count} score", "{score}, from {count} scores", item.n, score=score)
        places.append(f"**{plain(board.name(item.id), 100)}** · {basis}")
        drinks.append((board.drinks[item.id], board.name(item.id)))
    if places:
        answer = ngettext(
            "The club's favourites, of {count} drink that you missed:",
            "The club's favourites, of {count} drinks that you missed:",
            len(missed),
        )
    elif missed:
        answer = ngettext(
            "You missed {count} drink, and none that the club put above its average.",
            "You missed {count} drinks, and none that the club put above its average.",
            len(missed),
        )
    else:
        answer = _("You have had every drink that the club has named.")
    method = _(
        "These are the club's scores, the same for everyone. In tests on real tastings, "
        "tailoring them to a person's own taste picked no better drinks."
    )
    await ctx.show(
        Screen(
            lines("### " + _("What should I try?"), f"-# {plain(scope.title)}", answer, *places),
            "-# " + method if places else None,
            menus(routes.PICK_DRINK(), _("Look up a drink"), drinks),
            rows(button(_("Back"), routes.PALATE(category))),
        )
    )
