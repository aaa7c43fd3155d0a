"""A reading's scores, one by one, before they are sorted into tastings."""

import math
import shlex
from collections import Counter
from typing import TypeVar

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_text, listing, number, quote, tidy
from blindpour.storage.sheets.choices import NONE, Choices, Unreadable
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
    line: str = ""  # in a grid, tells apart two rows or columns of the same name


class Entry(Struct, gc=False):
    row: int
    occasion: Occasion
    pour: Pour
    taster: str
    cell: str
    score: float | None  # None keeps a sample that nobody scored
    note: str
    parts: tuple[float | None, ...] = ()


Found = list[tuple[Reading, list[Entry]]]
_Side = dict[str, list[str]]  # by role, what is written of each row or each column
_Facts = TypeVar("_Facts", Occasion, Pour)


def read_entries(reading: Reading, choices: Choices) -> list[Entry]:
    down, over = _sides(reading, choices)
    by_column = {"tasters": "taster", "samples": "sample", None: ""}[reading.across]
    tasters = (over if by_column == "taster" else down)["taster"]
    pours = _facts(Pour, over if by_column == "sample" else down)
    is_dated_above = not over.keys().isdisjoint(Occasion.__struct_fields__)
    occasions = _facts(Occasion, over if is_dated_above else down)
    # Where the rows are of several tastings, a gap may be a sample that was not poured then.
    keeps_gaps = by_column != "sample" or down.keys().isdisjoint({"tasting", "date", "timestamp"})
    values = [_values(reading, scores) for scores in reading.scores]
    columns = [(at, *column) for at, column in enumerate(zip(reading.scores, values, strict=True))]
    entries, seen = [], set()
    for row in reading.rows:
        for at, scores, value in columns:
            score = value[row]
            pour = pours[at if by_column == "sample" else row]
            occasion = occasions[at if is_dated_above else row]
            if score is None:
                if not keeps_gaps or (pour, occasion) in seen or not (pour.sample or pour.glass):
                    continue
                seen.add((pour, occasion))
            taster = tasters[at if by_column == "taster" else row]
            cell, note = scores.columns[0].cells[row], scores.note.cells[row] if scores.note else ""
            entry = Entry(row, occasion, pour, taster, cell, score, note)
            if scores.parts:
                entry.parts = tuple(number(part.cells[row]) for part in scores.parts)
                entry.cell = cell if len(scores.columns) == 1 else f"{score or 0:g}"
            if score is not None and not (taster and (pour.sample or pour.glass)):
                raise _nameless(reading, entry)
            entries.append(entry)
    return entries


def _nameless(reading: Reading, entry: Entry) -> Unreadable:
    cause = f"{reading.table.where(entry.row)}: the score {quote(entry.cell)} has no "
    if entry.taster:
        return Unreadable(f"{cause}sample.", "Name it there, or give another --sample-column.")
    handle = reading.table.handle(reading.taster[0])
    return Unreadable(f"{cause}taster.", f"To count such a row as a taster, add --taster-column {handle}.")


def _values(reading: Reading, scores: Scores) -> list[float | None]:
    """The score in each row. A sum that lacks one of its parts is no score."""
    each = [_numbers(reading, column) for column in scores.columns]
    if len(each) == 1:
        return each[0]
    sums: list[float | None] = [None] * len(reading.table.rows)
    lacking = []
    for row in reading.rows:
        parts = [part for values in each if (part := values[row]) is not None]
        if len(parts) == len(each):
            sums[row] = round(math.fsum(parts), 9)
        elif parts:
            lacking.append(f"{scores.name} row {reading.table.numbers[row]}".strip())
    reading.leave_out("for lack of a part", lacking)
    return sums


def _numbers(reading: Reading, column: Column) -> list[float | None]:
    values = {cell: number(cell) for cell in set(column.cells)}
    bad = {cell for cell, value in values.items() if is_text(cell) or abs(value or 0) > _LARGEST_SCORE}
    for row in reading.rows if bad else ():
        if column.cells[row] in bad:
            name = shlex.quote(column.heading or column.letter)
            raise Unreadable(
                f"{reading.table.where(row)}: {quote(column.cells[row])} under {column.title} is not a "
                "score. Write a number there, or leave the cell empty.",
                f"If the column holds no scores, add --ignore {name}.",
            )
    return list(map(values.__getitem__, column.cells))


def _sides(reading: Reading, choices: Choices) -> tuple[_Side, _Side]:
    """What the sheet says of each row, and of each column of scores."""
    table = reading.table
    down = {role: one.names if role == "date" else one.cells for role, one in reading.details.items()}
    indexes = [scores.columns[0].index for scores in reading.scores]
    over = {role: [row[index] for index in indexes] for role, row in reading.column_details.items()}
    if reading.tasting:
        down["tasting"] = _joined(reading.tasting)
    if choices.tasting_column == (NONE,):
        over.pop("tasting", None)
        over.pop("date", None)
    headings = [scores.name or scores.columns[0].title.capitalize() for scores in reading.scores]
    if not reading.across:
        down["sample"] = _joined(reading.sample)
        down["taster"] = _joined(reading.taster) or [""] * len(table.rows)
        if choices.taster_column or "timestamp" in down:
            down["taster"] = _name_the_nameless(reading, down["taster"], "Response")
        return down, over
    label = reading.taster or reading.sample
    names = label[0].cells if len(label) == 1 else _joined(label) or [""] * len(table.rows)
    names = _name_the_nameless(reading, names, "Row" if label else "Response")
    if reading.across == "samples":
        over |= {"sample": headings, "line": list(map(str, indexes))}
        down["taster"] = (
            names if choices.repeats == "last" else _tell_apart(reading, names, reading.rows, down)
        )
    else:
        down["sample"] = names
        if choices.repeats != "last":
            down["line"] = list(map(str, table.numbers))
        over["taster"] = _tell_apart(reading, headings, list(range(len(headings))), over)
    return down, over


def _joined(columns: list[Column]) -> list[str]:
    """The name that the columns give each row."""
    rows = list(zip(*(column.names for column in columns), strict=True))
    names = {cells: " / ".join(filter(None, map(tidy, cells))) for cells in set(rows)}
    return list(map(names.__getitem__, rows))


def _name_the_nameless(reading: Reading, names: list[str], word: str) -> list[str]:
    names = list(map(tidy, names))
    nameless = [row for row in reading.rows if not names[row]]
    for count, row in enumerate(nameless, 1):
        names[row] = f"{word} {count if word == 'Response' else reading.table.numbers[row]}"
    if nameless and reading.taster:
        reading.remarks.append(f"Rows without a name ({len(nameless):,}) count as a taster each.")
    return names


def _tell_apart(reading: Reading, names: list[str], used: list[int], side: _Side) -> list[str]:
    """The same name twice in a grid is two people, except in a form, where one person may answer again."""
    people: dict[tuple[str, ...], dict[object, int]] = {}
    names, renamed = list(names), []
    for at in used:
        key = name_key(names[at]), *(side[role][at] for role in ("tasting", "date") if role in side)
        person = at if "timestamp" not in side else side["person"][at] if "person" in side else None
        namesakes = people.setdefault(key, {})
        if nth := namesakes.setdefault(person, len(namesakes)):
            names[at] = f"{names[at]} ({nth + 1})"
            renamed.append(quote(names[at]))
    if renamed:
        reading.remarks.append(
            f"A name that is listed again was taken for another person: {listing(renamed)}."
        )
    return names


def _facts(kind: type[_Facts], side: _Side) -> list[_Facts]:
    """One for each row or column. Those that say the same share an object, which keeps a large file small."""
    fields = [field for field in kind.__struct_fields__ if field in side]
    if not fields:
        return [kind()] * max(map(len, side.values()))
    shared: dict[tuple[str, ...], _Facts] = {}
    facts = []
    for values in zip(*(side[field] for field in fields), strict=True):
        if (fact := shared.get(values)) is None:
            fact = shared[values] = kind(**dict(zip(fields, values, strict=True)))
        facts.append(fact)
    return facts


def respell_tasters(found: Found) -> None:
    """Give each taster the commonest of the spellings of their name."""
    written = Counter(entry.taster for _, entries in found for entry in entries)
    commonest: dict[str, str] = {}
    spellings = {name: commonest.setdefault(name_key(name), name) for name, _ in written.most_common()}
    if len(commonest) < len(written):
        for _, entries in found:
            for entry in entries:
                entry.taster = spellings[entry.taster]
