"""Reading the bot's own export back. Every cell is meant as it stands: "n/a" and "Average" are names."""

import datetime
import itertools
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import structs

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import UNSCORED, Scoresheet, scored
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage import limits, questions
from blindpour.storage.names import name_key
from blindpour.storage.questions import Question
from blindpour.storage.scoring.marks import Mark
from blindpour.storage.sheets.cells import number, price, quote
from blindpour.storage.sheets.choices import Choices, Unreadable
from blindpour.storage.sheets.dates import no_date, read_dates
from blindpour.storage.sheets.exports.columns import (
    COMMENT_COLUMNS,
    EXTRA_COLUMNS,
    PART_COLUMNS,
    REQUIRED_COLUMNS,
    Row,
)
from blindpour.storage.sheets.exports.guess_cells import read_cell
from blindpour.storage.sheets.exports.kinds import cells_for
from blindpour.storage.sheets.finding.files import Tab
from blindpour.storage.sheets.headings import is_overview
from blindpour.storage.sheets.table import Table
from blindpour.storage.sheets.tasting import SheetNote, SheetSample, SheetScore, SheetTasting, serving

_TASTERS_CELLS = ("score", "note", "guesses", "uncounted_guesses", "place", "cups", "pick")
_Parsed = TypeVar("_Parsed")


def find_exports(tabs: list[Tab], choices: Choices) -> tuple[list[Table], list[Tab]]:
    """The tables of the tabs that hold an export, and the tabs that are left to read."""
    exports = {tab.name: table for tab in tabs if (table := _as_export(tab))}
    added = [tab for tab in tabs if exports and tab.name not in exports and not is_overview(tab.name)]
    added = [tab for tab in added if any(map(number, itertools.chain(*tab.rows)))]
    if added and choices.doubtful != "skip":  # then it is those that the other choices are about
        return list(exports.values()), added
    if exports and not choices.layout and choices.ranks != "low-wins":
        return list(exports.values()), []
    return [], [tab for tab in tabs if tab.name in exports or not exports]


def _as_export(tab: Tab) -> Table | None:
    """With rows added by hand it is a score sheet like any other, unless that would lose some columns."""
    if not tab.rows or not set(REQUIRED_COLUMNS) <= set(header := tab.rows[0]):
        return None
    numbers = [line for line, row in enumerate(tab.rows, 1) if any(row) and row != header]
    rows = [tab.rows[line - 1] for line in numbers]
    rows = [row if len(row) == len(header) else (row + [""] * len(header))[: len(header)] for row in rows]
    needed = [header.index(name) for name in ("tasting_number", "scale", "glass")]
    if set(header).isdisjoint(EXTRA_COLUMNS) and not all(row[at] for row in rows for at in needed):
        return None
    return Table(tab.name, ".", [], header, rows, numbers, 1, is_export=True)


def read_export(tables: list[Table], date_order: str | None) -> list[SheetTasting]:
    """`date_order` is for dates that a spreadsheet rewrote."""
    rows = [row for table in tables for row in _rows(table)]
    dates = read_dates({row["date"]: None for row in rows}, date_order)
    # The title and the date keep tastings apart where two exports, each counting from 1, were joined.
    groups: dict[tuple[str, str, object], list[Row]] = {}
    for row in rows:
        groups.setdefault(
            (row["tasting_number"], row["tasting"], dates.get(row["date"], row["date"])), []
        ).append(row)
    tastings = []
    for occasion, group in enumerate(groups.values(), 1):
        tastings += _flights(group, dates.get(group[0]["date"]), occasion)
    if tables and not any(tasting.figures for tasting in tastings):
        raise Refusal(_("No scores were found in the file: every score is blank."))
    return [tasting for tasting in tastings if tasting.figures]


def _rows(table: Table) -> Iterator[Row]:
    positions = {name: table.header.index(name) for name in table.header}
    for line, cells in zip(table.numbers, table.rows, strict=True):
        row = Row(line, cells, positions)
        for column in ("tasting_number", "glass", "scoresheet" if row["scoresheet"] else "scale"):
            if not row[column]:
                way_out = "Fill it in, or read only the plain scores with --score-column score."
                raise Unreadable(str(row.lacking(column)), way_out)
        if not _is_glass(row["glass"]):
            raise row.faulty("glass")
        yield row


def _is_glass(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 7 and int(cell) > 0


def _agreed(rows: list[Row], column: str) -> str:
    return _first(rows, column)[column]


def _first(rows: list[Row], column: str) -> Row:
    """The first row of a tasting or a glass to fill a column. The others must agree, or leave it empty."""
    first = None
    for row in rows:
        if cell := row[column]:
            first = first or row
            if cell != first[column]:
                why = _(
                    "Row {row} has {cell}. Make them the same.", row=first.line, cell=quote(first[column])
                )
                raise row.faulty(column, why)
    return first or rows[0]


def _by_glass(rows: list[Row]) -> dict[int, list[Row]]:
    glasses: dict[int, list[Row]] = {}
    for row in rows:
        glasses.setdefault(int(row["glass"]), []).append(row)
    return glasses


def _flights(rows: list[Row], date: datetime.date | None, occasion: int) -> list[SheetTasting]:
    """One tasting's flights. Glass numbers run on through them, so each glass is in one."""
    if not any(row["flight"] for row in rows):
        return [_tasting(rows, date)]
    for column in ("category", "anonymous", "basis"):
        _agreed(rows, column)
    flight_of = {glass: _agreed(own, "flight") for glass, own in _by_glass(rows).items()}
    flights: dict[str, list[Row]] = {}
    for row in rows:
        if not (name := flight_of[int(row["glass"])]):
            raise row.lacking("flight")
        flights.setdefault(name, []).append(row)
    if len(flights) > limits.FLIGHTS:
        raise rows[0].refusal(_("A tasting has {most} flights at most.", most=limits.FLIGHTS))
    found = []
    for name, own in flights.items():
        is_final = _agreed(own, "final") == "yes"
        found.append(structs.replace(_tasting(own, date), flight=name, is_final=is_final, occasion=occasion))
    return found


def _tasting(rows: list[Row], date: datetime.date | None) -> SheetTasting:
    scoresheet = _scoresheet(rows)
    asked = _parsed(rows, "questions", questions.parse)
    servings = list(_servings(rows, scoresheet, asked))
    remarks = []
    if rows[0]["date"] and not date:
        remarks.append(no_date(rows[0]["date"]))
    if any(row["late_score"] for row in rows):
        remarks.append(_("The scores under “late_score” were not blind, and are left out."))
    return SheetTasting(
        name=rows[0]["tasting"] or "Tasting",
        date=date,
        scoresheet=scoresheet,
        category=_agreed(rows, "category") or None,
        anonymous=_agreed(rows, "anonymous") == "yes",
        basis="mean" if _agreed(rows, "basis") == "mean" else "adjusted",
        samples=[_sample(glass, own, asked) for glass, own in sorted(_by_glass(rows).items())],
        scores=[one for one in servings if isinstance(one, SheetScore)],
        questions=asked,
        unscored_notes=[one for one in servings if isinstance(one, SheetNote)],
        remarks=remarks,
    )


def _scoresheet(rows: list[Row]) -> Scoresheet:
    if not (cell := _agreed(rows, "scoresheet")):
        scale = _parsed(rows, "scale", Scale.parse)
        has_parts = any(row["parts"] for row in rows)
        return scored(scale, _parsed(rows, "parts", Scoresheet.parse).parts if has_parts else ())
    if cell not in UNSCORED:
        raise _first(rows, "scoresheet").not_among("scoresheet", UNSCORED)
    for row, column in itertools.product(rows, ("score", "parts")):
        if row[column]:
            raise row.faulty(column, _("The scoresheet {name} has no scores.", name=quote(cell)))
    return UNSCORED[cell]


def _parsed(rows: list[Row], column: str, parse: Callable[[str], _Parsed]) -> _Parsed:
    cell = _agreed(rows, column)
    try:
        return parse(cell)
    except Refusal as refusal:
        raise _first(rows, column).faulty(column, refusal) from None


def _sample(glass: int, rows: list[Row], asked: tuple[Question, ...]) -> SheetSample:
    name, cost = _agreed(rows, "sample"), _agreed(rows, "price")
    is_drink = {"yes": True, "no": False}.get(_agreed(rows, "is_drink"))
    is_unnamed = not name or (name == SheetSample(glass, None).label and not is_drink)
    if (bottle := _agreed(rows, "bottle")) and not _is_glass(bottle):
        raise _first(rows, "bottle").faulty("bottle")
    amount = None
    if cost:
        # The export writes no thousands marks, so a lone comma is a spreadsheet's decimal mark.
        amount = price(cost, "." if "." in cost else ",")
        if amount is None:
            raise _first(rows, "price").faulty("price")
    return SheetSample(
        glass,
        None if is_unnamed else name,
        _agreed(rows, "style") or None,
        _agreed(rows, "origin") or None,
        amount,
        brought_by=tuple(filter(None, _agreed(rows, "brought_by").splitlines())),
        is_drink=is_drink,
        answers=read_cell(asked, _first(rows, "answers"), "answers"),
        bottle=int(bottle) if bottle else None,
    )


def _servings(
    rows: list[Row], scoresheet: Scoresheet, asked: tuple[Question, ...]
) -> Iterator[SheetScore | SheetNote]:
    kind, glasses, pickers = cells_for(scoresheet), {int(row["glass"]) for row in rows}, set()
    spellings: dict[str, str] = {}
    lines: dict[tuple[str, int], int] = {}
    for row in rows:
        if not (key := name_key(row["taster"])):
            if not any(row[column] for column in (*_TASTERS_CELLS, *PART_COLUMNS, *COMMENT_COLUMNS)):
                continue  # it describes a glass that nobody tasted
            raise row.lacking("taster")
        taster, glass = spellings.setdefault(key, row["taster"]), int(row["glass"])
        if (earlier := lines.setdefault((taster, glass), row.line)) != row.line:
            raise Refusal(
                _(
                    "Rows {first} and {second} are both for glass {glass} of {taster}.",
                    first=earlier,
                    second=row.line,
                    glass=glass,
                    taster=quote(taster),
                )
            )
        if (mark := kind.read(row, glasses)).trial:
            if taster in pickers or mark.trial.odd_glass != glass:
                raise row.faulty("cups", _("A taster's cups belong only in the row of their odd glass."))
            pickers.add(taster)
        guesses = read_cell(asked, row, "guesses"), read_cell(asked, row, "uncounted_guesses")
        if mark != Mark() or row["note"] or row["scoresheet"] or any(guesses):
            yield serving(taster, glass, row["note"] or None, mark, *guesses)
