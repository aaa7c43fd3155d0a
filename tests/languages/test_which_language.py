"""Whose language each message is in, with the real catalogues."""

from unittest.mock import Mock

import discord
import pytest

from blindpour.bot.tasting.messages import THREAD_ARCHIVED
from blindpour.languages import AVAILABLE, _, pgettext, speaking
from blindpour.storage.privacy import erasure
from blindpour.storage.sheets import read_sheet
from tests.bot.history.club import dump, upload
from tests.bot.scoring.test_guessing import guess, turn_on, type_prices
from tests.evening import manage, name_samples, reveal, score, start

pytestmark = pytest.mark.usefixtures("no_model")

SECRECY = "Nobody sees your scores until the reveal."
UNSPOKEN = "ja"


def said(code, message, context=None, **values):
    with speaking(AVAILABLE[code]):
        return pgettext(context, message, **values) if context else _(message, **values)


def join(sim, locale, manager=False):
    phone = sim.join(locale, manager)
    sim.locales[phone.actor.id] = locale
    return phone


async def choose(sim, code):
    await sim.join("Manager", manager=True).command("settings", language=code)


async def refusal(phone):
    return (await phone.command("settings")).text


async def test_a_private_screen_follows_the_member_and_falls_back_on_the_server(sim):
    english = await refusal(sim.join("Ann"))
    assert await refusal(join(sim, UNSPOKEN)) == english
    await choose(sim, "fr")
    expected = {"de": "de", "es-419": "es", "es-ES": "es", "pt-BR": "pt_BR", "en-GB": "en", UNSPOKEN: "fr"}
    for locale, code in expected.items():
        assert await refusal(join(sim, locale)) == said(code, english)


async def test_the_channel_is_english_until_a_manager_chooses_whoever_causes_a_post(sim):
    host = await start(sim, 2, host=join(sim, "de"))
    assert SECRECY in sim.messages()[0].text
    await choose(sim, "fr")
    assert said("fr", SECRECY) in sim.messages()[0].text
    await host.command("score", sample="1", score="3,5")
    assert said("fr", "Score", "verb") in sim.messages()[0].buttons and "1/2" in sim.messages()[0].text

    await manage(host, said("de", "Options"), said("de", "Closing time"))
    await host.submit(when="5 min")
    await sim.restart(downtime=600)
    await sim.skip(0)
    assert said("fr", "The host can `/reveal` it now.") in sim.messages()[-1].text
    await host.command("reveal")
    if said("de", "Reveal anyway") in host.screen.buttons:
        await host.tap(said("de", "Reveal anyway"))
    assert said("fr", "My card") in sim.messages()[-1].buttons


async def test_the_first_manager_of_another_language_is_asked_once(sim):
    offer = ["Deutsch", "English"]
    for other in (join(sim, "de"), join(sim, "en-US", True), join(sim, UNSPOKEN, True)):
        assert "English" not in (await other.command("help")).buttons
    manager = await start(sim, host=join(sim, "de", True))
    asked = manager.screen
    assert asked.private and asked.buttons == offer

    await sim.restart()
    for phone in (manager, join(sim, "fr", True)):
        assert "English" not in (await phone.command("help")).buttons
    assert SECRECY in sim.messages()[0].text
    await manager.tap("Deutsch", on=asked)
    assert said("de", SECRECY) in sim.messages()[0].text


async def test_commands_keep_their_names_and_are_described_in_each_language(sim):
    (sync,) = (request.json for request in sim.env.http_requests if request.method == "PUT")
    codes = {"de": "de", "fr": "fr", "es-ES": "es", "es-419": "es", "pt-BR": "pt_BR"}

    def check(english, localized):
        expected = {locale: said(code, english) for locale, code in codes.items()}
        assert {locale: localized[locale] for locale in codes} == expected

    waiting, choices = list(sync), []
    while waiting:
        entry = waiting.pop()
        assert not entry.get("name_localizations")
        check(entry["description"], entry["description_localizations"])
        waiting += entry.get("options", [])
        choices += entry.get("choices", [])
    for choice in choices:
        check(choice["name"], choice["name_localizations"])
    assert any(choice["name_localizations"]["de"] != choice["name"] for choice in choices)


async def test_a_form_is_read_in_the_language_that_it_opened_in(sim):
    await choose(sim, "de")
    host = await start(sim, scale="beer")
    await turn_on(host, "Whisky: Age, Strength, Region")

    def flights():
        return [line for line in dump(sim).splitlines() if line.startswith('INSERT INTO "flights"')]

    before = flights()
    sim.locales[host.actor.id] = "de"
    await manage(host, *(said("de", label) for label in ("Options", "Scoresheet", "Type one")))
    sim.locales[host.actor.id] = "fr"
    await host.submit()
    assert flights() == before

    sim.locales[host.actor.id] = UNSPOKEN
    await host.pick((await manage(host, said("de", "Options"))).options[-1])
    await choose(sim, "fr")
    await sim.restart()
    await host.submit()
    assert flights() == before


async def test_the_guessers_on_a_board_follow_a_change_of_language(sim):
    host, ann = await start(sim, 4, format="flights"), sim.join("Ann")
    await name_samples(host, "ABCD")
    await turn_on(host, "Guess the prices")
    await type_prices(host, "1\n2\n3\n4")
    await score(ann, [2, 3])
    await guess(ann, "1\n2")
    await reveal(host)
    await sim.bot.db.write(erasure.erase, ann.actor.id)
    await choose(sim, "en")
    assert "Former member\u00a020" in sim.messages()[0].text
    await choose(sim, "fr")
    assert said("fr", "Former member") + "\u00a020" in sim.messages()[0].text


async def test_another_version_of_a_flight_is_noticed_in_any_language(sim):
    await choose(sim, "en")
    host = await start(sim, 4, format="flights")
    await score(host, [2, 3])
    await reveal(host)
    manager = join(sim, "fr", True)
    (export,) = (await manager.command("export")).files.values()
    rescored = export.replace(b"Glass 1,2,", b"Glass 1,4,").replace(b"Glass 2,3,", b"Glass 2,5,")
    warning = "Perhaps here already in another version, and would count twice: {likenesses}."
    assert said("fr", warning, likenesses="|").partition("|")[0] in (await upload(manager, rescored)).text


async def test_a_deletion_wakes_an_archived_thread_in_the_language_of_the_channel(sim, monkeypatch):
    await choose(sim, "fr")
    host = await start(sim, 2)
    await host.command("score", sample="1", score="3")
    if "Reveal anyway" in (await host.command("reveal")).buttons:
        await host.tap("Reveal anyway")
    edit = discord.PartialMessage.edit

    async def refuse_once(*_arguments, **_options):
        monkeypatch.setattr(discord.PartialMessage, "edit", edit)
        raise discord.HTTPException(Mock(status=400), {"code": THREAD_ARCHIVED})

    monkeypatch.setattr(discord.PartialMessage, "edit", refuse_once)
    manager = sim.join("Manager", manager=True)
    await manager.command("history")
    await manager.tap("Open", "Delete", "Delete for good")
    sent = [request.json for request in sim.env.http_requests if request.path.endswith("/messages")]
    assert sent[-1]["content"] == said("fr", "Updating…")


@pytest.mark.parametrize(
    "headings",
    [
        "Verkoster;Bier;Note;Eingereicht von;Bemerkung",
        "Dégustateur;Vin;Note;Apporté par;Avis",
        "Degustador;Vinho;Nota;Trazido por;Anotação",
    ],
)
def test_a_sheet_loses_no_column_to_the_language_of_its_reader(headings):
    rows = "Ann;Orval;4;Ben;dry and funky\nAnn;Jever;2;Ann;\nBen;Orval;5;Ben;\nBen;Jever;3;Ann;too thin"
    (tasting,) = read_sheet(f"{headings}\n{rows}".encode(), "club.csv")
    assert tasting.samples[0].brought_by == ("Ben",) and tasting.scores[0].note == "dry and funky"
