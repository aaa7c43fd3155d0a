"""How ranks, intervals and prices are written, at a reveal and in the history alike."""

from blindpour.inference.result import ItemResult, Result
from blindpour.inference.scale import format_rounded
from blindpour.languages import N_, _, local_number

LIKELY_MEANS = N_("“Likely” is the range that holds the true score 8 times in 10.")
DIRICHLET_MEANS = N_(
    "“Dirichlet” is the mean with two typical scores mixed in, so that a lone top score cannot win."
)
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def is_tied(result: Result, item: ItemResult) -> bool:
    return sum(other.rank == item.rank for other in result.items) > 1


def medal(result: Result, item: ItemResult) -> str:
    """An item's medal, or else its rank, whose escaped dot keeps Discord from renumbering the lines."""
    if item.rank in MEDALS and result.verdict != "single":
        return MEDALS[item.rank]
    return f"{'=' if is_tied(result, item) else ''}{item.rank}\\."


def place_line(result: Result, item: ItemResult, name: str) -> str:
    """A ranked item's line in bold. The escaped dot keeps Discord from renumbering the lines as a list."""
    rank = f"={item.rank}" if is_tied(result, item) else item.rank
    return f"**{rank}\\. {name} · {result.scale.format_average(result.score(item) or 0)}**"


def likely(result: Result, interval: tuple[float, float]) -> str:
    low, high = map(result.scale.format_average, interval)
    # TRANSLATORS: the range in which a score probably lies
    return _("likely {low}–{high}", low=low, high=high)


def format_price(price: float) -> str:
    return local_number(format_rounded(price, 2).removesuffix(".00"))
