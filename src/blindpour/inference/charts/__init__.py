"""The charts, as PNGs made for a phone: upright, opaque, and no text under 4% of the width."""

import string
from collections.abc import Callable

from blindpour.inference.charts import card, effects, leaderboard, palate, parts, ranking, scores, tasters
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Chart, Draw, Fit, Labels
from blindpour.inference.scale import Scale

CHARTS: dict[Chart, Callable[[Draw], Canvas]] = {
    "ranking": ranking.chart,
    "scores": scores.chart,
    "tasters": tasters.chart,
    "parts": parts.chart,
    "card": card.chart,
    "leaderboard": leaderboard.chart,
    "effects": effects.chart,
    "palate": palate.chart,
}


def draw(job: Draw) -> bytes:
    return CHARTS[job.chart](job).png()


def warm() -> None:
    """Draw a ranking for nobody, so that the first real one finds its fonts open and its letters measured."""
    dataset = Dataset(Scale(1, 5, 0.5), [0, 1], [Rating(0, 0, 4), Rating(0, 1, 2)])
    names = f"{string.ascii_letters} {string.digits}"
    draw(Draw("ranking", fallback_result(Fit(dataset)), Labels("日本酒", {0: names, 1: names}, {})))
