"""What tasters may guess about each glass, how a host writes it down, and what a guess earns."""

import math
import re
import zlib
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.names import name_key

POINTS = 10  # for a perfect guess
PRICE_FACTOR = 2  # half or double the price earns nothing

Answer = str | float
NO_NUMBER = "n/a"  # stored for a whisky without an age or a wine without a vintage, and can be guessed too

READY_SETS = {
    "Whisky": """Age within 10
        Strength within 10
        Region: Campbeltown, Highlands, Islands, Islay, Lowlands, Speyside, Ireland, Japan, USA, Elsewhere""",
    "Wine": """Vintage within 5
        Grape: Cabernet, Grenache, Merlot, Nebbiolo, Pinot Noir, Sangiovese, Syrah, Tempranillo, \
Chardonnay, Chenin Blanc, Pinot Gris, Riesling, Sauvignon Blanc, Another
        Country: France, Germany, Italy, Portugal, Spain, Argentina, Australia, Chile, New Zealand, \
South Africa, USA, Elsewhere
        Price""",
    "Beer": """Strength within 3
        Style: Lager, Wheat, Pale ale, IPA, Amber or brown, Stout or porter, Abbey ale, Saison, Sour, Another
        Country: Belgium, Britain, Czechia, Germany, Netherlands, USA, Elsewhere""",
}

_NUMBER = re.compile(r"(.+?):? ?(?: within|±|\+/?-) ?([x×])?([0-9]{1,9}(?:[.,][0-9]+)?) ?%?", re.IGNORECASE)


class Question(Struct, frozen=True, omit_defaults=True):
    """The answers to "bottle" and "price" are the glass's name and price. The host types the others."""

    id: int  # follows from its name, so guesses stay with it wherever and whenever it is asked
    kind: Literal["bottle", "price", "number", "list"]
    name: str
    choices: tuple[str, ...] = ()
    within: float | None = None  # a number that is this far off earns nothing,
    factor: float | None = None  # or one that is this many times too large or small

    @property
    def is_number(self) -> bool:
        return self.kind in ("price", "number")

    @property
    def is_typed(self) -> bool:
        """Whether the host types its answers."""
        return self.kind in ("number", "list")

    def points(self, guess: Answer, answer: Answer) -> float:
        if isinstance(guess, str) or isinstance(answer, str):
            return POINTS if name_key(str(guess)) == name_key(str(answer)) else 0
        if self.within:
            miss = abs(guess - answer) / self.within
        elif min(guess, answer) <= 0:
            return POINTS if guess == answer else 0
        else:
            miss = abs(math.log(guess / answer, self.factor or PRICE_FACTOR))
        earned = max(0, POINTS * (1 - miss))
        # Price games from before there were points have a factor, and rounding could change their winner.
        return earned if self.factor else math.floor(round(earned, 6) + 0.5)

    def rule(self) -> str:
        if not self.is_number:
            return f"{POINTS} points if right"
        if self.within:
            return f"{POINTS} points if exact, 1 less for each {self.within / POINTS:g} off"
        nothing = f"{self.factor:.3g} times off" if self.factor else "half or double"
        return f"{POINTS} points if exact, down to 0 at {nothing}"

    def __str__(self) -> str:
        """As `parse` reads it."""
        if self.choices:
            return f"{self.name}: {', '.join(self.choices)}"
        if self.within:
            return f"{self.name} within {as_text(self.within)}"
        return f"{self.name} within x{as_text(self.factor)}" if self.factor else self.name


BOTTLE = Question(1, "bottle", "Bottle")
PRICE = Question(2, "price", "Price")


def as_text(answer: Answer) -> str:
    return answer if isinstance(answer, str) else f"{answer:.6f}".rstrip("0").removesuffix(".")


def write(questions: Iterable[Question]) -> str:
    return "\n".join(map(str, questions))


def parse(text: str) -> tuple[Question, ...]:
    """A question a line: `Bottle`, `Price`, `Age within 10` or `Region: Islay, Speyside`."""
    typed = list(filter(None, map(limits.one_line, text.splitlines())))
    if len(typed) > limits.QUESTIONS:
        raise Refusal(
            f"That is {len(typed)} questions, and {limits.QUESTIONS} is the most. Nothing was changed."
        )
    questions = tuple(map(_read, typed))
    if len({name_key(question.name) for question in questions}) < len(questions):
        raise Refusal("Each question needs a name of its own. Nothing was changed.")
    return questions


def _read(line: str) -> Question:
    for fixed in (BOTTLE, PRICE):
        if name_key(line) == name_key(fixed.name):
            return fixed
    if (number := _NUMBER.fullmatch(line)) and ":" not in number[1]:
        return _read_number(_name(number[1]), float(number[3].replace(",", ".")), is_factor=bool(number[2]))
    name, _, listed = line.partition(":")
    choices = {}
    for typed in listed.split(","):
        if choice := limits.tidy(typed, limits.DETAIL, "A choice"):
            choices[name_key(choice)] = choice
    if not 2 <= len(choices) <= limits.CHOICES:
        raise Refusal(
            f"Each line is `Bottle`, `Price`, a number as in `Age within 10`, or 2 to {limits.CHOICES} "
            "choices as in `Region: Islay, Speyside`. One is none of these, so nothing was changed."
        )
    return Question(_id("list", name), "list", _name(name), tuple(choices.values()))


def _read_number(name: str, reach: float, is_factor: bool) -> Question:
    if reach < (1.001 if is_factor else 0.001):
        raise Refusal("“Within” says how far off a guess still earns points, so it needs a larger number.")
    within, factor = (None, reach) if is_factor else (reach, None)
    if name_key(name) == name_key(PRICE.name):
        return Question(PRICE.id, "price", PRICE.name, within=within, factor=factor)
    return Question(_id("number", name), "number", name, within=within, factor=factor)


def _name(typed: str) -> str:
    if not (name := limits.tidy(typed, limits.QUESTION, "A question's name")):
        raise Refusal("Each question needs a name. Nothing was changed.")
    return name


def _id(kind: str, name: str) -> int:
    return PRICE.id + 1 + zlib.crc32(f"{kind} {name_key(name)}".encode())
