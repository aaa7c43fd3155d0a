"""The awards that the data support. An anonymous tasting gives none to a person."""

from statistics import fmean

from blindpour.bot.reveal import guessing
from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.jobs import Labels
from blindpour.inference.result import Awards
from blindpour.languages import _
from blindpour.languages.formats import listed
from blindpour.storage.reveal.reveals import Reveal


def _names(people: list[str]) -> str:
    return listed([plain(person, 40) for person in people], 3)


def model_awards(awards: Awards, labels: Labels, anonymous: bool) -> list[str]:
    """A line for each of the awards that need nothing but the scores."""
    found = []
    if awards.divisive_item is not None:
        found.append("⚡ " + _("Most divisive: {name}", name=plain(labels.items[awards.divisive_item], 60)))
    if anonymous:
        return found
    if (taster := awards.toughest_taster) is not None:
        found.append("🧐 " + _("Toughest taster: {name}", name=plain(labels.tasters[taster], 40)))
    if (taster := awards.generous_taster) is not None:
        found.append("🥰 " + _("Most generous: {name}", name=plain(labels.tasters[taster], 40)))
    if (taster := awards.closest_taster) is not None:
        found.append("🎯 " + _("Ranked most like the table: {name}", name=plain(labels.tasters[taster], 40)))
    return found


def award_lines(reveal: Reveal) -> list[str]:
    found = [
        _brought_a_winner(reveal),
        *model_awards(reveal.result.awards, reveal.labels(), reveal.flight.anonymous),
        _best_value(reveal),
        guessing.best_guesser(reveal),
        _repeats(reveal),
    ]
    return list(filter(None, found))


def lone_awards(reveal: Reveal) -> list[str]:
    """The awards for a lone glass, which has no winner and says too little of its tasters."""
    bringers = reveal.winning_bringers()
    brought = "🍾 " + _("Brought by: {names}", names=_names(bringers)) if bringers else None
    return list(filter(None, [brought, guessing.best_guesser(reveal)]))


def _brought_a_winner(reveal: Reveal) -> str | None:
    if reveal.is_heat or not (bringers := reveal.winning_bringers()):
        return None
    if sum(item.rank == 1 for item in reveal.result.items) > 1:
        return "🍾 " + _("Brought a winner: {names}", names=_names(bringers))
    return "🍾 " + _("Brought the winner: {names}", names=_names(bringers))


def _best_value(reveal: Reveal) -> str | None:
    if (best := reveal.best_value()) is None:
        return None
    name, price = plain(reveal.name(best), 60), format_price(reveal.price(best) or 0)
    return "💰 " + _("Best value: {name}, at {price}", name=name, price=price)


def _repeats(reveal: Reveal) -> str | None:
    repeated = [reveal.name(item) for item, glasses in reveal.revision.pours.items() if len(glasses) > 1]
    if not repeated:
        return None
    line = "👯 " + _("Poured twice: {names}", names=_names(repeated))
    if not (gaps := [taster.repeat_gap for taster in reveal.result.tasters if taster.repeat_gap is not None]):
        return line
    gap = reveal.result.scale.format_average(fmean(gaps))
    return lines(
        line, "-# " + _("A taster's scores for the same drink were {gap} apart on average.", gap=gap)
    )
