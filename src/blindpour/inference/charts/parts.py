"""Where each sample gained and lost: a row a sample, and a column a part."""

from blindpour.inference.charts import grid, lettering
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import MOST_ROWS, ROOMY_ROWS, draw_remainder
from blindpour.inference.charts.style import BODY, LEFT, RIGHT, SMALL, TEAL, TRACK, WINE
from blindpour.inference.jobs import Draw
from blindpour.inference.result import Gain
from blindpour.inference.scale import format_rounded
from blindpour.languages import _, local_number

NAME_ROOM = 100  # the least, for names that stand beside their cells


def _signed(points: float, decimals: int) -> str:
    size = format_rounded(abs(points), decimals)
    return "0" if float(size) == 0 else f"{'+' if points > 0 else '−'}{local_number(size)}"


def _fill(gain: Gain) -> str:
    if not gain.clear:
        return TRACK
    return TEAL.solid if gain.points > 0 else WINE.solid


def chart(job: Draw) -> Canvas:
    canvas = Canvas(_("Gained and lost"), job.labels.title)
    canvas.paragraph(_("Points above or below the average sample. Grey could be luck."))
    canvas.y += 8
    parts = job.result.parts
    items = [item.id for item in job.result.items if item.n]
    columns = [{gain.item: gain for gain in part.gains} for part in parts]
    largest = max(abs(gain.points) for part in parts for gain in part.gains)
    for decimals in (1, 0):
        needed = lettering.width(_signed(max(largest, 1), decimals), SMALL) + 3
        if needed * len(parts) <= RIGHT - LEFT:
            break
    spare = RIGHT - LEFT - (needed + 4) * len(parts)
    beside = len(items) > ROOMY_ROWS and spare >= NAME_ROOM
    left = LEFT + min(spare, 180) if beside else LEFT
    pitch = grid.draw_column_names(canvas, job.result.part_labels, left, needed)

    type_, room = (SMALL, left - LEFT - 7) if beside else (BODY, RIGHT - LEFT)
    names = lettering.shorten_apart([job.labels.items[item] for item in items[:MOST_ROWS]], type_, room)
    for item, name in zip(items, names, strict=False):
        canvas.text(LEFT, canvas.y + 14, name, type_)
        if not beside:
            canvas.y += 26
        for index, column in enumerate(columns):
            gain = column[item]
            number = _signed(gain.points, decimals)
            grid.draw_cell(canvas, left + index * pitch, pitch, number, _fill(gain), is_dark=gain.clear)
        canvas.y += grid.CELL_HEIGHT + 2
    draw_remainder(canvas, len(items) - MOST_ROWS)
    return canvas
