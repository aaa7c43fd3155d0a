"""The tabs of a club's workbook that are no tastings."""

import csv
import io
import random

import pytest
from msgspec import structs

from blindpour.storage.sheets import write_csv
from tests.storage.sheets.sheets import answers, question, read, read_one, refusal, scores, workbook

NIGHTS = {
    "Stouts": [["Beer", "Ngozi", "Tariq", "Wren"], ["Old Tom", 4, 5, 4], ["Nightfall", 3, 3, 2]],
    "Ales": [["Beer", "Ngozi", "Tariq", "Wren"], ["Hoptimus", 2, 1, 2], ["Old Tom", 4, 4, 5]],
}
STANDINGS = [["Beer", "Times", "Wins", "Average"], ["Old Tom", 2, 2, 4.3], ["Hoptimus", 1, 0, 1.7]]
MEMBERS = [["Name", "Joined", "Dues"], ["Ngozi", 2019, 20], ["Tariq", 2020, 20], ["Wren", 2021, 10]]


@pytest.mark.parametrize(
    ("tab", "rows"), [("Summary", STANDINGS), ("All-time stats 2024", STANDINGS), ("Members", MEMBERS)]
)
def test_a_tab_that_is_named_as_an_overview_is_no_tasting(tab, rows):
    tastings = read(workbook(**{tab: rows}, **NIGHTS))
    assert [tasting.name for tasting in tastings] == ["Stouts", "Ales"]
    assert f"no scores: “{tab}”" in " ".join(tastings[0].remarks)


def test_such_a_tab_is_read_if_it_alone_has_scores_or_its_name_says_more():
    assert read_one(workbook(Ranking=NIGHTS["Ales"], Notes=[["Next", "Host"], ["May", "Wren"]])).scores
    assert len(read(workbook(Stouts=NIGHTS["Stouts"], **{"Members' choice": NIGHTS["Ales"]}))) == 2


HABITS = [["Taster", "Average given", "Nights"], ["Ngozi", 3.25, 2], ["Tariq", 3.5, 2], ["Wren", 3, 1]]
ALL_DRINKS = NIGHTS["Stouts"] + NIGHTS["Ales"][1:]


@pytest.mark.parametrize("rows", [STANDINGS, MEMBERS, HABITS, ALL_DRINKS, NIGHTS["Ales"]])
def test_an_overview_under_another_name_is_asked_about(rows):
    data = workbook(**NIGHTS, Other=rows)
    assert "doubtful skip" in answers(question(data))
    for choices in ({"doubtful": "skip"}, {"ignore": ["Other"]}):
        assert [tasting.name for tasting in read(data, **choices)] == ["Stouts", "Ales"]
    assert len(read(data, doubtful="keep", scales="each")) == 3


def test_the_same_scores_on_another_day_are_no_copy():
    assert len(read(workbook(**{"May 2024": NIGHTS["Ales"], "June 2024": NIGHTS["Ales"]}))) == 2


@pytest.mark.parametrize("samples", [["Orval", "Kwak"], ["Wine 1", "Wine 2"]])
def test_the_same_people_may_score_the_same_names_again(samples):
    def night(*given):
        return [["Beer", "Ann", "Bob"], [samples[0], *given], [samples[1], 2, 3]]

    assert len(read(workbook(Spring=night(4, 5), Autumn=night(3, 5)))) == 2


def test_many_nights_of_numbered_glasses_are_no_copies():
    dice = random.Random(0)
    nights = {
        f"Theme {night}": [
            ["Glass", "Ngozi", "Tariq"],
            *([n, *dice.choices([3, 4, 5], k=2)] for n in range(1, 7)),
        ]
        for night in range(30)
    }
    assert len(read(workbook(**nights))) == 30


def test_a_tab_for_each_taster():
    def cards(*headings):
        return workbook(
            Ngozi=[["Beer", *headings], ["Old Tom", 4, 3, 7], ["Nightfall", 3, 2, 5]],
            Tariq=[["Beer", *headings], ["Nightfall", 1, 2, 3], ["Old Tom", 4, 5, 9]],
        )

    totals = [
        ("Ngozi", "Nightfall", 5),
        ("Ngozi", "Old Tom", 7),
        ("Tariq", "Nightfall", 3),
        ("Tariq", "Old Tom", 9),
    ]
    assert scores(read_one(cards("Aroma", "Taste", "Total"))) == totals
    unknown = cards("Zapach", "Smak", "Wynik")
    assert list(answers(question(unknown))) == [
        "taster_column tab",
        "sample_column tab",
        "tasting_column tab",
    ]
    assert scores(read_one(unknown, taster_column="tab", score_column="Wynik")) == totals


def test_guesses_under_the_scores_are_no_tasting():
    scored = [["Taster", "Assam", "Uva", "Yunnan"], ["Yu", 4, 8, 6], ["Bo", 5, 9, 5], [], ["Our hunches"]]
    words = [
        ["Taster", "Assam", "Uva", "Yunnan"],
        ["Yu", "Uva", "Assam", "Yunnan"],
        ["Bo", "Assam", "Uva", "Uva"],
    ]
    assert len(read_one(workbook(Teas=scored + words)).scores) == 6
    prices = workbook(Teas=[*scored, words[0], ["Yu", 3, 7, 7], ["Bo", 2, 9, 4]])
    assert "A6" in question(prices).question
    for choices in ({"doubtful": "skip"}, {"ignore": ["Teas!A6"]}):
        assert ("Yu", "Uva", 8) in scores(read_one(prices, **choices))


def test_another_group_with_the_same_flight_is_asked_about():
    guests = [["Beer", "Yu", "Bo", "Ola"], ["Old Tom", 3, 5, 4], ["Nightfall", 3, 1, 2]]
    assert "“Guests!A1”" in question(workbook(**NIGHTS, Guests=guests)).question
    assert len(read(workbook(**NIGHTS, Guests=guests), doubtful="keep")) == 3


def test_tabs_that_share_no_sample_are_not_taken_for_tasters():
    data = workbook(
        Stouts=[["Beer", "Score"], ["A", 4], ["B", 2]], Ales=[["Beer", "Score"], ["C", 5], ["D", 2]]
    )
    assert "tasting_column tab" in answers(question(data))


def test_an_export_with_an_added_tab_keeps_its_columns():
    (tasting,) = read(workbook(Ales=NIGHTS["Ales"]))
    text = write_csv([structs.replace(tasting, basis="mean")]).decode("utf-8-sig")
    export = list(csv.reader(io.StringIO(text)))
    assert read_one(workbook(Scores=export, Plans=[["Next", "Stouts"]], Summary=STANDINGS)).basis == "mean"
    data = workbook(Stouts=NIGHTS["Stouts"], Scores=export)
    assert "“Stouts”" in question(data).question
    assert read_one(data, doubtful="skip").basis == "mean"
    assert [one.basis for one in read(data, doubtful="keep")] == ["mean", "adjusted"]


def test_the_question_about_a_tab_beside_an_export_shows_that_tabs_doubts():
    export = list(csv.reader(io.StringIO(write_csv(read(workbook(Ales=NIGHTS["Ales"]))).decode())))
    data = workbook(Scores=export, New=[["Beer", "Yu", "Bo", "Moc"], ["P", 4, 3, "4%"], ["Q", 2, 5, "6%"]])
    asked = question(data)
    assert "“New”" in asked.question and "“Moc”" in asked.question
    assert read(data, **answers(asked)["ignore Moc"], doubtful="keep")[1].tasters == ["Yu", "Bo"]


def test_choices_reach_a_tab_beside_an_export_and_leave_the_export_whole():
    (tasting,) = read(workbook(Ales=NIGHTS["Ales"]))
    export = list(csv.reader(io.StringIO(write_csv([structs.replace(tasting, basis="mean")]).decode())))
    data = workbook(Scores=export, New=[["", "Yu", "Bo", "Wren"], ["P", 4, 3, 3], ["Q", 2, 5, 1]])
    exported, added = read(data, doubtful="keep", tasters="columns", ignore=["Wren", "Bo"])
    assert (exported.basis, exported.tasters, added.tasters) == ("mean", ["Ngozi", "Tariq"], ["Yu"])


def test_one_question_shows_everything_that_its_answer_decides():
    stouts = [["Beer", "Ngozi", "Tariq", "Wren", "Moc"], ["P", 4, 3, 5, "4%"], ["Q", 2, 3, 1, "6%"]]
    ales = [
        ["Beer", "Ngozi", "Tariq", "Wren"],
        ["R", 4, 35, 5],
        ["S", 2, 3, 1],
        ["T", 2, 45, 3],
        ["U", 2, 1, 3],
    ]
    asked = question(workbook(Stouts=stouts, Ales=[*ales, ["V", 3, 2, 4]], Other=MEMBERS))
    assert all(asked.question.count(f"“{doubted}”") == 1 for doubted in ("Moc", "35", "45", "Dues"))
    assert {"ignore Moc", "ignore Other!A1"} <= answers(asked).keys()


def test_cards_are_joined_by_what_their_columns_are():
    data = workbook(
        Yu=[["", "", "Beer", "Score", "Head"], ["", "", "P", 4, 1], ["", "", "Q", 3, 2]],
        Bo=[["", "", "Sample", "Rating", "Head"], ["", "", "P", 2, 5], ["", "", "Q", 5, 5]],
    )
    for choices in ({}, {"score_column": "D"}):
        tasting = read_one(data, taster_column="tab", **choices)
        assert scores(tasting) == [("Bo", "P", 2), ("Bo", "Q", 5), ("Yu", "P", 4), ("Yu", "Q", 3)]


def test_a_card_with_other_headings_is_not_lost():
    rows = [["P", 4, 1], ["Q", 3, 2]]
    data = workbook(Yu=[["Beer", "Nose", "Taste"], *rows], Bo=[["Beer", "Nose", "Flavour"], *rows])
    assert "The tab “Bo” has no scores under “Taste”" in refusal(data, score_column="Taste")


def test_several_cards_in_each_tab_are_several_tastings():
    card = [["Beer", "Score"], ["P", 4], ["Q", 2], []]
    tab = [["May"], *card, ["June"], *card]
    assert [(one.name, one.tasters) for one in read(workbook(Yu=tab, Bo=tab))] == [
        ("May", ["Yu", "Bo"]),
        ("June", ["Yu", "Bo"]),
    ]


def test_a_card_that_calls_its_scores_otherwise_is_still_a_card():
    def card(heading, first, second):
        return [["Beer", heading], ["Orval", first], ["Kwak", second]]

    data = workbook(Ngozi=card("Score", 4, 2), Tariq=card("Score", 5, 3), Wren=card("Mark", 3, 5))
    assert read_one(data).tasters == ["Ngozi", "Tariq", "Wren"]
