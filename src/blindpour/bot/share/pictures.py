"""The words on the picture of a result."""

import datetime
from collections.abc import Iterable

from msgspec.structs import replace

from blindpour.bot import sentences
from blindpour.bot.reveal import overall
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.reveal.kinds.scores import ScoreFigures
from blindpour.bot.ui.text import count, cut, lines, plain
from blindpour.inference.jobs import Draw, Highlight, ResultPoster
from blindpour.inference.result import Result
from blindpour.languages.formats import day, listed
from blindpour.storage.reveal.overall import Overall
from blindpour.storage.reveal.reveals import Reveal

Dates = Iterable[datetime.date | None]


def when(dates: Dates) -> str | None:
    """The day, or the first and the last. A sheet may have had no date."""
    if not (known := sorted(set(filter(None, dates)))):
        return None
    return day(known[0]) if len(known) == 1 else f"{day(known[0])} – {day(known[-1])}"


def _with_bringers(outcome: Highlight, people: list[str]) -> Highlight:
    brought = f"Brought by {listed([cut(name, 40) for name in people], 3)}." if people else None
    return replace(outcome, detail=lines(outcome.detail, brought))


def outcome(reveal: Reveal) -> Highlight:
    told = telling(reveal).outcome()
    if reveal.flight.is_final:
        told = replace(told, label="Best of show")
    elif reveal.is_heat:
        told = replace(told, label="First in this heat")
    return _with_bringers(told, reveal.winning_bringers())


def overall_outcome(whole: Overall, result: Result) -> Highlight:
    headline = sentences.headline(result, lambda item: plain(whole.name(item), 80))
    told = ScoreFigures(result).winner(whole.name, headline)
    return _with_bringers(told, overall.winning_bringers(whole, result))


def _numbers(result: Result, **others: int) -> list[tuple[str, str]]:
    scores = sum(item.n for item in result.items) if result.has_scores else 0
    extent = {"sample": len(result.items), "score": scores} if len(result.items) > 1 else {}
    numbers = {"taster": len(result.tasters), **extent, **others}
    counted = [count(number, noun).partition(" ") for noun, number in numbers.items() if number]
    return [(figure, nouns) for figure, _, nouns in counted]


def for_flight(reveal: Reveal, date: datetime.date | None) -> ResultPoster:
    flight, revision = reveal.flight, reveal.revision.number
    subtitle = [
        flight.name or "A blind tasting",
        when([date]),
        f"Revision {revision}" if revision > 1 else None,
    ]
    ranking = Draw("ranking", reveal.result, reveal.labels()) if telling(reveal).has_ranking else None
    numbers = _numbers(reveal.result)
    return ResultPoster(flight.title, list(filter(None, subtitle)), outcome(reveal), numbers, ranking)


def for_overall(whole: Overall, result: Result, dates: Dates) -> ResultPoster:
    return ResultPoster(
        whole.first.title,
        list(filter(None, ["A blind tasting, overall", when(dates)])),
        overall_outcome(whole, result),
        _numbers(result, **{whole.first.noun: len(whole.flights)}),
        Draw("ranking", result, overall.labels(whole)),
    )
