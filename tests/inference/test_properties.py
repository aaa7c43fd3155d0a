from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from msgspec.structs import replace

from benchmarks.simulate import STARS, on_scale, panel_of, tasting
from blindpour.inference import analysis
from blindpour.inference.analysis import fit
from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.jobs import Fit
from blindpour.inference.models.score_table import ScoreTable
from blindpour.inference.models.shapes import Shape
from blindpour.inference.result import Note
from blindpour.inference.sampling.sampler import Target
from blindpour.inference.scale import Scale
from blindpour.inference.summary.dominance import dominance_groups, group_means

GRIDS = arrays(float, st.tuples(st.integers(1, 6), st.integers(2, 7)), elements=st.sampled_from(STARS.points))
SEEDED = settings(derandomize=True, deadline=None, max_examples=40, database=None)


def some_panel(seed):
    return tasting(np.random.default_rng(seed), 7, 8, taste=0.3, missing=0.15)[0]


def assert_alike(result, other, item_id=lambda id: id, taster_id=lambda id: id, points=lambda value: value):
    """Within Monte Carlo error: for the adjusted score, five of the errors that the two fits report."""
    items, tasters = ({part.id: part for part in parts} for parts in (other.items, other.tasters))
    stretch = points(1) - points(0)
    error = np.sqrt(1 / result.diagnostics.ess + 1 / other.diagnostics.ess)
    for item in result.items:
        twin = items[item_id(item.id)]
        sd = np.ptp(twin.interval) / 2.56
        assert twin.adjusted == pytest.approx(points(item.adjusted), abs=5 * error * sd)
        assert twin.interval == pytest.approx([points(end) for end in item.interval], abs=0.35 * sd)
        assert twin.p_best == pytest.approx(item.p_best, abs=0.04)
    for taster in result.tasters:
        assert tasters[taster_id(taster.id)].harshness / stretch == pytest.approx(taster.harshness, abs=0.06)


@pytest.mark.parametrize("seed", range(4))
def test_reordering_and_renaming_change_nothing(seed):
    panel, rng = some_panel(seed), np.random.default_rng(seed)
    item, taster = ((100 + rng.permutation(8)).tolist().__getitem__ for _ in range(2))
    ratings = [Rating(taster(r.taster), item(r.item), r.score) for r in reversed(panel.ratings)]
    assert_alike(
        fit(Fit(panel)), fit(Fit(Dataset(STARS, sorted(map(item, panel.items)), ratings))), item, taster
    )


@pytest.mark.parametrize("seed", range(4))
def test_rescaling_changes_nothing(seed):
    def points(score):
        return 25 * (score - 1)

    panel = some_panel(seed)
    rescaled = Dataset(
        Scale(0, 100, 12.5), panel.items, [replace(r, score=points(r.score)) for r in panel.ratings]
    )
    assert_alike(fit(Fit(panel)), fit(Fit(rescaled)), points=points)


@pytest.mark.parametrize("shape", [Shape("robust", 40, 56), Shape("robust", 32, 128, tiles=64)])
def test_padding_changes_nothing(shape, monkeypatch):
    snug = fit(Fit(some_panel(0)))
    monkeypatch.setattr(analysis, "table_shape", lambda *size: shape)
    assert_alike(snug, fit(Fit(some_panel(0))))


def test_the_same_panel_gives_the_same_result_even_on_many_threads():
    with ThreadPoolExecutor(4) as threads:
        results = [replace(result, diagnostics=None) for result in threads.map(fit, [Fit(some_panel(1))] * 4)]
    assert all(result == results[0] for result in results)


@pytest.mark.parametrize("basis", ["adjusted", "mean"])
def test_samples_that_share_a_place_show_the_same_score(basis):
    panel = tasting(np.random.default_rng(0), 8, 32, taste=0.3, missing=0.15)[0]
    result = fit(Fit(panel, basis=basis))
    shown = {(item.rank, STARS.format_average(result.score(item))) for item in result.items}
    assert len(shown) == len({rank for rank, _ in shown}) < len(result.items)


@SEEDED
@given(GRIDS)
def test_a_sample_that_all_scored_at_least_as_high_never_ranks_lower(grid):
    items = fit(Fit(panel_of(grid))).items
    for one in items:
        for other in items:
            if np.all(grid[:, one.id] >= grid[:, other.id]):
                assert one.rank <= other.rank
                assert one.adjusted >= other.adjusted


@SEEDED
@given(GRIDS, st.integers(0, 100))
def test_that_holds_whatever_order_the_model_finds(grid, seed):
    estimate = np.random.default_rng(seed).normal(size=grid.shape[1])
    figures = group_means(estimate, dominance_groups(ScoreTable.from_dataset(panel_of(grid)), estimate))
    better, worse = np.nonzero((grid[:, :, None] >= grid[:, None, :]).all(axis=0))
    assert np.all(figures[better] >= figures[worse])


def test_a_fit_that_falls_short_samples_longer_and_then_says_so(monkeypatch):
    usual = fit(Fit(some_panel(0)))
    monkeypatch.setitem(analysis._TABLE_TARGETS, "robust", Target(rhat=1.01, ess=20_000, batches=8))
    longer = fit(Fit(some_panel(0)))
    assert usual.diagnostics.ess < 20_000 <= longer.diagnostics.ess
    assert Note("unconverged") not in longer.notes
    monkeypatch.setitem(analysis._TABLE_TARGETS, "robust", Target(rhat=1.01, ess=1e9, batches=8))
    assert Note("unconverged") in fit(Fit(some_panel(0))).notes


def test_intervals_cover_the_truth_four_times_in_five():
    rng, covered = np.random.default_rng(0), []
    for _ in range(80):
        panel, truth = tasting(rng, 6, 10)
        covered += [item.interval[0] <= truth[item.id] <= item.interval[1] for item in fit(Fit(panel)).items]
    assert 0.75 <= np.mean(covered) <= 0.85


@pytest.mark.parametrize("size", [(8, 2), (8, 10)])
def test_pure_noise_seldom_gives_a_clear_winner_or_an_award(size):
    rng = np.random.default_rng(0)
    results = [fit(Fit(panel_of(on_scale(rng.normal(3, 0.9, size), STARS)))) for _ in range(50)]
    assert sum(result.verdict == "clear" for result in results) <= 5
    assert sum(bool(result.notes) for result in results) <= 5
    for award in results[0].awards.__struct_fields__:
        assert sum(getattr(result.awards, award) is not None for result in results) <= 5
