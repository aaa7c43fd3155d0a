"""What the reader asks when a sheet can be read in two ways, and the answers that it takes."""

from msgspec import Struct

from blindpour.refusal import Refusal


class Ambiguous(Refusal):
    """A question about the sheet. Read it again with `option=answer` added to the choices made so far.

    `answers` maps each answer, a few ASCII characters, to a label for people.
    """

    def __init__(self, question: str, option: str, answers: dict[str, str]) -> None:
        super().__init__(question)
        self.question = question
        self.option = option
        self.answers = answers


class NoScores(Refusal):
    """This table holds something else, which is only a fault if no other table holds scores."""


class Choices(Struct, frozen=True, kw_only=True):
    tasters: str | None = None  # in a grid: "rows" or "columns"
    taster_column: str | None = None  # with a row a score: a heading or a column letter
    score_column: str | None = None  # likewise, where several things were scored
    doubtful: str | None = None  # numbers that may not be scores: "keep" or "skip"
    ranks: str | None = None  # where everyone gave 1, 2, 3, ... once each: "low-wins" or "high-wins"
    dates: str | None = None  # 03/04/2025: "day-first", "month-first" or "skip"
    encoding: str | None = None  # of a text file, such as "cp1250"
