"""Tastings, dates, notes, traits and scales."""

from datetime import date

import pytest

from blindpour.inference.scale import Scale
from blindpour.storage.sheets import SheetSample
from tests.storage.sheets.sheets import answers, question, read, read_one, scores, workbook

MARCH, APRIL = date(2025, 3, 14), date(2025, 4, 2)


def outline(tastings):
    return [(tasting.name, tasting.date, len(tasting.scores)) for tasting in tastings]


@pytest.mark.parametrize(
    ("march", "april"),
    [
        ("2025-03-14", "2025-04-02"),
        ("14.3.25", "2.4.25"),
        ("14/03/2025", "02/04/2025"),
        ("3/14/2025", "4/2/2025"),
        ("14 März 2025", "2-Apr-25"),
        ('"March 14th, 2025"', "2025-04-02T20:00:00Z"),
        ("45730", "45749"),
    ],
)
def test_a_date_column_splits_tastings(march, april):
    tastings = read(f"date,taster,sample,score\n{march},Yu,A,1\n{april},Yu,A,2\n{march},Wren,A,3")
    assert outline(tastings) == [("2025-03-14", MARCH, 2), ("2025-04-02", APRIL, 1)]


def test_dates_that_read_two_ways_are_asked_about():
    sheet = "date,taster,sample,score\n02/04/2025,Yu,A,1\n03/05/2025,Yu,A,2"
    labels = {answer.values[0]: answer.label for answer in question(sheet).answers}
    assert labels == {"day-first": "2 Apr 2025", "month-first": "4 Feb 2025"}
    assert read(sheet, dates="day-first")[0].date == APRIL
    assert outline(read(sheet, dates="skip")) == [("02/04/2025", None, 1), ("03/05/2025", None, 1)]


def test_a_title_that_returns_is_another_tasting_but_a_latecomer_is_not():
    tastings = read("""
        tasting,date,taster,sample,score
        Stouts,2025-03-14,Yu,A,1
        stouts,2025-03-15,Wren,A,2
        Stouts,2025-04-02,Yu,B,3
        """)
    assert outline(tastings) == [("Stouts", MARCH, 2), ("Stouts", APRIL, 1)]


@pytest.mark.parametrize(
    "sheet",
    [
        "Event,Date,Beer,Yu,Wren\nAles,14.3.2025,A,1,2\n,,B,3,4\n,,Average,2,3\nSours,2.4.2025,A,5,\n,,C,2,1",
        "Ales\nDate:,14.3.2025\nBeer,Yu,Wren\nA,1,2\nB,3,4\n\nSours\nDate:,2.4.2025\nBeer,Yu,Bo\nA,5,\nC,2,1",
        "Tasting,Ales,,Sours,\nDate,14.3.2025,,2.4.2025,\nBeer,A,B,A,C\nYu,1,3,5,2\nWren,2,4,,1",
    ],
    ids=["merged cells", "stacked", "side by side"],
)
def test_several_tastings_in_one_grid(sheet):
    assert outline(read(sheet)) == [("Ales", MARCH, 4), ("Sours", APRIL, 3)]


def test_tables_beside_each_other_are_tastings():
    tastings = read("Ales,,,,Sours\nBeer,Yu,Bo,,Beer,Yu\nA,1,2,,C,3\nB,2,3")
    assert outline(tastings) == [("Ales", None, 4), ("Sours", None, 1)]


@pytest.mark.parametrize(
    "sheet",
    ["Beer,Yu,Bo\nA,4,3\n\nB,-,-\nC,3,2", "Taster,Beer,Score\nYu,A,4\nYu,B,2\n\nBo,A,\nBo,B,3\nBo,C,5"],
)
def test_a_row_without_scores_after_a_gap_is_no_header(sheet):
    assert len(read_one(sheet).scores) == 4


def test_a_header_with_an_empty_corner_needs_no_gap_above_it():
    tastings = read(",Ann,Bob,Eva\nStout,4,3,5\nPils,2,3,1\n,Tom,Ann,Bob\nIPA,1,2,4\nGose,3,3,5")
    assert [one.tasters for one in tastings] == [["Ann", "Bob", "Eva"], ["Tom", "Ann", "Bob"]]


def test_the_total_of_no_parts_is_no_score():
    tasting = read_one("Judge,Entry,Aroma,Flavour,Total\nYu,A,9,18,27\nYu,B,0,0,0\nBo,A,,,0\nBo,B,5,5,10")
    assert scores(tasting) == [("Bo", "B", 10), ("Yu", "A", 27), ("Yu", "B", 0)]


def test_a_title_that_all_cards_share_is_kept():
    card = [["14 March 2025"], ["Beer", "Score"], ["P", 4], ["Q", 2]]
    assert read_one(workbook(Yu=card, Bo=card)).date == MARCH


def test_titles_between_the_rows_split_tastings():
    tastings = read("Beer,Yu,Wren\n14 March 2025\nA,1,2\nB,3,4\n2 Apr 2025\nA,5,\nC,2,1")
    assert outline(tastings) == [("14 March 2025", MARCH, 4), ("2 Apr 2025", APRIL, 3)]


def test_a_tab_is_a_tasting_and_other_tabs_are_mentioned():
    tastings = read(
        workbook(
            About=[["Our club"], ["Scores are out of five"]],
            Ales=[["Date", MARCH], [], ["Beer", "Ngozi", "Wren", "Tariq"], ["A", 1, 2, 2], ["B", 3, 4, 1]],
            Sours=[["2 Apr 2025"], ["", "C", "D"], ["Ngozi", 5, 1], ["wren", 2, "-"], ["Tariq", 2, 2]],
            Ranking=[["Beer", "Average", "Rank"], ["B", 3.5, 1], ["A", 1.5, 2]],
        )
    )
    assert outline(tastings) == [("Ales", MARCH, 6), ("Sours", APRIL, 5)]
    assert tastings[1].tasters == ["Ngozi", "Wren", "Tariq"]
    assert "no scores: “Ranking”" in " ".join(tastings[0].remarks)


def test_a_form_keeps_the_last_answer_and_is_split_when_used_again():
    first, second = read("""
        Timestamp,Name,Beer 1,Beer 2
        2025-03-14 23:50,Yu,1,2
        2025-03-14 23:55,Yu,4,2
        2025-03-15 00:10,Wren,3,3
        2025-03-15 00:12,Yu,5,2
        2025-04-02 20:00,Yu,2,1
        """)
    assert scores(first) == [
        ("Wren", "Beer 1", 3),
        ("Wren", "Beer 2", 3),
        ("Yu", "Beer 1", 5),
        ("Yu", "Beer 2", 2),
    ]
    assert (first.date, second.date, len(second.scores)) == (MARCH, APRIL, 2)


def used_on(*days):
    rows = [f"{day} 20:00,{name},4,2" for day in days for name in ("Yu", "Bo", "Ola")]
    return "\n".join(["Timestamp,Name,Beer 1,Beer 2", *rows])


def test_a_silent_week_splits_a_form_within_a_month_and_without_names():
    for ignore in ([], ["Name"]):
        assert [len(one.scores) for one in read(used_on("2025-03-01", "2025-03-15"), ignore=ignore)] == [6, 6]


def test_a_form_that_everyone_answers_again_within_a_week_is_asked_about():
    sheet = used_on("2025-03-30", "2025-04-02")
    offered = answers(question(sheet))
    assert [one.date.day for one in read(sheet, **offered["tasting_column Timestamp"])] == [30, 2]
    assert len(read_one(sheet, **offered["repeats last"]).scores) == 6


def test_a_tasting_column_overrules_a_row_of_dates():
    sheet = "Taster,Room,Pils,Stout\nDate,,2025-03-14,2025-04-02\nYu,Up,4,3\nBo,Down,2,3"
    assert [one.name for one in read(sheet, tasting_column="Room")] == ["Up", "Down"]


def test_notes_and_traits_are_kept():
    tasting = read_one("""
        Beer;Style;Country;Price;Yu;Yu notes;Wren;Comments from Wren
        Old Tom;Ale;UK;3,50 €;4;"malty; long";3;-
        Rare;;n/a;1.200;2;;5;wow
        Corked;Gose;DE;gift;-;;-;
        """)
    assert tasting.samples == [
        SheetSample(1, "Old Tom", "Ale", "UK", 3.5),
        SheetSample(2, "Rare", None, None, 1200),
        SheetSample(3, "Corked", "Gose", "DE", None),
    ]
    assert [score.note for score in tasting.scores] == ["malty; long", None, None, "wow"]


def test_spellings_are_one_name_but_two_makers_are_two_drinks():
    tasting = read_one("""
        taster,brewery,beer,score
        chloe ,North,IPA,1
        Chloé,South,IPA,2
        Chloé,South,Kölsch,3
        Yu,South,kolsch,4
        """)
    assert tasting.tasters == ["Chloé", "Yu"]
    assert [sample.name for sample in tasting.samples] == ["IPA (North)", "IPA (South)", "Kölsch"]


def test_a_second_score_is_a_second_glass():
    tasting = read_one("taster,sample,score\nYu,A,1\nYu,B,2\nYu,A,3")
    assert [(s.glass, s.name) for s in tasting.samples] == [(1, "A"), (2, "B"), (3, "A")]
    assert "poured again: “A” (row 4)" in tasting.remarks[-1]


@pytest.mark.parametrize(
    ("cells", "scale"),
    [
        ("1 5", "1-5/1"),
        ("2 3.7", "1-5/0.5"),
        ("0 4", "0-5/0.5"),
        ("3 7", "1-10/1"),
        ("0 7.5", "0-10/0.5"),
        ("3/10 4/10", "1-10/1"),
        ("12 17", "0-20/0.5"),
        ("85 92", "0-100/1"),
        ("-1 9.5", "-1-10/0.5"),
        ("40 120.5", "0-121/1"),
    ],
)
def test_the_smallest_usual_scale_is_taken_and_named(cells, scale):
    tasting = read_one("taster,sample,score\nYu,A,{}\nYu,B,{}".format(*cells.split()))
    assert tasting.scale == Scale.parse(scale)
    assert scale in tasting.remarks[0]


def test_a_scale_column_wins_and_scores_between_steps_are_kept():
    tasting = read_one("taster,sample,score,scale\nYu,A,3.14,0-20/1", scale=Scale(1, 5, 1))
    assert (tasting.scale, tasting.scores[0].score) == (Scale(0, 20, 1), 3.14)


def test_a_score_far_above_the_rest_is_asked_about():
    sheet = "Beer,Yu,Wren\nA,1,2\nB,3,45\nC,4,2"
    assert "Row 3: “45” from “Wren” is far above" in question(sheet).question
    without = read_one(sheet, doubtful="skip")
    assert (len(without.scores), without.scale) == (5, Scale(1, 5, 1))
    assert ("Wren", "B", 45) in scores(read_one(sheet, doubtful="keep"))


POOR_NIGHT = "tasting,taster,sample,score\nAbbey,Yu,A,{}\nAbbey,Yu,B,6\nLagers,Yu,C,4.5\nLagers,Yu,D,2"


def test_one_file_has_one_scale_unless_it_or_the_user_says_otherwise():
    def scales(sheet, **choices):
        return [str(tasting.scale) for tasting in read(sheet, **choices)]

    assert scales(POOR_NIGHT.format(9)) == ["1-10/0.5", "1-10/0.5"]
    assert scales(POOR_NIGHT.format(9), scales="each") == ["1-10/1", "1-5/0.5"]
    assert scales(POOR_NIGHT.format(9).replace("4.5", "4.5/5")) == ["1-10/1", "1-5/0.5"]
    assert list(answers(question(POOR_NIGHT.format(88)))) == ["scales each", "scales one"]
    assert scales("taster,sample,Score (1-10)\nYu,A,4\nYu,B,3") == ["1-10/1"]


def test_percentages_and_the_gaps_that_pandas_writes():
    tasting = read_one("Wine,Yu,Bo\nRioja,85%,90%\nSoave,NaN,72.5 %")
    assert scores(tasting) == [("Bo", "Rioja", 90), ("Bo", "Soave", 72.5), ("Yu", "Rioja", 85)]
    assert tasting.scale == Scale(0, 100, 1)


@pytest.mark.parametrize("heading", ["Brought by", "Who made it", "Brewer"])
def test_who_brought_a_sample_is_a_detail(heading):
    for sheet in (
        f"Beer,{heading},Yu,Bo\nA,Wren,1,2\nB,,3,5",
        f"Judge,Beer,{heading},Score\nYu,A,Wren,1\nYu,B,,3",
    ):
        assert [sample.brought_by for sample in read_one(sheet).samples] == [("Wren",), ()]
