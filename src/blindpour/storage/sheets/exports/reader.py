"""Reading the bot's own export back. Every cell is meant as it stands: "n/a" and "Average" are names."""

import datetime
import itertools
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct, structs

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import UNSCORED, Part, Scoresheet
from blindpour.refusal import Refusal
from blindpour.storage import limits, questions
from blindpour.storage.names import name_key
from blindpour.storage.questions import Question
from blindpour.storage.sheets.cells import is_blank, listing, number, price, quote
from blindpour.storage.sheets.choices import Choices, Unreadable, ask
from blindpour.storage.sheets.dates import read_dates
from blindpour.storage.sheets.exports.columns import (
    COMMENT_COLUMNS,
    EXTRA_COLUMNS,
    PART_COLUMNS,
    REQUIRED_COLUMNS,
)
from blindpour.storage.sheets.exports.guess_cells import read_cell
from blindpour.storage.sheets.exports.trial_cells import read_trial
from blindpour.storage.sheets.finding.files import Tab
from blindpour.storage.sheets.headings import is_overview
from blindpour.storage.sheets.table import Table
from blindpour.storage.sheets.tasting import ROUNDING, SheetNote, SheetSample, SheetScore, SheetTasting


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
    flight: str = ""
    final: str = ""
    parts: str = ""
    questions: str = ""
    answers: str = ""
    guesses: str = ""
    uncounted_guesses: str = ""
    scoresheet: str = ""
    place: str = ""
    cups: str = ""
    pick: str = ""
    prefers: str = ""
    late_score: str = ""
    by_part: dict[str, str] | None = None  # the cells of the numbered columns


_NAMED_COLUMNS = tuple(name for name in _Row.__struct_fields__ if name not in ("line", "by_part"))
_TASTERS_CELLS = ("score", "note", "guesses", "uncounted_guesses", "place", "cups", "pick", "by_part")
_Parsed = TypeVar("_Parsed")


def find_exports(tabs: list[Tab], choices: Choices) -> tuple[list[Table], list[Tab]]:
    """The tables of the tabs that hold an export, and the tabs that are left to read."""
    exports = {tab.name: table for tab in tabs if (table := _as_export(tab))}
    added = [tab for tab in tabs if exports and tab.name not in exports and not is_overview(tab.name)]
    added = [tab for tab in added if any(map(number, itertools.chain(*tab.rows)))]
    if added and not choices.doubtful:
        question = f"Are there more scores in {listing([quote(tab.name) for tab in added])}?"
        raise ask(question, "doubtful", {"skip": "No, read only the export", "keep": "Yes"})
    if added and choices.doubtful == "keep":  # then it is those that the other choices are about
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
    dates = read_dates({row.date: None for row in rows}, date_order)
    # The title and the date keep tastings apart where two exports, each counting from 1, were joined.
    groups: dict[tuple[str, str, object], list[_Row]] = {}
    for row in rows:
        groups.setdefault((row.tasting_number, row.tasting, dates.get(row.date, row.date)), []).append(row)
    tastings = []
    for occasion, group in enumerate(groups.values(), 1):
        tastings += _flights(group, dates.get(group[0].date), occasion)
    if tables and not any(tasting.scores for tasting in tastings):
        raise Refusal("No scores were found in the file: every score is blank.")
    return [tasting for tasting in tastings if tasting.scores]


def _rows(table: Table) -> Iterator[_Row]:
    headings = table.header
    known = [(name, headings.index(name)) for name in _NAMED_COLUMNS if name in headings]
    numbered = {name: headings.index(name) for name in (*PART_COLUMNS, *COMMENT_COLUMNS) if name in headings}
    for line, cells in zip(table.numbers, table.rows, strict=True):
        by_part = {name: cells[at] for name, at in numbered.items() if cells[at]} or None
        row = _Row(line, by_part=by_part, **{name: cells[at] for name, at in known})
        if not (row.tasting_number and (row.scale or row.scoresheet) and row.glass.isdecimal()):
            raise Unreadable(
                f"Row {line} of the export lacks its tasting_number, its scale or the number of its glass.",
                "Fill them in, or read only the plain scores with --score-column score.",
            )
        yield row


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


def _by_glass(rows: list[_Row]) -> dict[int, list[_Row]]:
    glasses: dict[int, list[_Row]] = {}
    for row in rows:
        glasses.setdefault(int(row.glass), []).append(row)
    return glasses


def _flights(rows: list[_Row], date: datetime.date | None, occasion: int) -> list[SheetTasting]:
    """One tasting's flights. Glass numbers run on through them, so each glass is in one."""
    if not any(row.flight for row in rows):
        return [_tasting(rows, date)]
    for column in ("category", "anonymous", "basis"):
        _agreed(rows, column)
    flight_of = {glass: _agreed(own, "flight") for glass, own in _by_glass(rows).items()}
    flights: dict[str, list[_Row]] = {}
    for row in rows:
        if not (name := flight_of[int(row.glass)]):
            raise Refusal(f"Row {row.line} has no flight, though other rows of its tasting have one.")
        flights.setdefault(name, []).append(row)
    if len(flights) > limits.FLIGHTS:
        raise Refusal(
            f"{quote(rows[0].tasting)} has {len(flights):,} flights, and the limit is {limits.FLIGHTS}."
        )
    found = []
    for name, own in flights.items():
        is_final = _agreed(own, "final") == "yes"
        found.append(structs.replace(_tasting(own, date), flight=name, is_final=is_final, occasion=occasion))
    return found


def _tasting(rows: list[_Row], date: datetime.date | None) -> SheetTasting:
    unscored = _unscored(rows)
    scale = unscored.scale if unscored else _parsed(rows, "scale", Scale.parse, "a scale")
    has_parts = any(row.parts for row in rows)
    parts = _parsed(rows, "parts", Scoresheet.parse, "a list of parts").parts if has_parts else ()
    asked = _parsed(rows, "questions", questions.parse, "a list of questions")
    scores, notes = _servings(rows, scale, parts, asked)
    if unscored:
        scores, notes = _places_and_picks(rows, unscored, notes)
    remarks = []
    if rows[0].date and not date:
        remarks.append(f"It has no date, because {quote(rows[0].date)} is not clearly one day.")
    if any(row.late_score for row in rows):
        remarks.append("The scores under “late_score” were not blind, and are left out.")
    return SheetTasting(
        name=rows[0].tasting or "Tasting",
        date=date,
        scale=scale,
        category=_agreed(rows, "category") or None,
        anonymous=_agreed(rows, "anonymous") == "yes",
        basis="mean" if _agreed(rows, "basis") == "mean" else "adjusted",
        samples=[_sample(glass, own, asked) for glass, own in sorted(_by_glass(rows).items())],
        scores=scores,
        parts=parts,
        unscored=unscored.kind if unscored else None,
        questions=asked,
        unscored_notes=notes,
        remarks=remarks,
    )


def _unscored(rows: list[_Row]) -> Scoresheet | None:
    if not (cell := _agreed(rows, "scoresheet")):
        return None
    if cell not in UNSCORED:
        raise Refusal(
            f"Row {rows[0].line}: the scoresheet {quote(cell)} is neither “ranking” nor “triangle”."
        )
    for row in rows:
        if row.score or row.parts:
            raise Refusal(f"Row {row.line} has a score, but its scoresheet is {quote(cell)}, which has none.")
    return UNSCORED[cell]


def _places_and_picks(
    rows: list[_Row], sheet: Scoresheet, unscored: list[SheetNote]
) -> tuple[list[SheetScore], list[SheetNote]]:
    """Take the rows that have a place or a pick from among those without a score."""
    notes = {(name_key(note.taster), note.glass): note for note in unscored}
    glasses, pickers, scores = {int(row.glass) for row in rows}, set(), []
    for row in rows:
        if not (row.place if sheet.kind == "ranking" else row.cups):
            continue
        one = notes.pop((name_key(row.taster), int(row.glass)))
        figure, trial = number(row.place), None
        if sheet.kind == "triangle":
            trial = read_trial(row.cups, row.pick, row.prefers, glasses, row.line)
            if one.taster in pickers or trial.odd_glass != one.glass:
                raise Refusal(f"Row {row.line}: a taster's cups belong only in the row of their odd glass.")
            pickers.add(one.taster)
            figure = float(trial.is_right)
        if figure is None or not sheet.scale.low <= figure <= sheet.scale.high:
            raise Refusal(f"Row {row.line}: {quote(row.place)} from {quote(one.taster)} is not a place.")
        scores.append(
            SheetScore(
                one.taster, one.glass, figure, one.note, (), (), one.guesses, one.uncounted_guesses, trial
            )
        )
    return scores, list(notes.values())


def _parsed(rows: list[_Row], column: str, parse: Callable[[str], _Parsed], what: str) -> _Parsed:
    cell = _agreed(rows, column)
    try:
        return parse(cell)
    except Refusal as refusal:
        raise Refusal(f"Row {rows[0].line}: {quote(cell)} is not {what}. {refusal}") from None


def _sheet(row: _Row, parts: tuple[Part, ...]) -> tuple[tuple[float | None, ...], tuple[str | None, ...]]:
    """A row's points and comments by part. Either is empty if the row has none."""
    if not (row.parts and row.by_part):
        return (), ()
    points = []
    for part, column in zip(parts, PART_COLUMNS, strict=False):
        cell = row.by_part.get(column, "")
        value = number(cell)
        if not is_blank(cell) and (value is None or not part.scale.low <= value <= part.scale.high):
            raise Refusal(f"Row {row.line}: {quote(cell)} is not a score for the part {quote(str(part))}.")
        points.append(value)
    comments = tuple(map(row.by_part.get, COMMENT_COLUMNS[: len(parts)]))
    has_points = any(value is not None for value in points)
    return tuple(points) if has_points else (), comments if any(comments) else ()


def _check_total(row: _Row, score: float, points: tuple[float | None, ...]) -> None:
    given = [value for value in points if value is not None]
    if points and len(given) == len(points) and abs(sum(given) - score) > ROUNDING:
        raise Refusal(f"Row {row.line}: the parts add up to {sum(given):g}, but the score is {score:g}.")


def _sample(glass: int, rows: list[_Row], asked: tuple[Question, ...]) -> SheetSample:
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
        answers=read_cell(asked, _agreed(rows, "answers"), rows[0].line),
    )


def _servings(
    rows: list[_Row], scale: Scale, parts: tuple[Part, ...], asked: tuple[Question, ...]
) -> tuple[list[SheetScore], list[SheetNote]]:
    """The scores, and the notes, guesses and unfinished sheets that stand without one."""
    scores, notes = [], []
    spellings: dict[str, str] = {}
    lines: dict[tuple[str, int], int] = {}
    for row in rows:
        if not (key := name_key(row.taster)):
            if not any(getattr(row, column) for column in _TASTERS_CELLS):
                continue  # it describes a glass that nobody tasted
            raise Refusal(f"Row {row.line} has no taster.")
        taster, glass = spellings.setdefault(key, row.taster), int(row.glass)
        if (earlier := lines.setdefault((taster, glass), row.line)) != row.line:
            raise Refusal(f"Rows {earlier} and {row.line} are both for glass {glass} of {quote(taster)}.")
        score = number(row.score)
        points, comments = _sheet(row, parts)
        guesses = read_cell(asked, row.guesses, row.line), read_cell(asked, row.uncounted_guesses, row.line)
        if score is not None and scale.low <= score <= scale.high:
            _check_total(row, score, points)
            scores.append(SheetScore(taster, glass, score, row.note or None, points, comments, *guesses))
        elif not is_blank(row.score):
            fault = "is not a score" if score is None else f"is outside the scale {scale}"
            raise Refusal(f"Row {row.line}: {quote(row.score)} from {quote(taster)} {fault}.")
        elif row.note or row.scoresheet or points or comments or any(guesses):
            notes.append(SheetNote(taster, glass, row.note or None, points, comments, *guesses))
    return scores, notes
