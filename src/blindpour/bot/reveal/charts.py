"""A result's charts, from the worker. A chart that cannot be drawn is left out."""

import logging
from collections.abc import Iterable

from blindpour.bot.ui.screen import Attachment
from blindpour.bot.worker import Worker, WorkerError
from blindpour.inference.jobs import Chart, Draw
from blindpour.storage.reveals import Reveal

log = logging.getLogger(__name__)

CHARTS: tuple[Chart, ...] = ("ranking", "scores", "tasters")

_ALT_TEXT: dict[Chart, str] = {
    "ranking": "The ranking: each sample's score with its 80% interval, beside its plain mean.",
    "scores": "Every taster's score for every sample.",
    "tasters": "How tough or generous each taster was, and how widely they told the samples apart.",
    "card": "Your score for each sample beside the table's.",
}


async def draw_charts(
    worker: Worker, reveal: Reveal, charts: Iterable[Chart], taster: int | None = None
) -> dict[Chart, Attachment]:
    drawn = {}
    for chart in charts:
        if chart == "tasters" and reveal.result.model is None:
            continue
        try:
            png = await worker.draw(
                Draw(chart, reveal.result, reveal.labels(), reveal.revision.panel, taster)
            )
        except WorkerError as error:
            log.warning("Tasting %d goes without its %s chart: %s", reveal.tasting.id, chart, error)
            break
        drawn[chart] = Attachment(f"{chart}.png", png, _ALT_TEXT[chart])
    return drawn
