import pytest

from blindpour.inference.scale import Scale
from tests.storage.sheets.sheets import answers, question, read, read_one


def ranked(places, title=""):
    """Everyone puts Wine 1 first."""
    orders = [[1, *range(places, 1, -1)], [1, *range(3, places + 1), 2], [1, 3, 2, *range(4, places + 1)]]
    rows = [f"Wine {n},{a},{b},{c}" for n, (a, b, c) in enumerate(zip(*orders, strict=True), 1)]
    return "\n".join([title, "Wine,Ngozi,Tariq,Wren", *rows])


@pytest.mark.parametrize(("places", "title"), [(8, ""), (4, "Our ranking"), (5, ""), (3, "")])
def test_ranks_are_not_taken_for_scores(places, title):
    sheet = ranked(places, title)
    assert "ranks low-wins" in answers(question(sheet))
    for choices, first in (
        ({"ranks": "low-wins"}, places),
        ({"ranks": "high-wins"}, 1),
        ({"scale": Scale(1, 10, 1)}, 1),
    ):
        assert {score.score for score in read_one(sheet, **choices).scores if score.glass == 1} == {first}


def test_a_column_of_ranks_is_asked_about_even_with_ties():
    sheet = "Taster,Beer,Rank\nYu,A,1\nYu,B,1\nYu,C,3"
    assert "ranks low-wins" in answers(question(sheet))
    assert [score.score for score in read_one(sheet, ranks="low-wins").scores] == [3, 3, 1]


def test_low_wins_is_obeyed_where_nothing_looks_like_ranks():
    tasting = read_one("Beer,Yu,Bo\nA,1,1\nB,4,1\nC,4,2", ranks="low-wins")
    assert [score.score for score in tasting.scores] == [4, 4, 1, 4, 1, 3]


@pytest.mark.parametrize("name", ["Ave", "Med", "Ola"])
def test_a_taster_who_ranks_like_the_rest_is_no_summary(name):
    sheet = f"Wine,Ngozi,Tariq,Wren,{name}\nA,1,1,2,1\nB,2,3,1,2\nC,3,2,3,3\nD,4,4,4,4"
    assert read_one(sheet, ranks="low-wins").tasters == ["Ngozi", "Tariq", "Wren", name]


def test_a_heading_that_calls_one_the_best_is_asked_about():
    assert "ranks low-wins" in answers(
        question("Taster,Beer,Score (1 = best)\nYu,A,1\nYu,B,4\nBo,A,2\nBo,B,5")
    )


def test_a_ranking_with_ties_beside_a_plain_one_is_a_ranking_too():
    nights = {"Reds": ["1,1", "2,3", "3,2"], "Whites": ["1,1", "1,2", "3,2"], "Ports": ["5,4", "3,3", "4,2"]}
    rows = [f"{night},{night} {n},{row}" for night, given in nights.items() for n, row in enumerate(given)]
    tastings = read("\n".join(["Tasting,Wine,Yu,Bo", *rows]), ranks="low-wins", keep_places=True)
    assert [one.scoresheet.kind for one in tastings] == ["ranking", "ranking", "score"]


def in_two_groups(last_taster):
    rows = ["1,1,2", "2,3,1", "3,2,3", "1,1,1", "3,2,2", "2,4,3", "4,3,4"]
    lines = [f"Wine {n},{row},{own}" for n, (row, own) in enumerate(zip(rows, last_taster, strict=True), 1)]
    return "\n".join(["Wine,Ngozi,Tariq,Wren,Yu", *lines])


@pytest.mark.parametrize(("last_taster", "count"), [("1231234", 28), ("1230000", 24)])
@pytest.mark.parametrize("keep_places", [False, True])
def test_ranks_that_start_again_are_ranks_and_a_zero_is_no_place(last_taster, count, keep_places):
    sheet = in_two_groups(last_taster)
    tasting = read_one(sheet, **answers(question(sheet))["ranks low-wins"], keep_places=keep_places)
    first, last = ([figure for _, at, figure in tasting.figures if at == glass] for glass in (4, 7))
    assert len(tasting.figures) == count
    assert max(first) < min(last) if keep_places else min(first) > max(last)


def test_ranks_that_start_again_may_each_lack_a_place():
    rows = ["1,,2", "2,3,1", ",2,", "4,4,4", "2,1,1", "1,2,3", "3,4,2", "4,3,4"]
    sheet = "\n".join(["Wine,Ngozi,Tariq,Wren", *(f"Wine {n},{row}" for n, row in enumerate(rows, 1))])
    assert "ranks low-wins" in answers(question(sheet))


def test_places_that_count_from_zero_keep_their_first():
    tasting = read_one("Beer,Yu,Bo\nA,0,0\nB,1,2\nC,2,1", ranks="low-wins")
    assert [score.score for score in tasting.scores] == [3, 3, 2, 1, 1, 2]
