"""A made-up club's history as a CSV file."""

import datetime

from benchmarks.simulate import REAL_CLUB, club
from blindpour.storage.sheets import SheetSample, SheetScore, SheetTasting, write_csv

SYLLABLES = [
    first + second for first in "bdfghklmnprstvwz" for second in ("a", "e", "i", "o", "u", "au", "er")
]


def club_sheet(rng, times):
    """So many times the size of a real club."""
    panels, traits, _ = club(rng, *times * REAL_CLUB)
    names = {item: "".join(rng.choice(SYLLABLES, 5)).title() for item in traits}
    return write_csv(
        SheetTasting(
            name=f"Night {night}",
            date=datetime.date(2015, 1, 1) + datetime.timedelta(night * 30 // times),
            scale=panel.scale,
            samples=[
                SheetSample(i + 1, names[i], traits[i].style, traits[i].origin, round(traits[i].price, 2))
                for i in panel.items
            ],
            scores=[SheetScore(f"P{one.taster}", one.item + 1, one.score) for one in panel.ratings],
        )
        for night, panel in enumerate(panels)
    )
