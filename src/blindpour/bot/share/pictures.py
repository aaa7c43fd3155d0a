"""The words on the picture of a result."""

import datetime
from collections.abc import Iterable

from msgspec.structs import replace

from blindpour.bot import sentences
from blindpour.bot.reveal import overall
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.reveal.kinds.scores import ScoreFigures
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.inference.jobs import Draw, Highlight, ResultPoster
from blindpour.inference.result import Result
from blindpour.languages import _, ngettext
from blindpour.languages.formats import day, grouped, listed
from blindpour.storage.reveal.overall import Overall
from blindpour.storage.reveal.reveals import Reveal

Dates = Iterable[datetime.date | None]


def when(dates: Dates) -> str | None:
    """The day, or the first and the last. A sheet may have had no date."""
    if not (known := sorted(set(filter(None, dates)))):
        return None
    return day(known[0]) if len(known) == 1 else f"{day(known[0])} – {day(known[-1])}"


def _with_bringers(outcome: Highlight, people: list[str]) -> Highlight:
    names = listed([cut(name, 40) for name in people], 3)
    brought = _("Brought by {names}", names=names) + "." if people else None
    return replace(outcome, detail=lines(outcome.detail, brought))


def outcome(reveal: Reveal) -> Highlight:
    told = telling(reveal).outcome()
    if reveal.flight.is_final:
        told = replace(told, label=_("Best of show"))
    elif reveal.is_heat:
        told = replace(told, label=_("First in this heat"))
    return _with_bringers(told, reveal.winning_bringers())


def overall_outcome(whole: Overall, result: Result) -> Highlight:
    headline = sentences.headline(result, lambda item: plain(whole.name(item), 80))
    told = ScoreFigures(result).winner(whole.name, headline)
    return _with_bringers(told, overall.winning_bringers(whole, result))


def _numbers(result: Result) -> list[tuple[str, str]]:
    """Each figure, and the word that stands under it."""
    tasters, samples = len(result.tasters), len(result.items)
    scores = sum(item.n for item in result.items) if result.has_scores else 0
    # TRANSLATORS: this and the like stand under a large number on a picture
    counted = [(tasters, ngettext("taster", "tasters", tasters))]
    if samples > 1:
        counted += [
            (samples, ngettext("sample", "samples", samples)),
            (scores, ngettext("score", "scores", scores)),
        ]
    return [(grouped(number), word) for number, word in counted if number]


def for_flight(reveal: Reveal, date: datetime.date | None) -> ResultPoster:
    flight, revision = reveal.flight, reveal.revision.number
    subtitle = [
        flight.name or _("A blind tasting"),
        when([date]),
        _("Revision {number}", number=revision) if revision > 1 else None,
    ]
    ranking = Draw("ranking", reveal.result, reveal.labels()) if telling(reveal).has_ranking else None
    numbers = _numbers(reveal.result)
    return ResultPoster(flight.title, list(filter(None, subtitle)), outcome(reveal), numbers, ranking)


def for_overall(whole: Overall, result: Result, dates: Dates) -> ResultPoster:
    flights = len(whole.flights)
    word = (
        ngettext("day", "days", flights)
        if whole.first.is_calendar
        else ngettext("flight", "flights", flights)
    )
    return ResultPoster(
        whole.first.title,
        list(filter(None, [_("A blind tasting, overall"), when(dates)])),
        overall_outcome(whole, result),
        [*_numbers(result), (grouped(flights), word)],
        Draw("ranking", result, overall.labels(whole)),
    )
