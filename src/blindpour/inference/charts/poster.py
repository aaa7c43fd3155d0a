"""A year in review: a banner, a card for each highlight, and a row of numbers."""

import numpy as np
from matplotlib.path import Path

from blindpour.inference.charts import lettering
from blindpour.inference.charts.canvas import Canvas, PaintedPath
from blindpour.inference.charts.style import (
    GOLD,
    HEADING,
    INK,
    LEFT,
    LINE,
    MUTED,
    PAPER,
    RIGHT,
    SCORE_RAMP,
    SMALL,
    SMALL_BOLD,
    SUBHEADING,
    TEAL,
    WIDTH,
    WINE,
    Type,
)
from blindpour.inference.jobs import Highlight, Poster

DARK = SCORE_RAMP[-1]
_YEAR, _TITLE = Type(76, bold=True), Type(19)
_BANNER = 168
_PADDING = 16
_TALLEST = 3000


def dark_canvas() -> Canvas:
    canvas = Canvas()
    canvas.box(0, 0, WIDTH, _TALLEST, DARK, radius=0)
    return canvas


def chart(poster: Poster) -> Canvas:
    canvas = dark_canvas()
    _draw_banner(canvas, poster)
    for number, highlight in enumerate(poster.highlights):
        if number == 0:
            draw_card(canvas, highlight, HEADING, DARK, INK, GOLD.tint)
        else:
            accent = (GOLD, TEAL, WINE)[number % 3].solid
            draw_card(canvas, highlight, SUBHEADING, accent, MUTED, PAPER)
    draw_numbers(canvas, poster.numbers)
    return canvas


def _draw_banner(canvas: Canvas, poster: Poster) -> None:
    canvas.text(LEFT, 32, lettering.shorten(poster.title, _TITLE, RIGHT - LEFT), _TITLE, PAPER)
    canvas.text(LEFT - 2, 88, str(poster.year), _YEAR, GOLD.tint)
    subtitle = lettering.wrap(poster.subtitle, SMALL, 210)
    for index, line in enumerate(subtitle):
        canvas.text(LEFT, 140 + LINE * (index - (len(subtitle) - 1) / 2), line, SMALL, WINE.tint)
    draw_glasses(canvas, _BANNER)
    canvas.y = _BANNER


def draw_glasses(canvas: Canvas, table: float, size: float = 1) -> None:
    """Three glasses at the right edge, the tallest `size` times 108 high."""
    for inset, height, shade in ((130, 84, 2), (81, 108, 1), (34, 72, 3)):
        _draw_glass(canvas, RIGHT - size * inset, table, size * height, SCORE_RAMP[shade])


def _draw_glass(canvas: Canvas, x: float, table: float, height: float, drink: str) -> None:
    """A tulip glass, half full, that stands on the table."""
    bowl, bottom = 0.58 * height, table - 0.42 * height
    turn = np.linspace(-2.1, 2.1, 61)  # round an egg, from rim to rim
    rise = (1 - np.cos(turn)) / (1 - np.cos(turn[0]))
    outline = np.column_stack([x + 0.22 * height * np.sin(turn) * (1 - 0.12 * rise), bottom - bowl * rise])
    canvas.shapes.append(PaintedPath(Path(outline[rise < 0.55]), drink))
    canvas.shapes.append(PaintedPath(Path([*outline, outline[0]]), None, PAPER, 1.75))
    canvas.line(x, bottom, x, table - 2, PAPER, 1.75)
    canvas.line(x - 0.15 * height, table - 2, x + 0.15 * height, table - 2, PAPER, 1.75)


def draw_card(
    canvas: Canvas, highlight: Highlight, name_type: Type, accent: str, detail_ink: str, fill: str
) -> None:
    x, room, top = LEFT + _PADDING, RIGHT - LEFT - 2 * _PADDING, canvas.y
    y = top + 15
    for line in lettering.wrap(highlight.label.upper(), SMALL_BOLD, room):
        canvas.text(x, y + 7, line, SMALL_BOLD, accent)
        y += LINE
    for line in lettering.wrap(highlight.name, name_type, room, 3):
        canvas.text(x, y + name_type.size * 0.6, line, name_type)
        y += name_type.size * 1.25
    for paragraph in highlight.detail.splitlines():
        for line in lettering.wrap(paragraph, SMALL, room, 14):
            canvas.text(x, y + 2 + LINE / 2, line, SMALL, detail_ink)
            y += LINE
        y += 6
    height = y + 8 - top
    canvas.box(LEFT, top, RIGHT - LEFT, height, fill, radius=12)
    canvas.y = top + height + 12


def draw_numbers(canvas: Canvas, numbers: list[tuple[str, str]]) -> None:
    """Write them in one row, or in more if their words are too wide for it."""
    top, column = canvas.y - 6, (RIGHT - LEFT) / len(numbers)
    if len(numbers) > 1 and any(lettering.width(word, SMALL) > column - 6 for _figure, word in numbers):
        half = (len(numbers) + 1) // 2
        draw_numbers(canvas, numbers[:half])
        draw_numbers(canvas, numbers[half:])
        return
    fits = all(lettering.width(figure, HEADING) < column - 6 for figure, _word in numbers)
    for place, (figure, word) in enumerate(numbers):
        x = LEFT + (place + 0.5) * column
        canvas.text(x, top + 32, figure, HEADING if fits else SUBHEADING, GOLD.tint, "centre")
        canvas.text(x, top + 60, word, SMALL, PAPER, "centre")
    canvas.y = top + 70
