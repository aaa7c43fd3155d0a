"""Reading the bot's own export back. Every cell is meant as it stands: "n/a" and "Average" are names."""

import datetime
import itertools
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import structs

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import UNSCORED, Scoresheet, scored
from blindpour.refusal import Refusal
from blindpour.storage import limits, questions
from blindpour.storage.names import name_key
from blindpour.storage.questions import Question
from blindpour.storage.scoring.marks import Mark
from blindpour.storage.sheets.cells import number, price, quote
from blindpour.storage.sheets.choices import Choices, Unreadable
from blindpour.storage.sheets.dates import read_dates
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
from blindpour.storage.sheets.tasting import (
    SheetNote,
    SheetSample,
    SheetScore,
    SheetTasting,
    serving,
)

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
        raise Refusal("No scores were found in the file: every score is blank.")
    return [tasting for tasting in tastings if tasting.figures]


def _rows(table: Table) -> Iterator[Row]:
    positions = {name: table.header.index(name) for name in table.header}
    for line, cells in zip(table.numbers, table.rows, strict=True):
        row = Row(line, cells, positions)
        if not (row["tasting_number"] and (row["scale"] or row["scoresheet"]) and row["glass"].isdecimal()):
            raise Unreadable(
                f"Row {line} of the export lacks its tasting_number, its scale or the number of its glass.",
                "Fill them in, or read only the plain scores with --score-column score.",
            )
        yield row


def _agreed(rows: list[Row], column: str) -> str:
    """What the rows of one tasting or one glass say in a column. Some of them may leave it empty."""
    first = None
    for row in rows:
        if cell := row[column]:
            first = first or row
            if cell != first[column]:
                raise Refusal(
                    f"Row {row.line} has {quote(cell)} under {quote(column)}, where row {first.line} has "
                    f"{quote(first[column])}. Make them the same."
                )
    return first[column] if first else ""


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
            raise Refusal(f"Row {row.line} has no flight, though other rows of its tasting have one.")
        flights.setdefault(name, []).append(row)
    if len(flights) > limits.FLIGHTS:
        raise Refusal(
            f"{quote(rows[0]['tasting'])} has {len(flights):,} flights, and the limit is {limits.FLIGHTS}."
        )
    found = []
    for name, own in flights.items():
        is_final = _agreed(own, "final") == "yes"
        found.append(structs.replace(_tasting(own, date), flight=name, is_final=is_final, occasion=occasion))
    return found


def _tasting(rows: list[Row], date: datetime.date | None) -> SheetTasting:
    scoresheet = _scoresheet(rows)
    asked = _parsed(rows, "questions", questions.parse, "a list of questions")
    servings = list(_servings(rows, scoresheet, asked))
    remarks = []
    if rows[0]["date"] and not date:
        remarks.append(f"It has no date, because {quote(rows[0]['date'])} is not clearly one day.")
    if any(row["late_score"] for row in rows):
        remarks.append("The scores under “late_score” were not blind, and are left out.")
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
        scale = _parsed(rows, "scale", Scale.parse, "a scale")
        has_parts = any(row["parts"] for row in rows)
        return scored(
            scale, _parsed(rows, "parts", Scoresheet.parse, "a list of parts").parts if has_parts else ()
        )
    if cell not in UNSCORED:
        raise rows[0].refusal(
            f"the scoresheet {quote(cell)} is neither {' nor '.join(map(quote, UNSCORED))}."
        )
    for row in rows:
        if row["score"] or row["parts"]:
            raise Refusal(f"Row {row.line} has a score, but its scoresheet is {quote(cell)}, which has none.")
    return UNSCORED[cell]


def _parsed(rows: list[Row], column: str, parse: Callable[[str], _Parsed], what: str) -> _Parsed:
    cell = _agreed(rows, column)
    try:
        return parse(cell)
    except Refusal as refusal:
        raise rows[0].refusal(f"{quote(cell)} is not {what}. {refusal}") from None


def _sample(glass: int, rows: list[Row], asked: tuple[Question, ...]) -> SheetSample:
    if not 0 < glass < 10**6:
        raise rows[0].refusal(f"{quote(rows[0]['glass'])} is not the number of a glass.")
    name, cost = _agreed(rows, "sample"), _agreed(rows, "price")
    is_drink = {"yes": True, "no": False}.get(_agreed(rows, "is_drink"))
    is_unnamed = not name or (name == SheetSample(glass, None).label and not is_drink)
    if (bottle := _agreed(rows, "bottle")) and not (bottle.isdecimal() and len(bottle) < 7):
        raise rows[0].refusal(f"the bottle {quote(bottle)} is not the number of a glass.")
    amount = None
    if cost:
        # The export writes no thousands marks, so a lone comma is a spreadsheet's decimal mark.
        amount = price(cost, "." if "." in cost else ",")
        if amount is None:
            raise rows[0].refusal(f"the price {quote(cost)} is not an amount.")
    return SheetSample(
        glass,
        None if is_unnamed else name,
        _agreed(rows, "style") or None,
        _agreed(rows, "origin") or None,
        amount,
        brought_by=tuple(filter(None, _agreed(rows, "brought_by").splitlines())),
        is_drink=is_drink,
        answers=read_cell(asked, _agreed(rows, "answers"), rows[0].line),
        bottle=int(bottle) if bottle else None,
    )


def _servings(
    rows: list[Row], scoresheet: Scoresheet, asked: tuple[Question, ...]
) -> Iterator[SheetScore | SheetNote]:
    marks, glasses = cells_for(scoresheet), {int(row["glass"]) for row in rows}
    spellings: dict[str, str] = {}
    lines: dict[tuple[str, int], int] = {}
    for row in rows:
        if not (key := name_key(row["taster"])):
            if not any(row[column] for column in (*_TASTERS_CELLS, *PART_COLUMNS, *COMMENT_COLUMNS)):
                continue  # it describes a glass that nobody tasted
            raise Refusal(f"Row {row.line} has no taster.")
        taster, glass = spellings.setdefault(key, row["taster"]), int(row["glass"])
        if (earlier := lines.setdefault((taster, glass), row.line)) != row.line:
            raise Refusal(f"Rows {earlier} and {row.line} are both for glass {glass} of {quote(taster)}.")
        mark = marks.read(row, taster, glasses)
        guesses = (
            read_cell(asked, row["guesses"], row.line),
            read_cell(asked, row["uncounted_guesses"], row.line),
        )
        if mark != Mark() or row["note"] or row["scoresheet"] or any(guesses):
            yield serving(taster, glass, row["note"] or None, mark, *guesses)
