"""A page that grows downwards, painted by matplotlib's Agg renderer.

Figures and axes are left out: building them alone would take longer than a whole reveal may.
"""

from io import BytesIO
from typing import Literal, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from blindpour.inference.charts import lettering
from blindpour.inference.charts.style import (
    HEADING,
    INK,
    LEFT,
    LINE,
    MUTED,
    PAPER,
    PIXELS_PER_UNIT,
    RIGHT,
    SMALL,
    WIDTH,
    Type,
)

Align = Literal["left", "centre", "right"]
CIRCLE = Path.unit_circle()


class Shape(NamedTuple):
    path: Path
    fill: str | None
    stroke: str
    thickness: float


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    type: Type
    colour: str
    angle: float


class Canvas:
    """Collects marks, since the height is known only at the end. `y` is where the next block starts."""

    def __init__(self, heading: str, title: str) -> None:
        self.shapes: list[Shape] = []
        self.texts: list[Text] = []
        self.y = 16.0
        self.paragraph(title, lines=2)
        self.text(LEFT, self.y + 16, lettering.shorten(heading, HEADING, RIGHT - LEFT), HEADING)
        self.y += 38

    def text(
        self,
        x: float,
        y: float,
        text: str,
        type_: Type = SMALL,
        colour: str = INK,
        align: Align = "left",
        angle: float = 0,
    ) -> None:
        """One line, with its capitals centred on y. People's text comes through `shorten` or `wrap`."""
        if align != "left":
            x -= lettering.width(text, type_) / (2 if align == "centre" else 1)
        if text:
            self.texts.append(Text(x, y + type_.size * 0.345, text, type_, colour, angle))

    def paragraph(self, text: str, lines: int = 5) -> None:
        for line in lettering.wrap(text, SMALL, RIGHT - LEFT, lines) if text else []:
            self.text(LEFT, self.y + LINE / 2, line, colour=MUTED)
            self.y += LINE

    def line(self, x0: float, y0: float, x1: float, y1: float, colour: str, thickness: float) -> None:
        self.shapes.append(Shape(Path([(x0, y0), (x1, y1)]), None, colour, thickness))

    def dot(self, x: float, y: float, radius: float, colour: str, rim: str = PAPER) -> None:
        self.shapes.append(
            Shape(Path(CIRCLE.vertices * radius + np.array([x, y]), CIRCLE.codes), colour, rim, 1.25)
        )

    def box(self, x: float, y: float, width: float, height: float, colour: str, radius: float = 4) -> None:
        # The round joins of a thick outline make the corners.
        radius = min(radius, width / 2.01, height / 2.01)
        x0, y0, x1, y1 = x + radius, y + radius, x + width - radius, y + height - radius
        corners = Path([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], closed=True)
        self.shapes.append(Shape(corners, colour, colour, 2 * radius))

    def png(self) -> bytes:
        size = WIDTH * PIXELS_PER_UNIT, round(self.y + 16) * PIXELS_PER_UNIT
        renderer = RendererAgg(*size, dpi=72 * PIXELS_PER_UNIT)
        pixels = np.asarray(renderer.buffer_rgba())
        pixels.view(np.uint32).fill(np.frombuffer(bytes.fromhex(PAPER[1:] + "ff"), np.uint32)[0])
        to_pixels = Affine2D().scale(PIXELS_PER_UNIT, -PIXELS_PER_UNIT).translate(0, size[1])
        pen = renderer.new_gc()
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        pen.set_snap(False)
        for shape in self.shapes:
            pen.set_foreground(shape.stroke)
            pen.set_linewidth(shape.thickness)
            renderer.draw_path(pen, shape.path, to_pixels, to_rgba(shape.fill) if shape.fill else None)

        image = Image.frombytes("RGB", size, pixels.data, "raw", "RGBX")
        for text in self.texts:
            alpha, left, top = lettering.letter(text.text, text.type, text.angle)
            corner = round(text.x * PIXELS_PER_UNIT) + left, round(text.y * PIXELS_PER_UNIT) + top
            image.paste(text.colour, corner, Image.fromarray(alpha))
        file = BytesIO()
        image.save(file, "PNG", compress_level=1)
        return file.getvalue()
