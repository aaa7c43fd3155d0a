"""The ranking: each sample's deciding figure and its range, beside the plain mean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from blindpour.inference.charts.axis import score_axis
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import MOST_ROWS, ChartRow, Marks, draw_legend, draw_remainder, draw_rows
from blindpour.inference.charts.style import GOLD, WINE
from blindpour.inference.jobs import Draw
from blindpour.inference.result import Basis
from blindpour.languages import N_, _

FIGURES: dict[Basis, str] = {
    "adjusted": N_("Adjusted score"),
    "mean": N_("Plain mean"),
    "dirichlet": N_("Dirichlet average"),
    "places": N_("Mean place: lower is better"),
}
MOST_ROOMY_PLACES = 4  # in a bare chart


def chart(job: Draw) -> Canvas:
    if job.leading:
        canvas = Canvas()
        draw_bare(canvas, job, ranked_rows(job, job.leading), MOST_ROOMY_PLACES)
        return canvas
    canvas = Canvas(_("The ranking"), job.labels.title)
    draw_ranking(canvas, job, ranked_rows(job, MOST_ROWS))
    draw_remainder(canvas, len(job.result.items) - MOST_ROWS)
    return canvas


def draw_bare(canvas: Canvas, job: Draw, rows: list[ChartRow], most_roomy: int) -> None:
    """Draw the ranking with no heading and one figure a place, to share a phone's screen with the text."""
    result = job.result
    marks = []
    for row in rows:
        # The range is the adjusted score's, and would mislead around any other figure.
        band = row.marks.band if result.basis == "adjusted" else None
        marks.append(replace(row.marks, band=band, pointer=None))
    ranged = any(one.band for one in marks)
    draw_legend(canvas, dot=_(FIGURES[result.basis]), band=_("Likely range") if ranged else "")
    axis = score_axis((value for one in marks for value in one), result.scale)
    rows = [replace(row, marks=one) for row, one in zip(rows, marks, strict=True)]
    draw_rows(canvas, rows, axis, most_roomy)


def ranked_rows(job: Draw, most: int) -> list[ChartRow]:
    result = job.result
    sharing = Counter(item.rank for item in result.items)
    rows = []
    for item in result.items[:most]:
        name, score = job.labels.items[item.id], result.score(item)
        if score is None:
            rows.append(
                ChartRow(name, Marks(), aside=_("no scores") if result.has_scores else _("not ranked"))
            )
            continue
        beside = item.adjusted if result.basis == "mean" else item.mean
        marks = Marks([score], item.interval, beside, GOLD if item.rank == 1 else WINE)
        rank = f"{'=' if sharing[item.rank] > 1 else ''}{item.rank}"
        rows.append(ChartRow(name, marks, result.scale.format_average(score), rank=rank))
    return rows


def draw_ranking(canvas: Canvas, job: Draw, rows: Sequence[ChartRow]) -> None:
    by_mean = job.result.basis == "mean"
    band = _("Likely range of the adjusted score") if by_mean else _("Likely range")
    draw_legend(
        canvas,
        dot=_(FIGURES[job.result.basis]),
        band=band if any(row.marks.band for row in rows) else "",
        pointer=_(FIGURES["adjusted" if by_mean else "mean"])
        if any(row.marks.pointer is not None for row in rows)
        else "",
    )
    draw_rows(canvas, rows, score_axis((value for row in rows for value in row.marks), job.result.scale))
