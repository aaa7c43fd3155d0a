"""Small helpers for writing sheets in tests, and for saying what was read."""

import io
import textwrap

import pytest
import xlsxwriter

from blindpour.refusal import Refusal
from blindpour.storage.sheets import Ambiguous, read_sheet


def read(sheet, filename="scores.csv", **choices):
    data = sheet if isinstance(sheet, bytes) else textwrap.dedent(sheet).lstrip("\n").encode()
    return read_sheet(data, filename, **choices)


def read_one(sheet, **choices):
    (tasting,) = read(sheet, **choices)
    return tasting


def scores(tasting):
    labels = {sample.glass: sample.label for sample in tasting.samples}
    return sorted((score.taster, labels[score.glass], score.score) for score in tasting.scores)


def refusal(sheet, **choices):
    with pytest.raises(Refusal) as caught:
        read(sheet, **choices)
    assert not isinstance(caught.value, Ambiguous)
    return str(caught.value)


def question(sheet, **choices):
    with pytest.raises(Ambiguous) as caught:
        read(sheet, **choices)
    return caught.value


def answers(asked):
    """Each answer as it would be typed, to the choices that it stands for."""
    found = {}
    for answer in asked.answers:
        takes_several = answer.option == "ignore" or answer.option.endswith("column")
        value = answer.values if takes_several else answer.values[0]
        found[f"{answer.option} {' '.join(answer.values)}"] = {answer.option: value}
    return found


def workbook(**tabs):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "dd/mm/yy"}) as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for at, row in enumerate(rows):
                tab.write_row(at, 0, row)
    return file.getvalue()


# One evening, under names that say nothing about who is a person and what is a drink.
TASTERS = ["Ngozi", "Tariq", "Wren"]
SAMPLES = ["Old Tom", "Blue Moon", "Hoptimus", "Nightfall"]
GRID = [[4, 3.5, 5], [2, 3, 1.5], [4.5, 3, 4], [1, 2.5, 3]]
EVENING = sorted(
    (taster, sample, score)
    for sample, row in zip(SAMPLES, GRID, strict=True)
    for taster, score in zip(TASTERS, row, strict=True)
)


def by_sample(header, row, footer=""):
    """The evening with a line a sample. `row` is a template over name, a, b, c, n, place, mean and total."""
    lines = [
        row.format(
            name=name, a=a, b=b, c=c, n=n, place=[1, 3, 2, 4][n - 1], mean=(a + b + c) / 3, total=a + b + c
        )
        for n, (name, (a, b, c)) in enumerate(zip(SAMPLES, GRID, strict=True), 1)
    ]
    return "\n".join([header, *lines, footer])


def by_taster(header, row, footer=""):
    """Likewise with a line a taster, whose scores are a, b, c and d."""
    lines = [
        row.format(name=name, a=a, b=b, c=c, d=d, n=n, mean=(a + b + c + d) / 4)
        for n, (name, a, b, c, d) in enumerate(zip(TASTERS, *GRID, strict=True), 1)
    ]
    return "\n".join([header, *lines, footer])


def by_score(header, row, footer=""):
    """Likewise with a line a score, over taster, sample, score and n."""
    lines = [row.format(taster=t, sample=s, score=x, n=n) for n, (t, s, x) in enumerate(EVENING, 1)]
    return "\n".join([header, *lines, footer])


def outcomes(data, depth, would_pick=lambda answer: True):
    """Each result that answering so many questions can lead to, those that take the fewest first."""
    waiting = [{}]
    for _ in range(depth + 1):
        next_round = {}
        for choices in waiting:
            try:
                yield read(data, **choices)
            except Ambiguous as asked:
                assert len(asked.answers) > 1, asked.question
                for more in filter(would_pick, answers(asked).values()):
                    next_round[repr(sorted((choices | more).items()))] = choices | more
            except Refusal:
                continue
        waiting = next_round.values()
