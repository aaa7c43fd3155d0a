"""Reading an uploaded sheet against the server's history. It takes seconds and memory, so it is a job."""

import pickle
from collections.abc import Iterator
from pathlib import Path

from msgspec import structs

from blindpour.inference.scale import Scale
from blindpour.storage.db import schema
from blindpour.storage.history import sizes
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.imports import additions, uploads
from blindpour.storage.history.imports.additions import Additions
from blindpour.storage.history.imports.summary import Summary, summarise
from blindpour.storage.history.imports.uploads import Upload
from blindpour.storage.sheets import SheetTasting, read_sheet
from blindpour.storage.tasting.tasters import Member


def _parse(data: bytes, upload: Upload) -> list[SheetTasting]:
    settings = upload.settings
    scale = Scale.parse(settings.scale) if settings.scale else None
    tastings = read_sheet(
        data,
        upload.filename,
        scale=scale,
        ignore=settings.ignore,
        most_scores=sizes.HISTORY.scores,
        most_text=sizes.WORKBOOK_TEXT,
        keep_places=True,
        **settings.answers,
    )
    return [structs.replace(tasting, category=tasting.category or settings.category) for tasting in tastings]


def _additions(data: bytes, database: Path, audience: Audience, upload: Upload) -> Additions:
    """Find what the file would add, or refuse it as too large."""
    sheet = _parse(data, upload)
    with schema.snapshot(database) as db:
        held = additions.held(db, audience)
        found = additions.sort_out(held, sheet)
        sizes.check_import(db, audience.server_id, [one.past for one in held], found.tastings)
    return found


def preview(data: bytes, database: Path, audience: Audience, upload: Upload) -> Summary:
    return summarise(upload, _additions(data, database, audience, upload))


def for_import(
    data: bytes, database: Path, audience: Audience, manager: Member, upload_id: int
) -> tuple[Summary, list[bytes]]:
    """The summary, and the new flights for `unpack`, so that the bot need hold only one at a time."""
    with schema.snapshot(database) as db:
        upload = uploads.pending(db, manager, upload_id)  # as it stands after the wait for a turn
    found = _additions(data, database, audience, upload)
    return summarise(upload, found), [pickle.dumps(flight) for flight in found]


def unpack(flights: list[bytes]) -> Iterator[tuple[SheetTasting, dict[int, str]]]:
    """Each flight, with its drinks by glass."""
    return map(pickle.loads, flights)
