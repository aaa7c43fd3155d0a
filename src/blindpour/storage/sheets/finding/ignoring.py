"""Setting aside what the user names: what to leave out, and the tasters' groups."""

from collections.abc import Sequence
from dataclasses import replace

from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import Unreadable
from blindpour.storage.sheets.finding.files import Tab
from blindpour.storage.sheets.headings import GROUP, split_heading
from blindpour.storage.sheets.table import Column, Table


def without(ignore: Sequence[str], tables: list[Table], tabs: list[Tab]) -> list[Table]:
    """The tables, without the tabs, tables, columns or rows that `ignore` names."""
    places = {*(tab.name for tab in tabs), *(table.corner for table in tables if len(tables) > 1)}
    tables = [table for table in tables if table.tab not in ignore and table.corner not in ignore]
    for name in (name for name in ignore if name not in places):
        before, tables = tables, [_without_name(table, name) for table in tables]
        if before == tables:
            cause = _("There is no column, row or tab {name} to ignore.", name=quote(name))
            raise Unreadable(cause, "Correct --ignore.")
    return tables


def marking_groups(table: Table, name: str) -> Table:
    """The table, with a heading of the reader's own on the column of this name or else on the row."""
    if columns := table.find(name):
        return replace(table, header=[GROUP if one is columns[0] else one.heading for one in table.columns])
    key = name_key(name)
    return replace(table, rows=[[GROUP if name_key(x) == key else x for x in row] for row in table.rows])


def _without_name(table: Table, name: str) -> Table:
    """A name stands in one place only, or leaving out Ann would also lose the beers that she brought."""
    key = name_key(name)
    headed = table.headed(name) or [
        one for one in table.columns if name_key(split_heading(one.heading)[0]) == key and not one.role
    ]
    holding = [one for one in table.columns if key in _row_names(one)]
    lettered = table.find(name)
    if headed or not holding or not all(one.heading for one in lettered):
        return _without_columns(table, headed or lettered)
    label = min(holding, key=lambda one: one.role not in ("taster", "sample", "name", None))
    # A merged cell may stand in a row that goes.
    cells = [one.names if _may_be_merged(one) else one.cells for one in table.columns]
    table = replace(table, rows=list(map(list, zip(*cells, strict=True))))
    return table.only([at for at, own in enumerate(_row_names(label)) if own != key])


def _row_names(column: Column) -> list[str]:
    if _may_be_merged(column):
        return column.keys
    may_name = column.kind == "text" and column.role not in ("brought_by", "note")
    return list(map(name_key, column.cells)) if may_name else []


def _may_be_merged(column: Column) -> bool:
    return column.role in ("tasting", "date", "taster", "sample", "name") or column.index == 0


def _without_columns(table: Table, columns: list[Column]) -> Table:
    """They are emptied, so that the others keep their letters."""
    gone = {column.index for column in columns}
    header, *rows = (
        ["" if at in gone else cell for at, cell in enumerate(row)] for row in (table.header, *table.rows)
    )
    return replace(table, header=header, rows=rows) if gone else table
