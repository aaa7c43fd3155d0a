"""A result as the PDF report that Share gives in Discord."""

from collections import defaultdict

from blindpour.bot import sentences
from blindpour.bot.cli.analysis.subject import Report, count
from blindpour.bot.reveal import awards, part_points
from blindpour.bot.reveal.kinds.scores import ScoreFigures
from blindpour.bot.share import blocks, pictures
from blindpour.bot.ui.text import plain
from blindpour.inference.pdf.report import Banner, Block, Charts, Document, Line, draw, png
from blindpour.languages.formats import listed
from blindpour.storage.sheets import SheetTasting


def render(report: Report, charts: list[bytes]) -> bytes:
    subject, result = report.subject, report.result
    labels, figures, sheet = subject.labels, ScoreFigures(result), subject.sheet
    extent = "A blind tasting" if subject.tastings == 1 else count(subject.tastings, "blind tasting")
    headline = sentences.headline(result, lambda item: plain(labels.items[item], 80))
    won = awards.model_awards(result.awards, labels, anonymous=bool(sheet and sheet.anonymous))
    found: list[Block] = [
        Banner(labels.title, " · ".join(filter(None, [extent, pictures.when([subject.date])]))),
        blocks.card(figures.winner(labels.items.__getitem__, headline)),
        *map(Line, report.notes),
        *blocks.ranking(figures, labels.items, _small_print(report, sheet) if sheet else {}),
        *blocks.section("Awards", *part_points.best_lines(result, labels.items), *won),
        *blocks.section("Each group's favourite", *_favourites(report)),
        Charts(list(map(png, charts))),
        *blocks.notes_section(
            labels.items, _notes(report, sheet).items() if sheet else [], blocks.NOTES_ROOM
        ),
    ]
    return draw(Document(labels.title, found))


def _small_print(report: Report, sheet: SheetTasting) -> dict[int, list[str | None]]:
    pool = report.subject.pool
    poured, sheets = defaultdict(list), defaultdict(list)
    for sample in sheet.samples:
        poured[pool.items_in[0][sample.glass]].append(sample)
    for rating in pool.datasets[0].ratings:
        sheets[rating.item].append(rating.parts)
    about = {}
    for item, samples in poured.items():
        bringers = list(dict.fromkeys(name for sample in samples for name in sample.brought_by))
        origins = blocks.origins([], pool.traits[item], bringers)
        about[item] = [origins, part_points.breakdown(sheet.parts, sheets[item])]
    return about


def _favourites(report: Report) -> list[str]:
    names, found = report.subject.labels.items, []
    for group in report.comparison.groups if report.comparison else []:
        if group.favourites:
            favourites = listed([plain(names[item], 80) for item in group.favourites])
            found.append(f"{plain(group.name, 80)} ({count(group.tasters, 'taster')}): {favourites}")
    return found


def _notes(report: Report, sheet: SheetTasting) -> dict[int, list[blocks.Note]]:
    """The best drink first, and its notes and comments from the top score down."""
    found: dict[int, list[blocks.Note]] = {item.id: [] for item in report.result.items}
    for one in sorted(sheet.servings, key=lambda one: (one.mark.score is None, -(one.mark.score or 0))):
        comments = zip(sheet.parts, one.mark.comments, strict=False)
        for text in (one.note, *(f"{part.name}: {comment}" for part, comment in comments if comment)):
            if text:
                item = report.subject.pool.items_in[0][one.glass]
                found[item].append((text, one.taster, one.mark.score))
    return {item: notes for item, notes in found.items() if notes}
