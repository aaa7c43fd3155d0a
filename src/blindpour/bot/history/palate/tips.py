"""A palate's "What should I try?": the club's favourites among the drinks that one member missed."""

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, button, menus, rows
from blindpour.bot.ui.text import count, lines, plain
from blindpour.inference.club_summary import favourites_among
from blindpour.storage.history.leaderboard.leaderboards import ALL_TIME
from blindpour.storage.history.palate import palates

_TIPS = 5
_METHOD = (
    "-# These are the club's scores, the same for everyone. In tests on real tastings, "
    "tailoring them to a person's own taste picked no better drinks."
)


@routes.TIPS.handler
async def _show(ctx: Context, category: int) -> None:
    await ctx.defer()
    scope = await fitting.scope_of(ctx, await audiences.private(ctx), category, ALL_TIME)
    scope, board = await fitting.widest_board(ctx, scope)
    missed = await ctx.db.read_list(palates.missed, ctx.member, scope, board)
    result, places, drinks = board.result, [], []
    for item in favourites_among(result, missed)[:_TIPS]:
        score = result.scale.format_average(result.score(item) or 0)
        places.append(f"**{plain(board.names[item.id], 100)}** · {score}, from {count(item.n, 'score')}")
        drinks.append((board.drinks[item.id], board.names[item.id]))
    answer = lines(f"The club's favourites, of {count(len(missed), 'drink')} that you missed:", *places)
    if not missed:
        answer = "You have had every drink that the club has named."
    elif not places:
        answer = f"You missed {count(len(missed), 'drink')}, and none that the club put above its average."
    await ctx.show(
        Screen(
            lines("### What should I try?", f"-# {plain(scope.title)}", answer),
            _METHOD if places else None,
            menus(routes.PICK_DRINK(), "Look up a drink", drinks),
            rows(button("Back", routes.PALATE(category))),
        )
    )
