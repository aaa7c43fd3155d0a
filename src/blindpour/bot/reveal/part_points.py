"""What a result says of a scoresheet's parts: in the ranking, the show and a taster's card."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from statistics import fmean

from blindpour.bot.ui.text import count, glass_list, plain
from blindpour.inference.result import Result
from blindpour.inference.scale import format_number, format_rounded
from blindpour.inference.scoresheet import Part
from blindpour.languages.formats import listed
from blindpour.storage.reveal.reveals import Reveal


@lru_cache(256)
def _around_points(part: Part) -> tuple[str, str]:
    """What stands before and after a part's points. A card repeats it for every glass."""
    return f"{plain(part.name, 30)}\u00a0", f"/{format_number(part.scale.high)}"


def breakdown(parts: Sequence[Part], sheets: Iterable[Sequence[float]]) -> str | None:
    """Each part's points in one sheet, or their mean in several."""
    # An imported sheet may give some totals without their parts.
    sheets = [sheet for sheet in sheets if len(sheet) == len(parts)]
    if not parts or not sheets:
        return None
    facts = []
    for number, part in enumerate(parts):
        mean = fmean(sheet[number] for sheet in sheets)
        points = format_number(mean) if len(sheets) == 1 else format_rounded(mean, 1)
        facts.append(points.join(_around_points(part)))
    return f"-# {'' if len(sheets) == 1 else 'Means: '}{' · '.join(facts)}"


def best_lines(result: Result, names: Mapping[int, str]) -> list[str]:
    """A line for each drink that was clearly the best in some part."""
    won: dict[int, list[str]] = {}
    for part in result.parts:
        if part.best is not None:
            won.setdefault(part.best, []).append(plain(part.name, 30))
    if result.parts and not won and result.verdict != "single":
        return ["-# No part had a clear best."]
    return [f"🎖️ Best in {listed(parts, 10)}: {plain(names[item], 60)}" for item, parts in won.items()]


def unfinished_caveats(reveal: Reveal) -> list[str]:
    if not reveal.unfinished:
        return []
    return [f"{count(len(reveal.unfinished), 'unfinished sheet')} did not count."]


def own_unfinished(reveal: Reveal, alias: int) -> str | None:
    glasses = sorted(glass for whose, glass in reveal.unfinished if whose == alias)
    return f"⚠️ Unfinished, and so not counted: {glass_list(glasses)}." if glasses else None
