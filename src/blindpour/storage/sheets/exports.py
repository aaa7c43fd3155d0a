"""Reading the bot's own export back. Every cell is meant as it stands: "n/a" and "Average" are names."""

import datetime
from collections.abc import Sequence

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, number, price, quote
from blindpour.storage.sheets.dates import read_dates
from blindpour.storage.sheets.tasting import SheetNote, SheetSample, SheetScore, SheetTasting
from blindpour.storage.sheets.writer import REQUIRED_COLUMNS


class _Row(Struct, gc=False):
    """The cells of one row, by their headings. A column that the file lacks is empty."""

    line: int  # as a spreadsheet numbers it
    tasting: str = ""
    taster: str = ""
    sample: str = ""
    score: str = ""
    note: str = ""
    date: str = ""
    scale: str = ""
    category: str = ""
    glass: str = ""
    style: str = ""
    origin: str = ""
    price: str = ""
    tasting_number: str = ""
    anonymous: str = ""
    basis: str = ""
    brought_by: str = ""
    is_drink: str = ""


def read_export(
    cells: list[list[str]], *, ignore: Sequence[str] = (), date_order: str | None = None
) -> list[SheetTasting] | None:
    """The tastings in one tab's rows of cells, or None if the tab is not an export.

    An export has all the required headings in its first row, and every row says which tasting, scale and
    glass it belongs to. With rows added by hand that do not, it is a score sheet like any other.
    `ignore` names columns or rows to leave out. `date_order` is for dates that a spreadsheet rewrote.
    """
    if not cells or not set(REQUIRED_COLUMNS) <= set(cells[0]):
        return None
    rows = _rows(cells)
    if not all(row.tasting_number and row.scale and row.glass.isdecimal() for row in rows):
        return None
    for name in ignore:
        rows = _without(rows, name)

    dates = read_dates({row.date: None for row in rows}, date_order)
    # The title and the date keep tastings apart where two exports, each counting from 1, were joined.
    groups: dict[tuple[str, str, object], list[_Row]] = {}
    for row in rows:
        groups.setdefault((row.tasting_number, row.tasting, dates.get(row.date, row.date)), []).append(row)
    tastings = [_tasting(group, dates.get(group[0].date)) for group in groups.values()]
    if not any(tasting.scores for tasting in tastings):
        raise Refusal("No scores were found in the file: every score is blank.")
    return [tasting for tasting in tastings if tasting.scores]


def _rows(cells: list[list[str]]) -> list[_Row]:
    headings = cells[0]
    known = [(name, headings.index(name)) for name in _Row.__struct_fields__[1:] if name in headings]
    rows = []
    for line, row in enumerate(cells, 1):
        if any(row) and row != headings:
            rows.append(_Row(line, **{name: row[index] for name, index in known if index < len(row)}))
    return rows


def _without(rows: list[_Row], name: str) -> list[_Row]:
    """Empty the column with this heading, or else drop the rows of this tasting, taster or sample."""
    key = name_key(name)
    for column in _Row.__struct_fields__[1:]:
        if key == name_key(column):
            if column in ("taster", "glass"):
                raise Refusal(f"An export cannot be read without its column {quote(column)}.")
            for row in rows:
                setattr(row, column, "")
            return rows
    kept = []
    for row in rows:
        texts = (row.tasting, row.taster, row.sample, row.category, row.style, row.origin)
        if key not in map(name_key, texts):
            kept.append(row)
    if len(kept) == len(rows):
        raise Refusal(f"There is no column, row or tab {quote(name)} to ignore.")
    return kept


def _agreed(rows: list[_Row], column: str) -> str:
    """What the rows of one tasting or one glass say in a column. Some of them may leave it empty."""
    first = None
    for row in rows:
        if cell := getattr(row, column):
            first = first or row
            if cell != getattr(first, column):
                raise Refusal(
                    f"Row {row.line} has {quote(cell)} under {quote(column)}, where row {first.line} has "
                    f"{quote(getattr(first, column))}. Make them the same."
                )
    return getattr(first, column) if first else ""


def _tasting(rows: list[_Row], date: datetime.date | None) -> SheetTasting:
    scale = _scale(rows)
    glasses: dict[int, list[_Row]] = {}
    for row in rows:
        glasses.setdefault(int(row.glass), []).append(row)
    scores, notes = _marks(rows, scale)
    remarks = []
    if rows[0].date and not date:
        remarks.append(f"It has no date, because {quote(rows[0].date)} is not clearly one day.")
    return SheetTasting(
        name=rows[0].tasting or "Tasting",
        date=date,
        scale=scale,
        category=_agreed(rows, "category") or None,
        anonymous=_agreed(rows, "anonymous") == "yes",
        basis="mean" if _agreed(rows, "basis") == "mean" else "adjusted",
        samples=[_sample(glass, glasses[glass]) for glass in sorted(glasses)],
        scores=scores,
        unscored_notes=notes,
        remarks=remarks,
    )


def _scale(rows: list[_Row]) -> Scale:
    cell = _agreed(rows, "scale")
    try:
        return Scale.parse(cell)
    except Refusal as refusal:
        raise Refusal(f"Row {rows[0].line}: {quote(cell)} is not a scale. {refusal}") from None


def _sample(glass: int, rows: list[_Row]) -> SheetSample:
    if not 0 < glass < 10**6:
        raise Refusal(f"Row {rows[0].line}: {quote(rows[0].glass)} is not the number of a glass.")
    name, cost = _agreed(rows, "sample"), _agreed(rows, "price")
    is_drink = {"yes": True, "no": False}.get(_agreed(rows, "is_drink"))
    is_unnamed = not name or (name == SheetSample(glass, None).label and not is_drink)
    amount = None
    if cost:
        # The export writes no thousands marks, so a lone comma is a spreadsheet's decimal mark.
        amount = price(cost, "." if "." in cost else ",")
        if amount is None:
            raise Refusal(f"Row {rows[0].line}: the price {quote(cost)} is not an amount.")
    return SheetSample(
        glass,
        None if is_unnamed else name,
        _agreed(rows, "style") or None,
        _agreed(rows, "origin") or None,
        amount,
        brought_by=tuple(filter(None, _agreed(rows, "brought_by").splitlines())),
        is_drink=is_drink,
    )


def _marks(rows: list[_Row], scale: Scale) -> tuple[list[SheetScore], list[SheetNote]]:
    """The scores, and the notes that stand without one."""
    scores, notes = [], []
    spellings: dict[str, str] = {}
    lines: dict[tuple[str, int], int] = {}
    for row in rows:
        if not (key := name_key(row.taster)):
            raise Refusal(f"Row {row.line} has no taster.")
        taster, glass = spellings.setdefault(key, row.taster), int(row.glass)
        if (earlier := lines.setdefault((taster, glass), row.line)) != row.line:
            raise Refusal(f"Rows {earlier} and {row.line} are both for glass {glass} of {quote(taster)}.")
        score = number(row.score)
        if score is not None and scale.low <= score <= scale.high:
            scores.append(SheetScore(taster, glass, score, row.note or None))
        elif not is_blank(row.score):
            fault = "is not a score" if score is None else f"is outside the scale {scale}"
            raise Refusal(f"Row {row.line}: {quote(row.score)} from {quote(taster)} {fault}.")
        elif row.note:
            notes.append(SheetNote(taster, glass, row.note))
    return scores, notes
