"""The export's columns, and one row's cells by column."""

import datetime

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import MOST_PARTS
from blindpour.refusal import Refusal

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
        return Refusal(f"Row {self.line}: {fault}")
