"""The words on a year in review. A highlight that the data do not support is left out."""

from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.guesses import show_points
from blindpour.bot.ui.text import count, cut
from blindpour.inference import club_summary
from blindpour.inference.jobs import Highlight, Poster
from blindpour.inference.result import ItemResult, Result
from blindpour.inference.scale import format_number, format_rounded
from blindpour.languages.formats import listed
from blindpour.storage.history.leaderboard.leaderboards import UNCATEGORISED, Leaderboard, Scope
from blindpour.storage.history.year.club_year import ClubYear, Finish, Win
from blindpour.storage.history.year.own_year import Glass, OwnYear


def _poster(scope: Scope, title: str, highlights: list[Highlight | None], numbers: dict[str, int]) -> Poster:
    category = scope.categories[scope.category]
    subtitle = "in blind tastings" if category == UNCATEGORISED else f"in {category}, tasted blind"
    figures = []
    for noun, number in numbers.items():
        if number:
            figure, _, nouns = count(number, noun).partition(" ")
            figures.append((figure, nouns))
    return Poster(scope.year, title, subtitle, list(filter(None, highlights)), figures)


def _names(names: list[str]) -> str:
    return names[0] if len(names) == 1 else listed([cut(name, 30) for name in names], 3)


def _out_of(result: Result, item: ItemResult) -> str:
    return f"{result.scale.format_average(result.score(item) or 0)} out of {format_number(result.scale.high)}"


def for_club(scope: Scope, board: Leaderboard | None, year: ClubYear) -> Poster:
    """The poster of the club's year. It names drinks and tastings, but no person."""
    highlights = []
    if board:
        highlights = [_drink_of_the_year(board), _best_value(board, year), _most_divisive(board, year)]
    if year.closest:
        highlights.append(_closest_finish(year.closest))
    if year.best_win:
        highlights.append(_best_win(year.best_win))
    numbers = {
        "tasting": year.tastings,
        "drink": year.drinks,
        "taster": year.tasters,
        "score": sum(item.n for item in board.result.items) if board else 0,
    }
    return _poster(scope, "The club's year", highlights, numbers)


def _drink_of_the_year(board: Leaderboard) -> Highlight | None:
    result = board.result
    leader, winners = result.items[0], [board.names[item.id] for item in result.items if item.rank == 1]
    if len(winners) == len(result.items):
        return None
    if len(winners) > 1:
        return Highlight("Drinks of the year", _names(winners), f"Tied at about {_out_of(result, leader)}.")
    detail = f"{_out_of(result, leader)}, from {count(leader.n, 'score')}."
    if result.verdict == "clear":
        detail += " A clear winner."
    elif not result.model:
        detail += " By a simple average, as the model could not run."
    else:
        detail += f" Too close to be sure: next is {cut(board.names[result.items[1].id], 40)}."
    return Highlight("Drink of the year", winners[0], detail)


def _best_value(board: Leaderboard, year: ClubYear) -> Highlight | None:
    if not (found := club_summary.best_value(board.result, year.prices)):
        return None
    item, middle = found
    detail = (
        f"Best of the cheaper half, with {_out_of(board.result, item)}. "
        f"Price {format_price(year.prices[item.id])}, against a typical {format_price(middle)}."
    )
    return Highlight("Best value", board.names[item.id], detail)


def _most_divisive(board: Leaderboard, year: ClubYear) -> Highlight | None:
    item, spread = board.result.awards.divisive_item, year.divisive
    if item is None or not spread:
        return None
    lowest, highest, top = map(format_number, (spread.lowest, spread.highest, spread.past.scale.high))
    return Highlight("Most divisive", board.names[item], f"Scored from {lowest} to {highest} out of {top}.")


def _closest_finish(finish: Finish) -> Highlight:
    detail = f"{_names(finish.winners)} tied for first"
    if len(finish.winners) == 1:
        gap = finish.past.scale.format_average(finish.gap)
        margin = gap if float(gap) else "a hair"
        detail = f"{cut(finish.winners[0], 40)} beat {cut(finish.runner_up, 40)} by {margin}"
    basis = ", on plain averages" if finish.by_mean else ""
    return Highlight("Closest finish", finish.title, f"{detail}{basis}.")


def _best_win(win: Win) -> Highlight:
    place = format_rounded(win.mean_place, 2)
    detail = f"First of {win.field} at {cut(win.past.full_title, 60)}, with a mean place of {place}."
    return Highlight("Best win in a ranking", win.name, detail)


def _given(glass: Glass) -> str:
    return f"{format_number(glass.score)} out of {format_number(glass.past.scale.high)}"


def for_member(scope: Scope, name: str, year: OwnYear) -> Poster:
    highlights: list[Highlight | None] = []
    if best := year.favourites:
        label, whom = ("Your top scores", "each") if best[1:] else ("Your top score", "it")
        given = _given(best[0]) if len(set(map(_given, best))) == 1 else "your highest marks"
        highlights.append(Highlight(label, _names([one.name for one in best]), f"You gave {whom} {given}."))
    if chosen := year.first_choices:
        label, whom = ("Your first choices", "each") if chosen[1:] else ("Your first choice", "it")
        highlights.append(Highlight(label, _names(chosen), f"You put {whom} first in a ranking."))
    if (spot := year.soft_spot) and spot.others is not None:
        detail = f"You gave it {_given(spot)}, and the others {spot.past.scale.format_average(spot.others)}."
        highlights.append(Highlight("Your soft spot", spot.name, detail))
    if bottle := year.best_bottle:
        mean = bottle.past.scale.format_average(bottle.score)
        detail = f"The table gave it {mean} out of {format_number(bottle.past.scale.high)} on average."
        highlights.append(
            Highlight("Your best bottle" if year.bottles > 1 else "Your bottle", bottle.name, detail)
        )
    if tally := year.guesses:
        detail = f"Out of {tally.possible:,}, in {count(tally.flights, 'game')}."
        highlights.append(Highlight("Your guesses", f"{show_points(tally.points)} points", detail))
    numbers = {"tasting": year.tastings, "score": year.scores, "note": year.notes, "bottle": year.bottles}
    return _poster(scope, f"{cut(name, 32)}'s year", highlights, numbers)
