"""What a flight asks of its tasters: a class for each kind of scoresheet."""

import math
import re
import unicodedata
import zlib
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, Protocol, Self

from msgspec import Struct, structs

from blindpour.inference.scale import MAX_POINTS, Scale, with_dashes
from blindpour.languages import N_, _, local_number, pgettext
from blindpour.languages.formats import grouped, number
from blindpour.refusal import Refusal, Unchanged

Kind = Literal["score", "parts", "ranking", "triangle"]

MOST_PARTS = 10
PART_NAME = 24
PART_POINTS = 101  # two taps reach any of them
LONGEST = 500  # characters of a typed scoresheet

PART_PRESETS = {
    N_("beer"): "Aroma 12, Look 3, Flavour 20, Body 5, Overall 10",
    N_("whisky"): "Nose 25, Taste 25, Finish 25, Balance 25",
    N_("wine"): "Look 3, Aroma 6, Taste 6, Finish 3, Overall 2",
    N_("coffee"): "Aroma 10, Flavour 10, Acidity 10, Body 10, Aftertaste 10",
    # TRANSLATORS: the name of a scoresheet for a cooking contest
    N_("cook-off"): "Look 5, Taste 10, Texture 5, Originality 5",
}
_PRESET_NAMES = {preset: re.findall("[A-Za-z]+", parts) for preset, parts in PART_PRESETS.items()}

_BETWEEN_PARTS = re.compile(r"[;\n]|(?<!\d),|,(?!\d)")  # 0,5 is a number
_PART = re.compile(r"(.*?)[ :=(/]*(-?[\d.,]+ ?(?:-|–|to) ?)?([\d.,]+(?:/[\d.,]+)?)\)?")
_BETWEEN_SCORES = re.compile(r"[\s+;]+|,(?!\d)")
_NUMBERS_ONLY = re.compile(r"(?:[\W\d]|to)*")


def split_scores(text: str) -> list[str]:
    return [score for score in _BETWEEN_SCORES.split(text) if score]


def _preset_labels(preset: str) -> list[str]:
    labels = {
        # TRANSLATORS: keep the order and the commas. Each part has 24 letters at most, and no digits
        "beer": pgettext("parts of a beer's score", "Aroma, Look, Flavour, Body, Overall"),
        "whisky": pgettext("parts of a whisky's score", "Nose, Taste, Finish, Balance"),
        "wine": pgettext("parts of a wine's score", "Look, Aroma, Taste, Finish, Overall"),
        "coffee": pgettext("parts of a coffee's score", "Aroma, Flavour, Acidity, Body, Aftertaste"),
        "cook-off": pgettext("parts of a dish's score", "Look, Taste, Texture, Originality"),
    }
    return [label.strip() for label in labels[preset].split(",")]


def _preset_of(names: Sequence[str]) -> str:
    return next((preset for preset, own in _PRESET_NAMES.items() if own == list(names)), "")


def part_labels(names: Sequence[str]) -> list[str]:
    """What to call the parts of a scoresheet: a preset's in the current language, and others as typed."""
    return _preset_labels(preset) if (preset := _preset_of(names)) else list(names)


def _folded(word: str) -> str:
    """Equal whatever the case and accents."""
    letters = unicodedata.normalize("NFKD", word.strip()).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Part(Struct, frozen=True, omit_defaults=True, eq=False):
    name: str  # a preset's is stored and exported in English
    scale: Scale
    preset: str = ""  # follows from the names of all the parts, so no comparison looks at it

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Part) and (self.name, self.scale) == (other.name, other.scale)

    def __hash__(self) -> int:
        return hash((self.name, self.scale))

    @property
    def label(self) -> str:
        if not self.preset:
            return self.name
        return _preset_labels(self.preset)[_PRESET_NAMES[self.preset].index(self.name)]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `Aroma 12`, which starts at 0, or a name and a whole scale, such as `Body 6-10/0.5`."""
        match = _PART.fullmatch(text)
        if not match or not any(map(str.isalpha, match[1])) or not match[1].isprintable():
            raise Refusal(
                _(
                    "Write a scale as LOW-HIGH/STEP, such as 1-5/0.5. For parts, give each a name and its "
                    "most points, with commas between: {example}.",
                    example=Scoresheet.parse("beer").typed(),
                )
            )
        name, low, high = match.groups("0-")
        name = name.rstrip(" -–")
        if re.search(r"\d[ ,]", name):
            raise Refusal(_("Put a comma and a space between the parts, as in Aroma 12, Look 3."))
        if re.search(r"[`·]", name):
            raise Refusal(_("A part's name cannot have a backtick or a middle dot in it."))
        if len(name) > PART_NAME:
            raise Refusal(
                _(
                    "A part's name can have {limit} characters at most, not {length}.",
                    limit=PART_NAME,
                    length=len(name),
                )
            )
        scale = Scale.parse(low + high)
        if len(scale.points) > PART_POINTS:
            raise Refusal(
                _(
                    "A part can have {most} points at most, as 0 to 100 has. Take larger steps.",
                    most=PART_POINTS,
                )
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
        return Unchanged(_("`{part}` takes {scale}.", part=self.label, scale=self.scale.describe()))

    @property
    def _points(self) -> str:
        return str(self.scale).removesuffix("/1").removeprefix("0-")

    def __str__(self) -> str:
        return f"{self.name} {self._points}"

    def typed(self) -> str:
        return f"{self.label} {local_number(self._points)}"


def _marking_preset(parts: Sequence[Part]) -> tuple[Part, ...]:
    preset = _preset_of([part.name for part in parts])
    return tuple(structs.replace(part, preset=preset) for part in parts)


class Scoresheet(Protocol):
    """What every kind must say of itself. Its `str` is for files and storage, and `parse` reads that."""

    kind: ClassVar[Kind]
    has_scores: ClassVar[bool]  # only scores are fitted, and can meet those of other flights
    deals_cups: ClassVar[bool]  # each taster gets coded cups and gives one answer, so no glass is ranked
    fewest_tasters: ClassVar[int] = 1  # with fewer, a result can show nothing

    @property
    @abstractmethod
    def secrecy(self) -> str:
        """The board's promise."""

    @property
    @abstractmethod
    def in_place_of_score(self) -> str:
        """On a drink's page, beside a tasting in which it got none."""

    @property
    def in_place_of_winner(self) -> str | None:
        """In the history's list, if it has none."""
        return None

    @abstractmethod
    def typed(self) -> str:
        """As the current language types it, which `read` reads."""

    @abstractmethod
    def describe(self) -> str:
        """For the board. It can hold names of parts that people typed."""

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
        raise Unchanged(_("This tasting takes no scores."))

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

    @staticmethod
    def read(text: str) -> "Scoresheet":
        """As `parse`, for what a member typed in their language. A preset stays one with other points."""
        if named := by_name(text):
            return named
        sheet = Scoresheet.parse(with_dashes(text))
        for names in _PRESET_NAMES.values():
            if [part.name for part in sheet.parts] == part_labels(names):
                return InParts.adding_up(list(map(Part, names, (part.scale for part in sheet.parts))))
        return sheet


@dataclass(frozen=True)
class OneScore(Scoresheet):
    _scale: Scale

    kind: ClassVar[Kind] = "score"
    has_scores, deals_cups = True, False

    @property
    def secrecy(self) -> str:
        return _("Nobody sees your scores until the reveal.")

    @property
    def in_place_of_score(self) -> str:
        # TRANSLATORS: on a drink's page, after the title of a tasting in which it got no score
        return _("no scores")

    @property
    def scale(self) -> Scale:
        return self._scale

    def __str__(self) -> str:
        return str(self.scale)

    def typed(self) -> str:
        return self.scale.typed()

    def describe(self) -> str:
        return _("Scores from {scale}", scale=self.scale.describe())

    def label(self) -> str:
        return f"{self.typed()} · {self.scale.describe()}"

    def example(self, taster: str, sample: str, figure: float) -> str:
        return _("{taster} scored {sample} at {score}", taster=taster, sample=sample, score=number(figure))

    def fault_with(self, glasses: int, poured_here: int) -> str | None:
        return None


@dataclass(frozen=True)
class InParts(OneScore):
    _parts: tuple[Part, ...]

    kind = "parts"

    @classmethod
    def adding_up(cls, parts: list[Part]) -> Self:
        if not 2 <= len(parts) <= MOST_PARTS:
            raise Refusal(
                _(
                    "A scoresheet has 2 to {most} parts. For one score, type a scale: 1-5/0.5.",
                    most=MOST_PARTS,
                )
            )
        if len({part.name.casefold() for part in parts}) < len(parts):
            raise Refusal(_("Two parts have the same name. Give each its own."))
        low = round(sum(part.scale.low for part in parts), 6)
        high = round(sum(part.scale.high for part in parts), 6)
        step = math.gcd(*(round(part.scale.step * 1e6) for part in parts)) / 1e6
        if round((high - low) / step) >= MAX_POINTS:
            raise Refusal(
                _(
                    "The parts' total can have at most {most} points. Take larger steps.",
                    most=grouped(MAX_POINTS),
                )
            )
        return cls(Scale(low, high, step), _marking_preset(parts))

    @property
    def parts(self) -> tuple[Part, ...]:
        return self._parts

    def __str__(self) -> str:
        return ", ".join(map(str, self.parts))

    def typed(self) -> str:
        return ", ".join(part.typed() for part in self.parts)

    def describe(self) -> str:
        low, high = number(self.scale.low), number(self.scale.high)
        return _("Scores from {low} to {high}, in parts: {parts}", low=low, high=high, parts=self.typed())

    def label(self) -> str:
        return self.typed()


@dataclass(frozen=True)
class Ranking(Scoresheet):
    kind = "ranking"
    has_scores, deals_cups = False, False

    @property
    def secrecy(self) -> str:
        return _("Nobody sees your ranking until the reveal.")

    @property
    def in_place_of_score(self) -> str:
        # TRANSLATORS: on a drink's page, after the title of a tasting in which it got no score
        return _("ranked, without scores")

    def typed(self) -> str:
        return pgettext("typed to choose this scoresheet", "ranking")

    def describe(self) -> str:
        return _("Ranking: from your favourite down")

    def label(self) -> str:
        return self.typed() + " · " + _("tap the glasses from the favourite down")

    def example(self, taster: str, sample: str, figure: float) -> str:
        return _("{taster} gave {sample} place {place}", taster=taster, sample=sample, place=number(figure))

    def fault_with(self, glasses: int, poured_here: int) -> str | None:
        return _("A ranking needs two samples or more.") if glasses < 2 else None


@dataclass(frozen=True)
class TriangleTest(Scoresheet):
    kind = "triangle"
    has_scores, deals_cups = False, True
    fewest_tasters = 3

    @property
    def secrecy(self) -> str:
        return _("Nobody sees your pick until the reveal.")

    @property
    def in_place_of_score(self) -> str:
        # TRANSLATORS: on a drink's page, after the title of a tasting in which it got no score
        return _("in a triangle test")

    @property
    def in_place_of_winner(self) -> str:
        return "🔺 " + _("Triangle test")

    def typed(self) -> str:
        return pgettext("typed to choose this scoresheet", "triangle")

    def describe(self) -> str:
        return _("Triangle test: find the odd one of three cups")

    def label(self) -> str:
        return self.typed() + " · " + _("can anyone tell two drinks apart?")

    def example(self, taster: str, sample: str, figure: float) -> str:
        if figure:
            return _("{taster} found the odd one", taster=taster)
        return _("{taster} missed the odd one", taster=taster)

    def fault_with(self, glasses: int, poured_here: int) -> str | None:
        fits = glasses == poured_here == 2
        return None if fits else _("A triangle test compares two drinks, so start it with `samples: 2`.")


UNSCORED: dict[str, Scoresheet] = {sheet.kind: sheet for sheet in (Ranking(), TriangleTest())}


def by_name(text: str) -> Scoresheet | None:
    """The preset or the kind without scores that has this name, in English or the current language."""
    names = {_(name): name for name in PART_PRESETS} | {one.typed(): kind for kind, one in UNSCORED.items()}
    for label, name in names.items():
        if _folded(text) in (_folded(label), name):
            return Scoresheet.parse(name)
    return None


def scored(scale: Scale, parts: tuple[Part, ...] = ()) -> Scoresheet:
    return InParts(scale, _marking_preset(parts)) if parts else OneScore(scale)
