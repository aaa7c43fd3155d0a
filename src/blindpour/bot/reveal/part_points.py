"""What a result says of a scoresheet's parts: in the ranking, the show and a taster's card."""

from statistics import fmean

from blindpour.bot.reveal.kinds.base import Given
from blindpour.bot.ui.text import count, glass_list, listed, plain
from blindpour.inference.scale import format_number, format_rounded
from blindpour.storage.reveal.reveals import Reveal


def breakdown(reveal: Reveal, ratings: list[Given]) -> str | None:
    """Each part's points in one sheet, or their mean in several."""
    parts = reveal.flight.scoresheet.parts
    # An imported sheet may give some totals without their parts.
    ratings = [rating for rating in ratings if len(rating.parts) == len(parts)]
    if not parts or not ratings:
        return None
    facts = []
    for number, part in enumerate(parts):
        mean = fmean(rating.parts[number] for rating in ratings)
        points = format_number(mean) if len(ratings) == 1 else format_rounded(mean, 1)
        facts.append(f"{plain(part.name, 30)}\u00a0{points}/{format_number(part.scale.high)}")
    return f"-# {'' if len(ratings) == 1 else 'Means: '}{' · '.join(facts)}"


def best_lines(reveal: Reveal) -> list[str]:
    """A line for each drink that was clearly the best in some part."""
    won: dict[int, list[str]] = {}
    for part in reveal.result.parts:
        if part.best is not None:
            won.setdefault(part.best, []).append(plain(part.name, 30))
    if reveal.result.parts and not won and reveal.revision.places > 1:
        return ["-# No part had a clear best."]
    return [f"🎖️ Best in {listed(names, 10)}: {plain(reveal.name(item), 60)}" for item, names in won.items()]


def unfinished_caveats(reveal: Reveal) -> list[str]:
    if not reveal.unfinished:
        return []
    return [f"{count(len(reveal.unfinished), 'unfinished sheet')} did not count."]


def own_unfinished(reveal: Reveal, alias: int) -> str | None:
    glasses = sorted(glass for whose, glass in reveal.unfinished if whose == alias)
    return f"⚠️ Unfinished, and so not counted: {glass_list(glasses)}." if glasses else None
