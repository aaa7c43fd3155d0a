"""Tables that a naive fit gets wrong. A row is a taster."""

import msgspec
import numpy as np
import pytest

from benchmarks.simulate import contrary_taster, joker_among_the_indifferent, panel_of, slip_of_the_thumb
from blindpour.inference.analysis import fit
from blindpour.inference.jobs import Fit
from blindpour.inference.result import CLEAR_LEAD, Camp, Note, Result, Rival
from blindpour.inference.scale import Scale

_ = None
SOURS, STOUTS = [5, 5, 1, 1, 3, 4], [1, 1, 5, 5, 3, 2]
ORDINARY = [[4.5, 3, 2, 3.5], [4, 3.5, 1.5, 3], [5, 3, 2.5, 3.5], [4, 2.5, 2, 3]]


def fitted(grid, scale=Scale(1, 5, 0.5), **options):  # noqa: B008
    """The result, once it is known to survive JSON and to stay on the scale."""
    result = fit(Fit(panel_of(grid, scale), **options))
    assert msgspec.json.decode(msgspec.json.encode(result), type=Result) == result
    scored = [item for item in result.items if item.n]
    for item in scored:
        assert scale.low <= item.interval[0] <= item.adjusted <= item.interval[1] <= scale.high
    assert sum(item.p_best for item in scored) == pytest.approx(1)
    assert Note("unconverged") not in result.notes
    return result


def ranks(result):
    return [item.rank for item in sorted(result.items, key=lambda item: item.id)]


def note(result, kind):
    return next((sorted(note.items) for note in result.notes if note.kind == kind), None)


@pytest.mark.parametrize("model", ["robust", "classic"])
@pytest.mark.parametrize("score", [1, 3, 5])
def test_every_score_the_same(score, model):
    result = fitted([[score] * 4] * 5, model=model)
    assert (result.verdict, ranks(result), result.notes) == ("tie", [1] * 4, [])
    assert [item.adjusted for item in result.items] == [score] * 4
    assert result.awards == type(result.awards)()


@pytest.mark.parametrize("model", ["robust", "classic"])
@pytest.mark.parametrize("scale", [Scale(1, 5, 0.5), Scale(0, 5, 0.01)])
def test_unanimous_tasters(scale, model):
    result = fitted([[5, 2, 4, 1]] * 5, scale, model=model)
    assert (result.verdict, ranks(result), result.notes) == ("clear", [1, 3, 2, 4], [])
    assert [item.adjusted for item in result.items] == pytest.approx([5, 4, 2, 1], abs=0.05)


def test_one_taster_gives_their_order_but_no_clear_winner():
    result = fitted([[2, 5, 1, 3]])
    assert (result.verdict, ranks(result), result.notes) == ("close", [3, 1, 4, 2], [Note("one_taster")])


@pytest.mark.parametrize(("grid", "mean"), [([[4]], 4), ([[3], [4], [5]], 4), ([[2, _], [3, _]], 2.5)])
def test_one_sample(grid, mean):
    result = fitted(grid)
    assert (result.verdict, result.p_lead) == ("single", None)
    assert result.items[0].adjusted == pytest.approx(mean, abs=0.05)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("grid", [[[5, 1], [1, 5]], [[1, 2, 3, 4, 5], [5, 4, 3, 2, 1]]])
def test_two_tasters_exactly_opposed_tie(grid, seed):
    assert set(ranks(fitted(grid, seed=seed))) == {1}


def test_identical_scores_give_identical_figures():
    first, second, *_rest = fitted([[row[0], *row] for row in ORDINARY]).items
    assert msgspec.structs.replace(first, id=second.id) == second
    assert first.rank == 1


def test_a_taster_who_gives_only_fives_is_generous_and_leaves_the_order_alone():
    result = fitted([*ORDINARY, [5] * 4])
    assert ranks(result) == [1, 3, 4, 2]
    assert result.awards.generous_taster == 4
    assert min(result.tasters, key=lambda taster: taster.discrimination).id == 4
    assert result.tasters[4].agreement is None


def test_a_taster_with_one_score_leaves_the_order_alone():
    assert ranks(fitted([*ORDINARY, [_, _, 5, _]])) == [1, 3, 4, 2]


def test_samples_with_one_score_or_none_are_noted():
    result = fitted([[*row, _, 3 if taster == 0 else _] for taster, row in enumerate(ORDINARY)])
    assert result.notes == [Note("one_score", [5]), Note("unscored", [4])]
    assert (result.items[-1].id, result.items[-1].rank, result.items[-1].adjusted) == (4, None, None)


def test_groups_who_share_no_sample_are_noted():
    result = fitted([[4, 2, 3, _, _], [5, 2, 3, _, _], [_, _, _, 4, 1], [_, _, _, 3, 2]])
    assert result.notes == [Note("disconnected", [3, 4])]


@pytest.mark.parametrize("seed", range(3))
def test_a_minority_of_two_still_counts(seed):
    result = fitted([SOURS] * 3 + [STOUTS] * 2, seed=seed)
    assert result.items[0].id == 0
    assert 3 < result.items[0].adjusted < 3.5  # the plain mean is 3.4, and the majority's 5
    assert note(result, "split")[:4] == [0, 1, 2, 3]
    majority, minority = result.notes[0].camps
    assert (majority.tasters, sorted(majority.liked[:2]), minority) == (3, [0, 1], Camp(2, [2, 3]))


@pytest.mark.parametrize("seed", range(8))
def test_three_against_three_is_a_tie_whatever_the_seed(seed):
    result = fitted([SOURS] * 3 + [STOUTS] * 3, seed=seed)
    assert (result.verdict, set(ranks(result))) == ("tie", {1})
    assert 4 not in note(result, "split")


def test_a_split_over_two_samples_is_noted():
    for seed in range(30):
        assert note(fitted([[5, 1]] * 3 + [[1, 5]] * 2, seed=seed), "split") == [0, 1]


def test_a_joker_neither_takes_over_nor_makes_a_camp():
    close = [[4, 3.5, 3, 3, 2.5, 3.5, 2.5, 3], [4.5, 3.5, 3, 3.5, 3, 3.5, 2.5, 3]] * 2
    for seed in range(5):
        result = fitted([*close, [1, 5, 5, 1, 5, 1, 1, 5]], seed=seed)
        assert (result.items[0].id, result.notes) == (0, [])
        assert max(result.items, key=lambda item: item.mean).id == 1


@pytest.mark.parametrize("odd_table", [slip_of_the_thumb, joker_among_the_indifferent, contrary_taster])
def test_one_odd_taster_is_ordinary_data(odd_table):
    rng = np.random.default_rng(0)
    for _ in range(6):
        assert Note("unconverged") not in fit(Fit(odd_table(rng))).notes


def test_a_slip_of_the_thumb_does_not_sink_the_best_sample():
    grid = [[92, 88, 86, 89], [91, 89, 85, 88], [92, 87, 86, 88], [90, 88, 85, 89], [9, 88, 86, 88]]
    assert ranks(fitted(grid, Scale(0, 100, 1)))[0] == 1


def test_a_lead_that_rests_on_two_of_eight_is_not_clear():
    others = [[3.5, 4, 3, 2.5, 3], [3.5, 4, 3, 3, 2.5], [3, 3.5, 2.5, 2.5, 3]] * 2
    for basis in ("adjusted", "mean"):
        result = fitted([[5, 1, 1, 1, 1]] * 2 + others, basis=basis)
        assert (result.items[0].id, result.verdict, result.rival) == (0, "close", Rival(1, 8, 6, 2))
        assert result.p_lead > CLEAR_LEAD


def test_one_dissenter_leaves_a_winner_clear():
    result = fitted([*ORDINARY, *ORDINARY, [4, 4.5, 2, 3]])
    assert (result.items[0].id, result.verdict, result.rival) == (0, "clear", None)


def test_a_sample_is_not_rewarded_for_missing_the_tough_tasters():
    grid = [[4.5, 5, 4, 3.5]] * 3 + [[_, 2.5, 1.5, 1]] * 3
    assert ranks(fitted(grid))[:2] == [2, 1]
    by_mean = fitted(grid, basis="mean")
    assert (ranks(by_mean)[:2], by_mean.basis, by_mean.verdict) == ([1, 2], "mean", "close")
