import pytest

from blindpour.inference.scale import Scale
from tests.storage.sheets.sheets import question, read_one


def ranked(places, title=""):
    """Everyone puts Wine 1 first."""
    orders = [[1, *range(places, 1, -1)], [1, *range(3, places + 1), 2], [1, 3, 2, *range(4, places + 1)]]
    rows = [f"Wine {n},{a},{b},{c}" for n, (a, b, c) in enumerate(zip(*orders, strict=True), 1)]
    return "\n".join([title, "Wine,Ngozi,Tariq,Wren", *rows])


@pytest.mark.parametrize(("places", "title"), [(8, ""), (4, "Our ranking")])
def test_ranks_are_not_taken_for_scores(places, title):
    sheet = ranked(places, title)
    assert question(sheet).option == "ranks"
    for choices, first in (
        ({"ranks": "low-wins"}, places),
        ({"ranks": "high-wins"}, 1),
        ({"scale": Scale(1, 10, 1)}, 1),
    ):
        assert {score.score for score in read_one(sheet, **choices).scores if score.glass == 1} == {first}


def test_stars_that_could_be_ranks_are_pointed_out():
    assert "Higher was taken as better" in " ".join(read_one(ranked(5)).remarks)
