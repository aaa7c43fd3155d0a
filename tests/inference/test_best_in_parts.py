"""Gains and losses by part, and the care taken over a best."""

import numpy as np
import pytest

from benchmarks.simulate import in_parts
from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.scoresheet import Scoresheet
from blindpour.inference.summary.best_in_parts import summarise

BEER = Scoresheet.parse("beer")
TWO = Scoresheet.parse("Nose 10, Body 10")


def summary(*sheets):
    ratings = [Rating(taster, item, nose + body, (nose, body)) for taster, item, nose, body in sheets]
    return summarise(Dataset(TWO.scale, [1, 2, 3], ratings, TWO.parts))


def test_gains_match_least_squares_with_gaps():
    panel = in_parts(np.random.default_rng(1), BEER, tasters=7, items=5, missing=0.3)
    design = np.zeros((len(panel.ratings), 12))
    for row, rating in zip(design, panel.ratings, strict=True):
        row[[rating.item - 1, 5 + rating.taster]] = 1
    effects = np.linalg.lstsq(design, [rating.parts for rating in panel.ratings])[0][:5]
    gains = [[gain.points for gain in part.gains] for part in summarise(panel)]
    assert np.transpose(gains) == pytest.approx(effects - effects.mean(axis=0), abs=1e-5)


def test_luck_seldom_makes_a_best_and_a_real_lead_does():
    rng = np.random.default_rng(2)
    lucky = [any(part.best for part in summarise(in_parts(rng, BEER, 6, 5))) for _ in range(200)]
    found = [summarise(in_parts(rng, BEER, 6, 5, lead=3))[0].best == 1 for _ in range(30)]
    assert np.mean(lucky) < 0.15 and np.mean(found) > 0.9


def test_a_tie_a_lone_taster_and_strangers_make_no_best():
    tie = [(taster, item, nose, 5) for taster in range(6) for item, nose in ((1, 9), (2, 9), (3, 1))]
    alone = [(0, 1, 10, 10), (0, 2, 0, 0)]
    strangers = [(taster, 1 + taster % 2, 10 * (taster % 2), 5) for taster in range(12)]
    for sheets in (tie, alone, strangers):
        assert [part.best for part in summary(*sheets)] == [None, None]
    assert [(gain.points, gain.clear) for gain in summary(*alone)[0].gains] == [(5, False), (-5, False)]
