"""Questions, guesses and points, as the pad, the panel, the board and a result all read and write them."""

import re
from collections.abc import Iterable

from blindpour.bot.ui.numbered import read_price
from blindpour.bot.ui.text import lines, plain, within
from blindpour.inference.scale import format_rounded
from blindpour.refusal import Refusal
from blindpour.storage.names import and_list, name_key
from blindpour.storage.questions import Answer, Question, as_text
from blindpour.storage.scoring.guess_points import Tally

# A unit may follow. A comma before three digits could mark thousands or decimals, and is refused.
_NUMBER = re.compile(r"(-?[0-9]{1,7}(?:\.[0-9]{1,4}|,[0-9]{1,2})?) ?(?:[^\d.,+-]\D{0,9})?")


def box_key(question: Question) -> str:
    return "prices" if question.kind == "price" else f"q_{question.name.lower()[:40]}"


def read_answer(question: Question, text: str) -> Answer | None:
    """Read a typed guess or answer, or refuse one that does not fit its question."""
    if not text or question.kind == "price":
        return read_price(text)
    if question.is_number and (number := _NUMBER.fullmatch(text)):
        return float(number[1].replace(",", "."))
    for choice in question.choices:
        if name_key(choice) == name_key(text):
            return choice
    wanted = (
        "a number, such as 12 or 4.5"
        if question.is_number
        else f"one of {plain(', '.join(question.choices), 1200)}"
    )
    raise Refusal(
        f"“{plain(text, 40)}” does not fit {plain(question.name)}, which takes {wanted}. Nothing was changed."
    )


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
