"""Where the reader's knowledge ends: splits and columns that it doubts, and layouts that it does not read."""

import pytest

from tests.storage.sheets.sheets import (
    EVENING,
    answers,
    by_sample,
    by_score,
    by_taster,
    question,
    read,
    read_one,
    refusal,
    scores,
    workbook,
)


@pytest.mark.parametrize("heading", ["Round", "Session", "Date"])
def test_a_split_by_each_tasters_own_order_is_asked_about(heading):
    order = [1, 2, 3, 4, 2, 1, 4, 3, 4, 3, 2, 1]
    rows = [f"{t},{s},{x},2026-03-2{n}" for n, (t, s, x) in zip(order, EVENING, strict=True)]
    sheet = "\n".join([f"Taster,Beer,Score,{heading}", *rows])
    offered = answers(question(sheet))
    assert list(offered) == ["tasting_column none", f"tasting_column {heading}"]
    assert scores(read_one(sheet, tasting_column="none")) == EVENING


def test_every_split_is_shown():
    nights = [by_score("", f"{night},{{taster}},{night} {{sample}},{{score}}") for night in ("Red", "White")]
    for tasting in read("Round,Taster,Beer,Score" + "".join(nights)):
        assert tasting.remarks[0] == "The file was split into 2 tastings by “Round”."
    tabs = workbook(May=[["Beer", "Yu", "Bo"], ["P", 4, 3]], June=[["Beer", "Yu", "Bo"], ["Q", 2, 5]])
    assert "2 tastings by its tables or tabs" in read(tabs)[1].remarks[0]


@pytest.mark.parametrize(
    ("sheet", "seems"),
    [
        ("Name,Beer 1,Score 1,Beer 2,Score 2\nAnn,P,4,Q,3\nBob,Q,2,R,5", "several scores"),
        ("Who,pie_A,pie_A_mark,pie_B,pie_B_mark\nAnn,P,4,Q,3\nBob,Q,2,R,5", "several scores"),
        ("Tea,What,Yu,Bo\nP,Aroma,4,3\nP,Taste,2,3\nQ,Aroma,1,5\nQ,Taste,4,4", "several rows"),
        (",,Yu,Bo\nP,Shop,a,b\n,Score,2,3\n,Hm,c,d\nQ,Shop,a,b\n,Score,4,4\n,Hm,e,f", "several rows"),
        ("Score 1,Score 2,Name,Beer 1,Beer 2\n4,3,Ann,P,Q\n2,5,Bob,Q,R", "several scores"),
        ("Yu,Bo,Al,,Tea\n4,3,1,Aroma,P\n2,3,1,Taste,P\n1,5,2,Aroma,Q\n4,4,2,Taste,Q", "several rows"),
        ("Tea,,Yu,Bo\nP,Hm,a,b\nP,Score,2,3\n\nQ,Hm,c,d\nQ,Score,4,4", "several rows"),
        ("Name,Beer,Score,Beer,Score\nYu,P,4,R,3\nYu,Q,2,S,5\nBo,P,5,R,1\nBo,Q,2,S,4", "several scores"),
        ("Name,White,White score,Red,Red score\nYu,P,4,R,3\nBo,Q,2,S,5\nAl,P,3,S,4", "several scores"),
        ("Taster,Starter,Score,Main,Score\nYu,P,4,R,3\nBo,Q,2,S,5\nAl,P,3,S,4", "several scores"),
        ("Tea,Criterion,Yu,Bo\nP,Funk,4,3\nP,Zing,2,3\nQ,Funk,1,5\nQ,Zing,4,4", "several rows"),
        ("Tea,Co,Yu,Bo\nP,Hm,a,b\nP,Zing,2,3\nQ,Hm,c,d\nQ,Zing,4,4", "several rows"),
        ("Taster,1st,2nd,3rd\nYu,7,2,5\nBo,7,5,8\nAl,2,7,", "only names, picks or words"),
        ("Place,Ann,Bob,Eve\nFirst,2,2,3\nSecond,1,3,2\nThird,3,1,1", "only names, picks or words"),
        ("No.,Best,Worst\n1,P,Q\n2,P,R\n3,Q,R", "only names, picks or words"),
    ],
)
def test_a_layout_that_is_not_read_is_named_at_once(sheet, seems):
    message = refusal(sheet)
    assert seems in message and "Rearrange it into a row a score" in message


def test_samples_that_are_called_first_and_second_are_still_scored():
    (tasting,) = read("Taster,First,Second\nYu,4,4\nBo,5,2\nAl,3,1")
    assert [sample.name for sample in tasting.samples] == ["First", "Second"] and len(tasting.scores) == 6


def test_answers_that_lead_nowhere_are_not_offered_and_the_likeliest_comes_first():
    rows = [f"{'odd' if n == 3 else ''},Same,R{n},{t},{s},{x},{x}" for n, (t, s, x) in enumerate(EVENING, 1)]
    sheet = "\n".join(["Uwagi,Sala,Wpis,Taster,Co,Aroma,Overall", *rows])
    assert question(sheet).answers[0].values == ["Overall"]
    offered = list(answers(question(sheet.replace("Taster", "Kto"), score_column="Overall")))
    assert offered[:2] == ["taster_column D", "taster_column E"]
    assert "tasters rows" not in offered  # which would leave one sample


def test_a_sum_that_would_leave_out_half_of_the_rows_is_not_offered():
    sheet = "Taster,Beer,Nose,Taste\nYu,P,4,\nYu,Q,3,2\nBo,P,5,\nBo,Q,1,1\nWren,P,2,\nWren,Q,2,4"
    assert list(answers(question(sheet))) == ["score_column Nose", "score_column Taste"]


def test_a_faulty_cell_does_not_hide_the_right_answer():
    sheet = by_score("Taster,Beer,Nose,Taste", "{taster},{sample},{n},{score}", "Yu,Old Tom,3,oops")
    assert "“oops”" in refusal(sheet, **answers(question(sheet))["score_column Taste"])


@pytest.mark.parametrize("choices", [{}, {"doubtful": "keep"}])
def test_a_sample_without_a_name_is_never_ranked(choices):
    assert "Row 3: the score “5” has no sample" in refusal("Beer,Yu,Bo\nP,4,3\n,5,1\nQ,2,2", **choices)
    assert "has no sample" in refusal("Taster,P,,Q\nYu,4,5,2\nBo,3,1,2\nWren,1,4,4", **choices)
    assert len(read_one("Beer,Yu,Bo\nP,4,3\nQ,2,2\n,3.3,2.7", **choices).samples) == 2


def test_a_price_that_could_be_scores_is_asked_about_and_kept_either_way():
    beside = by_sample("Beer,Ngozi,Tariq,Wren,Price", "{name},{a},{b},{c},{n}")
    under = by_taster(
        "Taster,Old Tom,Blue Moon,Hoptimus,Nightfall", "{name},{a},{b},{c},{d}", "Price,1,2,3,4"
    )
    for sheet in (beside, under):
        offered = answers(question(sheet))
        assert [one.price for one in read_one(sheet, **offered["doubtful skip"]).samples] == [1, 2, 3, 4]
        assert read_one(sheet, **offered["doubtful keep"]).tasters[-1] == "Price"


@pytest.mark.parametrize("people", ["Ann,{},Ben,Clara", "Ngozi,{},Tariq,Wren"])
def test_an_unknown_column_that_does_not_follow_the_tasters_is_asked_about(people):
    rows = "P,5,{},5,4\nQ,4,{},4,5\nR,3,{},2,3\nS,1,{},2,1\nT,2,{},1,1\nU,5,{},4,5"
    header = f"Beer,{people}\n"
    assert "“Chmiel”" in question(header.format("Chmiel") + rows.format(*"215342")).question
    assert "Priya" in read_one(header.format("Priya") + rows.format(*"453124")).tasters
    assert "Zoe" in read_one(header.format("Zoe") + rows.format(*"215342")).tasters


@pytest.mark.parametrize("people", ["JB,KT,AR", "Ngozi Obi,Tariq Aziz,Wren Lee"])
def test_so_is_a_bare_word_among_initials_or_full_names_who_agree_less(people):
    sheet = f"Beer,{people},{{}}\nP,5,3,4,2\nQ,4,5,3,1\nR,2,3,4,5\nS,1,3,1,3\nT,3,1,2,4\nU,3,4,5,2"
    assert "“Legs”" in question(sheet.format("Legs")).question
    assert "Yu Chen" in read_one(sheet.format("Yu Chen")).tasters


@pytest.mark.parametrize("heading", ["Head", "Hoppiness", "Süffigkeit", "Intensidad", "Would buy again"])
def test_a_column_that_is_headed_unlike_a_name_is_asked_about_though_it_follows_the_tasters(heading):
    sheet = by_sample(f"Beer,Ngozi,Tariq,Wren,{heading}", "{name},{a},{b},{c},{a:.0f}")
    assert scores(read_one(sheet, **answers(question(sheet))["doubtful skip"])) == EVENING


@pytest.mark.parametrize("name", ["Mr Young", "Jan van Dijk", "Chung", "Constance", "Felicity", "Ola's dad"])
def test_a_name_that_ends_like_a_quality_is_still_a_taster(name):
    assert name in read_one(by_sample(f"Beer,Ngozi,{name},Wren", "{name},{a},{b},{c}")).tasters


def test_rows_of_unknown_things_under_peoples_names_are_offered_only_as_a_grid():
    given = iter("534213442551234123553211")
    rows = [
        f"{tea},{thing},{next(given)},{next(given)},{next(given)}"
        for tea in "PQRS"
        for thing in ("Funk", "Zing")
    ]
    offered = answers(question("\n".join(["Tea,Co,Ann,Ben,Clara", *rows])))
    assert list(offered) == ["tasters columns", "tasters rows"]


@pytest.mark.parametrize("heading", ["", "Co", "Category"])
def test_a_grid_is_offered_first_unless_something_speaks_for_a_column_of_tasters(heading):
    def first_answer(down, across):
        given = iter("534213442551234123553211534")
        rows = [[tea, name, *(next(given) for _ in across)] for tea in "PQR" for name in down]
        sheet = "\n".join(map(",".join, [["Tea", heading, *across], *rows]))
        return question(sheet).answers[0].option

    assert first_answer(["Funk", "Zing"], ["Ngozi", "Tariq", "Wren"]) == "tasters"
    assert first_answer(["Ann", "Ben", "Clara"], ["Funk", "Zing"]) == "taster_column"


def test_rows_that_are_described_further_are_likelier_to_be_samples():
    sheet = by_sample("Name,Laden,Score X,Score Y", "{name},Markt,{a},{b}")
    assert list(answers(question(sheet))) == ["tasters columns", "tasters rows"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Wine,Yu,Bo\nWhites,,\nP,4,3\nQ,2,3\nReds,,\nR,4,5",
        "Wine,Country,Yu,Bo\nP,Chile,4,3\nQ,Italy,2,3\nReds,,,\nR,Italy,4,5",
    ],
)
def test_a_title_between_the_rows_is_no_sample(sheet):
    tasting = read_one(sheet)
    assert [sample.name for sample in tasting.samples] == ["P", "Q", "R"]
    assert "“Reds”" in tasting.sources.left_out[0]


def test_a_tab_without_headings_is_not_dropped():
    data = workbook(May=[["Beer", "Yu", "Bo"], ["P", 4, 3]], June=[["Q", 4, 4], ["R", 2, 1], ["S", 3, 3]])
    message = refusal(data)
    assert "no row of headings" in message and "“June!A1”" in message
    assert read_one(data, ignore=["June!A1"]).name == "May"


def test_tabs_that_lie_opposite_ways_can_each_be_answered_for():
    data = workbook(
        May=[["", "Ngozi", "Tariq"], ["Orval", 4, 3], ["Kwak", 2, 3]],
        June=[["", "Leffe", "Duvel"], ["Yu", 4, 3], ["Priya", 2, 1]],
    )
    second = question(data, **answers(question(data))["tasters columns,ask"])
    assert "“June!A1”" in second.question
    tastings = read(data, **answers(second)["tasters columns,rows"])
    assert [one.tasters for one in tastings] == [["Ngozi", "Tariq"], ["Yu", "Priya"]]
