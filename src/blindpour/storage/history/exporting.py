"""A server's history as files that Discord takes and `/import` reads back. It runs as a job."""

import codecs
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from msgspec import Struct

from blindpour.languages import ENGLISH, speaking
from blindpour.refusal import Refusal
from blindpour.storage.db import schema
from blindpour.storage.history import archive, records, sizes
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.sheets import limits, write_csv, write_workbook
from blindpour.storage.sheets.exports.columns import COLUMNS
from blindpour.storage.sheets.exports.writer import headings

Format = Literal["csv", "workbook"]


class File(Struct, frozen=True):
    data: bytes
    tastings: int
    scores: int


class TastingTooLarge(Refusal):
    """It carries the title, for `/export` to escape and put into words."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.title = title


class _Writer:
    def __init__(self, db: Connection, audience: Audience, format: Format, room: int) -> None:
        self._db, self._server_id, self._format, self._room = db, audience.server_id, format, room
        self._names = records.taster_names(db, audience)

    def files(self, tastings: list[list[PastFlight]]) -> list[File]:
        """One file, or several with whole tastings in each."""
        if file := self._one_file(tastings):
            return [file]
        if len(tastings) == 1:
            raise TastingTooLarge(tastings[0][0].title)
        half = len(tastings) // 2
        return self.files(tastings[:half]) + self.files(tastings[half:])

    def _one_file(self, tastings: list[list[PastFlight]]) -> File | None:
        """None if it would be too large, which the database can mostly tell before any score is read."""
        flights = [past for tasting in tastings for past in tasting]
        size = sizes.stored(self._db, flights)
        has_too_much_text = size.characters_in_names_and_notes > sizes.HISTORY.characters_in_names_and_notes
        if has_too_much_text or size.scores * len(COLUMNS) > limits.MAX_CELLS:
            return None
        sheet = [records.in_full(self._db, self._server_id, past, self._names) for past in flights]
        if (sum(len(one.servings) for one in sheet) + 2) * len(headings(sheet)) > limits.MAX_CELLS:
            return None
        # Excel needs the byte-order mark to show accents.
        data = codecs.BOM_UTF8 + write_csv(sheet) if self._format == "csv" else write_workbook(sheet)
        scores = sum(len(one.figures) for one in sheet)
        return File(data, len(tastings), scores) if len(data) <= self._room else None


def write_files(database: Path, audience: Audience, format: Format, room: int) -> list[File]:
    """All that the audience sees, in files of at most `room` bytes that are the same whoever asks."""
    with schema.snapshot(database) as db, speaking(ENGLISH):
        if revealed := archive.revealed_flights(db, audience):
            return _Writer(db, audience, format, room).files(archive.by_tasting(revealed))
    raise Refusal(archive.nothing_yet())
