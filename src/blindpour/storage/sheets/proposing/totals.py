"""Which of several things that were scored ranks the samples."""

from msgspec import Struct

from blindpour.storage.sheets.cells import examples, number, quote
from blindpour.storage.sheets.choices import Ambiguous, Answer
from blindpour.storage.sheets.headings import mentioned, role, speaks_of_scores, words
from blindpour.storage.sheets.table import Column
from blindpour.storage.sheets.tasting import ROUNDING


class Scored(Struct, eq=False):
    """One thing that was scored: a column, or in a grid the like column of each name."""

    heading: str
    handle: str  # what the user types for it
    column: Column  # the first, if there are several


def pick(scored: list[Scored]) -> tuple[Scored, list[Scored]] | None:
    """The one that ranks and the parts that it is the sum of, if the sheet leaves no doubt."""
    if len(scored) == 1:
        return scored[0], []
    plain = [one for one in scored if role(one.heading) != "summary"]
    for total in (*scored[:1], *scored[-3:]):
        for parts in (plain, [one for one in plain if speaks_of_scores(one.heading)]):
            parts = [one for one in parts if one is not total]
            if len(parts) > 1 and _adds_up(total, parts):
                is_rivalled = any(role(one.heading) == "score" for one in plain if one is not total)
                return None if is_rivalled else (total, parts)
    # "Overall" is often just one part of a scoresheet, so only a plain "Score" or "Rating" is taken.
    called = [one for one in scored if "score" in mentioned(one.heading) or "total" in words(one.heading)]
    if len(called) == 1 and role(called[0].heading) == "score" and "overall" not in words(called[0].heading):
        return called[0], []
    return None


def question(scored: list[Scored], others: list[Answer]) -> Ambiguous:
    """`others` are answers that would read the table in another way."""
    scored = sorted(scored, key=lambda one: not speaks_of_scores(one.heading))[:20]
    answers = [
        Answer("score_column", [one.handle], f"{quote(one.heading)} ({examples(one.column.cells)})")
        for one in scored
    ]
    parts = [one for one in scored if role(one.heading) != "summary"]
    if len(parts) > 1:
        label = "The sum of " + " + ".join(quote(one.heading) for one in parts)
        handles = [one.handle for one in parts]
        if len(" ".join(handles)) > 80:  # too long to type, and for a menu
            handles = [one.column.letter for one in parts]
        answers.append(Answer("score_column", handles, label))
    return Ambiguous("Which scores should rank the samples?", [*answers, *others])


def _adds_up(total: Scored, parts: list[Scored]) -> bool:
    sums = []
    for at, cell in enumerate(total.column.cells[:200]):
        given = [part.column.cells[at] for part in parts]
        if (value := number(cell)) is not None and any(given):  # some tasters give only a total
            if abs(value - sum(number(points) or 0 for points in given)) > ROUNDING:
                return False
            sums.append(value)
    return len(set(sums)) > (0 if role(total.heading) else 2)
