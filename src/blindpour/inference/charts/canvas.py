"""A page that grows downwards, painted by matplotlib's Agg renderer.

Figures and axes are left out: a reveal has no time to build them.
"""

from io import BytesIO
from typing import Any, Literal, NamedTuple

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
    SUBHEADING,
    WIDTH,
    Type,
)

Align = Literal["left", "centre", "right"]
# Four quarters of a circle, and the corner of the unit square that each belongs to.
_TURNS = np.concatenate([np.linspace(quarter, quarter + 1, 8) for quarter in range(4)]) * np.pi / 2
ARCS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
CORNERS = np.repeat([(1, 1), (0, 1), (0, 0), (1, 0)], 8, axis=0)


class PaintedPath(NamedTuple):
    path: Path
    fill: str | None
    stroke: str = PAPER
    thickness: float = 0


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    type: Type
    colour: str
    align: Align
    angle: float

    def corner(self, ink: lettering.Stencil) -> tuple[int, int]:
        shift = {"left": 0, "centre": 0.5, "right": 1}[self.align] * (ink.left + ink.mask.width)
        return round(self.x * PIXELS_PER_UNIT + ink.left - shift), round(self.y * PIXELS_PER_UNIT + ink.top)


class Canvas:
    """Collects marks, since the height is known only at the end. `y` is where the next block starts."""

    def __init__(self, heading: str = "", title: str = "") -> None:
        self.shapes: list[PaintedPath] = []
        self.texts: list[Text] = []
        self.y = 16.0
        if heading or title:
            self.paragraph(title, lines=2)
            fits = lettering.width(lettering.clean(heading), HEADING) <= RIGHT - LEFT
            type_ = HEADING if fits else SUBHEADING
            self.text(LEFT, self.y + 16, lettering.shorten(heading, type_, RIGHT - LEFT), type_)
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
        """Write a line, its capitals centred on y. People's text comes through `shorten` or `wrap`."""
        if text:
            self.texts.append(Text(x, y + type_.size * 0.345, text, type_, colour, align, angle))

    def paragraph(self, text: str, lines: int = 10) -> None:
        for line in lettering.wrap(text, SMALL, RIGHT - LEFT, lines) if text else []:
            self.text(LEFT, self.y + LINE / 2, line, colour=MUTED)
            self.y += LINE

    def line(self, x0: float, y0: float, x1: float, y1: float, colour: str, thickness: float) -> None:
        self.shapes.append(PaintedPath(Path([(x0, y0), (x1, y1)]), None, colour, thickness))

    def dot(self, x: float, y: float, radius: float, colour: str) -> None:
        circle = Path.circle((x, y), radius)
        self.shapes.append(PaintedPath(circle, colour, PAPER, 1.25))

    def box(self, x: float, y: float, width: float, height: float, colour: str, radius: float = 4) -> None:
        radius = min(radius, width / 2, height / 2)
        centres = CORNERS * (width - 2 * radius, height - 2 * radius) + (x + radius, y + radius)
        self.shapes.append(PaintedPath(Path(centres + radius * ARCS), colour))

    def pointer(self, x: float, y: float, colour: str) -> None:
        """Draw a small triangle with its tip at this point."""
        self.shapes.append(PaintedPath(Path([(x, y), (x + 4.5, y + 7.5), (x - 4.5, y + 7.5)]), colour))

    def png(self) -> bytes:
        size = WIDTH * PIXELS_PER_UNIT, round(self.y + 16) * PIXELS_PER_UNIT
        renderer: Any = RendererAgg(*size, 72 * PIXELS_PER_UNIT)  # type: ignore[no-untyped-call]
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
            ink = lettering.stencil(text.text, text.type, text.angle)
            image.paste(text.colour, text.corner(ink), ink.mask)
        file = BytesIO()
        # With a palette, the file takes half as long to encode and a third as long to upload.
        image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
        return file.getvalue()
