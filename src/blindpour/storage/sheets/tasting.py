"""A tasting as a score sheet holds it: names, not ids."""

import datetime
from typing import Literal

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import Part, Scoresheet
from blindpour.storage.questions import Answer, Question
from blindpour.storage.scoring.marks import Mark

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
    bottle: int | None = None  # where several have this name: the first glass that was poured from this one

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

    @property
    def mark(self) -> Mark:
        return Mark(self.score, self.parts, self.comments)

    @property
    def whole_sheet(self) -> tuple[float, ...]:
        """The parts, unless one is missing."""
        given = tuple(points for points in self.parts if points is not None)
        return given if len(given) == len(self.parts) else ()


class SheetNote(Struct, frozen=True):
    """What a taster gave a glass that has no blind score of theirs: a place, a pick, a note or a guess."""

    taster: str
    glass: int
    note: str | None
    mark: Mark = Mark()
    guesses: dict[int, Answer] | None = None
    uncounted_guesses: dict[int, Answer] | None = None
    late_score: float | None = None  # given after the reveal. It is written, and never read back.


def serving(
    taster: str, glass: int, note: str | None, mark: Mark, *guesses: dict[int, Answer] | None
) -> SheetScore | SheetNote:
    """`guesses` are those that count, and then the others."""
    if mark.score is None:
        return SheetNote(taster, glass, note, mark, guesses[0], guesses[1])
    return SheetScore(taster, glass, mark.score, note, mark.parts, mark.comments, *guesses)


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
    scoresheet: Scoresheet
    category: str | None = None
    anonymous: bool = False  # then its tasters' names are pseudonyms
    basis: Literal["adjusted", "mean"] = "adjusted"  # what it is ranked by
    samples: list[SheetSample]  # in pouring order
    scores: list[SheetScore]
    questions: tuple[Question, ...] = ()
    sources: Sources | None = None  # None for the bot's own export
    groups: list[tuple[str, str]] = []  # each taster with each group that the sheet puts them in
    unscored_notes: list[SheetNote] = []
    remarks: list[str] = []  # plain sentences on what the reader assumed or left out

    @property
    def scale(self) -> Scale:
        return self.scoresheet.scale

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.scoresheet.parts

    @property
    def figures(self) -> list[tuple[str, int, float]]:
        """The taster, the glass and the `Mark.figure` of each score, place or pick."""
        others = ((one.taster, one.glass, one.mark.figure) for one in self.unscored_notes)
        scores = [(one.taster, one.glass, one.score) for one in self.scores]
        return scores + [(taster, glass, figure) for taster, glass, figure in others if figure is not None]

    @property
    def tasters(self) -> list[str]:
        return list(dict.fromkeys(taster for taster, _, _ in self.figures))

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
