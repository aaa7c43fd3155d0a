"""What the user can say about a sheet, and how the reader asks for it."""

import shlex

from msgspec import Struct, structs

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.sheets.cells import quote

COLUMN_OPTIONS = ("taster_column", "sample_column", "tasting_column", "score_column")
# These stand where a column's name would.
NONE = "none"  # no column: each row is a taster of its own, or a table's rows are one tasting
TAB = "tab"  # the tabs' names
EACH = "each"  # "Red 1" and "Red 2" are names, and not two things scored of Red
ASK = "ask"  # in `tasters`, for the next table that leaves it open


class Answer(Struct, frozen=True):
    option: str  # a field of `Choices`, or "ignore"
    values: list[str]
    label: str

    @property
    def typed(self) -> str:
        return " ".join(f"--{self.option.replace('_', '-')} {shlex.quote(value)}" for value in self.values)


class Choices(Struct, frozen=True, kw_only=True):
    """A column is given by its heading or its letter. Several make one name, or add up to one score."""

    taster_column: tuple[str, ...] = ()
    sample_column: tuple[str, ...] = ()
    tasting_column: tuple[str, ...] = ()
    score_column: tuple[str, ...] = ()
    group_column: str | None = None
    tasters: str | None = None  # in a grid: "rows" or "columns", or "rows,columns" for grids in turn
    doubtful: str | None = None  # numbers that may not be scores: "keep" or "skip"
    repeats: str | None = None  # a taster's several scores for one sample: "keep" or "last"
    ranks: str | None = None  # "low-wins" or "high-wins"
    scales: str | None = None  # "one" for the file, or one for "each" tasting
    dates: str | None = None  # 03/04/2025: "day-first", "month-first" or "skip"
    encoding: str | None = None  # of a text file, such as "cp1250"

    @property
    def layout(self) -> set[str]:
        """The options in use that say how a table is laid out."""
        return {option for option in (*COLUMN_OPTIONS, "tasters") if getattr(self, option)}

    def adding(self, answer: Answer) -> "Choices":
        value = tuple(answer.values) if answer.option in COLUMN_OPTIONS else answer.values[0]
        return structs.replace(self, **{answer.option: value})


class Ambiguous(Refusal):
    """A question about the sheet. Read it again with one of the answers added to the choices made so far."""

    def __init__(self, question: str, answers: list[Answer]) -> None:
        super().__init__(question)
        self.question = question
        self.answers = answers


def ask(question: str, option: str, labels: dict[str, str]) -> Ambiguous:
    """A question whose answers are all values of one option."""
    return Ambiguous(question, [Answer(option, [value], label) for value, label in labels.items()])


def leaving_out(name: str) -> Answer:
    return Answer("ignore", [name], _("Leave out only {name}", name=quote(name)))


def ask_together(doubts: list[Ambiguous]) -> None:
    """Raise one question for all doubtful numbers, if there are any, since one answer decides them all."""
    questions = list(dict.fromkeys(doubt.question for doubt in doubts))
    # TRANSLATORS: these two answer whether some odd numbers or tables are scores
    labels = {"skip": _("Leave them out"), "keep": _("Count them")}
    answers = [Answer("doubtful", [value], label) for value, label in labels.items()]
    others = list({answer.typed: answer for doubt in doubts for answer in doubt.answers}.values())
    if len(questions) > 1 or len(others) > 1:  # to leave out the only one is to leave out all
        answers += others[:18]
    if len(questions) > 4:
        questions[4:] = [_("More questions that the answer settles: {number}.", number=len(questions) - 4)]
    if questions:
        raise Ambiguous(" ".join(questions), answers)


def with_advice(cause: str) -> str:
    """Add the layout that is always read."""
    # TRANSLATORS: name the three headings as in the "sheet headings" message
    return cause + " " + _("Rearrange it into a row a score, under the headings taster, sample and score.")


class Unreadable(Refusal):
    """A refusal that an option gets past. `way_out` names it, for the command line."""

    def __init__(self, cause: str, way_out: str = "") -> None:
        super().__init__(cause)
        self.way_out = way_out or "Or name its --taster-column, --sample-column and --score-column."


class NoScores(Unreadable):
    """This table holds something else, which is only a fault if no other table holds scores."""
