"""What one member stores, another reads in their own language, and a file has in English."""

import sqlite3
from contextlib import closing

import pytest
from babel.messages import Catalog, pofile

from blindpour import languages
from blindpour.bot.scoring.kinds import layout
from blindpour.inference.scoresheet import PART_PRESETS, Scoresheet
from blindpour.languages import Language, speaking
from blindpour.refusal import Refusal
from blindpour.storage import questions
from blindpour.storage.ballot_lines import form_for
from blindpour.storage.db import schema
from blindpour.storage.db.database import connect
from blindpour.storage.hosting import formats, repairs, splitting
from blindpour.storage.hosting.splitting import Share
from blindpour.storage.privacy import erasure, personal
from blindpour.storage.reveal import results
from blindpour.storage.scoring import pads, scores
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting import flights, seats
from blindpour.storage.tasting.tasters import Member
from tests.bot.history.club import exported
from tests.evening import board, manage, open_pad, play, reveal, start
from tests.released import replay

HOST, ANN, BEN = (Member(1, user, name) for user, name in enumerate(["Host", "Ann", "Ben"], 1))
WORDS = {
    "Day {number}": ("Tag {number}", "Jour {number}"),
    "Flight {number}": ("Runde {number}", "Série {number}"),
    "Heats": ("Vorrunde", "Éliminatoires"),
    "Final": ("Finale", "Finale"),
    "Former member": ("Ehemaliges Mitglied", "Ancien membre"),
    "Taster {number}": ("Gast {number}", "Convive {number}"),
    "Glass {glass} was voided.": ("Glas {glass} zählt nicht.", "Le verre {glass} est annulé."),
    "beer": ("Bier", "bière"),
    ("Aroma, Look, Flavour, Body, Overall", "parts of a beer's score"): (
        "Aroma, Aussehen, Geschmack, Body, Overall",
        "Arôme, Aspect, Saveur, Body, Overall",
    ),
    ("ranking", "typed to choose this scoresheet"): ("Rangfolge", "classement"),
    ("to", "typed between the ends of a scale, as in '1 to 5'"): ("bis", "à"),
    ("within", "typed in a question, as in 'Age within 10'"): ("auf", "à"),
    "Price": ("Preis", "Prix"),
    "Strength": ("Alkohol", "Degré"),
    "Country": ("Land", "Pays"),
    "Belgium": ("Belgien", "Belgique"),
    "Germany": ("Deutschland", "Allemagne"),
}


def install(code, column, folder, monkeypatch):
    catalog = Catalog(code, fuzzy=False)
    for english, translated in WORDS.items():
        message, context = english if isinstance(english, tuple) else (english, None)
        catalog.add(message, translated[column], context=context)
    with (file := folder / f"{code}.po").open("wb") as target:
        pofile.write_po(target, catalog)
    monkeypatch.setitem(languages.AVAILABLE, code, Language(code, str(file)))
    return languages.AVAILABLE[code]


@pytest.fixture
def german(tmp_path, monkeypatch):
    return install("de", 0, tmp_path, monkeypatch)


@pytest.fixture
def french(tmp_path, monkeypatch):
    return install("fr", 1, tmp_path, monkeypatch)


@pytest.fixture
def db(tmp_path):
    schema.prepare(tmp_path / "facts.db")
    with closing(connect(tmp_path / "facts.db")) as db:
        yield db


def begin(db, chosen, glasses):
    return formats.start(db, chosen, HOST, 1, "Beers", glasses, None, 1, None)


def names(db, flight):
    return [one.name for one in flights.of_tasting(db, flight.tasting_id)]


def test_a_day_is_worded_when_it_is_shown(db, german, french):
    with speaking(german):
        day = begin(db, "calendar", 2)
        assert names(db, day) == ["Tag 1", "Tag 2"]
    with speaking(french):
        assert day.full_title == "Beers · Jour 1"
    assert day.name == "Day 1"


def test_a_form_of_flights_keeps_stock_names_and_typed_ones_apart(db, german, french):
    flight = begin(db, "flights", 4)
    splitting.split(db, HOST, flight.id, [Share("Flight 1", 2), Share("Runde 7", 2)])
    with speaking(german):
        typed = ["Runde 1", "Runde 7", "Runde 3", "Tag 4"]
        splitting.split(db, HOST, flight.id, [Share(name, 1) for name in typed])
    with speaking(french):
        assert names(db, flight) == ["Série 1", "Runde 7", "Série 3", "Tag 4"]


def test_a_member_s_copy_is_english_whoever_asks(db, german):
    flight = begin(db, "flights", 4)
    scores.save(db, ANN, Turn(flight.id, 0, 1), 3, None)
    with speaking(german):
        assert personal.copy(db, ANN).tastings[0].entries[0].flight == "Flight 1"


def test_an_erased_taster_and_a_pseudonym_are_in_the_reader_s_language(db, german, french):
    flight = begin(db, "evening", 2)
    scores.save(db, ANN, Turn(flight.id, 0, 1), 3, None)
    results.close_and_request(db, flight)
    with speaking(german):
        erasure.erase(db, ANN.user_id)
    with speaking(french):
        assert [seat.name for seat in seats.at_table(db, flight)] == ["Ancien membre"]
        assert seats.pseudonym(2) == "Convive 2"
    assert "Former" not in "".join(db.iterdump())


async def test_a_correction_is_in_the_reader_s_language(sim, no_model, german, french):
    host, _phones = await play(sim)
    member = Member(sim.server.id, host.actor.id, "Host")
    flight = await sim.bot.db.read(flights.latest, sim.server.id, sim.channel.id)
    with speaking(german):
        await sim.bot.db.write(repairs.void, member, flight.id, 2, True)
        flight = await sim.bot.db.read(flights.get, sim.server.id, flight.id)
        revision = await sim.bot.db.read(results.latest, flight)
    with speaking(french):
        assert revision.correction == "Le verre 2 est annulé."


def test_a_released_database_s_english_becomes_facts(tmp_path, french):
    for dump in (replay.DUMP, replay.FLIGHTS_DUMP):
        schema.prepare(replay.write_database(tmp_path / f"{dump.stem}.db", dump))
    with closing(connect(tmp_path / "flights.db")) as db, speaking(french):
        found = [one.name for tasting in (1, 3, 5) for one in flights.of_tasting(db, tasting)]
    assert found == ["Éliminatoires", "Finale", None, "Série 1", "Série 2"]
    with closing(sqlite3.connect(tmp_path / "club.db")) as db:
        assert "Former" not in "".join(db.iterdump())


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("1 bis 5", "1-5/1"),
        ("1 BIS 5/0,5", "1-5/0.5"),
        ("1 to 5", "1-5/1"),
        ("rangfolge", "ranking"),
        ("ranking", "ranking"),
        ("bier", PART_PRESETS["beer"]),
        ("Schaum 1 bis 5/0,5, Geschmack 10", "Schaum 1-5/0.5, Geschmack 10"),
        (
            "Aroma 6, Aussehen 3, Geschmack 9, Body 5, Overall 7",
            "Aroma 6, Look 3, Flavour 9, Body 5, Overall 7",
        ),
    ],
)
def test_a_scoresheet_is_understood_in_the_member_s_language(german, typed, stored):
    with speaking(german):
        assert str(Scoresheet.read(typed)) == stored


@pytest.mark.parametrize("stored", [*PART_PRESETS, "ranking", "-1.5-2/0.5", "Look 0.5-2.5/0.5, Taste 3"])
def test_a_scoresheet_comes_back_from_a_form_as_it_was(german, french, stored):
    sheet = Scoresheet.parse(stored)
    for language in (german, french):
        with speaking(language):
            assert Scoresheet.read(sheet.typed()) == sheet


def test_only_a_preset_s_parts_are_translated(french):
    with speaking(french):
        assert Scoresheet.read("biere").typed().startswith("Arôme 12, Aspect 3")
        assert Scoresheet.read("Aroma 12, Look 3").typed() == "Aroma 12, Look 3"


def test_ready_questions_are_one_fact_and_typed_ones_stay(german, french):
    with speaking(german):
        asked = questions.read("Alkohol auf 2,5\nPreis\nLand: Belgien, Tirol\nFass: Belgien, Germany")
    english = "Strength within 2.5\nPrice\nCountry: Belgium, Tirol\nFass: Belgien, Germany"
    assert questions.write(asked) == english and questions.parse(english) == asked
    with speaking(french):
        assert questions.typed(asked) == "Degré à 2,5\nPrix\nPays: Belgique, Tirol\nFass: Belgien, Germany"
        assert questions.write(asked) == english


def test_questions_come_back_from_a_form_as_they_were(german):
    in_german = questions.parse("Land: Belgien, Deutschland")
    with speaking(german):
        assert questions.read(questions.typed(in_german), in_german) == in_german
        for ready in questions.READY_SETS.values():
            assert questions.read(questions.typed(ready)) == ready


async def test_a_french_taster_scores_a_german_host_s_preset_and_the_export_is_english(
    sim, no_model, german, french
):
    host, ann = sim.join("Host", manager=True), sim.join("Ann")
    sim.locales.update({host.actor.id: "de", ann.actor.id: "fr"})
    await start(sim, 2, host=host, scale="Bier", format="flights")
    assert "Aroma 12, Look 3" in board(sim).text and "Flight 2" in board(sim).text
    pad = await open_pad(ann)
    assert "Arôme" in pad.text
    assert "Série 1" in (await ann.tap("2", "2", "2", "2", "2")).text
    await manage(host, "Flights")
    await host.submit(flights="Runde 1: 1\nRunde 2: 2")
    assert "Flight 2" in board(sim).text
    await reveal(host)
    (row,) = await exported(host)
    assert (row["flight"], row["parts"]) == ("Flight 1", PART_PRESETS["beer"])


def test_a_ballot_and_the_advice_of_score_name_a_preset_s_parts_in_the_reader_s_language(db, german):
    sheet = Scoresheet.parse(PART_PRESETS["beer"])
    flight = formats.start(db, "evening", HOST, 1, "Beers", 2, sheet, 1, None)
    with speaking(german):
        assert ("Aussehen", "0–3") in form_for(flight.scoresheet).printed().boxes
        with pytest.raises(Refusal, match="Aroma 12, Aussehen 3"):
            layout(pads.load(db, ANN, flight.id)).save_typed(db, ANN, Turn(flight.id, 0, 1), "1 2", None)
