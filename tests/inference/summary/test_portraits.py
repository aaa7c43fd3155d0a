import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.simulate import STARS, differing_tasters, on_scale, panel_of
from blindpour.inference.analysis import fit
from blindpour.inference.dataset import Rating
from blindpour.inference.jobs import Fit

QUALITY = np.array([1, -1, 0.5, -0.5, 0, 0.8, -0.8, 0.3, -0.3, 0])


def table(seed=0, tasters=7, noise=0.35):
    return 3 + QUALITY + np.random.default_rng(seed).normal(0, noise, (tasters, len(QUALITY)))


def fitted(grid):
    return fit(Fit(panel_of(on_scale(grid, STARS))))


def test_harshness_is_in_points_and_earns_the_awards():
    grid = table()
    grid[2] -= 0.8
    grid[5] += 0.8
    result = fitted(grid)
    assert [taster.harshness for taster in result.tasters] == pytest.approx(
        [0, 0, 0.8, 0, 0, -0.8, 0], abs=0.3
    )
    assert (result.awards.toughest_taster, result.awards.generous_taster) == (2, 5)


def test_harshness_intervals_hold_the_truth_among_few_samples():
    rng, held = np.random.default_rng(0), []
    for _ in range(200):
        panel, truths, _ = differing_tasters(rng, 8, 6, 0.3, noise_too=True)
        low, high = np.transpose([taster.harshness_interval for taster in fit(Fit(panel)).tasters])
        held.append((low <= truths) & (truths <= high))
    assert 0.75 <= np.mean(held) <= 0.9


def test_two_equally_tough_tasters_share_no_award():
    grid = table()
    grid[0] = grid[1] = grid[0] - 1
    assert fitted(grid).awards.toughest_taster is None


def test_discrimination_is_a_ratio_to_the_tables():
    grid = table()
    grid[0] += QUALITY
    grid[1] -= 0.7 * QUALITY
    ratios = [taster.discrimination for taster in fitted(grid).tasters]
    assert (np.argmax(ratios), np.argmin(ratios), np.mean(ratios)) == (0, 1, pytest.approx(1))


def test_a_taster_who_uses_much_more_of_the_scale_is_shown_so():
    grid = table(noise=0.3)
    grid[0] = 3 + 1.8 * (grid[0] - 3)
    bold = fitted(grid).tasters[0]
    assert bold.discrimination_interval[0] > 1.1
    assert bold.discrimination == pytest.approx(1.8 / (7.8 / 7), abs=0.25)


def test_the_closest_taster_follows_the_rest():
    grid = table(noise=0.6)
    grid[3] = 3 + QUALITY
    grid[4] = 3 - QUALITY
    result = fitted(grid)
    assert result.awards.closest_taster == 3
    assert result.tasters[4].agreement < -0.7


def test_the_most_divisive_sample():
    grid = table()
    grid[:, 4] = [5, 1, 4, 2, 5, 1.5, 3]
    assert fitted(grid).awards.divisive_item == 4


def test_twins_are_those_whose_scores_move_together():
    grid = np.random.default_rng(1).uniform(1, 4, (6, 10))
    grid[4] = grid[1] + 1
    assert {taster.id: taster.twins for taster in fitted(grid).tasters if taster.twins} == {1: [4], 4: [1]}


def test_three_samples_are_too_few_for_twins():
    assert not any(taster.twins for taster in fitted(np.array([[1, 3, 5]] * 3)).tasters)


def test_a_drink_poured_again_is_ranked_once_and_shows_who_is_consistent():
    panel = panel_of([[4, 2], [3, 2], [5, 1], [4, 3]])
    again = [Rating(0, 0, 4), Rating(1, 0, 4.5), Rating(2, 0, 2), Rating(2, 0, 3)]
    result = fit(Fit(replace(panel, ratings=panel.ratings + again)))
    assert [(item.id, item.n) for item in result.items] == [(0, 8), (1, 4)]
    assert [taster.repeat_gap for taster in result.tasters] == [0, 1.5, 2, None]
