"""A made-up club's history as a CSV file."""

import csv
import datetime
import io

from benchmarks.simulate import REAL_CLUB, club
from blindpour.inference.scoresheet import OneScore
from blindpour.storage.sheets import SheetSample, SheetScore, SheetTasting, write_csv
from blindpour.storage.sheets.exports.columns import REQUIRED_COLUMNS

SYLLABLES = [
    first + second for first in "bdfghklmnprstvwz" for second in ("a", "e", "i", "o", "u", "au", "er")
]


def club_sheet(rng, times):
    """So many times the size of a real club, in an export's required columns: all would be past 10 MB."""
    panels, traits, _ = club(rng, *times * REAL_CLUB)
    names = {item: "".join(rng.choice(SYLLABLES, 5)).title() for item in traits}
    nights = [
        SheetTasting(
            name=f"Night {night}",
            date=datetime.date(2015, 1, 1) + datetime.timedelta(night * 30 // times),
            scoresheet=OneScore(panel.scale),
            samples=[
                SheetSample(i + 1, names[i], traits[i].style, traits[i].origin, round(traits[i].price, 2))
                for i in panel.items
            ],
            scores=[SheetScore(f"P{one.taster}", one.item + 1, one.score) for one in panel.ratings],
        )
        for night, panel in enumerate(panels)
    ]
    export = write_csv(nights)
    return as_csv(row[: len(REQUIRED_COLUMNS)] for row in csv.reader(io.StringIO(export.decode())))


def table_sheet(rng, tasters, samples):
    """One large tasting, a row a taster."""
    scores = rng.normal(3, 0.6, samples) + rng.normal(0, 0.8, (tasters, samples))
    rows = [[f"Visitor {number}", *row] for number, row in enumerate(scores.round().clip(1, 5).astype(int))]
    return as_csv([["Taster", *(f"Keg {number + 1}" for number in range(samples))], *rows])


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
