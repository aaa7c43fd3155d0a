"""The leaderboard's people: whose bottles do best, and who guesses best."""

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.guesses import show_points
from blindpour.bot.ui.screen import Screen, button, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.inference import club_summary
from blindpour.inference.club_summary import AVERAGE_BOTTLES
from blindpour.inference.scale import format_rounded
from blindpour.languages import _, ngettext
from blindpour.languages.formats import grouped, percent
from blindpour.storage.history.leaderboard import people
from blindpour.storage.history.leaderboard.leaderboards import Leaderboard
from blindpour.storage.history.leaderboard.people import People
from blindpour.storage.scoring.guess_points import Tally

_ROOM = 1400  # characters for each ranking


def _ranks(figures: list[str]) -> list[str]:
    """The rank of each figure, given from best to worst. Those that read the same share one."""
    return [f"{'=' if figures.count(one) > 1 else ''}{figures.index(one) + 1}\\." for one in figures]


def _bottles(board: Leaderboard | None, club: People) -> str:
    if not board:
        return _("That takes scores, and these tastings have none. Each ranking says who brought its winner.")
    result = board.result
    if not (ranked := club_summary.rank_bringers(result, club.brought)):
        return _(
            "Nobody yet. It takes a scored tasting at which members enter the bottles that they brought."
        )
    names = [plain(club.names[bringer.id], 40) for bringer in ranked]
    figures = [result.scale.format_average(bringer.score) for bringer in ranked]
    places = []
    for rank, name, figure, bringer in zip(_ranks(figures), names, figures, ranked, strict=True):
        best = plain(board.name(bringer.bottles[0].id), 40)
        brought = len(bringer.bottles)
        bottles = ngettext("{count} bottle, {name}", "{count} bottles, the best {name}", brought, name=best)
        places.append(f"**{rank} {name} · {figure}**\n-# {bottles}")
    verdict = None
    if len(ranked) > 1:
        verdict = _("Too close to call between {first} and {second}.", first=names[0], second=names[1])
        if club_summary.leads_clearly(result, ranked[0], ranked[1]):
            verdict = _("**{name}** brings the best bottles.", name=names[0])
    average = result.scale.format_average(club_summary.average_score(result))
    return lines(
        verdict,
        within(places, _ROOM),
        "-# "
        + _(
            "The average of their drinks on the leaderboard, with {number} ordinary ones "
            "({average}) thrown in, so that one lucky bottle counts for less.",
            number=AVERAGE_BOTTLES,
            average=average,
        ),
    )


def points(tally: Tally) -> str:
    figure = show_points(tally.points)
    # A fraction takes the plural, and gettext counts only whole numbers.
    whole = int(figure) if figure.isdecimal() else max(2, int(tally.points))
    return ngettext("{points} point", "{points} points", whole, points=figure)


def _guessers(tallies: list[Tally]) -> str:
    if not tallies:
        return _("Nobody yet. A host can turn guessing on in `/tasting manage`.")
    figures = [show_points(tally.points) for tally in tallies]
    places = []
    for rank, tally in zip(_ranks(figures), tallies, strict=True):
        share = ngettext(
            "{percent} of {possible}, in {count} game",
            "{percent} of {possible}, in {count} games",
            tally.flights,
            percent=percent(float(format_rounded(tally.points / tally.possible, 2))),
            possible=grouped(tally.possible),
        )
        places.append(f"**{rank} {plain(tally.name, 40)} · {points(tally)}**\n-# {share}")
    return within(places, _ROOM)


@routes.PEOPLE.handler
async def _show(ctx: Context, category: int, year: int) -> None:
    await ctx.defer()
    scope = await fitting.scope_of(ctx, await audiences.public(ctx), category, year)
    board = await fitting.board_if_scored(ctx, scope)
    club = await ctx.db.read_bulk(people.bringers_and_guessers, scope, board)
    await ctx.show(
        Screen(
            f"## 👥 {plain(scope.title, 150)}",
            lines("### " + _("Whose bottles do best?"), _bottles(board, club)),
            lines("### " + _("Who guesses best?"), _guessers(club.guessers)),
            "-# "
            + _(
                "Only members are ranked, so an imported name counts once a manager links it in "
                "`/import`. Anonymous tastings never count, and you can stay out with `/privacy`."
            ),
            rows(button(_("Leaderboard"), routes.LEADERBOARD(category, year, 0))),
        )
    )
