"""What a sheet would add, in the few facts that its preview shows."""

import datetime
import zlib
from collections import Counter

from msgspec import Struct, json

from blindpour.inference.scoresheet import Part, Scoresheet
from blindpour.languages import _
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.imports.additions import Additions
from blindpour.storage.history.imports.uploads import Upload
from blindpour.storage.sheets import SheetSample, SheetTasting, numbering, occasions
from blindpour.storage.sheets.tasting import Sources


class NewTasting(Struct, frozen=True):
    name: str
    date: datetime.date | None
    tasters: int
    samples: int
    flights: int | None  # None if the sheet names none
    anonymous: bool
    basis: str


class Example(Struct, frozen=True):
    """The first mark of the first new flight."""

    scoresheet: Scoresheet
    taster: str
    sample: str
    figure: float
    sources: Sources | None


class Summary(Struct, frozen=True, kw_only=True):
    upload: Upload
    checksum: int  # for the Import button, so that it writes nothing but what was shown above it
    tastings: list[NewTasting]
    scores: int
    example: Example | None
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


def _label(sample: SheetSample) -> str:
    return sample.name or _("Glass {glass}", glass=sample.glass)


def _example(tasting: SheetTasting) -> Example:
    taster, glass, figure = tasting.figures[0]
    sample = next(_label(sample) for sample in tasting.samples if sample.glass == glass)
    return Example(tasting.scoresheet, taster, sample, figure, tasting.sources)


def summarise(upload: Upload, additions: Additions) -> Summary:
    new = additions.tastings
    samples = [sample for tasting in new for sample in tasting.samples]
    read = dict.fromkeys(remark for tasting in new for remark in tasting.remarks)
    return Summary(
        upload=upload,
        checksum=zlib.crc32(json.encode([upload.settings, len(new), additions.scores])),
        tastings=list(map(_new_tasting, occasions(new))),
        scores=additions.scores,
        example=_example(new[0]) if new else None,
        tasters=Counter(name for tasting in new for name in tasting.tasters),
        samples=Counter(_label(sample) for sample in samples),
        scales=Counter((tasting.scale if tasting.parts else tasting.scoresheet).typed() for tasting in new),
        categories=Counter(tasting.category or None for tasting in new),
        parts=next((tasting.parts for tasting in new if tasting.parts), ()),
        traits=[name for name in ("style", "origin", "price") if any(getattr(one, name) for one in samples)],
        has_notes=any(one.note or one.mark.figure is None for tasting in new for one in tasting.servings),
        has_bringers=any(sample.brought_by for sample in samples),
        known_tastings=len(occasions(additions.known)),
        known_flights=[tasting.full_name for tasting in additions.known],
        partly_known=additions.partly_known,
        near_copies=[(tasting.full_name, past) for tasting, past in additions.near_copies],
        remarks=[*numbering.remarks(new, additions.drinks), *read],
    )
