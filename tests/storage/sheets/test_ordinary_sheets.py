"""Sheets with the usual headings, details and summaries are read right, and mostly unasked."""

import csv
import io
import random
import statistics

from tests.storage.sheets.sheets import outcomes, scores

TASTERS = [
    ["Ann", "Ben", "Clara", "Dave", "Max", "Zoe"],
    ["Ngozi", "Tariq", "Wren", "Yu", "Priya", "Oskar"],
    ["JB", "PH", "SD", "ML", "KT", "AR"],
    [f"Judge {number}" for number in range(1, 7)],
]
SAMPLES = [
    ["Hazy IPA", "Dry Stout", "Old Tom Ale", "Czech Pils", "Hefeweizen", "Red Lager", "Saison 9"],
    ["Orval", "Kwak", "1664", "Nightfall", "Hoptimus", "Blue Moon", "Leffe"],
    [f"Wine {number}" for number in range(1, 8)],
    ["352", "871", "104", "690", "447", "215", "938"],
    list("1234567"),
    list("ABCDEFG"),
]
POINTS = [range(2, 11, 2), range(2, 11), range(4, 21, 2), range(140, 196, 2)]  # doubled
NIGHTS = {"Date": ["2024-03-14", "2024-04-20"], "Tasting": ["Spring", "Summer"], "Flight": ["1", "2"]}
DETAILS = {
    "Style": ["Ale", "Lager", "Sour"],
    "ABV": [3.4, 4.8, 5, 6.1, 8.3],
    "Price": range(2, 30),
    "Country": ["UK", "DE", "BE"],
    "Brought by": ["Ann", "Ben", "Wren"],
    "IBU": range(10, 80),
}
SUMMARIES = {
    "Average": statistics.fmean,
    "Score": statistics.fmean,
    "Total": sum,
    "Min": min,
    "Median": statistics.median,
    "SD": statistics.pstdev,
}


class Club:
    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.tasters = dice.sample(dice.choice(TASTERS), dice.randint(2, 6))
        self.samples = dice.choice(SAMPLES)[: dice.randint(3, 7)]
        self.nights = range(dice.choice([1, 1, 2]))
        points, gaps = dice.choice(POINTS), dice.choice([0, 0, 0.2])
        self.scores = {
            (night, taster, sample): dice.choice(points) / 2
            for night in self.nights
            for row, taster in enumerate(self.tasters)
            for column, sample in enumerate(self.samples)
            if not (row and column and dice.random() < gaps)
        }
        self.taster = dice.choice(["Taster", "Judge", "Name", "Who"])
        self.sample = dice.choice(["Beer", "Wine", "Sample", "Entry"])
        self.night = dice.choice(list(NIGHTS))
        self.details = {
            heading: {sample: dice.choice(DETAILS[heading]) for sample in self.samples}
            for heading in dice.sample(list(DETAILS), dice.randint(0, 3))
        }

    def note(self):
        return self.dice.choice(["", "", "nice", "too sweet", "thin, but fine"])

    def a_row_a_score(self):
        rows = []
        for (night, taster, sample), score in self.scores.items():
            row = {self.taster: taster, self.sample: sample, "Rating": score, "Notes": self.note()}
            row |= {heading: of[sample] for heading, of in self.details.items()}
            rows.append(row | ({self.night: NIGHTS[self.night][night]} if len(self.nights) > 1 else {}))
        headings = self.dice.sample(list(rows[0]), len(rows[0]))
        return [headings, *([row[heading] for heading in headings] for row in rows)]

    def a_form(self):
        question = self.dice.choice(["{}", "Rate these [{}]"])
        headings = [text for one in self.samples for text in (question.format(one), f"{one} comments")]
        rows = [["Timestamp", "Your name", *headings]]
        for night in self.nights:
            for minute, taster in enumerate(self.tasters):
                rows.append([f"{3 + night}/14/2024 20:0{minute}:00", taster])
                for sample in self.samples:
                    rows[-1] += [self.scores.get((night, taster, sample), ""), self.note()]
        return rows

    def a_grid(self):
        dice, rows = self.dice, []
        is_by_sample, is_stacked = dice.random() < 0.6, dice.random() < 0.5
        down, across = (self.samples, self.tasters) if is_by_sample else (self.tasters, self.samples)
        corner = dice.choice(["", *[self.sample if is_by_sample else self.taster] * 3])
        summaries = dice.sample(list(SUMMARIES), dice.randint(0, 2))
        beside, blank = self.details if is_by_sample else {}, dice.choice(["", "-", "n/a"])
        for night in self.nights:
            first = [] if is_stacked or len(self.nights) == 1 else [NIGHTS[self.night][night]]
            if not (first and night):
                rows += [[], [f"Night {night + 1}"], [self.night] * len(first) + [corner, *beside, *across]]
                rows[-1] += summaries
            if not (is_by_sample or first):
                rows += [[heading, *of.values()] for heading, of in self.details.items()]
            for name in down:
                pairs = [(other, name) if is_by_sample else (name, other) for other in across]
                cells = [self.scores.get((night, *pair), blank) for pair in pairs]
                given = [cell for cell in cells if cell != blank]
                figures = [round(SUMMARIES[heading](given), 2) for heading in summaries]
                rows.append([*first, name, *(of[name] for of in beside.values()), *cells, *figures])
        return rows

    def sheet(self):
        rows = self.dice.choice([self.a_row_a_score, self.a_form, self.a_grid, self.a_grid])()
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.dice.choice(",;\t"))
        writer.writerows([*self.dice.choice([[], [["Our club"], ["Host:", "Wren"]]]), *rows])
        writer.writerows(self.dice.choice([[], [[], ["Scores were given blind"]]]))
        return text.getvalue().encode()

    def is_right(self, tastings):
        nights = ([(*key[1:], x) for key, x in self.scores.items() if key[0] == one] for one in self.nights)
        return sorted(map(scores, tastings)) == sorted(map(sorted, nights))


def test_ordinary_sheets_are_right_and_few_need_a_question():
    unasked = 0
    for seed in range(400):
        club = Club(seed)
        sheet = club.sheet()
        if first := list(outcomes(sheet, depth=0)):
            assert club.is_right(first[0]), sheet.decode()
            unasked += 1
        else:
            assert any(map(club.is_right, outcomes(sheet, depth=3))), sheet.decode()
    assert unasked > 340
