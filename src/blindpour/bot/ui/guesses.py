"""Questions, guesses and points, as the pad, the panel, the board and a result all read and write them."""

import re
from collections.abc import Iterable

from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.numbered import read_price
from blindpour.bot.ui.text import lines, plain, within
from blindpour.inference.scale import format_rounded
from blindpour.languages import _, local_number
from blindpour.languages.formats import and_list, labelled, or_list
from blindpour.refusal import Unchanged
from blindpour.storage.names import name_key
from blindpour.storage.questions import NO_NUMBER, Answer, Question, no_number
from blindpour.storage.scoring.guess_points import Tally

_WITHOUT_NUMBER = {"nas", "nv", "na", "none", "noage", "noagestatement", "novintage", "nonvintage"}
_PASSES = ("-", "–", "?")


def box_key(question: Question) -> str:
    return "prices" if question.kind == "price" else f"q_{question.name.lower()[:40]}"


def _read_number(text: str) -> float | None:
    """A number, which a unit may follow.

    Before three digits only the language's own decimal mark will do, as the other could mark thousands.
    """
    decimals = rf"{re.escape(local_number('.'))}[0-9]{{1,4}}|[.,][0-9]{{1,2}}"
    match = re.fullmatch(rf"(-?[0-9]{{1,7}}(?:{decimals})?) ?(?:[^\d.,+-]\D{{0,9}})?", text)
    return float(match[1].replace(",", ".")) if match else None


def _letters(text: str) -> str:
    return re.sub(r"\W", "", name_key(text))


def read_answer(question: Question, text: str) -> Answer | None:
    """Read a typed guess or answer, or refuse one that does not fit its question."""
    if not text or (text in _PASSES and text not in question.choices):
        return None
    if question.kind == "price":
        return read_price(text)
    if question.is_number and (number := _read_number(text)) is not None:
        return number
    if question.is_number and _letters(text) in {*_WITHOUT_NUMBER, _letters(no_number())}:
        return NO_NUMBER
    if choice := _meant_choice(question, text):
        return choice
    typed, name = plain(text, 40), plain(question.label)
    if question.is_number:
        raise Unchanged(
            _(
                "“{text}” does not fit {question}, which takes a number, such as 12 or 4.5, "
                "or {none} if the drink has none.",
                text=typed,
                question=name,
                none=no_number(),
            )
        )
    choices = plain(", ".join(map(question.show, question.choices)), 1200)
    raise Unchanged(
        _(
            "“{text}” does not fit {question}, which takes one of {choices}.",
            text=typed,
            question=name,
            choices=choices,
        )
    )


def _meant_choice(question: Question, text: str) -> str | None:
    """The choice that was typed, as it is shown or as it is stored.

    "Highland" is also "Highlands", and "Stout" is "Stout or porter". Nothing looser is taken, since Iceland
    is one letter from Ireland.
    """

    def stem(name: str) -> str:
        return name_key(name).removesuffix("s")

    spellings = {one: (one, question.show(one)) for one in question.choices}
    meant = [one for one, spelt in spellings.items() if name_key(text) in map(name_key, spelt)]
    meant = meant or [
        one
        for one, (stored, shown) in spellings.items()
        if stem(text) in map(stem, [stored, shown, *stored.split(" or "), *shown.split(or_list(["", ""]))])
    ]
    return meant[0] if len(meant) == 1 else None


def show_answer(question: Question, answer: Answer, room: int = 60) -> str:
    if question.kind == "price" and not isinstance(answer, str):
        return format_price(answer)
    return plain(question.show(answer), room)


def question_names(questions: Iterable[Question]) -> str:
    return and_list([plain(question.label, 40) for question in questions])


def point_rules(questions: Iterable[Question]) -> str:
    return lines(*(f"-# {labelled(plain(question.label, 40), question.rule())}." for question in questions))


def show_points(points: float) -> str:
    return local_number(format_rounded(points, 1).removesuffix(".0"))


def points_line(tallies: Iterable[Tally], room: int) -> str:
    entries = (f"{plain(tally.name, 40)}\u00a0{show_points(tally.points)}" for tally in tallies)
    return within(entries, room, " · ")
