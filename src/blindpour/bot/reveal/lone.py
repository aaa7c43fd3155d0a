"""The result of a lone glass, such as a calendar's dram: a few lines, with nothing to rank or to chart."""

from blindpour.bot.reveal.figures import BASES, drink
from blindpour.bot.reveal.guessing import answer_line
from blindpour.bot.ui.drinks import drink_details, score_list
from blindpour.bot.ui.figures import likely
from blindpour.bot.ui.text import count, lines
from blindpour.storage.reveal.reveals import Reveal


def is_lone(reveal: Reveal) -> bool:
    return reveal.result.has_scores and sum(map(len, reveal.revision.pours.values())) == 1


def lone_lines(reveal: Reveal) -> str:
    result, names = reveal.result, reveal.labels().tasters
    (item,) = result.items
    ratings = sorted(reveal.revision.dataset.ratings, key=lambda rating: -rating.score)
    scores = [(None if reveal.flight.anonymous else names[one.taster], one.score) for one in ratings]
    about = f"-# Its {BASES[result.basis]}, from {count(item.n, 'taster')}"
    if item.interval and result.basis == "adjusted":
        about += f", {likely(result, item.interval)}"
    return lines(
        f"🥂 {drink(reveal, item.id, 80)} · {result.scale.format_average(result.score(item) or 0)}",
        drink_details(reveal.samples[item.id], reveal.flight.game),
        answer_line(reveal, item.id),
        score_list(scores),
        f"{about}.",
    )
