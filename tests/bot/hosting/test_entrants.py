"""Who made each glass: their own scores, their feedback, and what history and files keep of it."""

import csv
import io
import re

import pytest

from blindpour.storage.history import records
from blindpour.storage.history.audience import unrestricted
from tests.bot.hosting.test_finals import poured_from
from tests.evening import (
    board,
    figures,
    manage,
    name_samples,
    open_pad,
    pick_bottles,
    results,
    reveal,
    score,
    start,
    winners,
)
from tests.walk.round_trip import round_trip_faults
from tests.walk.walk import BrokenWorker

BEERS = ["Ann's Alt", "Ben's Bock", "Olga's Old Ale", "Dev's Dunkel"]
FAIR = {1: (2, 2), 2: (2, 3), 3: (4, 4), 4: (3, 3)}  # by glass


@pytest.fixture
def shared_worker():
    """Nothing here hangs on the model's figures."""
    return BrokenWorker()


async def pick(host, *phones):
    return await host.pick_from(host.screen.menus[0], [phone.actor for phone in phones])


async def test_a_home_brew_competition_leaves_out_own_scores_and_gives_each_brewer_feedback(sim, database):
    host = await start(sim, 4, "Homebrew", format="competition", scale="Aroma 9, Flavour 9")
    ann, ben, cleo, dev = (sim.join(name) for name in ("Ann", "Ben", "Cleo", "Dev"))
    assert "own entry like any other: that score is left out" in board(sim).text
    await name_samples(host, BEERS)
    await manage(host, "Entrants", "Type names")
    assert "`#3` Cleo B" in (await host.submit(entrants="3: Cleo B")).text  # not the judge Cleo
    await host.pick("Glass 1 · Ann's Alt")
    await pick(host, ann)
    await pick(host, ben)
    await host.tap("Next glass")
    assert "`#1` @\u200bAnn" in (await pick(host, dev)).text
    manager = sim.join("Manager", manager=True)
    assert "`#1` (hidden)" in (await manage(manager, "Entrants")).text
    await manager.tap("Type names")
    assert "Someone else entered glass 1" in (await manager.submit(entrants="1: Me")).text

    async def judge(sources):
        for phone, own in ((ann, 1), (ben, 2), (cleo, None)):
            for glass in sources:
                marks = (9, 9) if sources[glass] == own else FAIR[sources[glass]]
                note = "pure genius" if sources[glass] == own else f"note on {glass}"
                await phone.command("score", sample=str(glass), score="{} {}".format(*marks), note=note)

    await judge({glass: glass for glass in FAIR})
    await manage(host, "A final", "Pour the final")
    sources = await poured_from(host)
    assert set(sources.values()) == {2, 3, 4}  # with her own score, Ann's would be among them
    await judge(sources)
    await reveal(host)
    heats, final = results(sim)
    assert winners(heats) == winners(final) == ["Olga's Old Ale"]
    assert "Left out: 2 scores" in heats.text and "pure genius" not in heats.text
    assert "Left out: 1 score" in final.text
    assert "Dev's Dunkel: Dev" in heats.text and (await figures(ann, heats)).count("Brought by") == 4
    assert "your own entry" in (await ann.tap("My card", on=heats)).text

    mine = await dev.tap("My feedback", on=final)
    assert mine.private and mine.text.count("Dev's Dunkel") == 2 and "Olga" not in mine.text
    assert "Place 2 of 4" in mine.text and "Place 2 of 3" in mine.text and mine.text.count("note on 4") == 3
    assert "Aroma **3.0**/9 · field 2.9" in mine.text
    assert "No entry" in (await cleo.tap("My feedback", on=final)).text and not cleo.screen.menus
    await host.tap("My feedback", on=final)
    assert "Place 1 of 4" in (await host.pick("Cleo B")).text

    (exported,) = (await host.command("export")).files.values()
    rows = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    alt = [(row["taster"], row["score"], row["brought_by"]) for row in rows if row["glass"] == "1"]
    assert sorted(alt) == [("Ben", "4", "Ann"), ("Cleo", "4", "Ann")]
    assert {row["brought_by"] for row in rows if "Olga" in row["sample"]} == {"Cleo B"}
    history = await database.read(records.read_all, unrestricted(sim.server.id))
    assert max(one.score for flight in history for one in flight.scores) == 8

    # It was the judge's after all: both results are revised, and say why.
    await manage(host, "People", "Entrants")
    await host.pick("Glass 3 · Olga's Old Ale")
    assert "marked revision" in (await pick(host, cleo)).text
    heats, final = sorted(results(sim), key=lambda result: "· Final" in result.text)
    assert "corrected entrant" in heats.text and "Left out: 3 scores" in heats.text
    assert "corrected entrant" in final.text and "Left out: 2 scores" in final.text

    await manage(host, "People", "Entrants", "Type names")
    await ann.command("privacy")
    await ann.tap("Erase me…", "Erase me")
    assert "lines have changed" in (await host.submit(entrants="1: Zed")).text
    assert "Brought by Former member" in await figures(ben, heats)
    history = await database.read(records.read_all, unrestricted(sim.server.id))
    assert max(one.score for flight in history for one in flight.scores) == 8


async def test_an_evening_counts_own_scores_unless_told_not_to_and_entrants_follow_a_swap(sim):
    host, ann, ben = await start(sim), sim.join("Ann"), sim.join("Ben")
    assert "own entry" not in board(sim).text and "Entrants" not in (await manage(host)).buttons
    await manage(host, "People", "Entrants", "Leave them out")
    await ben.command("tasting bring")
    await ben.submit(name="Bock")
    await name_samples(host, ["Alt", "Bock", "Cider"])
    await pick_bottles(host, None, "Bock · Ben")
    await manage(host, "Entrants")
    await host.pick("Glass 1 · Alt")
    await pick(host, ann)
    await score(ann, [2, 3, 5])
    await score(ben, [2, 5, 1])
    assert "Count them" not in (await host.tap("Done")).buttons
    await manage(host, "Glasses", "Swap names")
    await host.pick("Glass 1")
    await host.pick("Glass 3")
    result = await reveal(host)
    assert winners(result) == ["Bock"]
    means = re.findall(r"mean (\S+)", await figures(ann, result))
    assert means[:3] == ["3.00", "2.00", "1.00"]


async def test_a_typed_entrant_is_the_judge_of_that_name_and_their_glass_leaves_their_ranking(sim):
    host = await start(sim, format="competition", scale="ranking", host=sim.join("Host", manager=True))
    await name_samples(host, ["Alt", "Bock", "Cider"])
    await manage(host, "Entrants", "Type names")
    await host.submit(entrants="ann\nBen")
    await host.pick("Glass 3 · Cider")
    await pick(host, sim.join("Olga"))
    await manage(host, "People", "Paper", "Key in")
    await host.submit(ballots="Olga [1 2 3]: 2 2 1")
    for name, order in {"Ann": "132", "Ben": "231", "Cleo": "123", "Dev": "321"}.items():
        judge = sim.join(name)
        await open_pad(judge)
        await judge.tap("Get my glasses", *order)
    result = await reveal(host)
    assert winners(result) == ["Cider"] and "Left out: 3 scores" in result.text
    assert "Cider** · mean place 1.67" in result.text and "Alt: Ann" in result.text
    assert "Ann (2)" not in result.text and "winner: Olga\n" in result.text
    assert await round_trip_faults(sim, host) == []


async def enter(sim, entrants):
    host = await start(sim, format="competition")
    await name_samples(host, ["Alt", "Bock", "Cider"])
    await manage(host, "Entrants", "Type names")
    await host.submit(entrants=entrants)
    return host


async def judge(sim, cards):
    for name, scores in cards.items():
        phone = sim.join(name)
        for glass, value in enumerate(scores, 1):
            await phone.command("score", sample=str(glass), score=str(value))


async def test_a_host_is_shown_the_entrants_who_are_no_judge_and_says_who_they_are(sim):
    host, helper = await enter(sim, "Robert\nann"), sim.join("Helper", manager=True)
    await judge(sim, {"Bob": (5, 1, 1), "Ann": (1, 5, 2), "Cleo": (1, 2, 3)})
    for page in (await manage(host, "A final"), await helper.command("reveal")):
        assert "own score counts: Robert." in page.text and "No entrant yet for glass 3" in page.text
    await helper.tap("Who is who")
    assert (await helper.pick("Robert")).options == ["Ann", "ann · entrant", "Bob", "Cleo", "Host"]
    assert "**Robert** (entrant) is Bob" in (await helper.pick("Bob")).text
    page = await manage(helper, "Entrants")
    assert "`#1` (hidden)" in page.text and "own score counts" not in page.text
    assert "tasters of the same name: ann." in page.text
    result = await reveal(host)
    assert winners(result) == ["Cider"] and "Left out: 2 scores" in result.text
    assert "check People, **Entrants** too" in (await name_samples(host, ["Bock", "Alt", "Cider"])).text


async def test_the_reveal_warns_of_entries_that_nobody_tasted(sim):
    host, ann = await enter(sim, "Ann\nBen\nCleo"), sim.join("Ann")
    await manage(host, "Who tastes what")
    await host.pick("2 glasses each")
    await open_pad(ann)
    await ann.tap("Get my glasses", "3", "4")
    check = await host.command("reveal")
    assert "Nobody has tasted glass " in check.text


async def test_entrants_are_tied_to_paper_ballots_after_the_reveal_too(sim):
    host, olga = await enter(sim, "Robert"), sim.join("Olga")
    await host.pick("Glass 2 · Bock")
    await pick(host, olga)
    await manage(host, "People", "Paper", "Key in")
    await host.submit(ballots="Bob [1 2 3]: 5 1 1\nO K [1 2 3]: 1 5 2\nCleo [1 2 3]: 1 2 3")
    await reveal(host)
    assert "counts: Olga and Robert." in (await manage(host, "People", "Entrants")).text
    await host.tap("Who is who")
    await host.pick("O K")
    assert "marked revision" in (await host.pick("Olga")).text
    await manage(host, "People", "Paper", "Read back")
    await host.pick("Bob")
    assert "marked revision" in (await host.submit(ballots="Robert: 5 1 1")).text
    (result,) = results(sim)
    assert winners(result) == ["Cider"] and "Left out: 2 scores" in result.text
    assert "own score counts" not in (await manage(host, "People", "Entrants")).text
    assert "Bock" in (await olga.tap("My feedback", on=result)).text


async def test_the_host_hears_of_a_bringer_who_may_be_on_paper_under_another_name(sim):
    host, ann = await start(sim, 2, format="competition"), sim.join("Ann")
    await ann.command("tasting bring")
    await ann.submit(name="Alt")
    await pick_bottles(host, "Alt")
    await manage(host, "People", "Paper", "Key in")
    receipt = await host.submit(ballots="Annie [1 2]: 5 1\nCleo [1 2]: 1 3")
    assert "own score counts: Ann." in (await host.command("reveal")).text
    host.screen = receipt
    await host.pick("Annie")
    await host.submit(ballots="Ann: 5 1")
    assert "Left out: 1 score" in (await reveal(host)).text


async def test_an_own_score_sends_no_entry_to_the_final_when_a_closing_time_ended_the_heats(sim):
    host = await enter(sim, "Ann")
    await manage(host, "Options", "Closing time")
    await host.submit(when="1h", reveal=False)
    await judge(sim, {"Ann": (5, 1, 1), "Ben": (1, 2.5, 2.5)})
    await sim.skip(3600)
    await manage(host, "A final", "Pour the final")
    assert set((await poured_from(host)).values()) == {2, 3}


@pytest.mark.parametrize("names", [["Smith, Jo"], ["Sam", "Sam"], ["A" * 30, "B" * 30, "C" * 30]])
async def test_a_name_can_be_added_to_any_team_that_was_picked(sim, database, names):
    host = await start(sim, 2, format="competition")
    await manage(host, "Entrants")
    await host.pick("Glass 1")
    await pick(host, *map(sim.join, names))
    await manage(host, "Entrants", "Type names")
    line = host.prefilled["entrants"].splitlines()[0]
    assert "Entrants saved" in (await host.submit(entrants=f"{line}, Olga")).text
    query = "SELECT name, user_id NOT NULL FROM bringers JOIN tasters ON id = taster_id"
    stored = await database.read(lambda db: sorted(map(tuple, db.execute(query))))
    assert stored == sorted([("Olga", 0), *((one, 1) for one in names)])
