"""A ranked flight's result in words. It speaks of places, and of no score or harshness."""

from bisect import bisect_left, bisect_right

from blindpour.bot import sentences
from blindpour.bot.ui.text import count, listed, ordinal
from blindpour.inference.dataset import Rating
from blindpour.inference.places import head_to_head
from blindpour.inference.result import ItemResult, Result
from blindpour.inference.scale import format_number
from blindpour.storage.reveal.reveals import Reveal

MEANING = (
    "-# **Mean place**: lower is better. Glasses left after a taster's top few share their remaining places. "
    "A ranking of only some glasses is stretched over all."
)


def headline(reveal: Reveal, name: sentences.Name) -> str:
    """Who won, and how sure that is."""
    result = reveal.result
    if result.verdict == "single":
        return f"Only {name(result.items[0].id)} was ranked, so there is nothing to compare it with."
    if result.verdict == "tie":
        tied = [name(item.id) for item in result.items if item.rank == 1]
        return f"It's a tie: {listed(tied, 4)} share first place."
    first, second = result.items[:2]
    leader, runner_up = name(first.id), name(second.id)
    above, below = head_to_head(reveal.revision.dataset, first.id, second.id)
    firsts = f"{count(first.firsts, 'taster')} put it first"
    if above > below:
        hands = f"{firsts}, and it beat {runner_up} by {above} to {below}."
    elif below:
        hands = f"Head to head with {runner_up}, it went {above} to {below}."
    else:
        hands = f"{firsts}, and nobody compared it with {runner_up}."
    if result.verdict == "clear":
        return f"{leader} is the clear winner. {hands}"
    return f"{leader} leads, but that could be luck. {hands}"


def figures(result: Result, item: ItemResult) -> str:
    return f"-# {count(item.firsts, 'first')} · ranked by {item.n} of {len(result.tasters)}"


def rating_words(reveal: Reveal, rating: Rating) -> str:
    """A score, or a place as its taster gave it: =4th for one of several below their top three."""
    if reveal.result.has_scores:
        return format_number(rating.score)
    ratings = reveal.revision.dataset.ratings  # in the order of their tasters
    start = bisect_left(ratings, rating.taster, key=lambda one: one.taster)
    end = bisect_right(ratings, rating.taster, key=lambda one: one.taster)
    equals = sum(one.score == rating.score for one in ratings[start:end])
    return f"{'=' if equals > 1 else ''}{ordinal(round(rating.score - (equals - 1) / 2))}"
