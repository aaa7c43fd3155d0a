"""What a flight asks of its tasters: a class for each kind of scoresheet."""

import math
import re
import zlib
from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, Protocol, Self

from msgspec import Struct

from blindpour.inference.scale import MAX_POINTS, Scale, format_number
from blindpour.refusal import Refusal

Kind = Literal["score", "parts", "ranking", "triangle"]

MOST_PARTS = 10
PART_NAME = 24
PART_POINTS = 101  # two taps reach any of them
LONGEST = 500  # characters of a typed scoresheet

PART_PRESETS = {
    "beer": "Aroma 12, Look 3, Flavour 20, Body 5, Overall 10",
    "whisky": "Nose 25, Taste 25, Finish 25, Balance 25",
    "wine": "Look 3, Aroma 6, Taste 6, Finish 3, Overall 2",
    "coffee": "Aroma 10, Flavour 10, Acidity 10, Body 10, Aftertaste 10",
    "cook-off": "Look 5, Taste 10, Texture 5, Originality 5",
}

_BETWEEN_PARTS = re.compile(r"[;\n]|(?<!\d),|,(?!\d)")  # 0,5 is a number
_PART = re.compile(r"(.*?)[ :=(/]*(-?[\d.,]+ ?(?:-|–|to) ?)?([\d.,]+(?:/[\d.,]+)?)\)?")
_BETWEEN_SCORES = re.compile(r"[\s+;]+|,(?!\d)")
_NUMBERS_ONLY = re.compile(r"(?:[\W\d]|to)*")


def split_scores(text: str) -> list[str]:
    return [score for score in _BETWEEN_SCORES.split(text) if score]


class Part(Struct, frozen=True):
    name: str
    scale: Scale

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `Aroma 12`, which starts at 0, or a name and a whole scale, such as `Body 6-10/0.5`."""
        match = _PART.fullmatch(text)
        if not match or not any(map(str.isalpha, match[1])) or not match[1].isprintable():
            raise Refusal(
                "Write a scale as LOW-HIGH/STEP, such as 1-5/0.5. For parts, give each a name and its "
                f"most points, with commas between: {PART_PRESETS['beer']}."
            )
        name, low, high = match.groups("0-")
        name = name.rstrip(" -–")
        if re.search(r"\d[ ,]", name):
            raise Refusal("Put a comma and a space between the parts, as in Aroma 12, Look 3.")
        if re.search(r"[`·]", name):
            raise Refusal("A part's name cannot have a backtick or a middle dot in it.")
        if len(name) > PART_NAME:
            raise Refusal(f"A part's name can have {PART_NAME} characters at most, not {len(name)}.")
        scale = Scale.parse(low + high)
        if len(scale.points) > PART_POINTS:
            raise Refusal(
                f"A part can have {PART_POINTS} points at most, as 0 to 100 has. Take larger steps."
            )
        return cls(name, scale)

    def checked(self, value: float) -> float:
        if value not in self.scale.points:
            raise self._refusal()
        return value

    def parse_score(self, text: str) -> float:
        try:
            return self.scale.parse_score(text)
        except Refusal:
            raise self._refusal() from None

    def _refusal(self) -> Refusal:
        return Refusal(f"`{self.name}` takes {self.scale.describe()}. Nothing was changed.")

    def __str__(self) -> str:
        points = str(self.scale).removesuffix("/1")
        return f"{self.name} {points.removeprefix('0-')}"


class Scoresheet(Protocol):
    """What every kind must say of itself. Its `str` is how it is typed."""

    kind: ClassVar[Kind]
    has_scores: ClassVar[bool]  # only scores are fitted, and can meet those of other flights
    deals_cups: ClassVar[bool]  # each taster gets coded cups and gives one answer, so no glass is ranked
    secrecy: ClassVar[str]  # the board's promise
    in_place_of_score: ClassVar[str]  # on a drink's page, beside a tasting in which it got none
    in_place_of_winner: ClassVar[str | None] = None  # in the history's list, if it has none
    fewest_tasters: ClassVar[int] = 1  # with fewer, a result can show nothing

    @abstractmethod
    def describe(self) -> str:
        """For the board. It holds the parts' names as they were typed."""

    @abstractmethod
    def label(self) -> str:
        """For a menu. What stands before a middle dot can be typed."""

    @abstractmethod
    def example(self, taster: str, sample: str, figure: float) -> str:
        """One mark in words, to show how a file was read."""

    @abstractmethod
    def fault_with(self, glasses: int, poured_here: int) -> str | None:
        """Why it does not suit a tasting of so many glasses, some of them in the flight at hand."""

    def __str__(self) -> str:
        return self.kind

    @property
    def parts(self) -> tuple[Part, ...]:
        return ()

    @property
    def scale(self) -> Scale:
        """The scale of a glass's score, which for parts is their total."""
        raise Refusal("This tasting takes no scores. Nothing was changed.")

    @property
    def stamp(self) -> str:
        """A key carries this, so that a pad from before a change of scoresheet stores nothing."""
        return f"{zlib.crc32(str(self).encode()):x}"

    @staticmethod
    def parse(text: str) -> "Scoresheet":
        """Read a scale, a list of parts, a preset's name, or the name of a kind without scores."""
        if unscored := UNSCORED.get(text.strip().lower()):
            return unscored
        text = PART_PRESETS.get(text.strip().lower(), text)
        if _NUMBERS_ONLY.fullmatch(text):
            return OneScore(Scale.parse(text))
        pieces = [" ".join(piece.split()) for piece in _BETWEEN_PARTS.split(text)]
        return InParts.adding_up([Part.parse(piece) for piece in pieces if piece])


@dataclass(frozen=True)
class OneScore(Scoresheet):
    _scale: Scale

    kind: ClassVar[Kind] = "score"
    has_scores, deals_cups = True, False
    secrecy = "Nobody sees your scores until the reveal."
    in_place_of_score = "no scores"

    @property
    def scale(self) -> Scale:
        return self._scale

    def __str__(self) -> str:
        return str(self.scale)

    def describe(self) -> str:
        return f"Scores from {self.scale.describe()}"

    def label(self) -> str:
        return f"{self} · {self.scale.describe()}"

    def example(self, taster: str, sample: str, figure: float) -> str:
        return f"{taster} scored {sample} at {format_number(figure)}"

    def fault_with(self, glasses: int, poured_here: int) -> str | None:
        return None


@dataclass(frozen=True)
class InParts(OneScore):
    _parts: tuple[Part, ...]

    kind = "parts"

    @classmethod
    def adding_up(cls, parts: list[Part]) -> Self:
        if not 2 <= len(parts) <= MOST_PARTS:
            raise Refusal(f"A scoresheet has 2 to {MOST_PARTS} parts. For one score, type a scale: 1-5/0.5.")
        if len({part.name.casefold() for part in parts}) < len(parts):
            raise Refusal("Two parts have the same name. Give each its own.")
        low = round(sum(part.scale.low for part in parts), 6)
        high = round(sum(part.scale.high for part in parts), 6)
        step = math.gcd(*(round(part.scale.step * 1e6) for part in parts)) / 1e6
        if round((high - low) / step) >= MAX_POINTS:
            raise Refusal(f"The parts' total can have at most {MAX_POINTS:,} points. Take larger steps.")
        return cls(Scale(low, high, step), tuple(parts))

    @property
    def parts(self) -> tuple[Part, ...]:
        return self._parts

    def __str__(self) -> str:
        return ", ".join(map(str, self.parts))

    def describe(self) -> str:
        low, high = format_number(self.scale.low), format_number(self.scale.high)
        return f"Scores from {low} to {high}, in parts: {self}"

    def label(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Ranking(Scoresheet):
    kind = "ranking"
    has_scores, deals_cups = False, False
    secrecy = "Nobody sees your ranking until the reveal."
    in_place_of_score = "ranked, without scores"

    def describe(self) -> str:
        return "Ranking: from your favourite down"

    def label(self) -> str:
        return "ranking · tap the glasses from the favourite down"

    def example(self, taster: str, sample: str, figure: float) -> str:
        return f"{taster} gave {sample} place {format_number(figure)}"

    def fault_with(self, glasses: int, poured_here: int) -> str | None:
        return "A ranking needs two samples or more." if glasses < 2 else None


@dataclass(frozen=True)
class TriangleTest(Scoresheet):
    kind = "triangle"
    has_scores, deals_cups = False, True
    secrecy = "Nobody sees your pick until the reveal."
    in_place_of_score = "in a triangle test"
    in_place_of_winner = "🔺 Triangle test"
    fewest_tasters = 3

    def describe(self) -> str:
        return "Triangle test: find the odd one of three cups"

    def label(self) -> str:
        return "triangle · can anyone tell two drinks apart?"

    def example(self, taster: str, sample: str, figure: float) -> str:
        return f"{taster} found the odd one" if figure else f"{taster} missed the odd one"

    def fault_with(self, glasses: int, poured_here: int) -> str | None:
        fits = glasses == poured_here == 2
        return None if fits else "A triangle test compares two drinks, so start it with `samples: 2`."


UNSCORED: dict[str, Scoresheet] = {sheet.kind: sheet for sheet in (Ranking(), TriangleTest())}


def scored(scale: Scale, parts: tuple[Part, ...] = ()) -> Scoresheet:
    return InParts(scale, parts) if parts else OneScore(scale)
