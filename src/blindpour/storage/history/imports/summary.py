"""What a sheet would add, in the few facts that its preview shows."""

import datetime
import zlib
from collections import Counter

from msgspec import Struct, json, structs

from blindpour.inference.scoresheet import Part
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.imports.additions import Additions
from blindpour.storage.history.imports.uploads import Upload
from blindpour.storage.sheets import SheetTasting, numbering, occasions


class NewTasting(Struct, frozen=True):
    name: str
    date: datetime.date | None
    tasters: int
    samples: int
    flights: int | None  # None if the sheet names none
    anonymous: bool
    basis: str


class Summary(Struct, frozen=True, kw_only=True):
    upload: Upload
    checksum: int  # for the Import button, so that it writes nothing but what was shown above it
    tastings: list[NewTasting]
    scores: int
    example: SheetTasting | None  # the first new flight, with only its first score and that score's sample
    # These four count flights.
    tasters: Counter[str]
    samples: Counter[str]
    scales: Counter[str]
    categories: Counter[str | None]
    parts: tuple[Part, ...]
    traits: list[str]  # those fields of a sample that any has
    has_notes: bool
    has_bringers: bool
    known_tastings: int
    known_flights: list[str]
    partly_known: list[str]
    near_copies: list[tuple[str, PastFlight]]
    remarks: list[str]


def _new_tasting(flights: list[SheetTasting]) -> NewTasting:
    first, tasters = flights[0], {name for flight in flights for name in flight.tasters}
    samples, named = sum(len(one.samples) for one in flights), len(flights) if first.flight else None
    return NewTasting(first.name, first.date, len(tasters), samples, named, first.anonymous, first.basis)


def _first_score(tasting: SheetTasting) -> SheetTasting:
    sample = next(sample for sample in tasting.samples if sample.glass == tasting.scores[0].glass)
    return structs.replace(tasting, samples=[sample], scores=tasting.scores[:1], unscored_notes=[])


def summarise(upload: Upload, additions: Additions) -> Summary:
    new = additions.tastings
    samples = [sample for tasting in new for sample in tasting.samples]
    read = dict.fromkeys(remark for tasting in new for remark in tasting.remarks)
    return Summary(
        upload=upload,
        checksum=zlib.crc32(json.encode([upload.settings, len(new), additions.scores])),
        tastings=list(map(_new_tasting, occasions(new))),
        scores=additions.scores,
        example=_first_score(new[0]) if new else None,
        tasters=Counter(name for tasting in new for name in tasting.tasters),
        samples=Counter(sample.label for sample in samples),
        scales=Counter(tasting.unscored or str(tasting.scale) for tasting in new),
        categories=Counter(tasting.category or None for tasting in new),
        parts=next((tasting.parts for tasting in new if tasting.parts), ()),
        traits=[name for name in ("style", "origin", "price") if any(getattr(one, name) for one in samples)],
        has_notes=any(tasting.unscored_notes or any(one.note for one in tasting.scores) for tasting in new),
        has_bringers=any(sample.brought_by for sample in samples),
        known_tastings=len(occasions(additions.known)),
        known_flights=[tasting.full_name for tasting in additions.known],
        partly_known=additions.partly_known,
        near_copies=[(tasting.full_name, past) for tasting, past in additions.near_copies],
        remarks=[*numbering.remarks(new, additions.drinks), *read],
    )
