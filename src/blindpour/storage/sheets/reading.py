"""A reading: one table, and the role of each of its columns. Every layout comes down to this."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from blindpour.languages import _
from blindpour.languages.formats import grouped
from blindpour.storage.sheets.cells import is_number, listing
from blindpour.storage.sheets.choices import Ambiguous
from blindpour.storage.sheets.table import Column, Table
from blindpour.storage.sheets.tasting import Sources


class Scores(Struct):
    """Where each row holds a score. A list, with a row a score, has one of these, and a grid has many."""

    name: str  # in a grid, of the taster or sample that the heading stands for
    columns: list[Column]  # several add up
    parts: list[Column] = []  # what the score is the sum of, whether the sheet or the reader adds them
    note: Column | None = None
    is_odd: bool = False  # it stands or is headed unlike the others


class Reading(Struct, kw_only=True):
    table: Table
    rows: Sequence[int]  # those that count
    tasting: list[Column]
    taster: list[Column] = []  # together they give the name; without any, each row is a taster of its own
    sample: list[Column] = []
    scores: list[Scores] = []
    details: dict[str, Column] = {}  # by role
    across: Literal["tasters", "samples", None] = None  # what the headings of a grid name
    detail_rows: dict[str, list[str]] = {}  # by role, the rows of a grid that describe its columns
    parts: list[str] = []  # the headings of the parts
    left_out: dict[str, dict[str, None]] = {}  # by the sentence that says why, the names in order
    doubts: list[Ambiguous] = []  # about numbers that are left out until the user has answered
    remarks: list[str] = []

    @property
    def occasion(self) -> list[Column]:
        """The columns that keep tastings apart."""
        return [*self.tasting, *filter(None, map(self.details.get, ("date", "tasting_number")))]

    def count_cells(self, holding: Callable[[str], bool] = is_number) -> int:
        """How many of the scores' cells hold a number, or something else."""
        cells = (Counter(map(one.columns[0].cells.__getitem__, self.rows)) for one in self.scores)
        return sum(times for some in cells for cell, times in some.items() if holding(cell))

    def leave_out(self, sentence: str, names: list[str]) -> None:
        if names:
            self.left_out.setdefault(sentence, {}).update(dict.fromkeys(names))

    def spare_columns(self) -> list[Column]:
        """The filled columns that have no role."""
        used = {*self.taster, *self.sample, *self.tasting, *self.details.values(), None}
        for scores in self.scores:
            used |= {*scores.columns, *scores.parts, scores.note}
        return [column for column in self.table.columns if column.kind != "empty" and column not in used]

    def sources(self) -> Sources:
        def place(side: str, columns: list[Column]) -> str:
            if self.table.is_stacked and columns == self.table.columns[-1:]:
                # TRANSLATORS: where in a sheet the names were found, as is "the headings"
                return _("the tabs")
            titles = listing(column.title for column in columns) or _("the rows, which have no names")
            return _("the headings") if self.across == side else titles

        scores = " + ".join(column.title for column in self.scores[0].columns)
        if (count := len(self.scores)) > 1:
            last = self.scores[-1].columns[-1].title
            scores = _("{number} columns, {first} to {last}", number=grouped(count), first=scores, last=last)
        left_out = tuple(_(sentence, names=listing(names)) for sentence, names in self.left_out.items())
        return Sources(place("tasters", self.taster), place("samples", self.sample), scores, left_out)
