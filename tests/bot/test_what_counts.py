"""Which marks count, and for whom, where two features meet."""

import pytest

from blindpour.storage import limits
from tests.bot.hosting.test_calendar import calendar
from tests.bot.hosting.test_finals import closing_post, poured_from
from tests.bot.hosting.test_flights import split
from tests.bot.hosting.test_paper import key_in
from tests.bot.hosting.test_who_is_who import contest, pick_entrant
from tests.bot.privacy.test_privacy import copy_of
from tests.bot.scoring.test_questions import answers, guess
from tests.evening import manage, name_samples, open_pad, reveal, score, start
from tests.walk.walk import BrokenWorker

PARTS = "Look 5, Taste 10"


@pytest.fixture
def shared_worker():
    return BrokenWorker()


async def test_a_tied_ballot_brings_its_own_parts_and_nobody_elses(sim):
    host, ann = await start(sim, 2, scale=PARTS), sim.join("Ann")
    await ann.command("score", sample="1", score="1 1")
    await key_in(host, "Annie: - / 2 3\nSam: 4 4 / 5 9")
    await manage(host, "People", "Paper", "Who is who")
    await host.pick("Annie")
    await host.pick("Ann")
    await reveal(host)
    entries = (await copy_of(ann))["tastings"][0]["entries"]
    assert [entry["parts"] for entry in entries] == [{"Look": 1, "Taste": 1}, {"Look": 2, "Taste": 3}]


async def test_a_host_whose_lines_were_all_refused_is_not_said_to_have_seen_ballots(sim):
    host = await start(sim)
    await score(sim.join("Ann"), [1, 2, 3])
    assert "not saved" in await key_in(host, "Sam: 9 9 9")
    assert "keyed in" not in (await reveal(host)).text


@pytest.mark.parametrize(("scale", "menus"), [("1-5/1", 1), ("ranking", 2)])
async def test_only_in_a_ranking_is_a_ballot_offered_as_an_entrants_stand_in(sim, scale, menus):
    host = await contest(sim, "1: Zed", scale=scale)
    await key_in(host, "Sam: 1 2 3")
    assert len((await manage(host, "People", "Entrants", "Who is who")).menus) == menus


async def test_an_entrant_who_placed_only_their_own_glass_ranks_none_of_the_others(sim):
    host, ann, ben = await contest(sim, "2: Zed\n3: Zed", scale="ranking"), sim.join("Ann"), sim.join("Ben")
    await pick_entrant(host, ann)
    for phone, taps in ((ann, "1"), (ben, "231")):
        await open_pad(phone)
        await phone.tap(*taps)
    assert "**Amber Ale** · mean place 1.00" in (await reveal(host)).text.replace("\u00a0", " ")


async def test_an_unfinished_sheet_takes_no_glass_into_the_final(sim):
    host, ann = await start(sim, scale=PARTS), sim.join("Ann")
    await open_pad(ann)
    await ann.tap("5")
    for glass in "23":
        await ann.command("score", sample=glass, score="1 1")
    await manage(host, "Close scoring", "Glasses", "A final", "Pour the final")
    assert sorted((await poured_from(host)).values()) == [2, 3]


async def test_a_tie_in_the_overall_ranking_goes_through_to_the_final_whole(sim):
    host, ann = await start(sim, 6), sim.join("Ann")
    await split(host, "One: 3\nTwo: 3")
    await manage(host, "Open Two")
    for glass, mark in enumerate("555551", 1):
        await ann.command("score", sample=str(glass), score=mark)
    await reveal(host)
    await reveal(host)
    await manage(host, "Glasses", "A final", "Pour the final")
    assert sorted((await poured_from(host)).values()) == [1, 2, 3, 4, 5]


async def test_an_overall_ranking_stands_while_further_flights_are_tasted(sim):
    host, ann = await start(sim, 4), sim.join("Ann")
    await split(host, "One: 1\nTwo: 1\nThree: 1\nFour: 1")
    await manage(host, "Open all")
    for glass in "1234":
        await ann.command("score", sample=glass, score=glass)
    await reveal(host)
    await reveal(host)
    await manage(host, "Cancel…", "Cancel tasting")
    before = closing_post(sim)
    await manage(host)
    await host.pick("Three · Cancelled")
    await host.tap("Reopen scoring")
    assert "· Three" in (await reveal(host)).text and closing_post(sim) == before


async def test_guesses_at_a_question_that_was_dropped_earn_nothing(sim):
    host, ann = await start(sim, 1), sim.join("Ann")
    await manage(host, "Options")
    await host.pick("Whisky: Age, Strength, Region")
    await answers(host, q_age="12", q_region="Islay")
    await score(ann, [4])
    await guess(ann, "12", "Islay")
    await manage(host, "Options")
    await host.pick("Edit the questions")
    await host.submit(questions="Age within 10")
    assert "Best guesser: Ann, 10 of 10 points" in (await reveal(host)).text


async def test_a_glass_whose_parts_were_undone_is_spare_though_another_has_some(sim):
    host, ann = await start(sim, scale=PARTS), sim.join("Ann")
    for glass in "13":
        await ann.command("score", sample=glass, score="1 1")
    await ann.tap("Undo")
    assert "**Two** · glass 2" in (await split(host, "One: 1\nTwo: 1")).text


async def test_tasters_who_have_left_take_no_seat_at_the_next_flight(sim, monkeypatch):
    monkeypatch.setattr(limits, "TASTERS", 1)
    host = await start(sim, 2)
    await split(host, "One: 1\nTwo: 1")
    await score(sim.join("Ann"), [3])
    await manage(host, "Open Two")
    assert "Saved **4** for glass 2" in (await sim.join("Ben").command("score", sample="2", score="4")).text


async def test_the_worker_does_not_get_ready_for_a_host_who_only_named_the_glasses(sim):
    readied = []
    sim.bot.worker.warm = readied.append
    await name_samples(await calendar(sim, 2), ["Ardbeg", "Bowmore"])
    ann = sim.join("Ann")
    await ann.command("score", sample="1", score="4")
    await sim.skip(24 * 3600)
    await ann.command("score", sample="2", score="4")
    assert (readied[-1].tasters, readied[-1].items) == (1, 2)


async def test_a_glass_that_only_a_left_out_taster_scored_is_said_to_be_untasted_before_a_final(sim):
    host = await start(sim)
    await score(sim.join("Ann"), [5, 4, 3])
    await score(sim.join("Ben"), [5, 4])
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Ann")
    assert "Nobody has tasted glass 3" in (await manage(host, "Close scoring", "Glasses", "A final")).text
