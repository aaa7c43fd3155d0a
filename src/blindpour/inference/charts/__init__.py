"""The charts, as PNGs made for a phone: upright, opaque, and no text under 4% of the width."""

from collections.abc import Callable

from blindpour.inference.charts import card, effects, leaderboard, palate, ranking, scores, tasters
from blindpour.inference.charts.canvas import Canvas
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
    Canvas("日本酒", "日本酒").png()
