"""The blocks of a report that a result in Discord and one from `analyze` have in common."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from blindpour.bot.reveal.kinds.base import Figures
from blindpour.bot.ui import drinks
from blindpour.bot.ui.text import isolated, plain, without_markup
from blindpour.inference.dataset import Traits
from blindpour.inference.jobs import Highlight
from blindpour.inference.pdf.report import Block, Card, Heading, Line, Quotes, Ranking, Row
from blindpour.languages import _, ngettext
from blindpour.languages.formats import grouped, listed, number
from blindpour.storage.tasting.samples import Sample

MOST_PLACES = 1000
# Characters in one PDF, which keep Typst within a job's memory. A note costs `_A_LINE` more than its text.
NOTES_ROOM, FEEDBACK_ROOM = 400_000, 500_000
_A_LINE = 100

Note = tuple[str, str, float | None]  # its text, who wrote it, and their score


def paragraphs(*texts: str | None) -> Iterator[Block]:
    """Lines that were written for Discord. Small print stays small, and a line in bold is a heading."""
    for line in "\n".join(filter(None, texts)).splitlines():
        if line.startswith("**") and line.endswith("**"):
            yield Heading(without_markup(line), 3)
        else:
            # In print, the information emoji is a bare letter i.
            yield Line(without_markup(line).removeprefix("ℹ️ "), is_small=line.startswith("-# "))


def section(title: str, *texts: str | None) -> Iterator[Block]:
    if any(texts):
        yield Heading(title, 2)
        yield from paragraphs(*texts)


def origins(glasses: Sequence[int], drink: Sample | Traits, bringers: Sequence[str]) -> str:
    """A line under a drink's name."""
    facts = [drinks.glass_label(glasses)] if glasses else []
    names = listed([plain(name, 80) for name in bringers], 8)
    return " · ".join(facts + drinks.origins(drink.style, drink.origin, drink.price, names))


def card(outcome: Highlight) -> Card:
    return Card(outcome.label, outcome.name, outcome.detail.splitlines())


def ranking(
    figures: Figures, names: Mapping[int, str], about: Mapping[int, Sequence[str | None]]
) -> Iterator[Block]:
    """Every place with all of its figures, and what they mean. `about` has more small print, by item."""
    result = figures.result
    sharing = Counter(item.rank for item in result.items)
    rows = []
    for item in result.items[:MOST_PLACES]:
        rank = f"{'=' if sharing[item.rank] > 1 else ''}{item.rank}" if item.rank else ""
        small_print = [*about.get(item.id, ()), figures.others(item) if item.n else None]
        lines = [without_markup(line) for line in small_print if line]
        rows.append(Row(rank, names[item.id], figures.main(result.score(item)), lines, item.rank == 1))
    yield Ranking(rows)
    if (more := len(result.items) - MOST_PLACES) > 0:
        yield Line(_("… and {number} more", number=grouped(more)) + ".")
    yield Line(" ".join(without_markup(figures.glossary()).splitlines()), is_small=True)


def _signed(text: str, taster: str, score: float | None) -> tuple[str, str]:
    return isolated(text), taster if score is None else f"{isolated(taster)}, {number(score)}"


def _sizes(notes: Sequence[Note]) -> Iterator[int]:
    return (len(text) + _A_LINE for text, _taster, _score in notes)


def _first(notes: Sequence[Note], room: float) -> Sequence[Note]:
    return notes[: bisect_right(list(accumulate(_sizes(notes))), room)]


def quotes(by_item: Iterable[tuple[int, Sequence[Note]]], items: int, room: float) -> dict[int, list[Block]]:
    """Each item's notes. If they do not all fit in `room`, each of the `items` gets an equal share of it."""
    kept, used = {}, 0
    for item, notes in by_item:
        used += sum(_sizes(notes))
        kept[item] = notes if used <= room else _first(notes, room / items), len(notes)
    found: dict[int, list[Block]] = {}
    for item, (notes, written) in kept.items():
        shown = notes if used <= room else _first(notes, room / items)
        found[item] = [Quotes([_signed(*note) for note in shown])]
        if left_out := written - len(shown):
            words = ngettext(
                "There is no room here for {count} more note.",
                "There is no room here for {count} more notes.",
                left_out,
            )
            found[item].append(Line(words, is_small=True))
    return found


def notes_section(
    names: Mapping[int, str], by_item: Iterable[tuple[int, Sequence[Note]]], room: float
) -> Iterator[Block]:
    if found := quotes(by_item, len(names), room):
        yield Heading(_("Notes"), 2)
    for item, written in found.items():
        yield Heading(names[item], 3)
        yield from written
