"""Every score: a grid of tasters and samples, or each sample's spread where no grid could be read."""

import math
from collections import Counter, defaultdict
from dataclasses import replace

from blindpour.inference.charts import grid, lettering
from blindpour.inference.charts.axis import score_axis
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import MOST_ROWS, ROOMY_ROWS, draw_remainder, number_of_scores
from blindpour.inference.charts.style import BODY, LEFT, LINE, MUTED, RIGHT, SMALL, TRACK
from blindpour.inference.dataset import Rating
from blindpour.inference.jobs import Draw
from blindpour.languages import _

MOST_TASTER_ROWS = 32
MOST_REPEATS = 4
MOST_BARS = 21


def chart(job: Draw) -> Canvas:
    assert job.dataset
    canvas = Canvas(_("Every score"), job.labels.title)
    items = {item.id: job.labels.items[item.id] for item in job.result.items[:MOST_ROWS]}
    ratings = [rating for rating in job.dataset.ratings if rating.item in items]
    cells: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
    for rating in ratings:
        cells[rating.item, rating.taster].append(rating.score)
    tasters = {taster: job.labels.tasters[taster] for _item, taster in cells}
    tasters = dict(sorted(tasters.items(), key=lambda entry: entry[1].casefold()))

    scores = {rating.score for rating in ratings}
    shades = score_axis(scores, job.result.scale)
    fitting = grid.columns_with_numbers(scores)
    if not ratings:
        canvas.paragraph(_("Nobody scored."))
    elif max(map(len, cells.values())) > MOST_REPEATS:
        _draw_spreads(canvas, job, items, ratings)
    elif len(items) <= fitting < len(tasters) <= MOST_TASTER_ROWS:
        turned = {(taster, item): cell for (item, taster), cell in cells.items()}
        grid.draw(canvas, tasters, items, turned, shades)
    elif len(tasters) <= grid.MOST_COLUMNS:
        grid.draw(canvas, items, tasters, cells, shades)
    else:
        _draw_spreads(canvas, job, items, ratings)
    draw_remainder(canvas, len(job.result.items) - MOST_ROWS)
    return canvas


def _draw_spreads(canvas: Canvas, job: Draw, items: dict[int, str], ratings: list[Rating]) -> None:
    canvas.paragraph(_("How often each score was given"))
    scale = job.result.scale
    axis = score_axis({rating.score for rating in ratings}, scale)
    # A bar covers a whole number of the scale's steps, or some would collect more than their neighbours.
    span = scale.step * math.ceil((axis.high - axis.low) / scale.step / (MOST_BARS - 1))
    counts: defaultdict[int, Counter[float]] = defaultdict(Counter)
    for rating in ratings:
        counts[rating.item][scale.low + span * math.floor((rating.score - scale.low) / span + 0.5)] += 1
    middles = [axis.low, axis.high, *(middle for bars in counts.values() for middle in bars)]
    axis = replace(axis, low=min(middles), high=max(middles))
    tallest = max(max(bars.values()) for bars in counts.values())

    roomy = len(items) <= ROOMY_ROWS
    left = LEFT if roomy else LEFT + 160
    bar = min((RIGHT - left) / ((axis.high - axis.low) / span + 1), 60)
    start, end = left + bar / 2, RIGHT - bar / 2
    height = 34 if roomy else 22
    axis.draw_labels(canvas, canvas.y + 18, start, end)
    canvas.y += 32
    for item, name in items.items():
        if roomy:
            total = number_of_scores(counts[item].total())
            canvas.text(RIGHT, canvas.y + LINE / 2, total, colour=MUTED, align="right")
            room = RIGHT - LEFT - lettering.width(total, SMALL) - 12
            canvas.text(LEFT, canvas.y + LINE / 2, lettering.shorten(name, BODY, room), BODY)
            canvas.y += LINE + 2
        else:
            canvas.text(LEFT, canvas.y + height - 7, lettering.shorten(name, SMALL, left - LEFT - 8))
        floor = canvas.y + height
        canvas.line(left, floor, RIGHT, floor, TRACK, 1.5)
        for score, count in counts[item].items():
            rise = max(height * count / tallest, 1.5)
            x = axis.place(score, start, end) - bar / 2
            canvas.box(
                x + 1, floor - rise, bar - 2, rise, grid.shade(0.2 + 0.8 * axis.share(score)), radius=2
            )
        canvas.y = floor + (10 if roomy else 4)
    axis.draw_labels(canvas, canvas.y + 8, start, end)
    canvas.y += 18
