"""What Brazilians type is understood, including every example that the Portuguese messages suggest."""

import datetime
from zoneinfo import ZoneInfo

import pytest

from blindpour.bot.ui import times
from blindpour.bot.ui.guesses import read_answer
from blindpour.bot.ui.numbered import read_lines, read_price
from blindpour.inference.scoresheet import PART_PRESETS, Scoresheet
from blindpour.languages import AVAILABLE, formats, ngettext, speaking
from blindpour.storage import questions
from blindpour.storage.sheets.headings import role
from blindpour.storage.tasting import time_zones

ZONE = ZoneInfo("America/Sao_Paulo")
NOW = datetime.datetime(2027, 1, 4, 15, tzinfo=ZONE)  # a Monday


@pytest.fixture(autouse=True)
def in_portuguese():
    with speaking(AVAILABLE["pt_BR"]):
        yield


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("20h", "01-04 20:00"),
        ("21h", "01-04 21:00"),
        ("21hs", "01-04 21:00"),
        ("20h30", "01-04 20:30"),
        ("21:00", "01-04 21:00"),
        ("às 2h", "01-05 02:00"),
        ("até as 21 horas", "01-04 21:00"),
        ("até 21h", "01-04 21:00"),
        ("9 da noite", "01-04 21:00"),
        ("8 e meia da noite", "01-04 20:30"),
        ("hoje à noite às 8", "01-04 20:00"),
        ("meia-noite", "01-05 00:00"),
        ("amanhã ao meio-dia", "01-05 12:00"),
        ("depois de amanhã às 4 da tarde", "01-06 16:00"),
        ("sexta 20h", "01-08 20:00"),
        ("sexta 21h", "01-08 21:00"),
        ("na próxima sexta-feira, às 19h30", "01-08 19:30"),
        ("sáb 10 da manhã", "01-09 10:00"),
        ("22 jan 20h", "01-22 20:00"),
        ("22 jan 20h30", "01-22 20:30"),
        ("21 horas", "01-04 21:00"),
        ("20h30min", "01-04 20:30"),
        ("dia 22/01 às 20h", "01-22 20:00"),
    ],
)
def test_clock_times(typed, meant):
    assert times.is_clock_time(typed)
    moment = times.parse_clock_time(typed, int(NOW.timestamp()), ZONE)
    assert f"{datetime.datetime.fromtimestamp(moment, ZONE):%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("45 min", 45),
        ("meia hora", 30),
        ("1h", 60),
        ("1h30", 90),
        ("uma hora e meia", 90),
        ("2h", 120),
        ("Daqui a 2h", 120),
        ("em 12h", 720),
        ("1 dia", 1440),
        ("até amanhã", 1440),
        ("um dia e meio", 2160),
        ("3 dias", 3 * 1440),
        ("7 dias", 7 * 1440),
        ("duas semanas", 14 * 1440),
    ],
)
def test_lengths_of_time(typed, minutes):
    assert not times.is_clock_time(typed)
    assert times.parse_duration(typed) == 60 * minutes


@pytest.mark.parametrize("typed", ["nunca", "sem prazo"])
def test_never(typed):
    assert times.is_never(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hoje", "2027-01-04"),
        ("amanhã", "2027-01-05"),
        ("22 de janeiro", "2027-01-22"),
        ("1º de dez", "2027-12-01"),
        ("dia 1° de março", "2027-03-01"),
        ("primeiro de maio", "2027-05-01"),
        ("3/2/2027", "2027-02-03"),
    ],
)
def test_dates(typed, meant):
    assert str(times.parse_date(typed, NOW.date())) == meant


@pytest.mark.parametrize("month", range(1, 13))
def test_a_date_that_the_bot_wrote_is_read_back(month):
    date = datetime.date(2027, month, 15)
    assert times.parse_date(formats.day(date), NOW.date()) == date


def test_the_suggested_cities_have_time_zones():
    assert time_zones.find("São Paulo") == ZONE
    assert time_zones.find("Manaus") == ZoneInfo("America/Manaus")


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("1-5/0,5", "1-5/0.5"),
        ("0-100/1", "0-100/1"),
        ("1-10/1", "1-10/1"),
        ("0 a 10", "0-10/1"),
        ("ranking", "ranking"),
        ("triangular", "triangle"),
        ("cerveja", "beer"),
        ("culinária", "cook-off"),
        ("Aroma 12, Visual 3", "Aroma 12, Visual 3"),
        ("Aroma 12, Visual 3, Sabor 20", "Aroma 12, Visual 3, Sabor 20"),
        ("Aroma 12, Visual 3, Sabor 20, Corpo 5, Geral 10", "beer"),
    ],
)
def test_scoresheets(typed, english):
    assert str(Scoresheet.read(typed)) == str(Scoresheet.parse(english))


@pytest.mark.parametrize("preset", PART_PRESETS)
def test_a_presets_parts_are_read_back(preset):
    sheet = Scoresheet.parse(preset)
    assert Scoresheet.read(sheet.typed()) == sheet


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Garrafa", "Bottle"),
        ("Preço", "Price"),
        ("Idade com margem 10", "Age within 10"),
        ("Região: Islay, Speyside", "Region: Islay, Speyside"),
        ("Barril: Bourbon, Jerez", "Barril: Bourbon, Jerez"),
    ],
)
def test_questions(typed, stored):
    assert questions.write(questions.read(typed)) == stored


@pytest.mark.parametrize("ready", questions.READY_SETS.values(), ids=questions.READY_SETS)
def test_ready_questions_are_read_back(ready):
    assert questions.read(questions.typed(ready)) == ready


def test_answers_prices_and_numbered_lines():
    (age,) = questions.read("Idade com margem 10")
    assert [read_answer(age, typed) for typed in ("12", "4,5", "n/d")] == [12, 4.5, questions.NO_NUMBER]
    assert [read_price(typed) for typed in ("49,90", "R$ 49,90", "1200")] == [49.9, 49.9, 1200]
    assert read_lines("Taça 2: Stout", [1, 2]) == {1: "", 2: "Stout"}


def test_sheet_headings():
    roles = [role(heading) for heading in ("Degustador", "Amostra", "Nota", "Anotações")]
    assert roles == [role(heading) for heading in ("taster", "sample", "score", "note")]


def test_zero_takes_the_plural():
    counted = [ngettext("{count} score", "{count} scores", count) for count in range(3)]
    assert counted == ["0 notas", "1 nota", "2 notas"]
