"""What German speakers type is understood, and so is every example that the German messages suggest."""

import datetime
from zoneinfo import ZoneInfo

import pytest

from blindpour.bot.hosting.columns import read_box
from blindpour.bot.ui import times
from blindpour.bot.ui.guesses import read_answer
from blindpour.bot.ui.numbered import read_price
from blindpour.inference.scoresheet import Scoresheet
from blindpour.languages import AVAILABLE, formats, speaking
from blindpour.refusal import Refusal
from blindpour.storage import questions
from blindpour.storage.sheets import headings, read_sheet
from blindpour.storage.tasting import time_zones

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime.datetime(2027, 1, 4, 10, tzinfo=BERLIN)  # a Monday


@pytest.fixture(autouse=True)
def german():
    with speaking(AVAILABLE["de"]):
        yield


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("21:00", "01-04 21:00"),
        ("9:00", "01-05 09:00"),
        ("20 Uhr", "01-04 20:00"),
        ("21 Uhr", "01-04 21:00"),
        ("um 20.30 Uhr", "01-04 20:30"),
        ("20 Uhr 30", "01-04 20:30"),
        ("heute Abend um acht", "01-04 20:00"),
        ("halb acht abends", "01-04 19:30"),
        ("heute Nacht um 1", "01-05 01:00"),
        ("Mitternacht", "01-05 00:00"),
        ("morgen früh um 9", "01-05 09:00"),
        ("morgen Mittag", "01-05 12:00"),
        ("übermorgen 19 Uhr", "01-06 19:00"),
        ("Freitag 20 Uhr", "01-08 20:00"),
        ("Freitag 21 Uhr", "01-08 21:00"),
        ("am Freitag um 20 Uhr", "01-08 20:00"),
        ("Freitagabend um 8", "01-08 20:00"),
        ("Sa. 18h", "01-09 18:00"),
        ("22. Jan. 20:00", "01-22 20:00"),
        ("22. Jan. 20 Uhr", "01-22 20:00"),
        ("Fr., 22.01.2027, 19:30 Uhr", "01-22 19:30"),
        ("bis zum 1.3. um 18 Uhr", "03-01 18:00"),
    ],
)
def test_clock_times(typed, meant):
    assert times.is_clock_time(typed)
    moment = times.parse_clock_time(typed, int(NOW.timestamp()), BERLIN)
    assert f"{datetime.datetime.fromtimestamp(moment, BERLIN):%m-%d %H:%M}" == meant


@pytest.mark.parametrize("typed", ["Freitag um 8", "halb acht", "morgen um halb 9"])
def test_an_hour_that_comes_twice_is_asked_about(typed):
    assert times.is_clock_time(typed)
    with pytest.raises(Refusal, match="zweimal am Tag"):
        times.parse_clock_time(typed, int(NOW.timestamp()), BERLIN)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("45 Min.", 45),
        ("1 Std.", 60),
        ("2 Std.", 120),
        ("In 2 Std.", 120),
        ("12h", 720),
        ("1,5 Stunden", 90),
        ("anderthalb Stunden", 90),
        ("in einer halben Stunde", 30),
        ("eine Viertelstunde", 15),
        ("3 Tage", 3 * 1440),
        ("7 Tage", 7 * 1440),
        ("in zwei Wochen", 14 * 1440),
    ],
)
def test_lengths_of_time(typed, minutes):
    assert not times.is_clock_time(typed)
    assert times.parse_duration(typed) == 60 * minutes


@pytest.mark.parametrize("typed", ["nie", "Niemals", "keine", "never"])
def test_never(typed):
    assert times.is_never(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heute", "01-04"),
        ("morgen", "01-05"),
        ("22. Jan.", "01-22"),
        ("1. Dez.", "12-01"),
        ("1.12.", "12-01"),
    ],
)
def test_dates(typed, meant):
    assert str(times.parse_date(typed, NOW.date())) == f"2027-{meant}"


@pytest.mark.parametrize("month", range(1, 13))
def test_a_shown_date_can_be_typed_back(month):
    date = datetime.date(2027, month, 15)
    assert times.parse_date(formats.day(date), NOW.date()) == date


@pytest.mark.parametrize("city", ["Berlin", "Zürich", "Zurich", "Vienna", "Deutschland", "Österreich"])
def test_suggested_cities(city):
    assert NOW.astimezone(time_zones.find(city)).hour == NOW.hour


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("1-5/0,5", "1-5/0.5"),
        ("1 bis 10", "1-10/1"),
        ("0-100/1", "0-100/1"),
        ("Rangfolge", "ranking"),
        ("dreieckstest", "triangle"),
        ("Aroma 12, Optik 3", "Aroma 12, Optik 3"),
        ("Aroma 12, Optik 3, Geschmack 20", "Aroma 12, Optik 3, Geschmack 20"),
        ("Bier", "beer"),
        ("Wein", "wine"),
        ("Whisky", "whisky"),
        ("Kaffee", "coffee"),
        ("Kochduell", "cook-off"),
    ],
)
def test_scoresheets(typed, stored):
    sheet = Scoresheet.read(typed)
    assert sheet == Scoresheet.parse(stored)
    assert Scoresheet.read(sheet.typed()) == sheet


def test_questions_and_their_answers():
    asked = questions.read("Flasche\nPreis\nAlter +/- 10\nFass: Bourbon, Sherry\nRegion: Islay, Speyside")
    assert asked == questions.parse(
        "Bottle\nPrice\nAge within 10\nFass: Bourbon, Sherry\nRegion: Islay, Speyside"
    )
    assert read_answer(asked[2], "4,5") == 4.5
    assert read_answer(asked[2], "k. A.") == questions.NO_NUMBER
    for ready in questions.READY_SETS.values():
        assert questions.read(questions.typed(ready)) == ready


def test_lines_of_a_form():
    assert read_box("alle: Pils\nGlas 2: Bock", [1, 2, 3]) == {1: "Pils", 2: "Bock", 3: "Pils"}
    assert read_price("4,50") == read_price("4,50 €") == 4.5
    assert [read_price(typed) for typed in ("1.200", "1.200,50 €", "12 500")] == [1200, 1200.5, 12500]


def test_a_sheets_headings():
    german = ["Verkoster", "Probe", "Wertung", "Notiz", "Einreicher", "Summe"]
    english = ["taster", "sample", "score", "note", "brought by", "total"]
    assert list(map(headings.role, german)) == list(map(headings.role, english))


def test_a_sheets_scale_is_told_with_a_decimal_comma():
    (tasting,) = read_sheet(b"taster,sample,score\nAnn,Pils,3.5\nAnn,Alt,4\nBen,Pils,2\nBen,Alt,5\n", "x.csv")
    assert "1-5/0,5" in " ".join(tasting.remarks)
