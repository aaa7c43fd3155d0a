import subprocess
import sys

import pytest

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.dirichlet import averages, fallback_result
from blindpour.inference.jobs import Fit
from blindpour.inference.result import Note
from blindpour.inference.scale import Scale

STARS = Scale(1, 5, 0.5)
LONE_FIVE = Dataset(
    STARS,
    [1, 2, 3, 4],
    [
        Rating(0, 1, 5),
        *(Rating(taster, item, score) for taster in range(50) for item, score in ((2, 4.5), (3, 2))),
    ],
)


def test_the_classic_prior_counts_two_at_every_point():
    (item,) = averages(Dataset(Scale(1, 5, 1), [1], [Rating(1, 1, 5)]), "classic")
    assert item.dirichlet == pytest.approx(35 / 11)


def test_the_robust_prior_is_worth_two_of_the_panels_own_scores():
    panel = Dataset(STARS, [1, 2], [Rating(1, 1, 5), Rating(1, 2, 1), Rating(2, 2, 3)])
    assert [item.dirichlet for item in averages(panel, "robust")] == pytest.approx([11 / 3, 10 / 4])


@pytest.mark.parametrize("model", ["robust", "classic"])
def test_in_the_fallback_a_lone_five_does_not_beat_fifty_four_and_a_halves(model):
    result = fallback_result(Fit(LONE_FIVE, model))
    assert [(item.id, item.rank) for item in result.items] == [(2, 1), (1, 2), (3, 3), (4, None)]
    assert (result.model, result.basis, result.verdict) == (None, "dirichlet", "close")
    assert result.notes == [Note("fallback"), Note("one_score", [1]), Note("unscored", [4])]


def test_the_fallback_keeps_to_the_plain_mean_when_asked():
    result = fallback_result(Fit(LONE_FIVE, basis="mean"))
    assert (result.basis, result.items[0].id) == ("mean", 1)


def test_ties_share_a_rank_in_pouring_order():
    ratings = [Rating(1, item, score) for item, score in ((7, 4), (8, 2), (9, 4))]
    result = fallback_result(Fit(Dataset(STARS, [9, 8, 7], ratings)))
    assert [(item.id, item.rank) for item in result.items] == [(9, 1), (7, 1), (8, 3)]
    assert result.verdict == "tie"


def test_exact_means_share_a_place_only_if_they_show_the_same():
    ratings = [Rating(1, item, score) for item, score in enumerate((14.24, 14.16, 14.14))]
    result = fallback_result(Fit(Dataset(Scale(0, 20, 0.02), [0, 1, 2], ratings), basis="mean"))
    assert [item.rank for item in result.items] == [1, 1, 3]


def test_a_long_list_of_close_figures_is_not_one_tie():
    ratings = [Rating(1, item, 2 + item / 250) for item in range(250)]
    result = fallback_result(Fit(Dataset(STARS, list(range(250)), ratings), basis="mean"))
    assert len({item.rank for item in result.items}) > 50


def test_the_fallback_and_its_sentences_need_no_numpy():
    code = (
        "import sys, blindpour.inference.dirichlet, blindpour.bot.sentences; sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
