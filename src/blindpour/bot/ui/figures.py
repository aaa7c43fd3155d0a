"""How ranks, intervals and prices are written, at a reveal and in the history alike."""

from blindpour.inference.result import ItemResult, Result
from blindpour.inference.scale import format_rounded
from blindpour.languages import N_, _, local_number

LIKELY_MEANS = N_("“Likely” is the range that holds the true score 8 times in 10.")
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def is_tied(result: Result, item: ItemResult) -> bool:
    return sum(other.rank == item.rank for other in result.items) > 1


def rank(result: Result, item: ItemResult) -> str:
    """Such as "=2.", with an escaped dot that keeps Discord from renumbering the lines as a list."""
    return f"{'=' if is_tied(result, item) else ''}{item.rank}\\."


def medal(result: Result, item: ItemResult) -> str:
    return MEDALS[item.rank] if item.rank in MEDALS and result.verdict != "single" else rank(result, item)


def likely(result: Result, interval: tuple[float, float]) -> str:
    low, high = map(result.scale.format_average, interval)
    # TRANSLATORS: the range in which a score probably lies
    return _("likely {low}–{high}", low=low, high=high)


def format_price(price: float) -> str:
    return local_number(format_rounded(price, 2).removesuffix(".00"))
