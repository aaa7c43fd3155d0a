"""What is written opens safely, and reads back the same."""

import csv
import datetime
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from blindpour.inference.scale import PRESETS, Scale
from blindpour.inference.scoresheet import OneScore
from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.sheets import (
    SheetSample,
    SheetScore,
    SheetTasting,
    read_sheet,
    write_csv,
    write_workbook,
)
from blindpour.storage.sheets.tasting import SheetNote

AWKWARD = [
    *("007", "n/a", "-", "Average", "taster", "'=x", "=1+1", "+1", "@all", "'t IJ", "1,5", "a;b;c;d", '"'),
    *(
        "2025-03-14",
        "Åsa",
        "åsa",
        "日本酒",
        "<r>x</r>",
        "_x0041_",
        "a  b",
        "http://example.org",
        "# 1",
        "Note:",
    ),
]
any_text = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]), min_size=1, max_size=8)
names = st.sampled_from(AWKWARD) | any_text.filter(name_key)
notes = st.none() | names | st.sampled_from(["two\nlines", " padded ", "\ttab", "a\r\nb", "\n=1", "\x1b[1m"])


@st.composite
def tastings(draw):
    scale = Scale.parse(draw(st.sampled_from([*PRESETS, "-3-3/1", "0-1/0.01"])))
    prices = st.none() | st.integers(0, 10**7).map(lambda thousandths: thousandths / 1000)
    bringers = st.lists(st.sampled_from(AWKWARD), max_size=2).map(tuple)
    provenance = st.tuples(bringers, st.none() | st.booleans())
    samples = [
        SheetSample(glass, *(draw(st.none() | names) for _ in range(3)), draw(prices), *draw(provenance))
        for glass in sorted(draw(st.sets(st.integers(1, 50), min_size=1, max_size=3)))
    ]
    samples = [one if one.name else structs.replace(one, is_drink=None) for one in samples]
    points = st.sampled_from(scale.points) | st.just(scale.low + 0.125)
    scores = [
        SheetScore(taster, sample.glass, draw(points), draw(notes))
        for taster in draw(st.lists(names, min_size=1, max_size=3, unique_by=name_key))
        for sample in samples
    ]
    dates = st.none() | st.dates(datetime.date(1990, 1, 1), datetime.date(2060, 1, 1))
    details = {"name": draw(names), "date": draw(dates), "category": draw(st.none() | names)}
    details["basis"] = draw(st.sampled_from(["adjusted", "mean"]))
    if draw(st.booleans()):
        details["unscored_notes"] = [SheetNote("Only took notes", samples[0].glass, draw(names))]
    return SheetTasting(
        scoresheet=OneScore(scale), samples=samples, scores=draw(st.permutations(scores)), **details
    )


@pytest.mark.parametrize("write", [write_csv, write_workbook])
@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.lists(tastings(), min_size=1, max_size=3))
def test_reading_gives_back_what_was_written(write, written):
    assert read_sheet(write(written), "2020-01-01") == written


EVENING = SheetTasting(
    name="=1+1",
    date=datetime.date(2025, 3, 14),
    scoresheet=OneScore(Scale(-3, 3, 1)),
    samples=[SheetSample(1, "@Kölsch", price=2.5), SheetSample(2, None), SheetSample(4, "@Kölsch")],
    scores=[SheetScore("+Yu", 1, -2.0, "-ish"), SheetScore("+Yu", 2, 0.0), SheetScore("Bo", 4, 3.0)],
)


@pytest.mark.parametrize("write", [write_csv, write_workbook])
def test_twin_tastings_a_second_pour_and_an_unnamed_glass_survive(write):
    assert read_sheet(write([EVENING, EVENING]), "export") == [EVENING, EVENING]


def test_the_csv_starts_with_its_header_and_holds_no_formula():
    data = write_csv([EVENING])
    assert data.startswith(b"tasting,taster,sample,score,note,date,scale,category,glass,style,origin,price")
    _, first, second, _ = csv.reader(io.StringIO(data.decode()))
    assert first[:7] == ["'=1+1", "'+Yu", "'@Kölsch", "-2", "'-ish", "2025-03-14", "'-3-3/1.0"]
    assert second[2] == "Glass 2"


OLDER_EXPORT = """\
tasting,taster,sample,score,note,date,scale,category,glass,style,origin,price,tasting_number,anonymous
March,Ann,Orval,4.5,n/a,2025-03-14,1-5/0.5,beer,1,,,3.125,1,
March,Ann,Glass 2,2,,2025-03-14,1-5/0.5,beer,2,,,,1,
March,Average,Orval,3,,2025-03-14,1-5/0.5,beer,1,,,3.125,1,
"""
MARCH = SheetTasting(
    name="March",
    date=datetime.date(2025, 3, 14),
    scoresheet=OneScore(Scale(1, 5, 0.5)),
    category="beer",
    samples=[SheetSample(1, "Orval", price=3.125), SheetSample(2, None)],
    scores=[SheetScore("Ann", 1, 4.5, "n/a"), SheetScore("Ann", 2, 2), SheetScore("Average", 1, 3)],
)


def test_an_export_with_fewer_columns_reads_also_after_a_spreadsheet_saved_it():
    american = OLDER_EXPORT.replace("2025-03-14", "3/14/2025")
    german = OLDER_EXPORT.replace(",", ";").replace("4.5", "4,5").replace("3.125", "3,125")
    for text in (OLDER_EXPORT, american, german.replace("2025-03-14", "14.03.2025") + ";;;\n"):
        assert read_sheet(text.encode(), "export") == [MARCH]
    (tasting,) = read_sheet(OLDER_EXPORT.encode(), "export", ignore=["average", "price"])
    assert (tasting.tasters, tasting.samples[0].price) == (["Ann"], None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "Average,Orval",
            "Average,Jever",
            "Row 4: “Jever” under “sample” does not fit the export. Row 2 has “Orval”",
        ),
        ("Average", "ANN", "Rows 2 and 4 are both for glass 1 of “Ann”"),
        ("4.5", "45", "Row 2: “45” under “score” .* a score on the scale 1-5/0.5"),
        ("4.5", "good", "Row 2: “good” under “score” .* takes a score"),
    ],
)
def test_a_slip_in_an_edited_export_is_named(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(OLDER_EXPORT.replace(old, new).encode(), "export")


def test_a_row_added_by_hand_joins_its_tasting_and_costs_no_flights():
    (tasting,) = read_sheet(f"{OLDER_EXPORT}March,Zoe,Orval,4".encode(), "export")
    assert tasting.tasters == ["Ann", "Zoe"] and len(tasting.scores) == 3
    in_flights = write_csv([structs.replace(MARCH, flight="Ales", occasion=1)])
    with pytest.raises(Refusal, match="Row 5: the cell under “tasting_number” is empty"):
        read_sheet(in_flights + b"March,Zoe,Orval,4", "export")


def test_the_workbook_holds_no_formula():
    with zipfile.ZipFile(io.BytesIO(write_workbook([EVENING]))) as parts:
        assert b"<f>" not in parts.read("xl/worksheets/sheet1.xml")
        assert b">=1+1</t>" in parts.read("xl/worksheets/sheet1.xml")
