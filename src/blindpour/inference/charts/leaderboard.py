"""The top of a club's all-time ranking, with the number of scores behind each place."""

from dataclasses import replace

from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.ranking import draw_ranking, ranked_rows
from blindpour.inference.charts.rows import ROOMY_ROWS, number_of_scores
from blindpour.inference.jobs import Draw
from blindpour.languages import _
from blindpour.languages.formats import grouped


def chart(job: Draw) -> Canvas:
    items = job.result.items
    heading = _("The leaderboard")
    if len(items) > ROOMY_ROWS:
        heading = _("Top {some} of {total}", some=ROOMY_ROWS, total=grouped(len(items)))
    canvas = Canvas(heading, job.labels.title)
    rows = [
        replace(row, aside=row.aside or number_of_scores(item.n))
        for row, item in zip(ranked_rows(job, ROOMY_ROWS), items, strict=False)
    ]
    draw_ranking(canvas, job, rows)
    return canvas
