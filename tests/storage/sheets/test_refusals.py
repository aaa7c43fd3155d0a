"""What the reader asks about, and what it refuses."""

import contextlib
import io
import zipfile

import pytest
import xlsxwriter

from blindpour.inference.scale import Scale
from blindpour.refusal import Refusal
from blindpour.storage.sheets import Ambiguous, read_sheet
from blindpour.storage.sheets.choices import Unreadable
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

BEERS = "Old Tom,Blue Moon,Hoptimus,Nightfall"
LONG, DOWN, ACROSS = "{taster},{sample},{score}", "{name},{a},{b},{c}", "{name},{a},{b},{c},{d}"
QUESTIONS = [
    (by_sample(",Ngozi,Tariq,Wren", DOWN), "tasters columns"),
    (by_taster(f"Name,{BEERS}", ACROSS), "tasters rows"),
    (by_score("Kto,Co,Ile", LONG), "taster_column A"),
    (by_score("Taster,Beer,Nose,Palate", "{taster},{sample},{n},{score}"), "score_column Palate"),
    (by_score("Taster,Beer,Aroma,Overall", "{taster},{sample},{n},{score}"), "score_column Overall"),
    (by_sample("Beer,Moc,Ngozi,Tariq,Wren", "{name},4.{n},{a},{b},{c}"), "doubtful skip"),
    (by_sample("Beer,Bitterkeit,Ngozi,Tariq,Wren", "{name},{n}5,{a},{b},{c}"), "doubtful skip"),
    (by_sample("Beer,Ngozi,Tariq,Wren,Goryczka", DOWN + ",{n}5"), "doubtful skip"),
    (by_sample("Beer,Ngozi,Tariq,Wren,Moc", DOWN + ",{n}%"), "doubtful skip"),
    (by_sample("Beer,Ngozi,Tariq,Wren,Miejsce", DOWN + ",{place}"), "doubtful skip"),
    (by_taster(f"Taster,How many a week?,{BEERS}", "{name},{n},{a},{b},{c},{d}"), "doubtful skip"),
    (by_taster(f"Taster,Rate your own palate,{BEERS}", "{name},{n},{a},{b},{c},{d}"), "doubtful skip"),
    (
        by_sample("Beer,Ngozi nose,Ngozi score,Tariq nose,Tariq score,Wren", "{name},1,{a},2,{b},{c}"),
        "doubtful keep",
    ),
    (by_sample("Beer,Ngozi,Tariq,Wren,Average,Piana", DOWN + ",{mean},{a}"), "doubtful skip"),
    (by_sample("Beer,Piana,Style,Ngozi,Tariq,Wren", "{name},{c},Ale,{a},{b},{c}"), "doubtful skip"),
    (by_sample("Beer,Ngozi,Tariq,Wren,Pub price", DOWN + ",{n}"), "doubtful skip"),
    (by_sample("Beer,Ngozi,Tariq,Wren,Ortalama", DOWN + ",{mean:.1f}"), "doubtful skip"),
    (
        by_sample(
            "Beer,Ngozi nose,Ngozi taste,Tariq nose,Tariq taste,Wren nose,Wren taste",
            "{name},1,{a},2,{b},3,{c}",
        ),
        "score_column taste",
    ),
    (
        by_taster(
            "Taster,Cups a week," + ",".join(f"{beer}: zapach,{beer}: ogółem" for beer in BEERS.split(",")),
            "{name},{n},1,{a},2,{b},3,{c},4,{d}",
        ),
        "score_column ogolem",
    ),
]


@pytest.mark.parametrize(("sheet", "right"), QUESTIONS, ids=lambda text: text[:30])
def test_one_answer_is_right(sheet, right):
    offered = answers(question(sheet))
    assert scores(read_one(sheet, **offered.pop(right))) == EVENING
    for wrong in offered.values():
        with contextlib.suppress(Ambiguous):
            assert scores(read(sheet, **wrong)[0]) != EVENING


FLIGHTS = "Wine,Taster,Colour,Rating\n" + "".join(
    f"{wine},{taster},{colour},{wine + len(colour) + len(taster) % 2}\n"
    for colour in ("red", "white")
    for taster in ("Yu", "Ola")
    for wine in (1, 2, 3)
)


def test_a_spare_column_that_explains_the_repeats_is_asked_about():
    asked = question(FLIGHTS)
    assert asked.answers[0].label == "“Colour” (red, white) tells tastings apart"
    assert [one.name for one in read(FLIGHTS, **answers(asked)["tasting_column Colour"])] == ["red", "white"]
    joined = read_one(FLIGHTS, **answers(asked)["sample_column Colour Wine"])
    assert ("Yu", "white / 3", 8) in scores(joined) and len(joined.samples) == 6
    assert len(read_one(FLIGHTS, repeats="last").scores) == 6
    named = read_one(FLIGHTS, taster_column="B", sample_column="A", score_column="D")
    assert len(named.scores) == 12 and "“Colour”" in named.remarks[0]


def test_neither_a_year_nor_a_style_names_the_samples_where_another_column_could():
    rows = [
        f"{taster},{style},{2010 + n % 2},Lot {n},{80 + n}"
        for n, (taster, style) in enumerate(["Ya", "Yb", "Wa", "Wb"])
    ]
    sheet = "\n".join(["Taster,Variety,Year,Title,Points", *rows])
    assert "sample_column Title" in answers(question(sheet))


@pytest.mark.parametrize(
    "sheet",
    [
        "Taster,Beer,Verdict,Cups\nYu,A,good,2\nYu,B,bad,2\nBo,A,bad,5\nBo,B,bad,5",
        "Taster,Beer,Guessed ABV\nYu,A,4\nYu,B,7\nBo,A,5\nBo,B,6",
        "Taster,Order,Score\nYu,1,4\nYu,2,3\nYu,3,3\nBo,1,2\nBo,2,5\nBo,3,2",
    ],
)
def test_a_lone_and_doubtful_answer_is_neither_taken_nor_asked_for(sheet):
    with pytest.raises(Unreadable, match="Only one answer fits") as refused:
        read(sheet)
    option, column = refused.value.way_out.rstrip(".").split()[-2:]
    assert len(read_one(sheet, **{option[2:].replace("-", "_"): column}).scores) == sheet.count("\n")


@pytest.mark.parametrize(
    "sheet",
    [
        "Timestamp,Which number?,Smoke,Salt\n2026-01-01 20:00,1,4,2\n2026-01-01 20:01,1,3,2",
        "Beer,Round 1,Round 2\nA,4,3\nB,2,2\nC,5,4",
        "Beer,2022,2023,2024\nA,4,3,2\nB,2,2,5\nC,5,4,4",
    ],
)
def test_a_number_a_round_or_a_year_is_not_taken_for_a_name(sheet):
    assert question(sheet).answers


def test_a_surname_tells_two_answers_apart():
    sheet = "Timestamp,First name,Last name,A,B\n2026-01-01 20:00,Yu,Ng,4,3\n2026-01-01 20:01,Yu,Oh,2,5"
    assert read_one(sheet, **answers(question(sheet))["taster_column C B"]).tasters == ["Ng / Yu", "Oh / Yu"]


def test_one_persons_rating_beside_attributes_is_on_offer():
    sheet = "Beer,Smoke,Salt,Funk,Rating\nA,4,3,5,2\nB,2,3,1,5\nC,5,4,3,1"
    said = answers(question(sheet))["score_column Rating"]
    said |= answers(question(sheet, **said))["taster_column none"]
    assert [score.score for score in read_one(sheet, **said).scores] == [2, 5, 1]


def test_the_user_can_list_a_grids_columns_among_others():
    sheet = "id,cups,good_diff,good_pils,good_wit,sweet_diff\n1,3,1,3,2,0\n2,1,4,5,1,2"
    tasting = read_one(sheet, tasters="rows", taster_column="id", score_column=["good_pils", "E"])
    assert scores(tasting) == [
        ("1", "good_pils", 3),
        ("1", "good_wit", 2),
        ("2", "good_pils", 5),
        ("2", "good_wit", 1),
    ]


def test_columns_that_were_picked_as_scores_may_be_a_grid():
    sheet = by_sample("Beer,Ngozi,Tariq,Wren,Piana", DOWN + ",{a}")
    picked = {"score_column": ["B", "C", "D"]}
    said = answers(question(sheet, **picked))["tasters columns"]
    assert scores(read_one(sheet, **picked, **said)) == EVENING


def test_guesses_at_the_origin_are_no_detail_of_the_sample():
    tasting = read_one("Name,Wine,Rating,Country\nYu,A,4,Italy\nYu,B,2,Chile\nBo,A,5,Chile\nBo,B,3,Italy")
    assert tasting.tasters == ["Yu", "Bo"] and not any(sample.origin for sample in tasting.samples)


def test_parts_add_up_and_are_kept():
    sheet = "Judge,Entry,Aroma,Flavour,Overall\nYu,A,10,18,7\nYu,B,6,12,9\nBo,A,9,17,6\nBo,B,5,,8"
    summed = read_one(sheet, **answers(question(sheet))["score_column Aroma Flavour Overall"])
    assert scores(summed) == [("Bo", "A", 32), ("Yu", "A", 35), ("Yu", "B", 27)]
    assert [part.name for part in summed.parts] == ["Aroma", "Flavour", "Overall"]
    assert summed.scores[0].parts == (10, 18, 7)
    assert summed.sources.left_out == ("Left out for lack of a part: row 5.",)
    totalled = read_one("Judge,Entry,Aroma,Flavour,Total\nYu,A,10,18,28\nYu,B,6,12,18")
    assert [(one.score, one.parts) for one in totalled.scores] == [(28, (10, 18)), (18, (6, 12))]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"taster_column": "Nobody"}, "no column “Nobody”"),
        ({"tasting_column": "Nobody"}, "no column “Nobody”"),
        ({"taster_column": ["none", "A"]}, "no column “none”"),
        ({"score_column": "Nobody"}, "no column “Nobody”"),
        ({"taster_column": "A", "sample_column": "A"}, "two roles"),
        ({"tasters": "columns", "taster_column": "A"}, "cannot both hold the same names"),
    ],
)
def test_an_option_that_cannot_be_obeyed_is_refused(choices, cause):
    for sheet in (by_score("taster,sample,score", LONG), by_sample("Beer,Ngozi,Tariq,Wren", DOWN)):
        assert cause in refusal(sheet, **choices)


@pytest.mark.parametrize("tasters", ["rows", "columns"])
def test_a_row_a_score_is_no_grid(tasters):
    assert refusal(by_score("taster,sample,score", LONG), tasters=tasters)


def test_options_overrule_headings():
    sheet = by_score("sample,taster,score,Again", "{taster},{sample},1,{score}")
    assert scores(read_one(sheet, taster_column="A", sample_column="B", score_column="Again")) == EVENING
    assert scores(read_one(by_taster(f"Beer,{BEERS}", ACROSS), taster_column="Beer")) == EVENING


def test_an_answer_about_one_tab_leaves_a_plain_tab_alone():
    data = workbook(A=[["Beer", "Yu", "Bo"], ["X", 1, 2]], B=[["", "P", "Q"], ["Wren", 1, 2]])
    assert [tasting.tasters for tasting in read(data, tasters="rows")] == [["Yu", "Bo"], ["Wren"]]


def test_a_heading_is_obeyed_in_every_tab_that_has_it():
    data = workbook(
        May=[["Taster", "Beer", "Nose", "Taste"], ["Yu", "A", 1, 4], ["Yu", "B", 2, 5]],
        June=[["Taster", "Beer", "Score", "Taste"], ["Yu", "C", 1, 3], ["Yu", "D", 2, 4]],
    )
    assert [[one.score for one in t.scores] for t in read(data, score_column="Taste")] == [[4, 5], [3, 4]]


def test_a_tab_that_lacks_the_heading_is_never_dropped_for_that():
    may = [["Taster", "Beer", "Nose", "Taste"], ["Yu", "A", 1, 4], ["Yu", "B", 2, 5]]
    renamed = workbook(May=may, June=[["Taster", "Beer", "Nose", "Flavour"], *may[1:]])
    assert "“June!A1”" in question(renamed, score_column="Taste").question
    faulty = workbook(May=may, June=[["Taster", "Beer", "Score"], ["Yu", "C", 3], ["Yu", "D", "oops"]])
    assert "“oops”" in refusal(faulty, score_column="Taste")


def test_rows_of_things_that_were_scored_are_not_taken_for_tasters():
    assert "“Aroma”" in question(",Pale Ale,Stout,Pils\nAroma,4,3,1\nTaste,4,2,2\nFinish,3,3,1").question


def test_columns_and_rows_can_be_ignored():
    sheet = by_sample("Beer,Moc,Ngozi,Tariq,Wren,Yu", "{name},4.{n},{a},{b},{c},1", "Water,0,1,1,1,1")
    assert scores(read_one(sheet, ignore=["moc", "F", "Water"])) == EVENING
    assert "“Nobody”" in refusal(sheet, ignore=["Nobody"])


@pytest.mark.parametrize("cell", ["great", "inf", "-inf", "1e999", "3-4", "4..5", "03-May", "1e30"])
def test_a_bad_cell_is_named_with_its_row(cell):
    for sheet in (f"taster,sample,score\nYu,A,4\n\nYu,B,{cell}", f"Beer,Yu,Bo\nA,4,3\nB,2,1\nC,3,{cell}"):
        assert f"Row 4: “{cell}”" in refusal(sheet)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("", "No scores"),
        ("taster,sample,score", "No scores"),
        ("taster,sample,score\nYu,A,\nYu,B,-", "every score is blank"),
        ("taster,sample\nYu,A\nYu,B", "No scores"),
        ("sample,score\nA,1\nB,2", "no taster column"),
        ("taster,score\nYu,1\nBo,2", "no sample column"),
        ("Yu,A,1\nYu,B,2\nBo,A,3\nBo,B,4\nWren,A,1\nWren,B,2", "no row of headings"),
        ("Old Tom,1,2.5,4\nNightfall,3,5,4\nHoptimus,2,2,1", "no row of headings"),
        ("taster,sample,score\nYu,A,1\nYu,B,2\n,C,3", "Row 4: the score “3” has no taster"),
        ("taster,sample,score\nYu,A,good\nYu,B,bad", "Row 2: “good”"),
        ("taster,sample,score\nYu,A,1\nYu,B,2,5", "Row 3 has 4 cells"),
        ("taster,sample,score,note\nYu,A,1,\nYu,B,2,5,", "Row 3 has 5 cells"),
        ('taster,sample,score,note\nYu,A,1,"hm\nYu,B,2,', "Row 2 has a quotation mark"),
        ("taster,sample,score\nYu,A,4/5\nYu,B,7/10", "out of 5"),
        ("taster,sample,score,scale\nYu,A,4,big", "Row 2: “big” is not a scale"),
        ("Beer,Yu,Bo\nA,1,2\nB,good,bad\nC,3,4", "Row 3: “good”"),
        ("Beer,Yu,Bo\nA,1,2\nB,3,4\nC,good,bad", "Row 4: “good”"),
        ("Beer,Yu,Bo,Wren\nA,1,2,ok\nB,3,4,2\nC,2,2,fine", "Row 2: “ok”"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x81", "not a CSV file or a workbook"),
        (workbook(A=[["taster"]])[:900], "damaged"),
        (workbook(May=[["Beer", "Yu"], ["A", 1], ["B", 2], ["C", True]]), "Tab “May”, row 4: “True”"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_bad_input_names_its_cause(sheet, cause):
    assert cause in refusal(sheet)


def test_a_score_outside_the_given_scale_is_refused():
    message = refusal("taster,sample,score\nYu,A,4\nYu,B,7", scale=Scale(1, 5, 0.5))
    assert message == "Row 3: “7” from “Yu” is outside the scale 1-5/0.5."


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


def ods(rows):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table")
    )
    table = f'<office:spreadsheet><table:table table:name="May">{rows}</table:table></office:spreadsheet>'
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body>{table}</office:body>"
            "</office:document-content>",
        }
    )


def ods_row(cells, rows=1, columns=1):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string" '
    content = "".join(f'{cell}office:string-value="{text}"/>' for text in cells)
    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    return f'<table:table-row table:number-rows-repeated="{rows}">{content}{padding}</table:table-row>'


def test_an_opendocument_file_is_read_despite_its_million_empty_rows():
    data = ods(ods_row(["Beer", "Yu"]) + ods_row(["A", "4"]) + ods_row([], rows=1_000_000))
    assert scores(read_one(data)) == [("Yu", "A", 4)]


def test_files_past_the_limits_are_refused():
    assert "10 MB" in refusal(b"x" * (10 * 2**20 + 1))
    assert "2,000,000 cells" in refusal((b"1," * 2000 + b"\n") * 1001)
    cells = "<c><v>1</v></c>" * 2_000_001
    assert "2,000,000 cells" in refusal(archive({"xl/worksheets/sheet1.xml": f"<sheetData>{cells}"}))
    assert "2,000,000 cells" in refusal(ods(ods_row(["1"], rows=100_000, columns=1000)))


def test_a_stray_cell_in_the_far_corner_is_refused_before_the_tab_is_opened():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        tab = book.add_worksheet()
        tab.write("A1", 1)
        tab.write("XFD1048576", 1)
    assert "stray cells" in refusal(file.getvalue())


def test_one_long_text_in_many_cells_is_refused():
    assert "unpacks to more" in refusal(workbook(A=[["x" * 32_000] * 100] * 70))


@pytest.mark.parametrize(
    "header", ["Ngozi,Price,Wren", "Ngozi,Day,Wren", "Ngozi,Wren,Day", "Price,Ngozi,Wren", "Ngozi,Wren,Price"]
)
def test_a_taster_who_is_named_like_a_detail_is_asked_about(header):
    sheet = by_sample(f"Beer,{header}", DOWN)
    assert read_one(sheet, **answers(question(sheet))["doubtful keep"]).tasters == header.split(",")


def test_an_unscored_sample_that_is_named_like_a_tasting_splits_none_unasked():
    sheet = "Beer,Yu,Bo\nOrval,4,3\nKwak,2,3\nNight Train,,\nDuvel,5,4\nLeffe,1,2"
    assert len(read_one(sheet, **answers(question(sheet))["tasting_column none"]).scores) == 8


def test_a_far_too_long_list_is_refused_by_its_start():
    rows = [f"P{number % 50},B{number // 50},{1 + number % 5}" for number in range(1000)]
    data = "\n".join(["Taster,Sample,Score", *rows]).encode()
    with pytest.raises(Refusal, match="has 301 scores or more, and the limit is 300"):
        read_sheet(data, "club.csv", most_scores=300)
    assert len(read_sheet(data, "club.csv", most_scores=1000)[0].scores) == 1000
