"""One result as a picture for any chat: its title and date, the winner, the first places, and numbers."""

from blindpour.inference.charts import lettering, poster, ranking
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import draw_remainder
from blindpour.inference.charts.style import (
    GOLD,
    HEADING,
    INK,
    LEFT,
    LINE,
    PAPER,
    RIGHT,
    SMALL,
    SUBHEADING,
    WIDTH,
    WINE,
    Type,
)
from blindpour.inference.jobs import Draw, ResultPoster

PLACES = 8
_TITLES = Type(34, bold=True), HEADING, SUBHEADING
_BESIDE_GLASSES = 250


def chart(job: ResultPoster) -> Canvas:
    canvas = poster.dark_canvas()
    _draw_banner(canvas, job)
    poster.draw_card(canvas, job.outcome, HEADING, poster.DARK, INK, GOLD.tint)
    if job.ranking:
        _draw_ranking(canvas, job.ranking)
    poster.draw_numbers(canvas, job.numbers)
    return canvas


def _draw_banner(canvas: Canvas, job: ResultPoster) -> None:
    """The title is as large as it can be on two lines."""
    for type_ in _TITLES:
        if len(title := lettering.wrap(job.title, type_, RIGHT - LEFT, 4)) <= 2:
            break
    for line in title:
        canvas.text(LEFT, canvas.y + type_.size * 0.6, line, type_, GOLD.tint)
        canvas.y += type_.size * 1.2
    table = canvas.y + 78
    canvas.y += 4
    for subtitle in job.subtitles:
        for line in lettering.wrap(subtitle, SMALL, _BESIDE_GLASSES):
            canvas.text(LEFT, canvas.y + LINE / 2, line, SMALL, WINE.tint)
            canvas.y += LINE
    table = max(table, canvas.y + 8)
    poster.draw_glasses(canvas, table, size=0.68)
    canvas.y = table


def _draw_ranking(canvas: Canvas, job: Draw) -> None:
    top, behind = canvas.y + 6, len(canvas.shapes)
    canvas.y = top + 14
    ranking.draw_bare(canvas, job, ranking.ranked_rows(job, PLACES), PLACES)
    draw_remainder(canvas, len(job.result.items) - PLACES)
    canvas.box(0, top, WIDTH, canvas.y + 12 - top, PAPER, radius=0)
    canvas.shapes.insert(behind, canvas.shapes.pop())  # its height was not known until now
    canvas.y += 20
