"""What tasters may guess about each glass, how a host writes it down, and what a guess earns."""

import math
import re
import zlib
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from blindpour.languages import ENGLISH, N_, _, local_number, pgettext, speaking
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.names import name_key

POINTS = 10  # for a perfect guess
PRICE_FACTOR = 2  # half or double the price earns nothing

Answer = str | float
# Stored for a whisky without an age or a wine without a vintage, and can be guessed too.
NO_NUMBER = "n/a"


class Question(Struct, frozen=True, omit_defaults=True):
    """The answers to "bottle" and "price" are the glass's name and price. The host types the others."""

    id: int  # follows from its name, so guesses stay with it wherever and whenever it is asked
    kind: Literal["bottle", "price", "number", "list"]
    name: str  # a ready question's is stored and exported in English, and so are its choices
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

    @property
    def label(self) -> str:
        """Its name as it is shown: a ready question's in the current language."""
        return _(self.name) if (self.kind, self.name) in _READY_CHOICES else self.name

    def show(self, answer: Answer) -> str:
        """A choice, a guess or an answer as it is shown and typed in the current language."""
        if not isinstance(answer, str):
            return local_number(as_text(answer))
        if self.is_number and answer == NO_NUMBER:
            return no_number()
        return _(answer) if answer in _READY_CHOICES.get((self.kind, self.name), ()) else answer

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
            return _("{points} points if right", points=POINTS)
        if self.within:
            step = local_number(f"{self.within / POINTS:g}")
            return _("{points} points if exact, 1 less for each {step} off", points=POINTS, step=step)
        if self.factor:
            factor = local_number(f"{self.factor:.3g}")
            return _(
                "{points} points if exact, down to 0 at {factor} times off", points=POINTS, factor=factor
            )
        return _("{points} points if exact, down to 0 at half or double", points=POINTS)

    def typed(self) -> str:
        """As a host writes it in the current language."""
        if self.choices:
            return f"{self.label}: {', '.join(map(self.show, self.choices))}"
        if self.within:
            return f"{self.label} {_within()} {self.show(self.within)}"
        return f"{self.label} {_within()} x{self.show(self.factor)}" if self.factor else self.label

    def __str__(self) -> str:
        """As exports have it, in English."""
        with speaking(ENGLISH):
            return self.typed()


BOTTLE = Question(1, "bottle", N_("Bottle"))
PRICE = Question(2, "price", N_("Price"))


def _id(kind: str, name: str) -> int:
    return PRICE.id + 1 + zlib.crc32(f"{kind} {name_key(name)}".encode())


def _number(name: str, within: float) -> Question:
    return Question(_id("number", name), "number", name, within=within)


def _list(name: str, *choices: str) -> Question:
    return Question(_id("list", name), "list", name, choices)


# fmt: off
READY_SETS = {
    N_("Whisky"): (
        # TRANSLATORS: what tasters guess. No question or choice may have a comma or a colon
        _number(N_("Age"), 10.0),
        # TRANSLATORS: alcohol by volume, as a question to guess
        _number(N_("Strength"), 10.0),
        _list(
            N_("Region"), N_("Campbeltown"), N_("Highlands"), N_("Islands"), N_("Islay"), N_("Lowlands"),
            N_("Speyside"), N_("Ireland"), N_("Japan"), N_("USA"), N_("Elsewhere"),
        ),
    ),
    N_("Wine"): (
        _number(N_("Vintage"), 5.0),
        _list(
            N_("Grape"), N_("Cabernet"), N_("Grenache"), N_("Malbec"), N_("Merlot"), N_("Nebbiolo"),
            N_("Pinot Noir"), N_("Sangiovese"), N_("Syrah"), N_("Tempranillo"), N_("Chardonnay"),
            N_("Chenin Blanc"), N_("Pinot Gris"), N_("Riesling"), N_("Sauvignon Blanc"),
            # TRANSLATORS: the last choice of grape or of beer style
            N_("Another"),
        ),
        _list(
            N_("Country"), N_("France"), N_("Germany"), N_("Italy"), N_("Portugal"), N_("Spain"),
            N_("Argentina"), N_("Australia"), N_("Brazil"), N_("Chile"), N_("New Zealand"),
            N_("South Africa"), N_("USA"), N_("Elsewhere"),
        ),
        PRICE,
    ),
    N_("Beer"): (
        _number(N_("Strength"), 3.0),
        _list(
            N_("Style"), N_("Lager"),
            # TRANSLATORS: a style of beer
            N_("Wheat"), N_("Pale ale"), N_("IPA"), N_("Amber or brown"), N_("Stout or porter"),
            N_("Abbey ale"), N_("Saison"),
            # TRANSLATORS: a style of beer
            N_("Sour"), N_("Another"),
        ),
        _list(
            N_("Country"), N_("Belgium"), N_("Brazil"), N_("Britain"), N_("Czechia"), N_("Germany"),
            N_("Netherlands"), N_("USA"), N_("Elsewhere"),
        ),
    ),
}
# fmt: on

_READY = [BOTTLE, *(question for ready in READY_SETS.values() for question in ready)]
# By a ready question's kind and name, its choices in all sets.
_READY_CHOICES = {
    (one.kind, one.name): [choice for same in _READY if same.name == one.name for choice in same.choices]
    for one in _READY
}


def no_number() -> str:
    # TRANSLATORS: typed in place of a number, for a whisky without an age or a wine without a vintage
    return _("n/a")


def _within() -> str:
    return pgettext("typed in a question, as in 'Age within 10'", "within")


def as_text(answer: Answer) -> str:
    return answer if isinstance(answer, str) else f"{answer:.6f}".rstrip("0").removesuffix(".")


def write(questions: Iterable[Question]) -> str:
    """As files have them, and `parse` reads them."""
    return "\n".join(map(str, questions))


def parse(text: str) -> tuple[Question, ...]:
    with speaking(ENGLISH):
        return read(text)


def typed(questions: Iterable[Question]) -> str:
    """As a form has them, and `read` reads them."""
    return "\n".join(question.typed() for question in questions)


def read(text: str, shown: Iterable[Question] = ()) -> tuple[Question, ...]:
    """A question a line: `Bottle`, `Price`, `Age within 10` or `Region: Islay, Speyside`.

    It takes English and the current language. A line that is still as it was `shown` stays that question.
    """
    lines = list(filter(None, map(limits.one_line, text.splitlines())))
    if len(lines) > limits.QUESTIONS:
        raise Unchanged(
            _("That is {number} questions, and {most} is the most.", number=len(lines), most=limits.QUESTIONS)
        )
    untouched = {question.typed(): question for question in shown}
    questions = tuple(untouched.get(line) or _read_line(line) for line in lines)
    names = {name_key(one.name) for one in questions}, {name_key(one.label) for one in questions}
    if min(map(len, names)) < len(questions):
        raise Unchanged(_("Each question needs a name of its own."))
    return questions


def _as_stored(text: str, ready: Iterable[str]) -> str:
    """The English for a ready word that was typed in another language. Anything else stays as it is."""
    return next((word for word in ready if _(word) != word and name_key(_(word)) == name_key(text)), text)


def _is_called(fixed: Question, text: str) -> bool:
    return name_key(text) in (name_key(fixed.name), name_key(fixed.label))


def _read_line(line: str) -> Question:
    for fixed in (BOTTLE, PRICE):
        if _is_called(fixed, line):
            return fixed
    pattern = (
        rf"(.+?):? ?(?: within| {re.escape(_within())}|±|\+/?-) ?([x×])?([0-9]{{1,9}}(?:[.,][0-9]+)?) ?%?"
    )
    if (match := re.fullmatch(pattern, line, re.IGNORECASE)) and ":" not in match[1]:
        return _read_number(match[1], float(match[3].replace(",", ".")), is_factor=bool(match[2]))
    name, _colon, listed = line.partition(":")
    choices = {name_key(one): one for part in listed.split(",") if (one := limits.tidy(part, limits.DETAIL))}
    if not 2 <= len(choices) <= limits.CHOICES:
        raise Unchanged(
            _(
                "Each line is `Bottle`, `Price`, a number as in `Age within 10`, or 2 to {most} choices as "
                "in `Region: Islay, Speyside`. One is none of these.",
                most=limits.CHOICES,
            )
        )
    name = _name("list", name)
    ready = _READY_CHOICES.get(("list", name), [])
    return _list(name, *dict.fromkeys(_as_stored(choice, ready) for choice in choices.values()))


def _read_number(name: str, reach: float, is_factor: bool) -> Question:
    if reach < (1.001 if is_factor else 0.001):
        raise Refusal(_("“Within” says how far off a guess still earns points, so it needs a larger number."))
    within, factor = (None, reach) if is_factor else (reach, None)
    if _is_called(PRICE, name):
        return Question(PRICE.id, "price", PRICE.name, within=within, factor=factor)
    name = _name("number", name)
    return Question(_id("number", name), "number", name, within=within, factor=factor)


def _name(kind: str, text: str) -> str:
    if not (name := limits.tidy(text, limits.QUESTION)):
        raise Unchanged(_("Each question needs a name of its own."))
    return _as_stored(name, (one.name for one in _READY if one.kind == kind))
