"""A wine dinner of three flights of four, and other tastings that end in an overall ranking."""

import re
from unittest.mock import AsyncMock

import pytest

from blindpour.bot.worker import WorkerError
from blindpour.storage.reveal import overall
from tests.evening import board, manage, name_samples, open_pad, results, reveal, score, start

WINES = [
    *("Chablis", "Riesling", "Soave", "Fino"),
    *("Barolo", "Rioja", "Morgon", "Chianti"),
    *("Tokaji", "Sauternes", "Fino", "Port"),
]
SCORES = {
    "Ann": [3, 4, 2, 3, 5, 3.5, 3, 2.5, 4, 3.5, 3, 2],
    "Ben": [2.5, 3.5, 1.5, 2, 4.5, 3, 2.5, 2, 3.5, 3, 2.5, 1],
    "Cleo": [3.5, 4, 2.5, 3, 5, 4, 3, 3, 4, 4, 3, 2.5],
    "Joker": [1, 1, 5, 1, 1, 1, 1, 5, 1, 1, 1, 5],
}


def overalls(sim):
    return [message for message in sim.messages() if " · overall" in message.text]


def places(message):
    return re.findall(r"^\S+ Glass[^·\n]+ · \*\*(.+)\*\* · \S+$", message.text, re.MULTILINE)


async def swap(host, glass, other):
    await manage(host, "Glasses", "Swap names")
    await host.pick(f"Glass {glass}")
    return await host.pick(f"Glass {other}")


async def test_a_wine_dinner_ends_with_the_wine_of_the_night_which_follows_every_repair(sim):
    host = await start(sim, 12, "Dinner", format="flights")
    await host.tap("Flights")
    await host.submit(flights="Whites\nReds\nSweet")
    assert "`#12` Port" in (await name_samples(host, WINES)).text
    phones = {name: sim.join(name) for name in SCORES}
    manager = sim.join("Mia", manager=True)
    for course, name in enumerate(["Whites", "Reds", "Sweet"]):
        if course:
            assert "not open yet" in (await phones["Ann"].tap("Next flight")).text
            assert "would give away what is in glass 12" in (await swap(manager, 1, 12)).text
            await host.tap(f"Open {name}")
        for taster, phone in phones.items():
            await score(phone, SCORES[taster][4 * course :][:4])
        assert not overalls(sim)
        assert f"Dinner · {name}" in (await reveal(host)).text
    (first,) = overalls(sim)
    assert sim.messages()[-1].id == first.id and len(first.files) == 1
    assert places(first)[0] == "Barolo" and len(places(first)) == 11
    assert "Glasses 4 and 11" in first.text and "All 3 flights together" in first.text
    figures = (await phones["Ann"].tap("Figures", on=first)).text
    assert figures.count("Dirichlet\u00a0") == 11 and "**Likely**: where" in figures

    await manage(host, "People", "Leave out")
    await host.pick("Leave out Joker")
    assert ["left out" in result.text for result in results(sim)] == [True] * 3
    (second,) = overalls(sim)
    assert "new result for Whites, Reds and Sweet" in second.text and "clear winner" in second.text
    assert "no longer stands" in sim.see(sim.channel.id, first.id).text

    await swap(host, 2, 5)
    assert places(overalls(sim)[0])[0] == "Riesling" and "Whites and Reds" in overalls(sim)[0].text
    await manage(host, "Options", "Title, category")
    await host.submit(title="Gala")
    assert all("Gala · " in message.text for message in [*results(sim), *overalls(sim)])

    await manage(host)
    await host.pick("Reds · Revealed")
    await host.tap("Reopen scoring")
    assert not overalls(sim) and "Overall" not in board(sim).buttons
    await sim.restart()
    await reveal(host)
    assert places(await manager.tap("Overall", on=board(sim))) == places(overalls(sim)[0])


async def test_bottles_are_dealt_across_flights_and_one_reveal_says_nothing_of_the_same_drink_in_another(sim):
    host, ann, ben = await start(sim, 3, format="flights"), sim.join("Ann"), sim.join("Ben")
    await host.tap("Flights")
    await host.submit(flights="One\nTwo\nSpare")
    for phone in (ann, ben):
        await phone.command("tasting bring")
        await phone.submit(name="Orval")
    await manage(host, "Choose who pours")
    await host.submit(pourer=[host.actor])
    assert "Spare" not in board(sim).text
    listing = (await host.tap("Pouring list", on=board(sim))).text
    first, second = re.findall(r"\*\*(?:One, glass 1|Two, glass 2)\*\* · Orval \(from (\w+)\)", listing)
    await score(ann, [4])
    await reveal(host)
    assert first != second and results(sim)[0].text.endswith(f"Brought by: {first}")
    await host.tap("Open Two")
    await score(ben, [3])
    await reveal(host)
    assert "cannot be compared. Nobody scored both" in overalls(sim)[0].text


async def test_an_anonymous_overall_ranking_links_no_pseudonyms_and_follows_a_cancelled_last_flight(
    sim, monkeypatch
):
    host = await start(sim, 5, format="flights")
    await host.tap("Flights")
    await host.submit(flights="One: 2\nTwo: 2\nThree: 1")
    await name_samples(host, WINES[:5])
    await manage(host, "Open all", "Options", "Anonymous")
    assert "No line-up in Three" in (await host.pick("Guess the glasses")).text
    for name in ("Ann", "Ben"):
        await score(phone := sim.join(name), SCORES[name][:2])
        assert "Guess" in (await phone.tap("Next flight", *map(str, SCORES[name][2:4]))).buttons
    await reveal(host)
    await reveal(host)
    with monkeypatch.context() as broken:
        broken.setattr(sim.bot.worker, "fit", AsyncMock(side_effect=WorkerError("Out of order.")))
        await manage(host, "Cancel…", "Cancel flight")
        assert "not run this time either" in (await host.tap("Try the model again", on=overalls(sim)[0])).text
    await host.tap("Try the model again", on=overalls(sim)[0])
    assert "The model ran this time" in overalls(sim)[0].text
    assert len(places(overalls(sim)[0])) == 4 and "Barolo" not in overalls(sim)[0].text
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Taster 1")
    assert ["left out" in result.text for result in results(sim)] == [False, True]
    for stored in await sim.bot.db.read(overall.all_of, 1):
        assert {(taster.n, taster.harshness) for taster in stored.result.tasters} == {(0, None)}


async def test_a_flights_result_and_the_board_lead_on_to_the_next(sim, no_model):
    host, ann = await start(sim, 4, format="flights"), sim.join("Ann")
    await host.tap("Flights")
    await host.submit(flights="Whites\nReds")
    await score(ann, [3, 4])
    left_open = await open_pad(ben := sim.join("Ben"))
    whites = await reveal(host)
    assert "Only the host" in (await ann.tap("Open Reds", on=board(sim))).text
    assert "**Reds** is not open yet" in (await ann.tap("Next flight", on=whites)).text
    await host.tap("Next flight", "Open Reds", on=whites)
    assert "The result has been revealed" in (await ben.tap("2", on=left_open)).text
    assert "**2** for glass 3" in (await ben.tap("Next flight", "2")).text
    assert "**5** for glass 3" in (await ann.tap("Next flight", "5")).text
    assert "Open Reds" not in board(sim).buttons and "Next flight" not in (await reveal(host)).buttons


@pytest.mark.parametrize("ending", ["revealed", "cancelled", "timed out", "taken away"])
async def test_no_result_offers_the_next_flight_once_none_is_left_to_score(sim, no_model, ending):
    def offers():
        return ["Next flight" in result.buttons for result in results(sim)]

    host, ann = await start(sim, 4, format="flights"), sim.join("Ann")
    await host.tap("Flights")
    await host.submit(flights="Whites: 2\nReds: 1\nSweet: 1")
    await score(ann, [3, 4])
    await reveal(host)
    await host.tap("Open Reds")
    await score(ann, [2])
    await reveal(host)
    assert offers() == [True, True]
    match ending:
        case "revealed":
            await host.tap("Open Sweet")
            await score(ann, [5])
            await reveal(host)
        case "cancelled":
            await manage(host, "Cancel…", "Cancel flight")
        case "timed out":
            await manage(host, "Open Sweet", "Options", "Closing time")
            await host.submit(when="1 min")
            await sim.env.advance_time(80)
        case "taken away":
            await manage(host, "Flights")
            await host.submit(flights="Whites: 2\nReds: 1")
    assert offers()[:2] == [False, False] and not any(offers())

    await manage(host)
    await host.pick("Whites · Revealed")
    await host.tap("Reopen scoring")
    assert offers() and all(offers())


async def test_the_overall_ranking_waits_for_no_earlier_result_to_be_redrawn(sim, no_model):
    host, ann = await start(sim, 4, format="flights"), sim.join("Ann")
    await host.tap("Flights")
    await host.submit(flights="Whites\nReds")
    await score(ann, [3, 4])
    whites = await reveal(host)
    await host.tap("Open Reds")
    await score(ann, [2, 5])
    before = len(sim.env.http_requests)
    await reveal(host)

    calls = sim.env.http_requests[before:]
    edited = [call.path.rpartition("/")[2] for call in calls if call.method == "PATCH"]
    reds, (ranking,) = results(sim)[-1], overalls(sim)
    assert edited.index(str(reds.id)) < edited.index(str(ranking.id)) < edited.index(str(whites.id))
    assert "Next flight" not in results(sim)[0].buttons
