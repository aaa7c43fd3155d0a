"""A ranked wine flight, from the first tap to its export."""

import csv
import io

import pytest

from blindpour.refusal import Refusal
from blindpour.storage.privacy import personal
from blindpour.storage.scoring.kinds import place_marks
from blindpour.storage.tasting import flights, seats, tasters
from blindpour.storage.tasting.tasters import Member
from tests.evening import board, figures, manage, name_samples, open_pad, play, results, reveal, start
from tests.walk.round_trip import round_trip_faults

WINES = ["Rioja", "Barolo", "Chinon", "Douro"]


async def rank(phone, *taps):
    await open_pad(phone)
    return await phone.tap(*map(str, taps))


def menu(phone, placeholder):
    return next(part for part in phone.screen.components if part.get("placeholder") == placeholder)


def mean_places(result):
    lines = [line for line in result.text.splitlines() if "· mean place" in line]
    return [(line.split("**")[1], line.split()[-1]) for line in lines]


async def test_a_ranked_wine_flight(sim):
    host = await start(sim, samples=4, title="Reds", scale="ranking", host=sim.join("Host", manager=True))
    await name_samples(host, WINES)
    ann, ben, cleo, dev = (sim.join(name) for name in ("Ann", "Ben", "Cleo", "Dev"))

    await rank(ann, 4)
    assert "Which comes 2nd?" in (await ann.tap("✓")).text  # a double tap
    assert "Tap your favourite" in (await ann.tap("Undo")).text
    assert "**1st** glass 2 · **2nd** glass 1" in (await ann.tap("2", "1", "3", "4")).text
    await ann.pick_from(menu(ann, "Write a note on…"), ["2"])
    assert "All done" in (await ann.submit(**{"0:2": "Tar and roses"})).text
    assert "**=2nd** glasses 1, 3 and 4" in (await rank(ben, 2, "Stop here")).text
    await rank(cleo, 2, 3)  # and puts the phone down
    await open_pad(dev)
    await dev.pick_from(menu(dev, "I did not taste…"), ["4"])
    await dev.tap("2", "1", "3", "More", "Add a guest")
    await dev.submit(name="Gran")
    done = await dev.tap("2", "1", "4", "3")
    assert "Gran: All done" in done.text and "1st" not in done.text and "Undo" not in done.buttons
    assert "takes no scores" in (await ben.command("score", sample="1", score="3")).text
    await sim.skip(10)
    assert "4 of 5 tasters finished" in board(sim).text and "Cleo · 2/4" in board(sim).text

    await manage(host, "Reveal one by one", "Reveal anyway")
    last = sim.messages()[-1].text
    assert "4th place" in last and "Douro · mean place 3.38" in last and "Ben\u00a0**=2nd**" in last
    await manage(host, "Show the rest")
    result = results(sim)[-1]
    # Dev's three places are stretched over four: 1.25, 2.5 and 3.75.
    assert mean_places(result) == [
        ("Barolo", "1.05"),
        ("Rioja", "2.60"),
        ("Chinon", "3.15"),
        ("Douro", "3.38"),
    ]
    assert (
        "**Barolo** is the clear winner. 5 tasters put it first, and it beat **Rioja** by 5 to 0"
        in result.text
    )
    assert "Tar and roses" in result.text
    assert not result.files and "model" not in result.text + "".join(result.buttons)
    assert "0 firsts · ranked by 4 of 5" in await figures(ann, result)
    assert "**Chinon** · 2nd" in (await cleo.tap("My card", on=result)).text

    await manage(host, "Glasses", "Void a glass")
    await host.pick("Void glass 2")
    assert mean_places(results(sim)[-1])[0] == ("Rioja", "1.57")

    assert "needs scores" in (await ann.command("leaderboard")).text
    assert "no revealed scores" in (await ann.command("palate")).text
    listed = (await ann.command("history")).text
    assert "🥇 Rioja" in listed and "5 tasters" in listed
    name, data = next(iter((await host.command("export")).files.items()))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert {(row["score"], row["scale"], row["scoresheet"]) for row in rows} == {("", "", "ranking")}
    assert [row["place"] for row in rows if row["taster"] == "Cleo"] == ["2.5", "1", "2.5"]
    assert "in the history already" in (await host.command("import", file=(name, data))).text
    assert await round_trip_faults(sim, host) == []


async def test_a_restored_glass_keeps_its_place_and_an_added_one_can_take_any(sim):
    host, ann, ben = await start(sim, samples=4, scale="ranking"), sim.join("Ann"), sim.join("Ben")
    await rank(ann, 3, 2)
    await rank(ben, 1, "Stop here")
    await manage(host, "Glasses", "Void a glass")
    await host.pick("Void glass 2")
    await rank(ann, 1, 4)
    await manage(host, "Glasses", "Void or restore")
    await host.pick("Restore glass 2")
    assert "**1st** glass 3 · **2nd** glass 2 · **3rd** glass 1" in (await open_pad(ann)).text

    await manage(host, "Glasses", "Add a glass")
    await manage(host, "Glasses", "Add a glass")
    assert "Where does glass 5 go?" in (await open_pad(ann)).text
    assert "Where does glass 6 go?" in (await ann.pick("1st, above glass 3")).text
    await open_pad(ben)
    assert "**=2nd** glasses 2–5" in (await ben.pick("With the rest")).text
    result = await reveal(host)
    assert mean_places(result)[:2] == [("Glass 5", "2.25"), ("Glass 1", "2.50")]
    assert "**Glass 6** · not ranked" in result.text


async def test_places_stay_out_of_the_leaderboard_and_the_overall_ranking(sim):
    host, phones = await play(sim, names=WINES[:3])
    before = (await host.command("leaderboard")).text
    await start(sim, samples=6, title="Dinner", scale="ranking", format="flights", host=host)
    await name_samples(host, [*WINES, "Etna", "Fleurie"])
    await rank(phones["Ann"], 1, 2, 3)
    await reveal(host)
    await manage(host, "Open Flight 2")
    await rank(phones["Ann"], 6, 5, 4)
    await reveal(host)
    assert "says nothing about another flight's glasses" in sim.messages()[-1].text
    assert (await host.command("leaderboard")).text == before
    assert "A final" not in (await manage(host, "Glasses")).buttons
    assert await round_trip_faults(sim, host) == []


async def test_fifty_glasses_are_ranked_from_menus_in_ones_own_order(sim):
    host = sim.join("Host")
    assert "two samples" in (await host.command("tasting start", title="x", samples=1, scale="ranking")).text
    refused = await host.command("tasting start", title="x", samples=4, scale="ranking", format="calendar")
    assert "A calendar needs scores" in refused.text
    await start(sim, samples=50, scale="ranking", host=host)
    await manage(host, "People", "Who tastes what")
    await host.pick_from(next(part for part in host.screen.components if "options" in part), ["orders"])
    await rank(host, "Get my glasses")
    await host.pick("Glass 37")
    assert "All done" in (await host.tap("Stop here")).text
    assert mean_places(await reveal(host))[-12:][0] == ("Glass 37", "1.0")


async def test_a_whole_ranking_is_stored_for_a_seat_and_a_late_glass_is_not_its_last(sim):
    host = await start(sim, samples=4, scale="ranking")

    def store(db, groups, skipped=()):
        flight = flights.get(db, *db.execute("SELECT server_id, id FROM tastings").fetchone())
        member = Member(server_id=flight.server_id, user_id=7, name="Ann")
        place_marks.write(db, flight, seats.take(db, flight, tasters.enrol(db, member)), groups, skipped)
        return {entry.glass: entry.place for entry in personal.copy(db, member).tastings[0].entries}

    assert await sim.bot.db.write(store, [[3], [1, 2]], [4]) == {1: 2.5, 2: 2.5, 3: 1, 4: None}
    for groups, cause in [([[1], [1]], "twice"), ([[9]], "not among")]:
        with pytest.raises(Refusal, match=cause):
            await sim.bot.db.write(store, groups)
    await manage(host, "Glasses", "Add a glass")
    result = await reveal(host)
    assert mean_places(result) == [("Glass 3", "1.00"), ("Glass 1", "2.50"), ("Glass 2", "2.50")]
    assert "**Glass 5** · not ranked" in result.text
