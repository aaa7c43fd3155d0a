"""Bottles' photos as parts of a screen."""

from collections.abc import Iterable, Mapping

from blindpour.bot.ui.screen import Attachment
from blindpour.inference.result import Result
from blindpour.languages import _
from blindpour.storage.db import photo_file
from blindpour.storage.db.database import Database
from blindpour.storage.tasting.samples import Pours, Sample


async def attachment(db: Database, key: str | None, name: str | None) -> Attachment | None:
    jpeg = await db.read(photo_file.read, key) if key else None
    alt = _("A photo of {name}", name=name) if name else _("A photo of the bottle")
    # The key is in the file's name, so that a post's digest changes with its photo.
    return Attachment(f"photo-{key}.jpg", jpeg, alt) if jpeg else None


async def of_glasses(db: Database, glasses: Iterable[Sample]) -> Attachment | None:
    sample = next((one for one in glasses if one.photo), None)
    return await attachment(db, sample.photo, sample.name) if sample else None


async def of_winner(
    db: Database, result: Result | None, pours: Pours, contents: Mapping[int, Sample]
) -> Attachment | None:
    """The winner's photo. A tie has none, as one picture would single out one of them."""
    winners = [item.id for item in result.items if item.rank == 1] if result else []
    glasses = pours.get(winners[0], winners) if len(winners) == 1 else []
    return await of_glasses(db, (contents[glass] for glass in glasses))
