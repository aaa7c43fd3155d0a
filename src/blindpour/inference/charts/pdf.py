"""Pages of a PDF, measured in points from the top left corner, with the charts' fonts and lettering."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Literal

from matplotlib.backends.backend_pdf import PdfFile, RendererPdf
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from blindpour.inference.charts import lettering
from blindpour.inference.charts.style import Type
from blindpour.inference.jobs import PaperSize

SIZES: dict[PaperSize, tuple[float, float]] = {"A4": (595.28, 841.89), "Letter": (612, 792)}
POINTS_PER_INCH = 72
BLACK, GREY = "#000000", "#666666"


class _Renderer(RendererPdf):
    """Draws with the font that it is handed. matplotlib's own search is kept to the fonts that it ships."""

    font: FT2Font

    def _get_font_ttf(self, prop: FontProperties) -> FT2Font:
        self.font.clear()
        self.font.set_size(prop.get_size_in_points(), POINTS_PER_INCH)
        return self.font


@lru_cache(1024)
def _fitted(text: str, type_: Type, room: float) -> tuple[str, float]:
    """What is left of a text in this room, and its width. Every ballot repeats the same ones."""
    text = lettering.shorten(text, type_, room)
    return text, lettering.width(text, type_)


class Page:
    def __init__(self, file: Any, size: PaperSize) -> None:
        self.width, self.height = SIZES[size]
        inches = self.width / POINTS_PER_INCH, self.height / POINTS_PER_INCH
        file.newPage(*inches)
        self._renderer: Any = _Renderer(file, POINTS_PER_INCH, inches[1], inches[0])  # type: ignore[no-untyped-call]
        self._downwards = Affine2D().scale(1, -1).translate(0, self.height)
        self._pen = self._renderer.new_gc()  # type: ignore[no-untyped-call]
        self._pen.set_linewidth(0.6)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        type_: Type,
        room: float,
        align: Literal["left", "centre"] = "left",
        colour: str = BLACK,
    ) -> None:
        """One line on the baseline `y`, shortened to `room`. It is never read as markup."""
        text, width = _fitted(text, type_, room)
        if not text:
            return
        if align == "centre":
            x -= width / 2
        self._pen.set_foreground(colour)
        self._renderer.font = lettering.font_of(text, type_)
        self._renderer.draw_text(self._pen, x, self.height - y, text, FontProperties(size=type_.size), 0)

    def _stroke(self, path: Path) -> None:
        self._pen.set_foreground(GREY)
        self._renderer.draw_path(self._pen, path, self._downwards)

    def grid(self, xs: list[float], ys: list[float]) -> None:
        ends = [end for x in xs for end in ((x, ys[0]), (x, ys[-1]))]
        ends += [end for y in ys for end in ((xs[0], y), (xs[-1], y))]
        self._stroke(Path(ends, [Path.MOVETO, Path.LINETO] * (len(xs) + len(ys))))

    def line(self, left: float, right: float, y: float) -> None:
        self._stroke(Path([(left, y), (right, y)]))

    def circle(self, x: float, y: float, radius: float) -> None:
        self._stroke(Path.circle((x, y), radius))

    def finish(self) -> None:
        self._renderer.finalize()


class Document:
    def __init__(self, size: PaperSize) -> None:
        self._size, self._buffer = size, io.BytesIO()
        self._file: Any = PdfFile(self._buffer, metadata={"Creator": "blindpour"})  # type: ignore[no-untyped-call]

    @contextmanager
    def page(self) -> Iterator[Page]:
        page = Page(self._file, self._size)
        yield page
        page.finish()

    def close(self) -> bytes:
        self._file.finalize()
        self._file.close()
        return self._buffer.getvalue()
