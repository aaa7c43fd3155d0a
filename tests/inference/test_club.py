import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.simulate import REAL_CLUB, STARS, club, contrary_regular, panel_of
from blindpour.inference.analysis import fit_club
from blindpour.inference.dataset import Dataset, Rating, Traits
from blindpour.inference.jobs import FitClub
from blindpour.inference.result import Note
from blindpour.inference.scale import Scale

SIZE = (14, 12, 110, 850)  # tastings, tasters, drinks and scores


def evening(scores, tasters, items, scale=STARS):
    ratings = [Rating(tasters[r.taster], items[r.item], r.score) for r in panel_of(scores).ratings]
    return Dataset(scale, items, ratings)


def by_id(result):
    return {item.id: item for item in result.items}


def findings(result):
    return {
        effect.level: effect.finding for effect in result.effects if effect.finding in ("better", "worse")
    }


def test_the_joint_fit_recovers_the_drinks_better_than_their_means():
    panels, _, truth = club(np.random.default_rng(0), *SIZE)
    result = fit_club(FitClub(panels))
    errors = np.array([[item.adjusted, item.mean] - truth[item.id] for item in result.items]).std(axis=0)
    assert errors[0] < errors[1]
    assert result.diagnostics.rhat < 1.02
    assert result.diagnostics.ess >= 400
    assert (result.effects, result.tastings) == ([], 14)


def test_a_real_sized_club_that_is_split_down_the_middle_converges():
    panels, _, truth = club(np.random.default_rng(0), *REAL_CLUB, camps=0.9)
    result = fit_club(FitClub(panels))
    errors = np.array([[item.adjusted, item.mean] - truth[item.id] for item in result.items]).std(axis=0)
    assert errors[0] < errors[1]
    assert (result.notes, result.diagnostics.divergences) == ([], 0)


def test_a_contrary_regular_is_ordinary_data():
    assert fit_club(FitClub(contrary_regular(np.random.default_rng(0), SIZE))).notes == []


def test_a_drink_is_not_punished_for_meeting_tough_tasters():
    together = evening([[4, 5, 3, 4]] * 2 + [[2, 3, 1, 2]] * 2, [1, 2, 3, 4], [1, 2, 3, 4])
    generous, tough = evening([[4]] * 2, [1, 2], [5]), evening([[3.5]] * 2, [3, 4], [6])
    items = by_id(fit_club(FitClub([together, generous, tough])))
    assert items[6].mean < items[5].mean
    assert items[6].rank < items[5].rank


def test_scales_are_compared_by_how_the_club_uses_them():
    tens = evening([[7, 5, 3], [8, 6, 4], [7, 5, 3]], [1, 2, 3], [1, 2, 3], Scale(1, 10, 1))
    hundreds = evening([[94, 82, 70], [96, 84, 72]], [1, 2], [4, 5, 6], Scale(0, 100, 1))
    result = fit_club(FitClub([hundreds, tens]))
    items = by_id(result)
    assert result.scale == tens.scale
    assert [items[item].mean for item in (4, 5, 6)] == pytest.approx([7.4, 5.33, 3.26], abs=0.02)
    assert items[6].rank > items[2].rank  # 71 of 100 is poor here, and 5 of 10 is middling


def test_converted_scores_are_shown_within_the_scale():
    stars = evening([[5, 1, 5, 1, 5, 1, 5]] * 2, [1, 2], list(range(7)))
    hundreds = evening([[80] * 5 + [100]] * 2, [1, 2], list(range(10, 16)), Scale(0, 100, 1))
    best = fit_club(FitClub([stars, hundreds])).items[0]
    assert (best.id, best.mean, best.adjusted, best.interval[1]) == (15, 5, 5, 5)


@pytest.mark.parametrize(("drinks", "apart"), [([4, 5], [4, 5]), ([3, 4], [3, 4])])
def test_tastings_that_share_no_taster_are_noted(drinks, apart):
    regulars = [evening([[4, 2], [3, 2]], [1, 2], items) for items in ([1, 2], [2, 3])]
    result = fit_club(FitClub([*regulars, evening([[4, 2], [5, 3]], [8, 9], drinks)]))
    assert result.notes == [Note("disconnected", apart)]


def test_known_effects_of_style_and_price_are_recovered():
    panels, traits, _ = club(
        np.random.default_rng(1), *SIZE, style_effects=(0.6, 0, 0, -0.6), per_doubling=0.3
    )
    result = fit_club(FitClub(panels, traits))
    assert findings(result) == {"style 0": "better", "style 3": "worse", None: "better"}
    points = {effect.level: effect.points for effect in result.effects}
    assert [points["style 0"], points["style 3"]] == pytest.approx([0.6, -0.6], abs=0.2)
    assert points[None] == pytest.approx(0.3, abs=0.12)


@pytest.mark.parametrize("seed", range(4))
def test_without_effects_nothing_is_found(seed):
    panels, traits, _ = club(np.random.default_rng(seed), *SIZE)
    result = fit_club(FitClub(panels, traits))
    assert len(result.effects) == 21
    assert findings(result) == {}


def test_a_rare_style_and_a_few_prices_are_too_few_to_tell():
    panels, traits, _ = club(np.random.default_rng(0), *SIZE)
    traits = {item: replace(known, origin=None, price=None) for item, known in traits.items()}
    traits |= {0: Traits("Gose", price=3), 1: Traits(" gose", price=30), 2: Traits(price=0)}
    rare = [effect for effect in fit_club(FitClub(panels, traits)).effects if effect.finding == "too_few"]
    assert [(effect.level, effect.items) for effect in rare] == [("Gose", 2), (None, 2)]
