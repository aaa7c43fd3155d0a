"""A tasting as a score sheet holds it: names, not ids."""

import datetime
from typing import Literal

from msgspec import Struct

from blindpour.inference.scale import Scale


class SheetSample(Struct, frozen=True):
    """One glass. A drink poured twice is two samples with the same name."""

    glass: int
    name: str | None  # None for a glass that nobody named
    style: str | None = None
    origin: str | None = None
    price: float | None = None
    brought_by: tuple[str, ...] = ()
    is_drink: bool | None = None  # whether a name such as "8" is a drink's, if that is known

    @property
    def label(self) -> str:
        return self.name or f"Glass {self.glass}"


class SheetScore(Struct, frozen=True, gc=False):
    """A taster scores a glass once, so two people at one tasting need names whose `name_key`s differ."""

    taster: str
    glass: int
    score: float
    note: str | None = None
    parts: tuple[float | None, ...] = ()  # that add up to the score, in the order of the tasting's `parts`


class SheetNote(Struct, frozen=True):
    """A note on a glass that its writer gave no score."""

    taster: str
    glass: int
    note: str


class Sources(Struct, frozen=True):
    """Where in the sheet each thing was found, in words such as “Judge” or "the headings"."""

    tasters: str
    samples: str
    scores: str
    left_out: tuple[str, ...]  # sentences, which are among the remarks too


class SheetTasting(Struct, frozen=True, kw_only=True):
    name: str
    date: datetime.date | None = None
    scale: Scale
    category: str | None = None
    anonymous: bool = False  # then its tasters' names are pseudonyms
    basis: Literal["adjusted", "mean"] = "adjusted"  # what it is ranked by
    samples: list[SheetSample]  # in pouring order
    scores: list[SheetScore]
    parts: list[str] = []  # the headings of the parts, if the scores are sums
    sources: Sources | None = None  # None for the bot's own export
    unscored_notes: list[SheetNote] = []
    remarks: list[str] = []  # plain sentences on what the reader assumed or left out

    @property
    def tasters(self) -> list[str]:
        return list(dict.fromkeys(score.taster for score in self.scores))
