"""One taster's scores against the table's, in the order of the ranking."""

from blindpour.inference.charts.axis import score_axis
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import MOST_ROWS, ChartRow, Marks, draw_legend, draw_remainder, draw_rows
from blindpour.inference.charts.style import TEAL
from blindpour.inference.jobs import Draw
from blindpour.languages import _
from blindpour.languages.formats import number


def chart(job: Draw) -> Canvas:
    assert job.dataset and job.taster is not None
    own = [rating for rating in job.dataset.ratings if rating.taster == job.taster]
    rows = []
    for item in job.result.items[:MOST_ROWS]:
        scores = [rating.score for rating in own if rating.item == item.id]
        table = job.result.score(item)
        both = scores if table is None else [*scores, table]
        marks = Marks(scores, (min(both), max(both)) if scores else None, table, TEAL)
        figure = " & ".join(map(number, scores[:2])) + (" …" if len(scores) > 2 else "")
        rows.append(
            ChartRow(job.labels.items[item.id], marks, figure, aside="" if scores else _("not scored"))
        )

    canvas = Canvas(job.labels.tasters.get(job.taster, _("Your card")), job.labels.title)
    # TRANSLATORS: "The table's" is the score of all tasters together
    draw_legend(canvas, dot=_("Your score"), pointer=_("The table's (best first)"), hue=TEAL)
    draw_rows(canvas, rows, score_axis((value for row in rows for value in row.marks), job.result.scale))
    draw_remainder(canvas, len(job.result.items) - MOST_ROWS)
    return canvas
