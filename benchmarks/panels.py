"""Real panels, read from ../shared/panels, for benchmarks and tests."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.scale import Scale

FOLDER = Path(__file__).parents[2] / "shared" / "panels"
SCALES = {
    "beer_club": "0-10/0.5",
    "burritos": "0-5/0.5",
    "carrots": "1-7/1",
    "chocolates": "0-10/1",
    "cocktails": "0-10/1",
    "fries": "0-100/1",
    "lager": "0-5/0.5",
    "paris_1976_whites": "0-20/0.5",
    "perfume": "1-9/1",
    "princeton_2012": "0-20/0.5",
    "water": "0-10/1",
    "wine_bitterness": "1-5/1",
}


def real_panels(name: str) -> list[Dataset]:
    """A file's tastings. Tasters and samples are numbered across the file, in order of appearance."""
    tasters, items, tastings = {}, {}, defaultdict(list)
    with (FOLDER / f"{name}.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            taster = tasters.setdefault(row["taster"], len(tasters))
            item = items.setdefault(row["sample"], len(items))
            tastings[row.get("tasting")].append(Rating(taster, item, float(row["score"])))
    scale = Scale.parse(SCALES[name])
    return [Dataset(scale, sorted({r.item for r in ratings}), ratings) for ratings in tastings.values()]


def grid_of(panel: Dataset) -> np.ndarray:
    """Tasters by items, with NaN for a gap and the mean for a repeat."""
    taster, item, score = np.array([(r.taster, r.item, r.score) for r in panel.ratings]).T
    cell = tuple(np.unique(ids, return_inverse=True)[1] for ids in (taster, item))
    sums, counts = np.zeros((2, cell[0].max() + 1, cell[1].max() + 1))
    np.add.at(sums, cell, score)
    np.add.at(counts, cell, 1)
    return sums / np.where(counts, counts, np.nan)
