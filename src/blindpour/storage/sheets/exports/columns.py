"""The export's columns, and one row's cells by column."""

import datetime
from collections.abc import Iterable

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import MOST_PARTS
from blindpour.languages import _
from blindpour.languages.formats import or_list
from blindpour.refusal import Refusal
from blindpour.storage.sheets.cells import quote

Value = str | float | datetime.date | Scale | None

PART_COLUMNS = tuple(f"part_{number + 1}" for number in range(MOST_PARTS))
COMMENT_COLUMNS = tuple(f"comment_{number + 1}" for number in range(MOST_PARTS))

# By these a file is known as an export. The tasting's number keeps apart two that share a title and a day.
REQUIRED_COLUMNS = (
    *("tasting", "taster", "sample", "score", "note", "date", "scale"),
    *("category", "glass", "style", "origin", "price", "tasting_number", "anonymous"),
)
COLUMNS = (*REQUIRED_COLUMNS, "basis", "brought_by", "is_drink")
# A file has only those of these that it uses.
EXTRA_COLUMNS = (
    *("flight", "parts", *PART_COLUMNS, *COMMENT_COLUMNS, "questions", "answers", "guesses"),
    *("uncounted_guesses", "final", "scoresheet", "place", "cups", "pick", "prefers", "late_score", "bottle"),
)


class Row(Struct, gc=False):
    line: int  # as a spreadsheet numbers it
    cells: list[str]
    positions: dict[str, int]  # by heading

    def __getitem__(self, column: str) -> str:
        """A cell's text, which is empty in a column that the file lacks."""
        return self.cells[self.positions[column]] if column in self.positions else ""

    def refusal(self, fault: str) -> Refusal:
        return Refusal(_("Row {row}: {fault}", row=self.line, fault=fault))

    def faulty(self, column: str, why: object = "") -> Refusal:
        """The refusal of one cell, which somebody must have changed by hand."""
        cell, heading = quote(self[column]), quote(column)
        fault = _("{cell} under {column} does not fit the export.", cell=cell, column=heading)
        return self.refusal(f"{fault} {why}".strip())

    def not_among(self, column: str, allowed: Iterable[str]) -> Refusal:
        # TRANSLATORS: "It" is a cell of a sheet, here and in other messages that begin "It takes"
        return self.faulty(column, _("It takes {values}.", values=or_list(list(map(quote, allowed)))))

    def lacking(self, column: str) -> Refusal:
        return self.refusal(_("the cell under {column} is empty.", column=quote(column)))
