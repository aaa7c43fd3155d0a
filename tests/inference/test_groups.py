import numpy as np
import pytest

from benchmarks.simulate import panel_of, tasting
from blindpour.inference.analysis import compare_groups, group_differences
from blindpour.inference.result import Group, Harshness

HALVES = {taster: "Judges" if taster < 6 else "Public" for taster in range(12)}


@pytest.mark.parametrize("model", ["robust", "classic"])
def test_a_tougher_group_is_found_and_has_no_other_taste_for_that(model):
    panel, _ = tasting(np.random.default_rng(0), 12, 8, gap=1.5)
    means = np.mean(np.reshape([rating.score for rating in panel.ratings], (2, -1)), axis=1)
    found = group_differences([panel], HALVES, model)
    judges, public = (group.harshness for group in found.groups)
    assert (judges.finding, public.finding, found.tastes_differ) == ("tougher", "more_generous", False)
    assert judges.points - public.points == pytest.approx(means[1] - means[0], abs=0.15)
    assert judges.interval[0] < judges.points < judges.interval[1] and found.converged


def test_opposite_tastes_are_found_and_are_no_harshness():
    liking = np.repeat([[1, 0, 0, -1], [-1, 0, 0, 1]], 6, axis=0)
    panel = panel_of(3 + liking + np.random.default_rng(0).choice([-0.5, 0, 0.5], (12, 4)))
    found = compare_groups([panel], HALVES, "robust")
    assert [(one.favourites, one.harshness.finding) for one in found.groups] == [
        ([0], "unclear"),
        ([3], "unclear"),
    ]
    assert found.tastes_differ


def test_many_scores_from_one_generous_judge_are_one_generous_judge():
    levels = np.array([[1.5], [0], [-0.5], [0], [0.5], [-0.5]])
    panel = panel_of(2.5 + levels + np.random.default_rng(0).choice([-0.5, 0, 0.5], (6, 16)))
    found = group_differences([panel], {taster: "AB"[taster // 3] for taster in range(6)}, "robust")
    assert [group.harshness.finding for group in found.groups] == ["unclear", "unclear"]


def test_a_group_of_two_is_told_nothing_and_moves_no_other():
    panel, _ = tasting(np.random.default_rng(1), 12, 6, gap=1.5)
    pair = {0: "Pair", 1: "Pair"}
    found = compare_groups([panel], HALVES | pair, "robust")
    assert found.groups[0] == Group("Pair", 2, [], Harshness(None, None, "too_few"))
    assert 4 * found.groups[1].harshness.points == pytest.approx(
        -6 * found.groups[2].harshness.points, abs=1e-3
    )
    alone = compare_groups([panel], dict.fromkeys(range(12), "All") | pair, "robust")
    assert alone.groups[1].favourites and alone.groups[1].harshness.finding == "too_few"
    assert alone.tastes_differ is None
