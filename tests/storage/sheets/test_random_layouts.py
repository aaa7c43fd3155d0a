"""Random tastings in random layouts, with unknown headings and stray columns, are never misread unasked.

No stray column imitates a taster, with scores like everyone else's: nothing could tell those apart.
"""

import contextlib
import csv
import io
import random
from statistics import fmean

from blindpour.refusal import Refusal
from blindpour.storage.sheets import role_menus
from tests.storage.sheets.sheets import outcomes, read, scores, workbook

SCALES = [range(2, 11), range(2, 21, 2), range(100, 201, 2)]  # doubled
FIRST_NAMES = ["Ann", "Ben", "Clara", "Dave", "Eva", "Max", "Zoe"]
KNOWN = {
    "taster": ["Taster", "Judge", "Name"],
    "sample": ["Beer", "Sample", "Wine"],
    "score": ["Score", "Rating"],
    "tasting": ["Flight"],
}


class Evening:
    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.by = dice.choice([1, 2])  # the rows go by taster, or by sample
        self.points = [point / 2 for point in dice.choice(SCALES)]
        self.headings = {}
        self.tasters = self.names(dice.randint(3, 7))
        if dice.random() < 0.3:  # these give away which side the tasters are on, so less is asked
            self.tasters = dice.sample(FIRST_NAMES, len(self.tasters))
        self.flights = [self.word() for _ in range(dice.choice([1, 1, 2]))]
        self.samples = self.names(dice.randint(4, 7))
        self.scores = {
            (flight, taster, sample): dice.choice(self.points)
            for flight in self.flights
            for row, taster in enumerate(self.tasters)
            for column, sample in enumerate(self.samples)
            if not (row and column and dice.random() < 0.1)
        }

    def word(self):
        return "".join(self.dice.choice("kvzjx") + self.dice.choice("aeiou") for _ in range(4)).capitalize()

    def names(self, count):
        if self.dice.random() < 0.25:
            return [str(number + 1) for number in range(count)]
        return [self.word() for _ in range(count)]

    def heading(self, role):
        self.headings[role] = self.dice.choice(KNOWN[role]) if self.dice.random() < 0.5 else self.word()
        return self.headings[role]

    def a_row_a_score(self):
        keys = sorted(self.scores, key=lambda key: (key[0], key[self.by]))
        columns = {
            self.heading(role): [key[at] for key in keys] for at, role in ((1, "taster"), (2, "sample"))
        }
        columns[self.heading("score")] = [self.scores[key] for key in keys]
        for _ in range(self.dice.choice([0, 0, 2])):
            columns[self.word()] = self.dice.choices(self.points, k=len(keys))
        return keys, columns, {}

    def a_grid(self, aspects=("",)):
        down, across = (self.tasters, self.samples)[:: 1 if self.by == 1 else -1]
        keys = [(flight, name, name) for flight in self.flights for name in down]
        label = {self.heading("taster" if self.by == 1 else "sample"): [key[1] for key in keys]}
        grid = {}
        for other in across:
            cells = [(flight, *(name, other)[:: 1 if self.by == 1 else -1]) for flight, name, _ in keys]
            grid[other + aspects[0]] = [self.scores.get(cell, "") for cell in cells]
            for aspect in aspects[1:]:
                grid[other + aspect] = self.dice.choices(self.points, k=len(keys))
        if len(aspects) == 1 and self.dice.random() < 0.4:
            rows = [[cell for cell in row if cell != ""] for row in zip(*grid.values(), strict=True)]
            formula = self.dice.choice([sum, fmean])
            grid[self.word()] = [round(formula(row), 2) for row in rows]
        return keys, label, grid

    def a_column_for_each_aspect(self):
        self.headings["score"] = (aspect := self.word()).lower()
        joint = self.dice.choice([" - ", ": ", "_", " "])
        return self.a_grid(
            [joint + word for word in (aspect, self.word(), self.word())][: self.dice.randint(2, 3)]
        )

    def stray(self, keys):
        dice, words = self.dice, [self.word() for _ in range(3)]
        of_name = {key[self.by]: (dice.choice(words), dice.randint(300, 900)) for key in keys}
        return dice.choice(
            [
                [of_name[key[self.by]][0] for key in keys],
                [of_name[key[self.by]][1] for key in keys],
                [dice.choice(words) for _ in keys],
                [dice.choice([*words, "", "", "", ""]) for _ in keys],
                [self.word() for _ in keys],
                [1000 + number for number in range(len(keys))],
            ]
        )

    def sheet(self):
        dice = self.dice
        keys, columns, grid = dice.choice([self.a_row_a_score, self.a_grid, self.a_column_for_each_aspect])()
        if len(self.flights) > 1:
            columns[self.heading("tasting")] = [key[0] for key in keys]
        for _ in range(dice.randint(0, 2)):
            columns[self.word()] = self.stray(keys)
        columns = dict(dice.sample(list(columns.items()), len(columns))) | grid
        text = io.StringIO()
        writer = csv.writer(text, delimiter=dice.choice(",;\t"))
        writer.writerows(dice.choice([[], [[self.word()], []]]))
        writer.writerows([list(columns), *zip(*columns.values(), strict=True)])
        return text.getvalue().encode()

    def would_pick(self, answer):
        """Whoever made the sheet knows what its columns are."""
        ((option, value),) = answer.items()
        role = option.removesuffix("_column")
        return value == [self.headings.get(role)] if role in KNOWN else option not in ("ignore", "repeats")

    def is_right(self, tastings):
        flights = ([(*key[1:], x) for key, x in self.scores.items() if key[0] == one] for one in self.flights)
        return sorted(map(scores, tastings)) == sorted(map(sorted, flights))


def test_no_wrong_result_comes_unasked():
    unasked = 0
    for seed in range(300):
        evening = Evening(seed)
        sheet = evening.sheet()
        for tastings in outcomes(sheet, depth=0):
            assert evening.is_right(tastings), sheet.decode()
            unasked += 1
    assert unasked > 30  # asking about everything would pass too


def test_the_right_reading_is_among_the_answers():
    for seed in range(100):
        evening = Evening(seed)
        sheet = evening.sheet()
        assert any(map(evening.is_right, outcomes(sheet, 6, evening.would_pick))), sheet.decode()


HEADINGS = (
    "Taster,Beer,Score,Name,Date,Timestamp,Glass,Style,Total,Notes,Yu,Bo,A nose,A taste,B nose,B taste,,1"
)
CELLS = ["1,2,3,4,", "Yu,Bo,Wren", "A,B,C,D,Average,", "2026-01-01,2026-02-02,", "4.5,90%,x,7/10,,", ","]
CHOICES = {
    "taster_column": ["A", "B", "none", "tab"],
    "sample_column": ["A", "B", "A\nB", "tab"],
    "tasting_column": ["A", "none", "tab"],
    "score_column": ["C", "C\nD", "nose", "each"],
    "tasters": ["rows", "columns"],
    "doubtful": ["keep", "skip"],
    "repeats": ["keep", "last"],
    "ranks": ["low-wins"],
    "ignore": [["A"], ["Yu"]],
}


def jumble(dice):
    kinds = [dice.choice(CELLS[:1] * 3 + CELLS).split(",") for _ in range(dice.randint(2, 6))]
    rows = [[dice.choice(kind) for kind in kinds] for _ in range(dice.randint(1, 7))]
    return [dice.choices(HEADINGS.split(","), k=len(kinds)), *rows]


def test_any_jumble_with_any_options_is_read_or_refused():
    for seed in range(300):
        dice = random.Random(seed)
        text = "\n".join(map(",".join, jumble(dice))).encode()
        data = workbook(Yu=jumble(dice), Bo=jumble(dice)) if seed % 10 == 0 else text
        choices = {option: dice.choice(values) for option, values in CHOICES.items() if dice.random() < 0.2}
        with contextlib.suppress(Refusal):
            role_menus(data, [], None)
            for tasting in read(data, **choices):
                pairs = [(score.taster, score.glass) for score in tasting.scores]
                assert len(set(pairs)) == len(pairs) > 0, seed
                assert all(tasting.scale.low <= one.score <= tasting.scale.high for one in tasting.scores), (
                    seed
                )
