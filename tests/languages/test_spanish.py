"""What Spanish speakers type is understood, and so is every example that the Spanish messages suggest."""

import datetime
from zoneinfo import ZoneInfo

import pytest

from blindpour.bot.hosting.columns import read_box
from blindpour.bot.ui import times
from blindpour.bot.ui.numbered import read_price
from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import Scoresheet, by_name
from blindpour.languages import AVAILABLE, formats, speaking
from blindpour.storage import questions
from blindpour.storage.sheets import headings
from blindpour.storage.tasting import time_zones

MADRID = ZoneInfo("Europe/Madrid")
NOW = datetime.datetime(2027, 1, 4, 15, tzinfo=MADRID)  # a Monday
TODAY = NOW.date()


@pytest.fixture(autouse=True)
def spanish():
    with speaking(AVAILABLE["es"]):
        yield


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("21:00", "04 21:00"),
        ("21h", "04 21:00"),
        ("20:30 hs", "04 20:30"),
        ("a las 21 horas", "04 21:00"),
        ("9 de la noche", "04 21:00"),
        ("8 de la noche", "04 20:00"),
        ("9 p. m.", "04 21:00"),
        ("esta noche a las nueve", "04 21:00"),
        ("hoy a las 7 y media de la tarde", "04 19:30"),
        ("a las nueve y media de la noche", "04 21:30"),
        ("medianoche", "05 00:00"),
        ("a las 2 de la madrugada", "05 02:00"),
        ("mañana a las 9 de la mañana", "05 09:00"),
        ("mañana por la mañana a las 10 y cuarto", "05 10:15"),
        ("mañana a la una de la tarde", "05 13:00"),
        ("pasado mañana al mediodía", "06 12:00"),
        ("miercoles 8pm", "06 20:00"),
        ("viernes 20:00", "08 20:00"),
        ("viernes 21:00", "08 21:00"),
        ("22 ene 20:00", "22 20:00"),
        ("el viernes 22 de enero a las 20:00", "22 20:00"),
        ("22/1 20:00", "22 20:00"),
    ],
)
def test_a_clock_time(typed, meant):
    assert times.is_clock_time(typed)
    moment = times.parse_clock_time(typed, int(NOW.timestamp()), MADRID)
    assert f"{datetime.datetime.fromtimestamp(moment, MADRID):%Y-%m-%d %H:%M}" == f"2027-01-{meant}"


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("45 min", 45),
        ("1h", 60),
        ("2h", 120),
        ("En 2h", 120),
        ("en 12h", 720),
        ("1,5 horas", 90),
        ("un cuarto de hora", 15),
        ("media hora", 30),
        ("hora y media", 90),
        ("una hora y media", 90),
        ("dentro de dos horas y media", 150),
        ("3 días", 3 * 1440),
        ("7 dias", 7 * 1440),
        ("una semana", 7 * 1440),
    ],
)
def test_a_length_of_time(typed, minutes):
    assert not times.is_clock_time(typed)
    assert times.parse_duration(typed) == 60 * minutes


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hoy", "01-04"),
        ("mañana", "01-05"),
        ("22 ene", "01-22"),
        ("2 mar", "03-02"),
        ("15 de setiembre", "09-15"),
        ("1 dic", "12-01"),
        ("1.º de diciembre", "12-01"),
        ("el primero de diciembre de 2027", "12-01"),
        ("1/12", "12-01"),
    ],
)
def test_a_date(typed, meant):
    assert times.parse_date(typed, TODAY).isoformat() == f"2027-{meant}"


@pytest.mark.parametrize("month", range(1, 13))
def test_a_date_as_the_bot_writes_it_is_read_back(month):
    date = datetime.date(2027, month, 15)
    assert times.parse_date(formats.day(date), TODAY) == date


@pytest.mark.parametrize("typed", ["nunca", "Jamás", "sin límite", "never"])
def test_never(typed):
    assert times.is_never(typed)


def test_a_scale():
    assert Scale.parse("1-5/0,5") == Scale.parse("1 a 5/0,5") == Scale(1, 5, 0.5)
    assert Scale.parse("1-10/1") == Scale(1, 10, 1)
    assert Scale.parse("0-100/1") == Scale(0, 100, 1)


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("ranking", "ranking"),
        ("triangular", "triangle"),
        ("Cerveza", "beer"),
        ("vino", "wine"),
        ("cafe", "coffee"),
        ("cocina", "cook-off"),
    ],
)
def test_a_scoresheet_by_name(typed, english):
    sheet = by_name(typed)
    assert sheet == Scoresheet.parse(english)
    assert Scoresheet.read(sheet.typed()) == sheet


def test_parts():
    assert by_name("cerveza").typed() == "Aroma 12, Aspecto 3, Sabor 20, Cuerpo 5, Impresión general 10"
    assert Scoresheet.parse("Aroma 12, Aspecto 3").scale.high == 15
    assert Scoresheet.parse("Aroma 12, Aspecto 3, Sabor 20").scale.high == 35


def test_questions():
    typed = "Botella\nPrecio\nEdad con margen de 10\nBarrica: Ron, Jerez\nRegión: Islay, Speyside"
    asked = questions.read(typed)
    assert asked == questions.parse(
        "Bottle\nPrice\nAge within 10\nBarrica: Ron, Jerez\nRegion: Islay, Speyside"
    )
    assert questions.typed(asked) == typed


def test_a_list_of_glasses():
    assert read_box("todas: Stout\nCopa 2: IPA", [1, 2, 3]) == {1: "Stout", 2: "IPA", 3: "Stout"}


def test_the_headings_of_a_sheet():
    typed = ["Catador", "Muestra", "Copa", "Puntuación", "Notas de cata"]
    assert list(map(headings.role, typed)) == ["taster", "sample", "glass", "score", "note"]


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("Madrid", "Europe/Madrid"), ("Bogotá", "America/Bogota"), ("Ciudad de México", "America/Mexico_City")],
)
def test_a_city(typed, zone):
    assert time_zones.find(typed).key == zone


def test_a_number_with_a_decimal_comma():
    assert read_price("4,50") == 4.5
    assert Scale(1, 5, 0.5).parse_score("3,5") == 3.5
