"""The report of a whole occasion. It says what the results' public screens do, and no more."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from blindpour.bot import sentences
from blindpour.bot.reveal import awards, guessing, notes, overall, part_points, ranking
from blindpour.bot.reveal.charts import CHARTS
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.reveal.kinds.scores import ScoreFigures
from blindpour.bot.share import blocks, pictures
from blindpour.bot.ui.charts import try_draw
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.guesses import point_rules, points_line
from blindpour.bot.ui.text import plain
from blindpour.inference.jobs import Draw
from blindpour.inference.pdf.report import Banner, Block, Charts, Document, Heading, Line, png
from blindpour.languages import _
from blindpour.storage.reveal import remarks, reveals
from blindpour.storage.reveal.overall import current as current_overall
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.scoring import guess_points
from blindpour.storage.share.occasions import Occasion
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight

_MOST_CHARTS = 48  # or the file could pass the 10 MiB that Discord takes
_LIST_ROOM = 20_000  # characters, for the guessers of a full table


class _Chapter(Struct, frozen=True):
    """The overall ranking or a flight: blocks, then charts that are yet to be drawn, and more blocks."""

    opening: list[Block]
    charts: list[Draw] = []
    closing: list[Block] = []


def _ranking(reveal: Reveal) -> Iterator[Block]:
    told, names = telling(reveal), reveal.labels().items
    sheets = defaultdict(list)
    for given in told.given():
        sheets[given.item].append(given.parts)
    about = {
        item: [
            blocks.origins(glasses, reveal.samples[item], reveal.bringers(item)),
            part_points.breakdown(reveal.flight.scoresheet.parts, sheets[item]),
        ]
        for item, glasses in reveal.revision.pours.items()
    }
    yield from blocks.ranking(told.figures, names, about)
    yield from blocks.section(
        _("Awards"), *part_points.best_lines(reveal.result, names), *awards.award_lines(reveal)
    )


def read_notes(
    db: Connection, reveal: Reveal, items: Iterable[int]
) -> Iterator[tuple[int, list[blocks.Note]]]:
    """Those of the items that have notes, each with them. One item's are in memory at a time."""
    for written in remarks.by_item(db, reveal.flight, (reveal.revision.pours[item] for item in items)):
        quotes = list(notes.as_quotes(reveal, written))
        yield quotes[0].item, [(one.text, one.taster, one.score) for one in quotes]


def _guesses(reveal: Reveal) -> Iterator[Block]:
    if reveal.game.guesses:
        points, rules = guessing.standings(reveal, _LIST_ROOM), point_rules(reveal.flight.game)
        yield from blocks.section(_("Guesses"), points, *guessing.answer_lines(reveal), rules)


def _flight(db: Connection, flight: Flight, date: str | None, chapters: int) -> _Chapter:
    """One of so many `chapters`, which share the room for notes and charts."""
    reveal = reveals.load(db, flight)
    told, labels = telling(reveal), replace(reveal.labels(), title="")
    opening: list[Block] = [Heading(flight.name, 1, date or "")] if flight.name else []
    opening += [blocks.card(pictures.outcome(reveal))]
    opening += blocks.paragraphs(ranking.revision_lines(reveal), *ranking.caveat_lines(reveal))
    if told.has_ranking:
        opening += _ranking(reveal)
    charts = [
        Draw(one, reveal.result, labels, reveal.revision.scores) for one in CHARTS if one in told.charts()
    ]
    by_item = read_notes(db, reveal, (item.id for item in reveal.result.items))
    written = blocks.notes_section(labels.items, by_item, blocks.NOTES_ROOM / chapters)
    most = max(1, _MOST_CHARTS // chapters)
    elsewhere = "-# " + _("Its other charts are with its result, in Discord.") if charts[most:] else None
    return _Chapter(opening, charts[:most], [*blocks.paragraphs(elsewhere), *written, *_guesses(reveal)])


def _overall(db: Connection, chosen: list[Flight]) -> _Chapter:
    """What holds for the flights together. The overall ranking would give away any that is left out."""
    totals = guess_points.totals(db, chosen) if len(chosen) > 1 else []
    guesses = list(blocks.section(_("Guesses, over the whole tasting"), points_line(totals, _LIST_ROOM)))
    whole = current_overall(db, chosen[0].tasting_id)
    if not whole or not set(whole.flights) <= {flight.id for flight in chosen}:
        return _Chapter(guesses)
    if whole.final:
        return _Chapter([blocks.card(pictures.outcome(reveals.load(db, whole.final))), *guesses])
    if not (result := whole.stored.result):
        return _Chapter([*blocks.paragraphs(overall.why_no_ranking(whole)), *guesses])
    labels = replace(overall.labels(whole), title="")
    about = {
        item: [blocks.origins(glasses, whole.samples[item], overall.bringers(whole, glasses))]
        for item, glasses in whole.stored.sources.pours.items()
    }
    opening = [
        blocks.card(pictures.overall_outcome(whole, result)),
        *blocks.paragraphs(*sentences.notes(result, lambda item: plain(whole.name(item), 80))),
        *blocks.ranking(ScoreFigures(result), labels.items, about),
    ]
    return _Chapter(opening, [Draw("ranking", result, labels)], guesses)


async def _with_charts(client: Client, chapter: _Chapter) -> list[Block]:
    pngs = []
    for job in chapter.charts:
        if (drawn := await try_draw(client.worker, job)) is None:
            break  # the rest would wait for a worker that has just failed
        pngs.append(png(drawn))
    charts: list[Block] = [Charts(pngs)] if pngs else []
    if len(pngs) < len(chapter.charts):
        charts.append(Line(_("Some charts could not be drawn."), is_small=True))
    return [*chapter.opening, *charts, *chapter.closing]


def _chapters(db: Connection, occasion: Occasion, chosen: list[Flight]) -> list[_Chapter]:
    # Read again, since one may have been reopened while this job waited.
    current = [flights.get(db, flight.server_id, flight.id) for flight in chosen]
    found = [_overall(db, current)]
    for flight in current:
        flight.require("revealed")
        date = pictures.when([occasion.dates[flight.id]]) if flight.opens_at else None
        found.append(_flight(db, flight, date, len(current)))
    return found


async def compose(client: Client, occasion: Occasion, chosen: list[Flight]) -> Document:
    """The report on these of the occasion's flights. A job reads them, and the worker draws their charts."""
    first = chosen[0]
    subtitle = [_("A blind tasting"), pictures.when(occasion.dates[flight.id] for flight in chosen)]
    if len(chosen) < occasion.all_flights and first.is_calendar:
        subtitle.append(_("{some} of its {total} days", some=len(chosen), total=occasion.all_flights))
    elif len(chosen) < occasion.all_flights:
        subtitle.append(_("{some} of its {total} flights", some=len(chosen), total=occasion.all_flights))
    found: list[Block] = [Banner(first.title, " · ".join(filter(None, subtitle)))]
    for chapter in await client.jobs.read(
        client.db.path, _chapters, occasion, chosen, is_huge=occasion.is_huge
    ):
        found += await _with_charts(client, chapter)
    return Document(first.title, found)
