"""Charts from the worker, as attachments. A chart that cannot be drawn is left out."""

import logging

from blindpour.bot.ui.screen import Attachment
from blindpour.bot.worker import Worker, WorkerError
from blindpour.inference.jobs import Chart, Draw, Drawing
from blindpour.languages import N_, _

log = logging.getLogger(__name__)

_ALT_TEXT: dict[Chart, str] = {
    "ranking": N_("The ranking: each sample's score with the range in which it likely lies."),
    "scores": N_("Every taster's score for every sample."),
    "tasters": N_("How tough or generous each taster was, and how widely they told the samples apart."),
    "parts": N_("The points that each sample gained and lost in each part, against the average sample."),
    "card": N_("Your score for each sample beside the table's."),
    "leaderboard": N_(
        "The top of the leaderboard: each drink's score with the range in which it likely lies."
    ),
    "effects": N_("The points that each style and origin, and twice the price, add to a score."),
    "palate": N_("One taster's harshness and boldness, against the club's."),
}


async def try_draw(worker: Worker, job: Drawing) -> bytes | None:
    try:
        return await worker.draw(job)
    except WorkerError as error:
        log.warning("The %s chart is left out: %s", job.chart if isinstance(job, Draw) else "poster", error)
        return None


def attach(chart: Chart, png: bytes) -> Attachment:
    return Attachment(f"{chart}.png", png, _(_ALT_TEXT[chart]))
