"""The result of a lone glass, such as a calendar's dram: a few lines, with nothing to rank or to chart."""

from blindpour.bot.reveal.figures import drink
from blindpour.bot.ui.drinks import drink_details, score_list
from blindpour.bot.ui.text import count, lines
from blindpour.storage.reveal.reveals import Reveal


def is_lone(reveal: Reveal) -> bool:
    return reveal.result.has_scores and sum(map(len, reveal.revision.pours.values())) == 1


def lone_lines(reveal: Reveal) -> str:
    result, names = reveal.result, reveal.labels().tasters
    (item,) = result.items
    ratings = sorted(reveal.revision.dataset.ratings, key=lambda rating: -rating.score)
    scores = [(None if reveal.flight.anonymous else names[one.taster], one.score) for one in ratings]
    # There is no Figures button here to explain a term.
    about = f"-# Its {'plain mean' if result.basis == 'mean' else 'score'}, from {count(item.n, 'taster')}."
    if item.interval and result.basis == "adjusted" and item.n > 2:  # fewer say nothing of the spread
        low, high = map(result.scale.format_average, item.interval)
        about += f" With endless tasting it would likely settle at {low}–{high}."
    return lines(
        f"🥂 {drink(reveal, item.id, 80)} · {result.scale.format_average(result.score(item) or 0)}",
        drink_details(reveal.samples[item.id], reveal.flight.game),
        score_list(scores),
        about,
    )
