import pytest

from blindpour.inference.scale import PRESETS, Scale
from blindpour.refusal import Refusal


@pytest.mark.parametrize("preset", PRESETS)
def test_a_scale_is_written_as_it_is_read(preset):
    assert str(Scale.parse(preset)) == preset


@pytest.mark.parametrize(
    ("typed", "scale"),
    [
        ("1-10", (1, 10, 1)),
        (" 1 – 5 / 0,5 ", (1, 5, 0.5)),
        ("0 to 1/.1", (0, 1, 0.1)),
        ("-2-2/1", (-2, 2, 1)),
    ],
)
def test_scales_as_people_type_them(typed, scale):
    assert Scale.parse(typed) == Scale(*scale)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("stars", "LOW-HIGH"),
        ("5-1/1", "lowest"),
        ("1-5/0", "Steps"),
        ("1-5/3", "Steps"),
        ("0-100/0.01", "1,001"),
    ],
)
def test_a_bad_scale_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Scale.parse(typed)


@pytest.mark.parametrize("typed", ["3.5", "3,5", "3½", "3 ½", " 3.50 ", "3 1/2"])
def test_scores_as_people_type_them(typed):
    assert Scale(1, 5, 0.5).parse_score(typed) == 3.5


@pytest.mark.parametrize("typed", ["", "6", "0.5", "3.3", "nan", "inf", "1e0", "three", "3/5"])
def test_a_score_off_the_scale_is_answered_with_the_scale(typed):
    with pytest.raises(Refusal, match=r"1 \(worst\) to 5 \(best\), in steps of 0.5"):
        Scale(1, 5, 0.5).parse_score(typed)


def test_tenths_are_exact():
    assert [Scale(0, 10, 0.1).parse_score(f"{n / 10}") for n in range(101)] == [n / 10 for n in range(101)]


def test_a_fraction_on_a_scale_of_whole_numbers_is_told_so():
    with pytest.raises(Refusal, match="in whole numbers"):
        Scale(0, 100, 1).parse_score("87.5")


@pytest.mark.parametrize(
    ("mean", "shown"),
    [(4.125, "4.13"), (2.675, "2.68"), (1.005, "1.01"), (-0.125, "-0.13"), (-0.001, "0.00"), (4, "4.00")],
)
def test_averages_are_rounded_as_a_spreadsheet_rounds_them(mean, shown):
    assert Scale(1, 5, 0.5).format_average(mean) == shown
