"""The charts, as PNGs made for a phone: upright, opaque, and no text under 4% of the width."""

import string
from collections.abc import Callable

from blindpour.inference.charts import card, effects, leaderboard, lettering, palate, ranking, scores, tasters
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.style import BODY, BODY_BOLD, SMALL
from blindpour.inference.jobs import Chart, Draw

CHARTS: dict[Chart, Callable[[Draw], Canvas]] = {
    "ranking": ranking.chart,
    "scores": scores.chart,
    "tasters": tasters.chart,
    "card": card.chart,
    "leaderboard": leaderboard.chart,
    "effects": effects.chart,
    "palate": palate.chart,
}


def draw(job: Draw) -> bytes:
    return CHARTS[job.chart](job).png()


def warm() -> None:
    """Load every font and the PNG encoder, so that the first chart is as quick as the rest."""
    Canvas("Warming up", "日本酒").png()
    for type_ in (SMALL, BODY, BODY_BOLD):
        lettering.width(string.ascii_letters + string.digits, type_)
