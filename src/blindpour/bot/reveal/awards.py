"""The awards that the data support. An anonymous tasting gives none to a person."""

from collections.abc import Mapping
from statistics import fmean

from blindpour.bot.reveal import guessing
from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.jobs import Labels
from blindpour.inference.result import Awards
from blindpour.languages.formats import listed
from blindpour.storage.reveal.reveals import Reveal


def _names(people: list[str]) -> str:
    return listed([plain(person, 40) for person in people], 3)


def given(holders: Mapping[str, object]) -> list[str]:
    """A line for each award that has a holder."""
    return [f"{title}: {holder}" for title, holder in holders.items() if holder]


def model_awards(awards: Awards, labels: Labels, anonymous: bool) -> dict[str, str]:
    """The holders, by title, of the awards that need nothing but the scores."""
    found = {}
    if awards.divisive_item is not None:
        found["⚡ Most divisive"] = plain(labels.items[awards.divisive_item], 60)
    people = {
        "🧐 Toughest taster": awards.toughest_taster,
        "🥰 Most generous": awards.generous_taster,
        "🎯 Ranked most like the table": awards.closest_taster,
    }
    for title, taster in people.items():
        if taster is not None and not anonymous:
            found[title] = plain(labels.tasters[taster], 40)
    return found


def award_lines(reveal: Reveal) -> list[str]:
    winners = [item.id for item in reveal.result.items if item.rank == 1]
    bringers = [] if reveal.is_heat else reveal.winning_bringers()
    found = {
        f"🍾 Brought {'the' if len(winners) == 1 else 'a'} winner": _names(bringers),
        **model_awards(reveal.result.awards, reveal.labels(), reveal.flight.anonymous),
        "💰 Best value": _best_value(reveal),
        "🔮 Best guesser": guessing.best_guesser(reveal),
        "👯 Poured twice": _repeats(reveal),
    }
    return given(found)


def lone_awards(reveal: Reveal) -> list[str]:
    """The awards for a lone glass, which has no winner and says too little of its tasters."""
    found = {
        "🍾 Brought by": _names(reveal.winning_bringers()),
        "🔮 Best guesser": guessing.best_guesser(reveal),
    }
    return given(found)


def _best_value(reveal: Reveal) -> str | None:
    if (best := reveal.best_value()) is None:
        return None
    return f"{plain(reveal.name(best), 60)}, at {format_price(reveal.price(best) or 0)}"


def _repeats(reveal: Reveal) -> str | None:
    repeated = [reveal.name(item) for item, glasses in reveal.revision.pours.items() if len(glasses) > 1]
    gaps = [taster.repeat_gap for taster in reveal.result.tasters if taster.repeat_gap is not None]
    if not gaps:
        return _names(repeated)
    gap = reveal.result.scale.format_average(fmean(gaps))
    return lines(_names(repeated), f"-# A taster's scores for the same drink were {gap} apart on average.")
