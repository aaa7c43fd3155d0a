"""A tasting as a score sheet holds it: names, not ids."""

import datetime
from typing import Literal

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import Kind, Part
from blindpour.inference.triangle import Trial
from blindpour.storage.questions import Answer, Question

ROUNDING = 0.051  # by which a total may differ from the sum of its parts


class SheetSample(Struct, frozen=True):
    """One glass. A drink poured twice is two samples with the same name."""

    glass: int
    name: str | None  # None for a glass that nobody named
    style: str | None = None
    origin: str | None = None
    price: float | None = None
    brought_by: tuple[str, ...] = ()
    is_drink: bool | None = None  # whether a name such as "8" is a drink's, if that is known
    answers: dict[int, Answer] | None = None  # by the question's id, but for the price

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
    comments: tuple[str | None, ...] = ()  # on those parts
    guesses: dict[int, Answer] | None = None  # by the question's id
    uncounted_guesses: dict[int, Answer] | None = None  # those that were not made blind
    trial: Trial | None = None

    @property
    def whole_sheet(self) -> tuple[float, ...]:
        """The parts, unless one is missing."""
        given = tuple(points for points in self.parts if points is not None)
        return given if len(given) == len(self.parts) else ()


class SheetNote(Struct, frozen=True):
    """A note, a guess, an unfinished sheet or a late score, for a glass that has no blind score of theirs."""

    taster: str
    glass: int
    note: str | None
    parts: tuple[float | None, ...] = ()
    comments: tuple[str | None, ...] = ()
    guesses: dict[int, Answer] | None = None
    uncounted_guesses: dict[int, Answer] | None = None
    late_score: float | None = None  # given after the reveal. It is written, and never read back.


class Sources(Struct, frozen=True):
    """Where in the sheet each thing was found, in words such as “Judge” or "the headings"."""

    tasters: str
    samples: str
    scores: str
    left_out: tuple[str, ...]  # sentences, which are among the remarks too


class SheetTasting(Struct, frozen=True, kw_only=True):
    """A tasting, or one flight of it."""

    name: str
    flight: str | None = None
    is_final: bool = False  # then this flight alone decides its tasting
    occasion: int | None = None  # the same for all flights of one tasting, and None without flights
    date: datetime.date | None = None
    scale: Scale
    category: str | None = None
    anonymous: bool = False  # then its tasters' names are pseudonyms
    basis: Literal["adjusted", "mean"] = "adjusted"  # what it is ranked by
    samples: list[SheetSample]  # in pouring order
    scores: list[SheetScore]
    parts: tuple[Part, ...] = ()  # if the scores are sums
    # With this, a "score" is a place, or 1 for finding a triangle's odd glass. It must never pass for one.
    unscored: Kind | None = None
    questions: tuple[Question, ...] = ()
    sources: Sources | None = None  # None for the bot's own export
    groups: list[tuple[str, str]] = []  # each taster with each group that the sheet puts them in
    unscored_notes: list[SheetNote] = []
    remarks: list[str] = []  # plain sentences on what the reader assumed or left out

    @property
    def tasters(self) -> list[str]:
        return list(dict.fromkeys(score.taster for score in self.scores))

    @property
    def full_name(self) -> str:
        return f"{self.name} · {self.flight}" if self.flight else self.name

    @property
    def servings(self) -> list[SheetScore | SheetNote]:
        return [*self.scores, *self.unscored_notes]


def occasions(tastings: list[SheetTasting]) -> list[list[SheetTasting]]:
    """Each tasting's flights together."""
    grouped: dict[tuple[bool, int], list[SheetTasting]] = {}
    for position, tasting in enumerate(tastings):
        key = (False, position) if tasting.occasion is None else (True, tasting.occasion)
        grouped.setdefault(key, []).append(tasting)
    return list(grouped.values())
