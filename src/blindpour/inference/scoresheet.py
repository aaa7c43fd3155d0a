"""What a flight asks of its tasters: one score a glass, a score in parts, a ranking, or the odd one out."""

import math
import re
import zlib
from typing import Literal, Self

from msgspec import Struct

from blindpour.inference.scale import MAX_POINTS, Scale, format_number
from blindpour.refusal import Refusal

Kind = Literal["score", "parts", "ranking", "triangle"]
SCORED: tuple[Kind, ...] = ("score", "parts")  # only these give scores, which can meet those of other flights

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


class Scoresheet(Struct, frozen=True):
    kind: Kind
    scale: Scale  # of the one figure that is ranked: for parts, their total. Unused without scores.
    parts: tuple[Part, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a scale, a list of parts, a preset's name, `ranking` or `triangle`."""
        if unscored := UNSCORED.get(text.strip().lower()):
            return cls(unscored.kind, unscored.scale)
        text = PART_PRESETS.get(text.strip().lower(), text)
        if _NUMBERS_ONLY.fullmatch(text):
            return cls("score", Scale.parse(text))
        pieces = [" ".join(piece.split()) for piece in _BETWEEN_PARTS.split(text)]
        return cls.of_parts([Part.parse(piece) for piece in pieces if piece])

    @classmethod
    def of_parts(cls, parts: list[Part]) -> Self:
        if not 2 <= len(parts) <= MOST_PARTS:
            raise Refusal(f"A scoresheet has 2 to {MOST_PARTS} parts. For one score, type a scale: 1-5/0.5.")
        if len({part.name.casefold() for part in parts}) < len(parts):
            raise Refusal("Two parts have the same name. Give each its own.")
        low = round(sum(part.scale.low for part in parts), 6)
        high = round(sum(part.scale.high for part in parts), 6)
        step = math.gcd(*(round(part.scale.step * 1e6) for part in parts)) / 1e6
        if round((high - low) / step) >= MAX_POINTS:
            raise Refusal(f"The parts' total can have at most {MAX_POINTS:,} points. Take larger steps.")
        return cls("parts", Scale(low, high, step), tuple(parts))

    def __str__(self) -> str:
        """As it is typed."""
        if self.kind == "parts":
            return ", ".join(map(str, self.parts))
        return str(self.scale) if self.kind == "score" else self.kind

    @property
    def stamp(self) -> str:
        """A key carries this, so that a pad from before a change of scoresheet stores nothing."""
        return f"{zlib.crc32(str(self).encode()):x}"

    def parse_sheet(self, text: str) -> list[float]:
        """Every part's points, typed in their order, as in `10 2 15 4 8`."""
        typed = split_scores(text)
        if len(typed) != len(self.parts):
            raise Refusal(
                f"Give {len(self.parts)} scores with spaces between: `{self}`. Nothing was changed."
            )
        return [part.parse_score(score) for part, score in zip(self.parts, typed, strict=True)]

    def describe(self) -> str:
        """For the board. It holds the parts' names as they were typed."""
        if self.kind == "ranking":
            return "Ranking: from your favourite down"
        if self.kind == "triangle":
            return "Triangle test: find the odd one of three cups"
        if self.kind == "parts":
            low, high = format_number(self.scale.low), format_number(self.scale.high)
            return f"Scores from {low} to {high}, in parts: {self}"
        return f"Scores from {self.scale.describe()}"


RANKING = Scoresheet("ranking", Scale(1, MAX_POINTS, 1))
TRIANGLE = Scoresheet("triangle", Scale(0, 1, 1))
UNSCORED = {str(sheet): sheet for sheet in (RANKING, TRIANGLE)}
