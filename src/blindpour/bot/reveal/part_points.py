"""What a result says of a scoresheet's parts: in the ranking, the show and a taster's card."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from statistics import fmean

from blindpour.bot.ui.text import plain
from blindpour.inference.result import Result
from blindpour.inference.scale import format_rounded
from blindpour.inference.scoresheet import Part
from blindpour.languages import _, local_number, ngettext
from blindpour.languages.formats import listed, number, spans
from blindpour.storage.reveal.reveals import Reveal


@lru_cache(256)
def _escaped(name: str) -> str:
    """A card repeats a part's name for every glass."""
    return plain(name, 30)


def mean(points: Iterable[float]) -> str:
    return local_number(format_rounded(fmean(points), 1))


def breakdown(parts: Sequence[Part], sheets: Iterable[Sequence[float]]) -> str | None:
    """Each part's points in one sheet, or their mean in several."""
    # An imported sheet may give some totals without their parts.
    sheets = [sheet for sheet in sheets if len(sheet) == len(parts)]
    if not parts or not sheets:
        return None
    facts = []
    for index, part in enumerate(parts):
        points = number(sheets[0][index]) if len(sheets) == 1 else mean(sheet[index] for sheet in sheets)
        facts.append(f"{_escaped(part.label)}\u00a0{points}/{number(part.scale.high)}")
    line = " · ".join(facts)
    # TRANSLATORS: the average points in each part of a scoresheet
    return "-# " + (line if len(sheets) == 1 else _("Means: {points}", points=line))


def best_lines(result: Result, names: Mapping[int, str]) -> list[str]:
    """A line for each drink that was clearly the best in some part."""
    won: dict[int, list[str]] = {}
    for part, label in zip(result.parts, result.part_labels, strict=True):
        if part.best is not None:
            won.setdefault(part.best, []).append(plain(label, 30))
    if result.parts and not won and result.verdict != "single":
        return ["-# " + _("No part had a clear best.")]
    return [
        "🎖️ " + _("Best in {parts}: {name}", parts=listed(parts, 10), name=plain(names[item], 60))
        for item, parts in won.items()
    ]


def own_unfinished(reveal: Reveal, alias: int) -> str | None:
    glasses = sorted(glass for whose, glass in reveal.unfinished if whose == alias)
    if not glasses:
        return None
    return "⚠️ " + ngettext(
        "Unfinished, and so not counted: glass {glasses}.",
        "Unfinished, and so not counted: glasses {glasses}.",
        len(glasses),
        glasses=spans(glasses),
    )
