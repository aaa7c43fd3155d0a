"""Splitting a tasting into flights, and leading its people from one to the next."""

import re

import pytest

from tests.evening import board, manage, open_pad, reveal, score, start


async def split(host, text):
    await manage(host)
    await (host.tap("Flights") if "Flights" in host.screen.buttons else host.tap("Glasses", "Split them"))
    return await host.submit(flights=text)


async def test_a_split_keeps_early_scores_and_the_pad_leads_on_with_its_guests(sim):
    host, ann = await start(sim, samples=6), sim.join("Ann")
    await ann.command("score", sample="3", score="4")
    old_pad = ann.screen
    assert "needs the number of its glasses" in (await split(host, "Whites: 2\nReds")).text
    assert "glass 3, which is in use" in (await split(host, "Whites: 1\nReds: 1")).text
    assert "**Sweet** · glasses 5 and 6" in (await split(host, "Whites: 1-2\nReds: 2\nSweet: 2")).text
    assert "**Reds** · glasses 3 and 4 · open" in board(sim).text and "Ann · 1/4" in board(sim).text
    assert "another flight" in (await ann.tap("2", on=old_pad)).text
    assert "not open yet" in (await ann.command("score", sample="5", score="4")).text

    await open_pad(ann)
    await ann.tap("More", "Add a guest")
    await ann.submit(name="Gran")
    await ann.tap("More", "I'm not tasting")
    assert "Whites: all done" in (await ann.tap("2", "3")).text
    await manage(host, "Open Sweet")
    assert "Sweet** is open: glasses 5 and 6" in sim.messages()[-1].text
    assert "Gran's turn: glass 5" in (await ann.tap("Score", on=sim.messages()[-1])).text

    ben = sim.join("Ben")
    await score(ben, [1, 2])
    assert "Glass 3\n-# Reds" in (await ben.tap("Next flight")).text
    await manage(host, "Cancel…", "Cancel tasting")
    assert board(sim).text.count("· cancelled") == 3
    await manage(host, "Reopen scoring")
    await split(host, "All: 6")
    assert "Ann · 1/6" in board(sim).text and "flight" not in board(sim).text.lower()


async def test_bottles_go_to_their_course_and_are_poured_while_an_earlier_one_is_closed(sim):
    host, ann, ben = await start(sim, samples=4), sim.join("Ann"), sim.join("Ben")
    await split(host, "Whites: 2\nReds: 2")
    await ann.command("tasting bring")
    assert "not one of the flights" in (await ann.submit(name="Rioja", course="Sweet")).text
    await ann.command("tasting bring")
    assert "Soave · Whites" in (await ann.submit(name="Rioja\nSoave\nAny", course="red\nWhites")).text
    await ben.command("tasting bring")
    await ben.submit(name="Barolo\nChinon", course="all: Reds")
    await manage(host, "Choose who pours")
    await host.submit(pourer=[host.actor])
    await manage(host, "Close scoring")
    await ann.command("tasting bring")
    assert ann.prefilled["course"] == "1: Reds\n2: Whites\n3: "
    assert "stays in its flight" in (await ann.submit(course="Whites\nWhites")).text
    await ann.command("tasting bring")
    assert "**Reds, glass 6** · Port" in (await ann.submit(name="Rioja\nSoave\nAny\nPort")).text
    listing = (await host.tap("Pouring list", on=board(sim))).text
    assert sorted(re.findall(r"Reds, glass [345]\*\* · (\w+)", listing)) == ["Barolo", "Chinon", "Rioja"]


async def test_the_format_splits_evenly_and_a_large_evening_stays_within_a_flights_limit(sim):
    host = await start(sim, samples=200, format="flights")
    assert "Split into 31 flights" in host.screen.text and "to come (30)" in board(sim).text
    assert "1 to 50 glasses" in (await split(host, "A: 51\nB: 149")).text
    await manage(host, "Cancel…", "Cancel tasting")
    await start(sim, samples=51, host=host)
    assert "**Flight 2** · glasses 27–51 · open" in board(sim).text


async def reveal_two_unnamed_flights(sim):
    host, ann = await start(sim, 4, format="flights"), sim.join("Ann")
    await score(ann, [1, 2])
    await reveal(host)
    await host.tap("Open Flight 2")
    await score(ann, [3, 4])
    await reveal(host)
    return host


async def test_a_form_that_begins_with_an_earlier_flight_shows_its_numbers(cheap_sim):
    host = await reveal_two_unnamed_flights(cheap_sim)
    await manage(host, "Name the samples")
    assert host.prefilled["name"].split() == ["1:", "2:", "3:", "4:"]


@pytest.mark.parametrize(
    ("path", "box"),
    [
        (["Name the samples"], "name"),
        (["Glasses", "Details"], "styles"),
        (["People", "Entrants", "Type names"], "entrants"),
    ],
)
async def test_a_list_without_numbers_is_for_the_flight_whose_form_it_is(cheap_sim, path, box):
    host = await reveal_two_unnamed_flights(cheap_sim)

    async def paste(text):
        await manage(host, *path)
        return (await host.submit(**{box: text})).text

    assert "`#1` Ash\n`#2` Birch\n`#3` Cedar\n`#4` Elm" in await paste("Ash\nBirch\nCedar\nElm")
    assert "`#1` Ash\n`#2` Birch\n`#3` Oak\n`#4` Pine" in await paste("Oak\nPine")
    for unclear in ("Fir\nLime\nYew", "1. Fir\n2. Lime"):
        assert "as in `3:`. Nothing was changed." in await paste(unclear)
