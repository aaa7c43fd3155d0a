"""Questions, guesses and points, as the pad, the panel, the board and a result all read and write them."""

import re
from collections.abc import Iterable

from blindpour.bot.ui.numbered import read_price
from blindpour.bot.ui.text import lines, plain, within
from blindpour.inference.scale import format_rounded
from blindpour.languages.formats import and_list
from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.questions import NO_NUMBER, Answer, Question, as_text
from blindpour.storage.scoring.guess_points import Tally

# A unit may follow. A comma before three digits could mark thousands or decimals, and is refused.
_NUMBER = re.compile(r"(-?[0-9]{1,7}(?:\.[0-9]{1,4}|,[0-9]{1,2})?) ?(?:[^\d.,+-]\D{0,9})?")
_WITHOUT_NUMBER = {"nas", "nv", "na", "none", "noage", "noagestatement", "novintage", "nonvintage"}
_PASSES = ("-", "–", "?")


def box_key(question: Question) -> str:
    return "prices" if question.kind == "price" else f"q_{question.name.lower()[:40]}"


def read_answer(question: Question, text: str) -> Answer | None:
    """Read a typed guess or answer, or refuse one that does not fit its question."""
    if not text or (text in _PASSES and text not in question.choices):
        return None
    if question.kind == "price":
        return read_price(text)
    if question.is_number and (number := _NUMBER.fullmatch(text)):
        return float(number[1].replace(",", "."))
    if question.is_number and re.sub(r"\W", "", name_key(text)) in _WITHOUT_NUMBER:
        return NO_NUMBER
    if choice := _meant_choice(question.choices, text):
        return choice
    wanted = (
        f"a number, such as 12 or 4.5, or {NO_NUMBER} if the drink has none"
        if question.is_number
        else f"one of {plain(', '.join(question.choices), 1200)}"
    )
    raise Refusal(
        f"“{plain(text, 40)}” does not fit {plain(question.name)}, which takes {wanted}. Nothing was changed."
    )


def _meant_choice(choices: tuple[str, ...], text: str) -> str | None:
    """The choice that was typed. "Highland" is also "Highlands", and "Stout" is "Stout or porter".

    Nothing looser is taken, since Iceland is one letter from Ireland.
    """

    def stem(name: str) -> str:
        return name_key(name).removesuffix("s")

    meant = [one for one in choices if name_key(one) == name_key(text)]
    meant = meant or [one for one in choices if stem(text) in map(stem, [one, *one.split(" or ")])]
    return meant[0] if len(meant) == 1 else None


def show_answer(answer: Answer, room: int = 60) -> str:
    return plain(as_text(answer), room)


def question_names(questions: Iterable[Question]) -> str:
    return and_list([plain(question.name, 40) for question in questions])


def point_rules(questions: Iterable[Question]) -> str:
    return lines(*(f"-# {plain(question.name, 40)}: {question.rule()}." for question in questions))


def show_points(points: float) -> str:
    return format_rounded(points, 1).removesuffix(".0")


def points_line(tallies: Iterable[Tally], room: int) -> str:
    entries = (f"{plain(tally.name, 40)}\u00a0{show_points(tally.points)}" for tally in tallies)
    return within(entries, room, " · ")
