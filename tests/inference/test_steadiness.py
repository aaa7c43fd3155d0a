import random

from benchmarks.steadiness import SCALE, findings
from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.scale import Scale
from blindpour.inference.steadiness import FALSE_FINDINGS, assess, repeats


def flight(own, scale=SCALE):
    """Drink 1 twice and then drink 2. The others' two scores are a point apart."""
    given = [own, (4, 5, 2), (3, 4, 1), (5, 4, 2)]
    ratings = [
        Rating(taster, item, score)
        for taster, scores in enumerate(given)
        for item, score in zip((1, 1, 2), scores, strict=True)
    ]
    return list(repeats(Dataset(scale, [1, 2], ratings), 0))


def test_luck_seldom_gives_a_finding_and_a_noisy_taster_usually_gets_theirs():
    equal, noisy = (findings(random.Random(1), 300, 6, 6, times) for times in (1, 3))
    assert equal["steadier"] + equal["less_steady"] <= FALSE_FINDINGS + 0.03  # two standard errors
    assert noisy["less_steady"] > 0.5 and noisy["steadier"] < 0.01


def test_it_takes_three_repeats_and_scores_that_tell_drinks_apart():
    assert assess([]) is None
    assert assess(flight((4, 4, 2)) * 2).finding == "too_few"
    assert assess(flight((4, 4, 2)) * 3).finding == "steadier"
    assert assess(flight((3, 3, 3)) * 3).finding == "unclear"


def test_gaps_are_given_on_the_scale_that_was_used_most():
    steady = assess(flight((4, 4, 2)) * 2 + flight((1, 7, 2), Scale(1, 9, 1)))
    assert (steady.scale, steady.own_gap, round(steady.others_gap, 2)) == (SCALE, 1, 0.83)
