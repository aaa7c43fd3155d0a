"""Share: the picture, the report and the feedback to pass on, for each format."""

import io

import pytest
from PIL import Image

from blindpour.bot import routes
from blindpour.bot.share import blocks
from blindpour.inference.jobs import ResultPoster
from blindpour.inference.pdf.report import Document, draw
from tests.bot.history.club import bring_in, other_server
from tests.bot.history.test_private_channels import channel_for, hold
from tests.bot.history.test_secrets import forge
from tests.bot.hosting.test_calendar import calendar
from tests.bot.reveal.test_dinner import overalls
from tests.bot.scoring.test_triangle import cups_of, odd_first
from tests.evening import SCORES, manage, name_samples, open_pad, results, reveal, score, seat, start
from tests.pdfs import page_texts, read_pdf

ODD_NAMES = ["獺祭 純米大吟醸", "#let x = $a$ *b* \\ <c>", "Château " + "très " * 11 + "vieux 1982"]


@pytest.fixture
def posters(sim, monkeypatch):
    """The words of each picture that the worker has been asked for."""
    asked, draw = [], sim.bot.worker.draw

    async def noting(job):
        asked.extend([job] if isinstance(job, ResultPoster) else [])
        return await draw(job)

    monkeypatch.setattr(sim.bot.worker, "draw", noting)
    return asked


async def pdf(phone, result, label="Full report (PDF)"):
    (file,) = (await phone.tap("Share", label, on=result)).files.values()
    assert phone.screen.private
    return file


async def report(phone, result, label="Full report (PDF)"):
    return read_pdf(await pdf(phone, result, label))[0]


async def test_an_evening_gives_a_picture_and_a_report(sim, posters):
    host = await start(sim, title="Café *night*")
    await name_samples(host, ODD_NAMES)
    await manage(host, "Options")
    await host.pick("Guess the prices")
    await manage(host, "Glasses", "Details")
    await host.submit(price="4\n5\n6", styles="Sake")
    ann = (await seat(sim))["Ann"]
    await ann.command("score", sample="1", score="2", note="*Thin* & #sour")
    await ann.tap("Guess")
    await ann.submit(prices="4")
    result = await reveal(host)

    shared = await sim.join("Passer-by").tap("Share", on=result)
    assert shared.private and shared.buttons == ["Full report (PDF)"]
    assert Image.open(io.BytesIO(shared.files["cafe-night.png"])).width == 800
    (poster,) = posters
    assert (poster.title, poster.subtitles) == ("Café *night*", ["A blind tasting", "1 Jan 2026"])
    assert (poster.outcome.label, poster.outcome.name) == ("Winner", ODD_NAMES[2])
    assert poster.numbers == [("4", "tasters"), ("3", "samples"), ("12", "scores")]

    text, charts = read_pdf(await pdf(ann, result))
    assert text.startswith("Café *night* A blind tasting · 1 Jan 2026 WINNER Château très")
    assert "1982 is the clear winner." in text and all(name in text for name in ODD_NAMES)
    assert "Glass 1 · Sake · price 4 likely" in text and "*Thin* & #sour – Ann, 2" in text
    assert "Points, out of 30 Ann 10" in text and charts == 3


async def test_a_report_has_the_flights_that_are_revealed_and_then_the_overall_ranking(sim, posters):
    host = await start(sim, 4, "Dinner", format="flights")
    await host.tap("Flights")
    await host.submit(flights="Whites\nReds")
    await name_samples(host, ["Soave", "Fino", "Barolo", "Rioja"])
    phones = await seat(sim, {"Ann": [3, 2], "Ben": [3.5, 1], "Cleo": [3, 2]})
    whites = await reveal(host)
    await host.tap("Open Reds")
    for phone in phones.values():
        await score(phone, [5, 2.5])
    await phones["Ann"].command("score", sample="3", score="5", note="Tar and roses")
    early = await report(host, whites)
    assert "1 of its 2 flights" in early and "Soave" in early
    assert not [word for word in ("Barolo", "Rioja", "Reds", "roses") if word in early]
    assert "has to wait" in await forge(host, routes.REPORT, 2)

    await reveal(host)
    whole = await report(host, overalls(sim)[0])
    assert whole.index("Barolo") < whole.index("Whites") < whole.index("Reds") < whole.index("Tar and roses")
    assert posters[-1].outcome.name == "Barolo" and ("2", "flights") in posters[-1].numbers


async def test_an_anonymous_report_names_no_taster(sim, no_model):
    host = await start(sim)
    await manage(host, "Options", "Anonymous")
    await host.pick("Guess the prices")
    await manage(host, "Glasses", "Details")
    await host.submit(price="4\n5\n6")
    for phone in (await seat(sim)).values():
        await phone.command("score", sample="1", score="2", note="Thin")
        await phone.tap("Guess")
        await phone.submit(prices="4")
    result = await reveal(host)
    assert "could not be drawn" in (await host.tap("Share", on=result)).text
    text = await report(host, result)
    assert "Thin – Taster 4, 2" in text and "10 · 10 · 10 · 10" in text and "could not be drawn" in text
    assert not [name for name in SCORES if name in text]
    assert ". The model could not run" in text  # without its emoji, which prints as a stray letter


async def test_a_calendars_report_spares_whoever_is_behind(sim):
    host = await calendar(sim, 3)
    await name_samples(host, ["Ardbeg", "Brora", "Caol Ila"])
    ann, ben = sim.join("Ann"), sim.join("Ben")
    for day in (1, 2, 3):
        for phone in (ann,) if day == 2 else (ann, ben):
            await phone.command("score", sample=str(day), score=str(day + 1))
        await sim.skip(24 * 60 * 60)
    first, second, _ = results(sim)
    assert (await ann.tap("Share", on=second)).buttons == ["Full report (PDF)"]
    assert not any(part.get("spoiler") for part in ann.screen.components)

    for post in (second, overalls(sim)[0]):
        behind = await ben.tap("Share", on=post)
        assert behind.components[0]["spoiler"] and "not tasted: Day 2." in behind.text
    own = await report(ben, first, "Days I tasted (PDF)")
    assert "2 of its 3 days" in own and "Day 3 3 Jan 2026" in own and "Brora" not in own
    assert "Brora" in await report(ben, first, "All days (PDF)")
    await ben.tap("Catch up", "3", on=second)
    assert "1 Jan 2026 – 3 Jan 2026 FIRST PLACE Caol Ila" in await report(ben, first)


async def test_a_ranking_and_a_triangle_test_speak_of_no_score(sim, posters):
    host = await start(sim, scale="ranking")
    await name_samples(host)
    await seat(sim, {"Ann": [3, 1], "Ben": [3, 2], "Cleo": [1, 3]})
    text = await report(host, await reveal(host))
    assert "Midnight Stout A mean place of 1.33." in text and "score" not in text
    assert posters[-1].ranking and [noun for _, noun in posters[-1].numbers] == ["tasters", "samples"]

    await start(sim, samples=2, format="triangle", host=host)
    await name_samples(host, ["Warm", "Cold"])
    for name in SCORES:
        await open_pad(phone := sim.join(name))
        await phone.tap("Get my cups")
        await manage(host, "Pouring list")
        listing = await host.tap(*{"I pour: show the list"} & set(host.screen.buttons))
        await phone.tap(odd_first(cups_of(listing.text, name))[0])
    await host.command("reveal")
    await host.tap("Reveal anyway")
    text = await report(host, sim.messages()[-1])
    assert "They taste different Glass 1 · Warm against Glass 2 · Cold 4 of 4 found" in text
    assert posters[-1].outcome.name == "They taste different" and not posters[-1].ranking


async def test_a_competition_gives_its_best_of_show_and_each_entrants_feedback(sim, posters):
    host = await start(sim, 3, "Homebrew", scale="Aroma 12, Look 3")
    await name_samples(host)
    await manage(host, "People", "Entrants", "Type names")
    await host.submit(entrants="Olga\nPia\nOlga")
    judges = await seat(sim, {"Ann": [3, 2, 6, 3, 11, 1], "Ben": [2, 3, 5, 1, 10, 2]})
    await judges["Ann"].tap("Comment")
    await judges["Ann"].submit(**{"3:0": "Roasty"})
    await manage(host, "People", "Who tastes what")
    await host.pick("Every glass, in their own order")
    await manage(host, "A final")
    await host.pick_from(host.screen.menus[0], [sim.join("Steward").actor])
    for judge in judges.values():
        await judge.command("score", sample="4", score="11 3")
        await judge.command("score", sample="5", score="4 1")
    await reveal(host)
    (closing,) = overalls(sim)

    text = await report(judges["Ben"], closing)
    assert posters[-1].outcome.label == "Best of show" and "Brought by" in posters[-1].outcome.detail
    assert text.index("BEST OF SHOW") < text.index("Means: Aroma 10.5/12") < text.index("Aroma: Roasty")
    assert "Feedback to pass on (PDF)" not in (await judges["Ben"].tap("Share", on=closing)).buttons
    assert "Only the host" in await forge(judges["Ben"], routes.FEEDBACK_PDF, 1)

    olga, pia = page_texts(await pdf(host, closing, "Feedback to pass on (PDF)"))
    assert olga.startswith("Feedback for Olga Homebrew") and pia.startswith("Feedback for Pia")
    assert "Midnight Stout Glass 3 · Heats Place 1 of 3" in olga and "Aroma: Roasty – Ann, 12" in olga
    assert "Zwickel" in olga and "Amber Ale" in pia and "Amber" not in olga and "Roasty" not in pia


@pytest.mark.parametrize(("room", "kept"), [(1000, [1, 8]), (500, [1, 2])])
def test_notes_past_the_room_are_counted_and_each_drink_keeps_some(room, kept):
    written = [(1, [("Dry", "Ann", None)]), (2, [("Wet", "Ben", 3)] * 8)]
    section = blocks.notes_section({1: "Fino", 2: "Port"}, written, room)
    text, _ = read_pdf(draw(Document("Sherry", list(section))))
    assert [text.count("Dry – Ann"), text.count("Wet – Ben")] == kept
    assert ("no room here for 6 more notes" in text) == (room == 500)


async def test_a_private_channels_tasting_is_shared_only_by_those_who_see_it(sim, no_model):
    club = sim.server.create_role("Club")
    member, outsider = sim.join("Ann", roles=[club]), sim.join("Ben")
    await hold(member, await channel_for(sim, club))
    for phone in (member, outsider):
        await phone.command("help")
    assert "hush-report.pdf" in await forge(member, routes.REPORT, 1)
    for route in (routes.SHARE, routes.SHARE_OVERALL, routes.REPORT, routes.FEEDBACK_PDF):
        assert "not here any more" in await forge(outsider, route, 1)


async def test_an_imported_tastings_report_has_the_flights_that_nobody_opened(sim):
    manager = sim.join("Mia", manager=True)
    host = await start(sim, 4, "Dinner", format="flights")
    await host.tap("Flights")
    await host.submit(flights="Whites\nReds")
    await name_samples(host, ["Soave", "Fino", "Barolo", "Rioja"])
    phones = await seat(sim, {"Ann": [3, 2], "Ben": [3.5, 1]})
    await reveal(host)
    await host.tap("Open Reds")
    for phone in phones.values():
        await score(phone, [5, 2.5])
    await reveal(host)
    (export,) = (await manager.command("export")).files.values()
    stranger = await other_server(sim)
    await bring_in(stranger, export)
    await stranger.command("history")
    text = await report(stranger, await stranger.tap("Open"))
    assert text.count("Soave") > 1 and text.index("Barolo") < text.index("Whites") < text.index("Reds")
