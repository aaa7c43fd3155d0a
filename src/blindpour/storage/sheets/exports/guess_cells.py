"""An export's cells of answers and guesses, which have a line a question, as in "Age: 12"."""

import re
from collections.abc import Iterable, Mapping

from blindpour.languages import _
from blindpour.storage import limits
from blindpour.storage.names import name_key
from blindpour.storage.questions import NO_NUMBER, Answer, Question, as_text
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.exports.columns import Row

_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,6})?")


def write_cell(questions: Iterable[Question], values: Mapping[int, Answer] | None) -> str | None:
    """`values` are by the question's id."""
    if not values:
        return None
    return "\n".join(f"{one.name}: {as_text(values[one.id])}" for one in questions if one.id in values)


def read_cell(questions: tuple[Question, ...], row: Row, column: str) -> dict[int, Answer] | None:
    if not (cell := row[column]) or not questions:
        return None
    by_name = {name_key(question.name): question for question in questions}
    values: dict[int, Answer] = {}
    for entry in filter(None, map(limits.one_line, cell.splitlines())):
        name, _colon, text = entry.partition(": ")
        question = by_name.get(name_key(name))
        is_number = question and question.is_number and (text != NO_NUMBER or not question.is_typed)
        if not question or not text or (is_number and not _NUMBER.fullmatch(text)):
            raise row.refusal(_("{cell} does not answer any of the tasting's questions.", cell=quote(entry)))
        values[question.id] = float(text) if is_number else text[: limits.NAME]
    return values
