"""A file of scores, however it is laid out, to its tastings."""

import contextlib
import math
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from msgspec import convert, structs

from blindpour.inference.scale import Scale
from blindpour.languages import N_, _
from blindpour.languages.formats import grouped
from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.sheets.applying.assemble import assemble
from blindpour.storage.sheets.applying.entries import Found, read_entries, respell_tasters
from blindpour.storage.sheets.applying.occasions import find_sittings
from blindpour.storage.sheets.applying.ranks import read_ranks
from blindpour.storage.sheets.applying.scales import find_scales
from blindpour.storage.sheets.applying.strays import settle_strays
from blindpour.storage.sheets.cells import filled, listing, quote
from blindpour.storage.sheets.choices import (
    ASK,
    COLUMN_OPTIONS,
    TAB,
    Ambiguous,
    Answer,
    Choices,
    NoScores,
    Unreadable,
    ask_together,
    leaving_out,
    with_advice,
)
from blindpour.storage.sheets.exports.reader import find_exports, read_export
from blindpour.storage.sheets.finding.files import read_tabs
from blindpour.storage.sheets.finding.ignoring import marking_groups, without
from blindpour.storage.sheets.finding.tables import find_tables
from blindpour.storage.sheets.headings import is_overview
from blindpour.storage.sheets.limits import MAX_UNPACKED_BYTES
from blindpour.storage.sheets.proposing.answers import narrow
from blindpour.storage.sheets.proposing.layouts import read_table
from blindpour.storage.sheets.proposing.tabs import join_tabs
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Table
from blindpour.storage.sheets.tasting import SheetTasting

Said = str | Sequence[str] | None  # several columns are a sequence, or the lines of one string


def read_sheet(
    data: bytes,
    filename: str,
    *,
    scale: Scale | None = None,
    ignore: Sequence[str] = (),
    most_scores: float = math.inf,
    most_text: int = MAX_UNPACKED_BYTES,
    keep_places: bool = False,
    **said: Said,
) -> list[SheetTasting]:
    """The file's tastings, in its order. `said` are fields of `Choices`, and `ignore` leaves things out.

    Raises `Ambiguous` to ask, and `Refusal` for bad input. A large file takes seconds, so call this off the
    event loop. More than `most_scores`, or `most_text` bytes in a workbook, are refused before they take
    up memory.
    Ranks become points, or with `keep_places` a ranking.
    """
    said |= {one: text.splitlines() for one in COLUMN_OPTIONS if isinstance(text := said.get(one), str)}
    choices = convert({option: value for option, value in said.items() if value}, Choices)
    tabs = read_tabs(data, choices.encoding, most_text)
    exports, others = find_exports([tab for tab in tabs if tab.name not in ignore], choices)
    tables = without(ignore, [*exports, *(table for tab in others for table in find_tables(tab))], tabs)
    if choices.group_column:
        tables = [marking_groups(replace(one, is_export=False), choices.group_column) for one in tables]
    exports = [table for table in tables if table.is_export]
    exported = read_export(exports, choices.dates)
    tables = [*exports, *join_tabs([table for table in tables if not table.is_export], choices)]
    if choices.tasting_column == (TAB,) and not any(table.headed(TAB) for table in tables):
        choices = structs.replace(choices, tasting_column=())  # they are apart already
    try:
        found = settle_strays(_read_tables(tables, choices, most_scores), choices.doubtful)
    except NoScores:
        if exported:
            return exported
        raise
    if exported and not choices.doubtful:
        added = listing({quote(reading.table.tab): None for reading, _entries in found})
        question = _("Are there more scores in {tabs}, beside the export?", tabs=added)
        found[0][0].doubts.insert(0, Ambiguous(question, []))
    respell_tasters(found)
    for reading, _entries in found:
        reading.remarks += tabs[0].remarks
        reading.leave_out(N_("Left out on request: {names}."), [quote(name) for name in ignore])
    sittings = find_sittings(found, PurePath(filename).stem, choices)
    read_ranks(sittings, choices.ranks, scale, keep_places=keep_places)
    find_scales(sittings, scale, choices)
    ask_together(found[0][0].doubts)
    return exported + assemble(sittings)


def _read_tables(tables: list[Table], choices: Choices, most_scores: float) -> Found:
    """The tables that hold scores, each with its reading.

    Among several tables, an answer is for those that raise its question. If none does, it is for all.
    A heading is for those that have it, and not for the others.
    """
    for table in (one for one in tables if len(one.rows) > 2 * most_scores and not one.is_export):
        # Its start may be too much already, and takes less time and memory to make out.
        with contextlib.suppress(Unreadable, Ambiguous):
            start = read_table(table.only(range(int(most_scores) + 1)), choices, set())
            _check_size(start.count_cells(), most_scores)
    headed = {one for one in choices.layout if any(_has_headings(table, choices, one) for table in tables)}
    if len(tables) > 1 and choices.layout - headed:
        with contextlib.suppress(Unreadable):
            found, unused = _read_each(tables, choices, choices.layout, most_scores)
            if not unused:
                return found
    return _read_each(tables, choices, headed, most_scores)[0]


def _check_size(scores: int, most: float) -> None:
    if scores > most:
        raise Refusal(
            _(
                "The file has {scores} scores or more, and the limit is {most}.",
                scores=grouped(scores),
                most=grouped(int(most)),
            )
        )


def _has_headings(table: Table, choices: Choices, option: str) -> bool:
    return option in COLUMN_OPTIONS and all(map(table.headed, getattr(choices, option)))


def _read_each(
    tables: list[Table], choices: Choices, waiting: set[str], most_scores: float
) -> tuple[Found, set[str]]:
    """Read the tables, and tell which of the options that are `waiting` none of them asked for."""
    found: Found = []
    skipped: dict[Table, NoScores] = {}
    known: set[str] = set()  # tasters
    doubts: list[Ambiguous] = []
    unused, scores = set(waiting), 0
    turns, turn = (choices.tasters or ASK).split(","), 0  # the last holds for all further grids
    for table in sorted((one for one in tables if not one.is_export), key=lambda one: is_overview(one.tab)):
        try:
            if is_overview(table.tab) and found and not is_overview(found[0][0].table.tab):
                raise NoScores("")  # never shown, as another table has scores
            own = structs.replace(choices, tasters=None if turns[turn] == ASK else turns[turn])
            reading, unneeded = _read_asking(table, own, waiting, known)
            turn = min(turn + ("tasters" not in unneeded), len(turns) - 1)
            unused &= unneeded
            doubts += [_placed(doubt, table, tables) for doubt in reading.doubts]
            reading.doubts = doubts  # from here on they are the file's
        except NoScores as reason:
            skipped[table] = reason
            continue
        except Ambiguous as asked:
            _offer_turns(asked, turns[:turn], tables[tables.index(table) :])
            raise _placed(asked, table, tables) from None
        except Unreadable as refusal:
            if len(tables) == 1 or table.is_stacked:
                raise
            cause = _(
                "In the table at {place}: {fault} Or leave out {place}.", place=table.place, fault=refusal
            )
            raise Unreadable(cause, f"For that, add --ignore {shlex.quote(table.corner)}.") from None
        _check_size(scores := scores + reading.count_cells(), most_scores)
        try:
            found.append((reading, entries := read_entries(reading, choices)))
            known.update(map(name_key, {entry.taster for entry in entries}))
        except NoScores as reason:
            skipped[table] = reason
    if not found:
        ask_together(doubts)
        raise next(iter(skipped.values()), NoScores(with_advice(_("No scores were found in the file."))))
    tabs_read = {reading.table.tab for reading, _entries in found}
    places = [table.place if table.tab in tabs_read else quote(table.tab) for table in skipped]
    found[0][0].leave_out(N_("Left out as holding no scores: {names}."), places)
    return found, unused


def _placed(asked: Ambiguous, table: Table, tables: list[Table]) -> Ambiguous:
    """Among several tables, a question says which it is about, and offers to leave that out."""
    if len(tables) == 1 or table.is_stacked:
        return asked
    # TRANSLATORS: {place} is the table's first cell, such as “June!A1”
    question = _("In the table at {place}: {question}", place=table.place, question=asked.question)
    return Ambiguous(question, [*asked.answers, leaving_out(table.corner)])


def _offer_turns(asked: Ambiguous, said: list[str], tables: list[Table]) -> None:
    """Add answers for the first of `tables` alone, if a later one may be the other way round."""
    may_differ = len(said) < 10 and any({*filled(one.header)}.isdisjoint(tables[0].header) for one in tables)
    for answer in [one for one in asked.answers if one.option == "tasters"]:
        answer.values[0] = ",".join([*said, *answer.values])
        if may_differ:
            label = _("Only in this table: {answer}", answer=answer.label)
            asked.answers.append(Answer("tasters", [f"{answer.values[0]},{ASK}"], label))


def _read_asking(
    table: Table, choices: Choices, waiting: set[str], known: set[str]
) -> tuple[Reading, set[str]]:
    """Read a table without the options that are `waiting`, unless it asks for them. Returns those left."""
    waiting = {option for option in waiting if not _has_headings(table, choices, option)}
    said = structs.replace(choices, **{option: getattr(Choices(), option) for option in waiting})
    try:
        return read_table(table, said, known), waiting
    except Ambiguous as asked:
        if answered := waiting.intersection(answer.option for answer in asked.answers):
            with contextlib.suppress(NoScores):  # an answer that was meant for another table
                return _read_asking(table, choices, waiting - answered, known)
        return narrow(asked, table, said, known), waiting
