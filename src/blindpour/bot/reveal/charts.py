"""A result's charts, in the order in which its message shows them."""

from collections.abc import Iterable

from blindpour.bot.ui.charts import attach, try_draw
from blindpour.bot.ui.screen import Attachment
from blindpour.bot.worker import Worker
from blindpour.inference.jobs import Chart, Draw
from blindpour.storage.reveal.reveals import Reveal

CHARTS: tuple[Chart, ...] = ("ranking", "scores", "tasters")


async def draw_charts(
    worker: Worker, reveal: Reveal, charts: Iterable[Chart], taster: int | None = None
) -> dict[Chart, Attachment]:
    drawn = {}
    for chart in charts:
        if chart == "tasters" and reveal.result.model is None:
            continue
        job = Draw(chart, reveal.result, reveal.labels(), reveal.revision.panel, taster)
        if (png := await try_draw(worker, job)) is None:
            break  # the rest would wait for a worker that has just failed
        drawn[chart] = attach(chart, png)
    return drawn
