"""What French speakers type, including every example that the French messages suggest."""

import datetime
from zoneinfo import ZoneInfo

import pytest

from blindpour.bot.ui import times
from blindpour.bot.ui.numbered import read_lines, read_price
from blindpour.inference.scoresheet import Scoresheet
from blindpour.languages import AVAILABLE, formats, ngettext, speaking
from blindpour.storage import questions
from tests.storage.sheets.sheets import EVENING, by_score, read_one, scores

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime.datetime(2027, 1, 4, 10, tzinfo=PARIS)  # a Monday
MINUTE, HOUR, DAY = 60, 3600, 86400


@pytest.fixture(autouse=True)
def french():
    with speaking(AVAILABLE["fr"]):
        yield


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("21h", "01-04 21:00"),
        ("20h", "01-04 20:00"),
        ("9h", "01-05 09:00"),
        ("20h30", "01-04 20:30"),
        ("20 h 30", "01-04 20:30"),
        ("21 heures", "01-04 21:00"),
        ("21:00", "01-04 21:00"),
        ("à 2h", "01-05 02:00"),
        ("jusqu'à 22h", "01-04 22:00"),
        ("midi", "01-04 12:00"),
        ("midi et demi", "01-04 12:30"),
        ("ce soir à 21h", "01-04 21:00"),
        ("ce soir minuit", "01-05 00:00"),
        ("cet après-midi à 3h", "01-04 15:00"),
        ("demain 8 heures et demie du soir", "01-05 20:30"),
        ("après-demain 19h", "01-06 19:00"),
        ("vendredi 20h", "01-08 20:00"),
        ("vendredi 21h", "01-08 21:00"),
        ("Vendredi soir à 8h", "01-08 20:00"),
        ("22 janv. 20h", "01-22 20:00"),
        ("22 janv. 20h30", "01-22 20:30"),
        ("le 1er février à 19h", "02-01 19:00"),
        ("samedi soir à minuit", "01-10 00:00"),
        ("22/01 20h", "01-22 20:00"),
    ],
)
def test_clock_times(typed, meant):
    assert times.is_clock_time(typed)
    moment = times.parse_clock_time(typed, int(NOW.timestamp()), PARIS)
    assert f"{datetime.datetime.fromtimestamp(moment, PARIS):%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("45 min", 45 * MINUTE),
        ("un quart d'heure", 15 * MINUTE),
        ("une demi-heure", 30 * MINUTE),
        ("1h", HOUR),
        ("1h30", 90 * MINUTE),
        ("une heure et demie", 90 * MINUTE),
        ("Dans 2h", 2 * HOUR),
        ("dans 12h", 12 * HOUR),
        ("48h", 2 * DAY),
        ("3 jours", 3 * DAY),
        ("dans 3 jours", 3 * DAY),
        ("d'ici deux jours", 2 * DAY),
        ("7 jours", 7 * DAY),
        ("une semaine", 7 * DAY),
    ],
)
def test_lengths_of_time(typed, seconds):
    assert not times.is_clock_time(typed)
    assert times.parse_duration(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("aujourd'hui", "2027-01-04"),
        ("aujourd\N{RIGHT SINGLE QUOTATION MARK}hui", "2027-01-04"),
        ("demain", "2027-01-05"),
        ("22 janv.", "2027-01-22"),
        ("1er déc.", "2027-12-01"),
        ("15 aout", "2027-08-15"),
        ("1/12", "2027-12-01"),
    ],
)
def test_dates(typed, meant):
    assert times.parse_date(typed, NOW.date()).isoformat() == meant


@pytest.mark.parametrize("month", range(1, 13))
def test_a_date_that_the_bot_wrote_reads_back(month):
    date = datetime.date(2027, month, 15)
    assert times.parse_date(formats.day(date), NOW.date()) == date


def test_never():
    assert times.is_never("Jamais")


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("1-5/0,5", "1-5/0.5"),
        ("0-100/1", "0-100/1"),
        ("1 à 10", "1-10/1"),
        ("classement", "ranking"),
        ("triangulaire", "triangle"),
        ("bière", "beer"),
        ("Vin", "wine"),
        ("cafe", "coffee"),
        ("cuisine", "cook-off"),
        ("Arôme 12, Aspect 3, Saveur 20, Corps 5, Ensemble 10", "beer"),
        ("Robe 3, Nez 6, Bouche 6, Longueur 3, Ensemble 2", "wine"),
    ],
)
def test_scoresheets(typed, english):
    assert Scoresheet.read(typed) == Scoresheet.parse(english)


def test_parts_of_ones_own():
    sheet = Scoresheet.read("Arôme 12, Aspect 3, Saveur 20")
    assert [part.typed() for part in sheet.parts] == ["Arôme 12", "Aspect 3", "Saveur 20"]


def test_questions():
    asked = questions.read("Bouteille\nPrix\nÂge marge 10\nFût: Bourbon, Xérès\nRégion : Islay, Speyside")
    assert asked == questions.parse(
        "Bottle\nPrice\nAge within 10\nFût: Bourbon, Xérès\nRegion: Islay, Speyside"
    )


def test_lists_of_glasses_and_prices():
    assert read_lines("Verre 2: Chinon\n1 (écarté): Morgon", [1, 2]) == {1: "Morgon", 2: "Chinon"}
    assert read_price("4,50") == read_price("4,50 €") == 4.5


def test_a_space_before_the_colon_still_labels_a_line():
    assert read_lines("2 : Chinon\n1\N{NO-BREAK SPACE}: Morgon", [1, 2]) == {1: "Morgon", 2: "Chinon"}


def test_a_sheet_tells_a_note_in_figures_from_one_in_words():
    tasting = read_one(by_score("Dégustateur,Échantillon,Note,Avis", "{taster},{sample},{score},Très fruité"))
    assert scores(tasting) == EVENING
    assert {one.note for one in tasting.scores} == {"Très fruité"}


def test_zero_is_singular_and_places_are_feminine():
    glasses = [ngettext("{count} glass", "{count} glasses", count) for count in range(3)]
    assert glasses == ["0 verre", "1 verre", "2 verres"]
    assert [formats.ordinal(1), formats.ordinal(2)] == ["1re", "2e"]
