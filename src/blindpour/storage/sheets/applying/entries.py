"""A reading's scores, one by one, before they are sorted into tastings."""

import math
import shlex
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from blindpour.languages import N_, _
from blindpour.languages.formats import grouped
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, is_text, listing, number, quote, tidy
from blindpour.storage.sheets.choices import Choices, NoScores, Unreadable
from blindpour.storage.sheets.headings import GROUP
from blindpour.storage.sheets.reading import Reading, Scores
from blindpour.storage.sheets.table import Column

_LARGEST_SCORE = 100_000


class Occasion(Struct, frozen=True, cache_hash=True):
    """What the sheet says about a score's tasting, as written. The fields are named after roles."""

    tasting: str = ""
    date: str = ""
    timestamp: str = ""
    tasting_number: str = ""
    scale: str = ""
    category: str = ""
    anonymous: str = ""


class Pour(Struct, frozen=True, cache_hash=True):
    """Likewise about its sample."""

    sample: str = ""
    glass: str = ""
    maker: str = ""
    vintage: str = ""
    style: str = ""
    origin: str = ""
    price: str = ""
    brought_by: str = ""


class Entry(Struct, gc=False):
    row: int
    occasion: Occasion
    pour: Pour
    taster: str
    cell: str
    score: float | None  # None keeps a sample that nobody scored
    note: str
    parts: tuple[float | None, ...] = ()
    group: str = ""


Found = list[tuple[Reading, list[Entry]]]
_Side = dict[str, list[str]]  # by role, what is written of each row, or of each column of scores
_Facts = TypeVar("_Facts", Occasion, Pour)


def read_entries(reading: Reading, choices: Choices) -> list[Entry]:
    down, over = _sides(reading, choices)
    taster_over, pour_over = reading.across == "tasters", reading.across == "samples"
    occasion_over = "tasting" in over or "date" in over
    tasters, groups = ((over if taster_over else down).get(role, []) for role in ("taster", GROUP))
    pours, occasions = (
        _facts(Pour, over if pour_over else down),
        _facts(Occasion, over if occasion_over else down),
    )
    # Where the rows are of several tastings, a gap may be a sample that was not poured then.
    keeps_gaps = not pour_over or down.keys().isdisjoint({"tasting", "date", "timestamp"})
    columns = [(at, scores, _values(reading, scores)) for at, scores in enumerate(reading.scores)]
    entries, seen = [], set()
    for row in reading.rows:
        for at, scores, values in columns:
            score, pour = values[row], pours[at if pour_over else row]
            occasion = occasions[at if occasion_over else row]
            if score is None:
                if not keeps_gaps or (pour, occasion) in seen or not (pour.sample or pour.glass):
                    continue
                seen.add((pour, occasion))
            cell, note = scores.columns[0].cells[row], scores.note.cells[row] if scores.note else ""
            entry = Entry(row, occasion, pour, tasters[at if taster_over else row], cell, score, note)
            if groups:
                entry.group = tidy(groups[at if taster_over else row])
            if scores.parts:
                entry.parts = tuple(number(part.cells[row]) for part in scores.parts)
                entry.cell = cell if len(scores.columns) == 1 else f"{score or 0:g}"
            if score is not None and not (entry.taster and (pour.sample or pour.glass)):
                raise _nameless(reading, entry)
            entries.append(entry)
    if all(entry.score is None for entry in entries):
        raise NoScores(_("No scores were found in the file: every score is blank."))
    return entries


def _nameless(reading: Reading, entry: Entry) -> Unreadable:
    if entry.taster:
        fault = _("the score {cell} has no sample.", cell=quote(entry.cell))
        way_out = "Name it there, or give another --sample-column."
    else:
        fault = _("the score {cell} has no taster.", cell=quote(entry.cell))
        way_out = (
            f"To count such a row as a taster, add --taster-column {reading.table.handle(reading.taster[0])}."
        )
    return Unreadable(reading.table.at(entry.row, fault), way_out)


def _values(reading: Reading, scores: Scores) -> list[float | None]:
    """The score in each row. A sum that lacks one of its parts is no score."""
    each = [_numbers(reading, column) for column in scores.columns]
    if len(each) == 1:
        for row, total in enumerate(each[0]) if scores.parts else ():
            if total == 0 and all(is_blank(part.cells[row]) for part in scores.parts):
                each[0][row] = None  # what a spreadsheet's formula makes of no parts
        return each[0]
    given = [[part for part in parts if part is not None] for parts in zip(*each, strict=True)]
    lacking = [reading.table.numbers[row] for row in reading.rows if 0 < len(given[row]) < len(each)]
    rows = [" ".join([scores.name, _("row {row}", row=row)]).strip() for row in lacking]
    reading.leave_out(N_("Left out for lack of a part: {names}."), rows)
    return [round(math.fsum(parts), 9) if len(parts) == len(each) else None for parts in given]


def _numbers(reading: Reading, column: Column) -> list[float | None]:
    values = {cell: number(cell) for cell in set(column.cells)}
    bad = {cell for cell, value in values.items() if is_text(cell) or abs(value or 0) > _LARGEST_SCORE}
    for row in reading.rows if bad else ():
        if column.cells[row] in bad:
            name = shlex.quote(column.heading or column.letter)
            fault = _(
                "{cell} under {column} is not a score. Write a number there, or leave the cell empty.",
                cell=quote(column.cells[row]),
                column=column.title,
            )
            raise Unreadable(
                reading.table.at(row, fault), f"If the column holds no scores, add --ignore {name}."
            )
    return list(map(values.__getitem__, column.cells))


def _sides(reading: Reading, choices: Choices) -> tuple[_Side, _Side]:
    """What the sheet says of each row, and of each column of scores."""
    down = {role: one.names if role == "date" else one.cells for role, one in reading.details.items()}
    over = {
        role: [row[scores.columns[0].index] for scores in reading.scores]
        for role, row in reading.detail_rows.items()
        if not choices.tasting_column or role not in ("tasting", "date")
    }
    if [one.role for one in reading.tasting] == ["timestamp"]:  # a tasting a day
        down["date"] = down["timestamp"] = reading.tasting[0].cells
    elif reading.tasting:
        down["tasting"] = _names(reading, reading.tasting)
    if reading.across == "tasters":
        down["sample"] = _names(reading, reading.sample)
        headings = [scores.name or f"Column {scores.columns[0].letter}" for scores in reading.scores]
        over["taster"] = _tell_apart(reading, headings, range(len(headings)), over)
    elif reading.across == "samples":
        over["sample"] = [scores.name for scores in reading.scores]
        down["taster"] = _name_the_nameless(reading, reading.taster)
        if choices.repeats != "last":
            down["taster"] = _tell_apart(reading, down["taster"], reading.rows, down)
    else:
        may_be_nameless = choices.taster_column or "timestamp" in down or not reading.taster
        down["sample"] = _names(reading, reading.sample)
        down["taster"] = (_name_the_nameless if may_be_nameless else _names)(reading, reading.taster)
    return down, over


def _names(reading: Reading, columns: list[Column]) -> list[str]:
    """The name that the columns give each row. A lone name of a grid's row is never merged."""
    is_lone = reading.across and len(columns) == 1 and columns in (reading.taster, reading.sample)
    cells = [one.cells if is_lone else one.names for one in columns]
    rows = list(zip(*cells, strict=True)) or [()] * len(reading.table.rows)
    names = {row: " / ".join(filter(None, map(tidy, row))) for row in set(rows)}
    return list(map(names.__getitem__, rows))


def _name_the_nameless(reading: Reading, columns: list[Column]) -> list[str]:
    names = _names(reading, columns)
    nameless = [row for row in reading.rows if not names[row]]
    for count, row in enumerate(nameless, 1):
        names[row] = f"Response {count}"
    if nameless and columns:
        reading.remarks.append(
            _("Rows without a name ({number}) count as a taster each.", number=grouped(len(nameless)))
        )
    return names


def _tell_apart(reading: Reading, names: list[str], used: Sequence[int], side: _Side) -> list[str]:
    """Number a name that comes twice in a grid, as it is two people. In a form one may answer again."""
    people: dict[tuple[str, ...], dict[object, int]] = {}
    renamed = []
    for at in used:
        key = name_key(names[at]), *(side[role][at] for role in ("tasting", "date") if role in side)
        person = at if "timestamp" not in side else side["person"][at] if "person" in side else None
        namesakes = people.setdefault(key, {})
        if nth := namesakes.setdefault(person, len(namesakes)):
            names[at] = f"{names[at]} ({nth + 1})"
            renamed.append(quote(names[at]))
    if renamed:
        remark = _("A name that comes again was taken for another person: {names}.", names=listing(renamed))
        reading.remarks.append(remark)
    return names


def _facts(kind: type[_Facts], side: _Side) -> list[_Facts]:
    """One for each row or column. Those that say the same share an object, which keeps a large file small."""
    blank = [""] * max(map(len, side.values()))
    shared: dict[tuple[str, ...], _Facts] = {}
    rows = zip(*(side.get(field, blank) for field in kind.__struct_fields__), strict=True)
    return [shared.get(row) or shared.setdefault(row, kind(*row)) for row in rows]


def respell_tasters(found: Found) -> None:
    """Give each taster the commonest of the spellings of their name."""
    written = Counter(entry.taster for _reading, entries in found for entry in entries)
    commonest: dict[str, str] = {}
    spellings = {name: commonest.setdefault(name_key(name), name) for name, _times in written.most_common()}
    for _reading, entries in found if len(commonest) < len(written) else ():
        for entry in entries:
            entry.taster = spellings[entry.taster]
