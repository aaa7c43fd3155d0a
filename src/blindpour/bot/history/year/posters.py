"""The words on a year in review. A highlight that the data do not support is left out."""

from blindpour.bot.history.leaderboard.people import points
from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.text import cut
from blindpour.inference import club_summary
from blindpour.inference.jobs import Highlight, Poster
from blindpour.inference.result import ItemResult, Result
from blindpour.inference.scale import format_rounded
from blindpour.languages import _, local_number, ngettext
from blindpour.languages.formats import grouped, listed, number
from blindpour.storage.history.leaderboard.leaderboards import UNCATEGORISED, Leaderboard, Scope
from blindpour.storage.history.year.club_year import ClubYear, Finish, Win
from blindpour.storage.history.year.own_year import Glass, OwnYear
from blindpour.storage.scoring.guess_points import Tally


def _poster(
    scope: Scope, title: str, highlights: list[Highlight | None], numbers: list[tuple[int, str]]
) -> Poster:
    # TRANSLATORS: it follows a year: "2025 in blind tastings"
    subtitle = _("in blind tastings")
    if (category := scope.categories[scope.category]) != UNCATEGORISED:
        # TRANSLATORS: it follows a year: "2025 in beer, tasted blind"
        subtitle = _("in {category}, tasted blind", category=category)
    figures = [(grouped(figure), caption) for figure, caption in numbers if figure]
    return Poster(scope.year, title, subtitle, list(filter(None, highlights)), figures)


def _names(names: list[str]) -> str:
    return names[0] if len(names) == 1 else listed([cut(name, 30) for name in names], 3)


def _score_and_top(result: Result, item: ItemResult) -> tuple[str, str]:
    return result.scale.format_average(result.score(item) or 0), number(result.scale.high)


def for_club(scope: Scope, board: Leaderboard | None, year: ClubYear) -> Poster:
    """The poster of the club's year. It names drinks and tastings, but no person."""
    highlights = []
    if board:
        highlights = [_drink_of_the_year(board), _best_value(board, year), _most_divisive(board, year)]
    if year.closest:
        highlights.append(_closest_finish(year.closest))
    if year.best_win:
        highlights.append(_best_win(year.best_win))
    scores = sum(item.n for item in board.result.items) if board else 0
    numbers = [
        # TRANSLATORS: this and the like stand under a large number on a poster
        (year.tastings, ngettext("tasting", "tastings", year.tastings)),
        (year.drinks, ngettext("drink", "drinks", year.drinks)),
        (year.tasters, ngettext("taster", "tasters", year.tasters)),
        (scores, ngettext("score", "scores", scores)),
    ]
    return _poster(scope, _("The club's year"), highlights, numbers)


def _drink_of_the_year(board: Leaderboard) -> Highlight | None:
    result = board.result
    leader, winners = result.items[0], [board.name(item.id) for item in result.items if item.rank == 1]
    if len(winners) == len(result.items):
        return None
    score, top = _score_and_top(result, leader)
    if len(winners) > 1:
        detail = _("Tied at about {score} out of {top}.", score=score, top=top)
        return Highlight(_("Drinks of the year"), _names(winners), detail)
    detail = ngettext(
        "{score} out of {top}, from {count} score.",
        "{score} out of {top}, from {count} scores.",
        leader.n,
        score=score,
        top=top,
    )
    if result.verdict == "clear":
        verdict = _("A clear winner.")
    elif not result.model:
        verdict = _("By a simple average, as the model could not run.")
    else:
        verdict = _("Too close to be sure: next is {name}.", name=cut(board.name(result.items[1].id), 40))
    return Highlight(_("Drink of the year"), winners[0], f"{detail} {verdict}")


def _best_value(board: Leaderboard, year: ClubYear) -> Highlight | None:
    if not (found := club_summary.best_value(board.result, year.prices)):
        return None
    item, middle = found
    score, top = _score_and_top(board.result, item)
    detail = _(
        "Best of the cheaper half, with {score} out of {top}. Price {price}, against a typical {typical}.",
        price=format_price(year.prices[item.id]),
        typical=format_price(middle),
        score=score,
        top=top,
    )
    return Highlight(_("Best value"), board.name(item.id), detail)


def _most_divisive(board: Leaderboard, year: ClubYear) -> Highlight | None:
    item, spread = board.result.awards.divisive_item, year.divisive
    if item is None or not spread:
        return None
    lowest, highest, top = map(number, (spread.lowest, spread.highest, spread.past.scale.high))
    return Highlight(
        _("Most divisive"),
        board.name(item),
        _("Scored from {lowest} to {highest} out of {top}.", lowest=lowest, highest=highest, top=top),
    )


def _closest_finish(finish: Finish) -> Highlight:
    winner, second = cut(finish.winners[0], 40), cut(finish.runner_up, 40)
    if len(finish.winners) > 1:
        detail = _("{names} tied for first.", names=_names(finish.winners))
    elif (gap := finish.past.scale.format_average(finish.gap)) == finish.past.scale.format_average(0):
        detail = _("{winner} beat {second} by a hair.", winner=winner, second=second)
    else:
        detail = _("{winner} beat {second} by {gap}.", winner=winner, second=second, gap=gap)
    if finish.by_mean:
        detail += " " + _("That is on plain averages.")
    return Highlight(_("Closest finish"), finish.title, detail)


def _best_win(win: Win) -> Highlight:
    detail = _(
        "First of {number} at {title}, with a mean place of {place}.",
        number=win.field,
        title=cut(win.past.full_title, 60),
        place=local_number(format_rounded(win.mean_place, 2)),
    )
    return Highlight(_("Best win in a ranking"), win.name, detail)


def _top_scores(best: list[Glass]) -> Highlight:
    given = {(number(one.score), number(one.past.scale.high)) for one in best}
    detail = _("You gave each your highest marks.")
    if len(given) == 1:
        [(score, top)] = given
        detail = ngettext(
            "You gave it {score} out of {top}.",
            "You gave each {score} out of {top}.",
            len(best),
            score=score,
            top=top,
        )
    label = ngettext("Your top score", "Your top scores", len(best))
    return Highlight(label, _names([one.name for one in best]), detail)


def _first_choices(names: list[str]) -> Highlight:
    label = ngettext("Your first choice", "Your first choices", len(names))
    detail = ngettext("You put it first in a ranking.", "You put each first in a ranking.", len(names))
    return Highlight(label, _names(names), detail)


def _soft_spot(spot: Glass | None) -> Highlight | None:
    if not spot or spot.others is None:
        return None
    detail = _(
        "You gave it {score} out of {top}, and the others {others}.",
        score=number(spot.score),
        top=number(spot.past.scale.high),
        others=spot.past.scale.format_average(spot.others),
    )
    return Highlight(_("Your soft spot"), spot.name, detail)


def _best_bottle(bottle: Glass, brought: int) -> Highlight:
    scale = bottle.past.scale
    detail = _(
        "The table gave it {score} out of {top} on average.",
        score=scale.format_average(bottle.score),
        top=number(scale.high),
    )
    return Highlight(_("Your best bottle") if brought > 1 else _("Your bottle"), bottle.name, detail)


def _guesses(tally: Tally) -> Highlight:
    detail = ngettext(
        "Out of {possible}, in {count} game.",
        "Out of {possible}, in {count} games.",
        tally.flights,
        possible=grouped(tally.possible),
    )
    return Highlight(_("Your guesses"), points(tally), detail)


def for_member(scope: Scope, name: str, year: OwnYear) -> Poster:
    highlights = [
        _top_scores(year.favourites) if year.favourites else None,
        _first_choices(year.first_choices) if year.first_choices else None,
        _soft_spot(year.soft_spot),
        _best_bottle(year.best_bottle, year.bottles) if year.best_bottle else None,
        _guesses(year.guesses) if year.guesses else None,
    ]
    numbers = [
        (year.tastings, ngettext("tasting", "tastings", year.tastings)),
        (year.scores, ngettext("score", "scores", year.scores)),
        (year.notes, ngettext("note", "notes", year.notes)),
        (year.bottles, ngettext("bottle", "bottles", year.bottles)),
    ]
    return _poster(scope, _("{name}'s year", name=cut(name, 32)), highlights, numbers)
