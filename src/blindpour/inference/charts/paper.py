"""What a table needs on paper: labels for the glasses, mats to stand them on, and ballots."""

import math
from collections.abc import Iterator

from blindpour.inference.charts import lettering
from blindpour.inference.charts.pdf import GREY, Document, Page
from blindpour.inference.charts.style import Type
from blindpour.inference.jobs import Print, Printout
from blindpour.inference.scale import Scale, format_number

MARGIN = 42
TOP = 104  # of what lies under a page's heading
TITLE, BODY, SMALL, TINY = Type(18, bold=True), Type(11), Type(8.5), Type(7.5)
LABEL_COLUMNS, LABEL_ROWS = 6, 10
ON_A_MAT = 12
ON_A_BALLOT = 16
NUMBER_COLUMN = 48


def _batches(glasses: list[int], most: int) -> Iterator[list[int]]:
    """Divide the glasses into as few pages as will do, of about the same size."""
    pages = math.ceil(len(glasses) / most)
    for page in range(pages):
        yield glasses[len(glasses) * page // pages : len(glasses) * (page + 1) // pages]


def _heading(page: Page, title: str, below: str) -> None:
    room = page.width - 2 * MARGIN
    page.text(MARGIN, MARGIN + 16, title, TITLE, room)
    page.text(MARGIN, MARGIN + 36, below, BODY, room, colour=GREY)


def _steps(start: float, end: float, number: int) -> list[float]:
    return [start + (end - start) * step / number for step in range(number + 1)]


def _labels(document: Document, printout: Printout, glasses: list[int]) -> None:
    """Add a page with as many whole sets of labels as fit."""
    places = LABEL_COLUMNS * LABEL_ROWS
    sets = places // len(glasses)
    with document.page() as page:
        _heading(page, printout.title, f"Labels: {sets} for each glass. Copy this page for more.")
        xs = _steps(MARGIN, page.width - MARGIN, LABEL_COLUMNS)
        ys = _steps(TOP, page.height - MARGIN, LABEL_ROWS)
        page.grid(xs, ys)
        for place, glass in enumerate(glasses * sets):
            row, column = divmod(place, LABEL_COLUMNS)
            x, y = (xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2
            page.text(x, y + 10, str(glass), Type(32, bold=True), 80, "centre")
            page.line(x - 14, x + 14, y + 16)  # tells a 6 from a 9


def _mats(document: Document, title: str, name: str, glasses: list[int]) -> None:
    for some in _batches(glasses, ON_A_MAT):
        with document.page() as page:
            _heading(page, title, f"Mat for {name}, in tasting order" if name else "Mat: one for each taster")
            columns = 2 if len(some) <= 6 else 3
            rows = max(2, math.ceil(len(some) / columns))
            width, height = (page.width - 2 * MARGIN) / columns, (page.height - MARGIN - TOP) / rows
            radius = min(width / 2 - 6, height / 2 - 14, 100)
            for place, glass in enumerate(some):
                row, column = divmod(place, columns)
                x, y = MARGIN + (column + 0.5) * width, TOP + row * height + radius
                page.circle(x, y, radius)
                # Below its circle, where the glass does not hide it.
                page.text(x, y + radius + 19, str(glass), Type(20, bold=True), width, "centre")


def _range(scale: Scale) -> str:
    steps = "" if scale.step == 1 else f" by {format_number(scale.step)}"
    return f"{format_number(scale.low)}–{format_number(scale.high)}{steps}"


def _columns(page: Page, printout: Printout, top: float) -> list[float]:
    """Head a ballot's columns, and return their edges."""
    sheet = printout.scoresheet
    boxes = [(part.name, _range(part.scale)) for part in sheet.parts] or [("Score", _range(sheet.scale))]
    if sheet.kind == "ranking":
        boxes = [("Place", "1 is the best")]
    left, right = MARGIN + NUMBER_COLUMN, page.width - MARGIN
    width = min(64, (right - left) / len(boxes))
    page.text(MARGIN + NUMBER_COLUMN / 2, top - 6, "Glass", SMALL, NUMBER_COLUMN, "centre")
    for number, (name, points) in enumerate(boxes):
        x = left + (number + 0.5) * width
        for up, line in enumerate(reversed(lettering.wrap(name, SMALL, width - 3))):
            page.text(x, top - 17 - 10 * up, line, SMALL, width, "centre")
        page.text(x, top - 6, points, TINY, width, "centre", GREY)
    edges = [MARGIN, *_steps(left, left + width * len(boxes), len(boxes))]
    if right - edges[-1] > 40:
        page.text(edges[-1] + 6, top - 6, "Notes", SMALL, 40)
        edges.append(right)
    return edges


def _ballot(document: Document, printout: Printout, name: str, glasses: list[int]) -> None:
    how, voided = "Higher is better. Put a dash where you skip a glass.", "voided: –"
    if printout.scoresheet.kind == "ranking":
        how, voided = "Ties are fine, and blanks share last place. Put an x where you skip.", "voided: x"
    for some in _batches(glasses, ON_A_BALLOT):
        with document.page() as page:
            _heading(page, printout.title, f"Taste from the top down. {how}")
            page.text(MARGIN, TOP + 8, f"Name: {name}", Type(14), page.width - 2 * MARGIN)
            page.line(MARGIN + 44, page.width - MARGIN, TOP + 13)
            top = TOP + 64
            height = min(84, (page.height - MARGIN - top) / len(some))
            page.grid(_columns(page, printout, top), _steps(top, top + height * len(some), len(some)))
            for row, glass in enumerate(some):
                x, y = MARGIN + NUMBER_COLUMN / 2, top + (row + 0.5) * height
                page.text(x, y + 5, str(glass), Type(16, bold=True), NUMBER_COLUMN, "centre")
                if glass in printout.voided:
                    page.text(x + NUMBER_COLUMN / 2 + 4, y + 3, voided, SMALL, 44, colour=GREY)


def draw(job: Print) -> bytes:
    """Make the PDF: for each flight its labels and a mat, and then each person's own mat and ballot."""
    document = Document(job.size)
    for printout in job.flights:
        poured = [glass for glass in printout.glasses if glass not in printout.voided]
        _labels(document, printout, poured)
        _mats(document, printout.title, "", poured)
        for name, glasses in printout.ballots:
            if name and len(glasses) <= ON_A_MAT:
                _mats(document, printout.title, name, [glass for glass in glasses if glass in poured])
            _ballot(document, printout, name, glasses)
    return document.close()
