"""A table with a row a score."""

import itertools
import operator
from collections.abc import Callable
from typing import TypeVar

from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, is_text, number, quote, tidy
from blindpour.storage.sheets.choices import Ambiguous, Choices, NoScores
from blindpour.storage.sheets.entries import Entry, Occasion, Pour, score_in
from blindpour.storage.sheets.headings import mentioned, role, words
from blindpour.storage.sheets.tables import Table, letter
from blindpour.storage.sheets.vocabulary import VERDICTS
from blindpour.storage.sheets.writer import COLUMNS

Columns = dict[str, int]  # by role
_Facts = TypeVar("_Facts", Occasion, Pour)


def long_columns(table: Table, choices: Choices) -> Columns | None:
    if table.is_export:
        return {name: table.header.index(name) for name in COLUMNS}
    columns = {found: index for index, heading in enumerate(table.header) if (found := role(heading))}
    return columns if {"taster", "sample", "score"} <= set(columns) else None


def read_long(table: Table, columns: Columns) -> list[Entry]:
    entries = []
    for at, row in zip(table.numbers, table.rows):

        def facts(kind):
            return kind(**{f: row[columns[f]] for f in kind.__struct_fields__ if f in columns})

        cell = row[columns["score"]]
        note = row[columns["note"]] if "note" in columns else ""
        entries.append(
            Entry(
                at,
                facts(Occasion),
                facts(Pour),
                row[columns["taster"]],
                cell,
                score_in(cell, table.place, at, "score"),
                note,
            )
        )
    return entries
