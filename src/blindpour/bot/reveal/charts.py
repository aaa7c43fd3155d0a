"""A result's charts, in the order in which they are drawn."""

from collections.abc import Iterable

from msgspec import structs

from blindpour.bot.reveal.kinds import telling
from blindpour.bot.ui.charts import attach, try_draw
from blindpour.bot.ui.screen import Attachment
from blindpour.bot.worker import Worker
from blindpour.inference.jobs import Chart, Draw
from blindpour.storage.reveal.reveals import Reveal

CHARTS: tuple[Chart, ...] = ("ranking", "parts", "scores", "tasters")


async def draw_charts(
    worker: Worker, reveal: Reveal, charts: Iterable[Chart], taster: int | None = None
) -> dict[Chart, Attachment]:
    """Draw those of the charts that have something to show. `taster` is whose card it is."""
    drawn, scores = {}, reveal.revision.scores
    if scores and taster is not None:  # sending everyone's to the worker would be much of a card's cost
        scores = structs.replace(scores, ratings=[one for one in scores.ratings if one.taster == taster])
    places = 10 if len(reveal.result.items) <= 10 else 8  # a long ranking in words leaves its chart less room
    for chart in charts:
        if chart not in telling(reveal).charts():
            continue
        job = Draw(chart, reveal.result, reveal.labels(), scores, taster, places)
        if (png := await try_draw(worker, job)) is None:
            break  # the rest would wait for a worker that has just failed
        drawn[chart] = attach(chart, png)
    return drawn
