"""A file of scores, however it is laid out, to its tastings."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from msgspec import convert, structs

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import RANKING
from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.sheets.applying.assemble import assemble, sample_names
from blindpour.storage.sheets.applying.entries import Found, read_entries, respell_tasters
from blindpour.storage.sheets.applying.occasions import find_sittings
from blindpour.storage.sheets.applying.ranks import as_ranking, read_ranks, turn_into_points
from blindpour.storage.sheets.applying.scales import find_scales
from blindpour.storage.sheets.cells import is_text, listing, number, quote
from blindpour.storage.sheets.checking.overviews import is_overview, settle_strays
from blindpour.storage.sheets.choices import (
    COLUMN_OPTIONS,
    TAB,
    Ambiguous,
    Answer,
    Choices,
    NoScores,
    Unreadable,
    ask,
)
from blindpour.storage.sheets.exports.reader import read_export
from blindpour.storage.sheets.finding.files import Tab, read_tabs
from blindpour.storage.sheets.finding.layout import find_tables
from blindpour.storage.sheets.proposing.layouts import read_table
from blindpour.storage.sheets.proposing.tabs import join_tabs
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Table
from blindpour.storage.sheets.tasting import SheetTasting

Said = str | Sequence[str] | None  # several columns are a sequence, or the lines of one string
_OF_A_TABLE = (*COLUMN_OPTIONS, "tasters")


def read_sheet(
    data: bytes,
    filename: str,
    *,
    scale: Scale | None = None,
    ignore: Sequence[str] = (),
    most_scores: float = math.inf,
    keep_places: bool = False,
    **said: Said,
) -> list[SheetTasting]:
    """The file's tastings, in its order. `said` are fields of `Choices`, and `ignore` leaves things out.

    Raises `Ambiguous` to ask, and `Refusal` for bad input. A large file takes seconds, so call this off the
    event loop. A grid of more than `most_scores` is refused before its scores take up memory.
    Ranks become points, or with `keep_places` a ranking.
    """
    choices = as_choices(said)
    tabs = read_tabs(data, choices.encoding)
    exported, tabs = _take_export(tabs, ignore, choices)
    if not tabs:
        return exported
    tables = join_tabs(tables_of(tabs, [] if exported else ignore), choices)
    found = settle_strays(_read_tables(tables, _without_tabs(choices, tables), most_scores), choices.doubtful)
    respell_tasters(found)
    for reading, _ in found:
        reading.remarks += tabs[0].remarks
        reading.leave_out("on request", [quote(name) for name in ignore])
    sittings = find_sittings(found, PurePath(filename).stem, choices)
    read_ranks(sittings, choices.ranks, scale)
    scored = [one for one in sittings if not (one.is_ranked and keep_places)]
    for one in scored:
        if one.is_ranked:
            turn_into_points(one)
    scales = find_scales(scored, scale, choices)
    names = sample_names({entry.pour for _, entries in found for entry in entries})
    sources = {id(reading): reading.sources() for reading, _ in found}
    tastings = []
    for one in sittings:
        tasting = assemble(one, scales.get(one, RANKING.scale), names, sources[id(one.reading)])
        tastings.append(tasting if one in scales else as_ranking(tasting))
    return exported + tastings


def _take_export(
    tabs: list[Tab], ignore: Sequence[str], choices: Choices
) -> tuple[list[SheetTasting], list[Tab]]:
    """The tastings of the bot's own export, if a tab holds one, and the tabs that are left to read."""
    if choices.ranks == "low-wins" or any(getattr(choices, option) for option in _OF_A_TABLE):
        return [], tabs
    filled = [tab for tab in tabs if tab.rows and tab.name not in ignore]
    within = [name for name in ignore if all(name != tab.name for tab in tabs)]
    for first in filled:
        rows = [row for tab in filled if tab.rows[0] == first.rows[0] for row in tab.rows]
        if exported := read_export(rows, ignore=within, date_order=choices.dates):
            added = [tab for tab in filled if tab.rows[0] != first.rows[0] and not is_overview(tab.name)]
            added = [tab for tab in added if any(map(number, itertools.chain(*tab.rows)))]
            if added and not choices.doubtful:
                question = f"Are there more scores in {listing([quote(tab.name) for tab in added])}?"
                raise ask(question, "doubtful", {"skip": "No, read only the export", "keep": "Yes"})
            return exported, added if choices.doubtful == "keep" else []
    return [], tabs


def as_choices(said: dict[str, Said]) -> Choices:
    given = {option: value for option, value in said.items() if value}
    for option, value in given.items():
        if option in COLUMN_OPTIONS and isinstance(value, str):
            given[option] = value.splitlines()
    return convert(given, Choices)


def tables_of(tabs: list[Tab], ignore: Sequence[str]) -> list[Table]:
    """The file's tables, without the tabs, tables, columns or rows that `ignore` names."""
    tables = [table for tab in tabs for table in find_tables(tab)]
    places = {*(tab.name for tab in tabs), *(table.corner for table in tables if len(tables) > 1)}
    tables = [table for table in tables if table.tab not in ignore and table.corner not in ignore]
    for name in itertools.filterfalse(places.__contains__, ignore):
        before, tables = tables, [_without(table, name) for table in tables]
        if before == tables:
            raise Unreadable(f"There is no column, row or tab {quote(name)} to ignore.", "Correct --ignore.")
    return tables


def _without(table: Table, name: str) -> Table:
    """The table with the columns of this name emptied, and without the rows that hold it."""
    if columns := table.headed(name) or table.find(name):
        header, *rows = ([*row] for row in (table.header, *table.rows))
        for row, column in itertools.product((header, *rows), columns):
            row[column.index] = ""
        table = replace(table, header=header, rows=rows)
    key = name_key(name)
    named = {cell for cell in set(itertools.chain(*table.rows)) if is_text(cell) and name_key(cell) == key}
    return table.only([at for at, row in enumerate(table.rows) if named.isdisjoint(row)])


def _without_tabs(choices: Choices, tables: list[Table]) -> Choices:
    """The choices that are left to obey once the tabs have been joined, or kept apart."""
    is_stacked = any(table.is_stacked for table in tables)
    for option in COLUMN_OPTIONS:
        is_obeyed = is_stacked != (option == "tasting_column") and not any(one.headed(TAB) for one in tables)
        if getattr(choices, option) == (TAB,) and is_obeyed:
            choices = structs.replace(choices, **{option: ()})
    return choices


def _read_tables(tables: list[Table], choices: Choices, most_scores: float) -> Found:
    """The tables that hold scores, each with its reading.

    Among several tables, an answer is for those that raise its question. If none does, it is for all.
    """
    given = {option for option in _OF_A_TABLE if getattr(choices, option)}
    if len(tables) > 1 and given:
        obeyed: set[str] = set()
        try:
            found = _read_each(tables, choices, given, obeyed, most_scores)
        except Unreadable:
            obeyed = set()
        if obeyed == given:
            return found
    return _read_each(tables, choices, set(), set(), most_scores)


def _read_each(
    tables: list[Table], choices: Choices, on_demand: set[str], obeyed: set[str], most_scores: float
) -> Found:
    found: Found = []
    skipped: dict[Table, Unreadable] = {}
    known: set[str] = set()
    scores = 0
    for table in sorted(tables, key=lambda table: is_overview(table.tab)):
        try:
            if is_overview(table.tab) and found and not is_overview(found[0][0].table.tab):
                raise NoScores("The tab only looks back over the others.")
            reading = _read_asking(table, choices, known, on_demand, obeyed)
            if (scores := scores + _count_scores(reading)) > most_scores:
                raise Refusal(f"The file has {scores:,} scores or more, and the limit is {most_scores:,}.")
            entries = read_entries(reading, choices)
            if all(entry.score is None for entry in entries):
                raise NoScores("No scores were found in the file: every score is blank.")
        except NoScores as reason:
            skipped[table] = reason
        except Ambiguous as asked:
            if len(tables) == 1 or table.is_stacked:
                raise
            ignoring = Answer("ignore", [table.corner], "Leave this table out")
            raise Ambiguous(f"In {table.place}: {asked.question}", [*asked.answers, ignoring]) from None
        else:
            found.append((reading, entries))
            known.update(map(name_key, {entry.taster for entry in entries}))
    if not found:
        nothing = "No scores were found in the file. It needs a row of headings with rows of scores under it."
        raise next(iter(skipped.values()), NoScores(nothing))
    tabs_read = {reading.table.tab for reading, _ in found}
    places = [table.place if table.tab in tabs_read else f"the tab {quote(table.tab)}" for table in skipped]
    found[0][0].leave_out("as holding no tasters' scores", places)
    return found


def _count_scores(reading: Reading) -> int:
    count = 0
    for scores in reading.scores:
        cells = Counter(scores.columns[0].cells[row] for row in reading.rows)
        count += sum(times for cell, times in cells.items() if number(cell) is not None)
    return count


def _read_asking(
    table: Table, choices: Choices, known: set[str], waiting: set[str], obeyed: set[str]
) -> Reading:
    """Read a table without the options that are `waiting`, but for those that answer its questions."""
    for option in waiting.intersection(COLUMN_OPTIONS):
        if all(
            map(table.headed, getattr(choices, option))
        ):  # unlike a letter, a heading is meant wherever it is
            obeyed.add(option)
            waiting = waiting - {option}
    try:
        unsaid = {option: getattr(Choices(), option) for option in waiting}
        return read_table(table, structs.replace(choices, **unsaid), known)
    except Ambiguous as asked:
        answered = waiting.intersection(answer.option for answer in asked.answers)
        if not answered:
            raise
        obeyed |= answered
        return _read_asking(table, choices, known, waiting - answered, obeyed)
