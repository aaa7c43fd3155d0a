"""`ignore` leaves out what it names, and nothing else."""

import pytest

from tests.storage.sheets.sheets import read, read_one, scores


@pytest.mark.parametrize(
    "sheet",
    [
        "Beer,Brought by,Yu,Wren\nP,Yu,4,5\nQ,Wren,2,1",
        "Beer,Yu score,Yu notes,Wren score,Wren notes,Bo score\nP,4,ok,5,,\nQ,2,,1,hm,",
        "Brought by,Taster,Beer,Score\nYu,Yu,P,4\nWren,Yu,Q,2\nYu,Wren,P,5\nWren,Wren,Q,1",
        "Taster,Beer,Score\nYu,P,4\n,Q,2\nWren,P,5\n,Q,1",
    ],
)
def test_a_taster_goes_with_all_their_scores_and_nobody_elses(sheet):
    assert scores(read_one(sheet, ignore=["Wren"])) == [("Yu", "P", 4), ("Yu", "Q", 2)]


@pytest.mark.parametrize("names", ["ABC", "123"])
def test_a_row_may_be_named_by_a_letter_or_a_number(names):
    tasting = read_one("Beer,Yu,Bo\n{},4,3\n{},2,3\n{},5,4".format(*names), ignore=[names[2]])
    assert (tasting.tasters, len(tasting.scores)) == (["Yu", "Bo"], 4)


def test_a_merged_date_outlasts_its_row():
    sheet = "Date,Beer,Yu,Bo\n2024-01-20,P,1,4\n,Q,3,4\n2024-02-20,R,4,4\n,S,5,2\n,T,2,2"
    assert [[one.name for one in t.samples] for t in read(sheet, ignore=["R"])] == [["P", "Q"], ["S", "T"]]
