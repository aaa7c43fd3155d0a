"""The statistics of rankings and triangle tests."""

import random
from collections import Counter

import pytest
from msgspec import json
from scipy.stats import binomtest

from blindpour.inference.dataset import Pick, Picks, Place, Places
from blindpour.inference.places import ranking_result
from blindpour.inference.triangle import needed, next_trial, share_interval, tail


def test_the_triangle_test_is_the_exact_binomial():
    assert [needed(tasters) for tasters in (2, 6, 12, 20, 24, 30, 60)] == [3, 5, 8, 11, 13, 15, 27]
    for right, tasters in [(0, 1), (3, 3), (0, 9), (7, 12), (8, 12), (27, 60), (190, 500)]:
        exact = binomtest(right, tasters, 1 / 3, alternative="greater").pvalue
        assert tail(right, tasters) == pytest.approx(exact, rel=1e-9)
        bounds = [max(0, (3 * bound - 1) / 2) for bound in binomtest(right, tasters).proportion_ci(0.9)]
        assert share_interval(right, tasters) == pytest.approx(bounds, abs=1e-4)


def test_the_six_orders_stay_in_balance_and_no_code_comes_twice():
    dealt = []
    for _ in range(60):
        dealt.append(next_trial([1, 2], dealt))
    assert list(Counter(trial.glasses for trial in dealt).values()) == [10] * 6
    assert len({code for trial in dealt for code in trial.codes}) == 180


def verdict(orders):
    ratings = []
    for taster, order in enumerate(orders):
        ratings += [Place(taster, item, place) for place, item in enumerate(order, 1)]
    return ranking_result(Places(sorted(orders[0]), ratings)).verdict


def test_luck_seldom_makes_a_clear_winner():
    chance = random.Random(1)
    for glasses, tasters in [(2, 4), (3, 8), (6, 6)]:
        tables = [[chance.sample(range(glasses), glasses) for _ in range(tasters)] for _ in range(200)]
        assert [verdict(orders) for orders in tables].count("clear") <= 12
    assert [verdict([[0, 1, 2]] * tasters) for tasters in (1, 2, 5)] == ["close", "close", "clear"]
    assert verdict([[0, 1], [1, 0]]) == "tie"


def test_places_and_picks_that_schema_2_stored_as_scores_are_read_as_they_were_meant():
    stored = '{"scale":{"low":0,"high":1,"step":1},"items":[1,2],"ratings":[[1,2,1.0,[]]]}'
    assert json.decode(stored, type=Picks) == Picks([1, 2], [Pick(taster=1, item=2, found=1)])
    assert json.decode(stored, type=Places) == Places([1, 2], [Place(taster=1, item=2, place=1)])
