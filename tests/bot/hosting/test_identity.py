"""A bottle and a person stay themselves, whatever they are called."""

import pytest

from tests.bot.history.club import bring_in, exported, other_server
from tests.bot.history.test_private_channels import channel_for, sees
from tests.bot.hosting.test_bring import appoint, bring, read_list
from tests.bot.hosting.test_entrants import judge, pick
from tests.bot.hosting.test_paper import key_in
from tests.evening import (
    board,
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
from tests.walk.walk import BrokenWorker


@pytest.fixture
def shared_worker():
    return BrokenWorker()


async def enter(host, typed):
    await manage(host, "People", "Entrants", "Type names")
    return (await host.submit(entrants=typed)).text


async def rate(phone, *scores):
    for glass, value in enumerate(scores, 1):
        if value:
            await phone.command("score", sample=str(glass), score=str(value))


async def scores_in_export(phone):
    return {(row["taster"], row["glass"]): row["score"] for row in await exported(phone) if row["score"]}


async def test_one_name_twice_is_one_bottle_until_it_has_different_entrants(sim):
    host = await start(sim, format="competition")
    assert (
        "One bottle, ranked once: glasses 1 and 2" in (await name_samples(host, ["IPA", "ipa", "Mild"])).text
    )
    assert "`#1` Ann\n`#2` Ann" in await enter(host, "Ann")
    assert "different bottles: glasses 1 and 2" in await enter(host, "1: Ann\n2: Ben")
    await judge(sim, {"Ann": (5, 4, 1), "Ben": (2, 5, 1)})
    result = await reveal(host)
    assert "🥇 Glass 2 · **IPA**" in result.text and "Left out: 2 scores" in result.text
    assert "Brought the winner: Ben\n" in result.text

    stranger = await other_server(sim)
    await bring_in(stranger, *(await host.command("export")).files.values())
    assert [row["bottle"] for row in await exported(stranger) if row["taster"] == "Ann"] == ["2", ""]
    history = await stranger.command("history", search="IPA")
    assert "(glass" not in history.text.splitlines()[0]  # across tastings they are one drink

    assert "One bottle" in await enter(host, "1: Ann\n2: Ann")
    assert "Glasses 1 and 2 · **IPA**" in results(sim)[-1].text


async def test_a_name_is_not_matched_against_one_that_its_typist_may_not_see(sim):
    host, helper = await start(sim), sim.join("Helper", manager=True)
    await bring(sim.join("Ann"), ["Sour"])
    await name_samples(host, ["Pils"])
    receipt = (await name_samples(helper, ["(hidden)", "Pils", "Sour"])).text
    assert "One bottle" not in receipt and "Ann" not in receipt and "1 brought bottle" in receipt


async def test_whoever_unwraps_picks_the_bottle_and_may_call_it_anything(sim):
    host, ann = await start(sim, format="competition"), sim.join("Ann")
    await bring(ann, ["Altbier"], price="3")
    await name_samples(host, ["Düsseldorf Alt", "Bock", "Cider"])
    await rate(ann, 5, 1, 2)
    await judge(sim, {"Ben": (3, 2, 4)})
    check = await host.command("reveal")
    assert "1 brought bottle" in check.text and "No entrant yet for glasses 1–3" in check.text
    assert "Altbier" not in str((await host.tap("Pick the bottles")).components)
    assert (await host.tap("Show the list")).options == ["Altbier · Ann"]
    await host.pick("Altbier · Ann")
    assert "Düsseldorf Alt · from Ann" in (await name_samples(host, ["Düsseldorf Alt", "Bock", "Cider"])).text
    assert "No entrant yet for glasses 2 and 3" in (await host.command("reveal")).text
    assert "Glass" not in (await bring(ann, ["Düsseldorf Alt"], price="3")).text
    result = await reveal(host)
    assert "Left out: 1 score" in result.text and winners(result) == ["Cider"]


async def test_opening_the_list_counts_as_knowing_the_bottles_only_while_scoring_is_open(sim):
    host = await start(sim, 2)
    for closes_first in (False, True):
        await bring(sim.join("Ann"), ["Alt"])
        await score(host, [4, 2])
        if closes_first:
            await manage(host, "Close scoring")
        await pick_bottles(host)
        assert host.screen.options == ["Alt · Ann"]
        assert ("Host knew the bottles" in (await reveal(host)).text) != closes_first
        await start(sim, 2, host=host)


async def test_the_hosts_details_answers_and_own_bottle_leave_the_gathering_and_survive_the_deal(sim):
    host, ann, ben = await start(sim, 6), sim.join("Ann"), sim.join("Ben")
    await manage(host, "Glasses", "Details")
    await host.submit(styles="all: Stout", origin="all: Cork")
    await name_samples(host, ["6: House stout"])
    for phone, name, details in ((ann, "Murphy", {"origin": "Dublin"}), (ben, "Beamish", {})):
        assert "Glass" not in (await bring(phone, [name], **details)).text
    assert "Bottles are gathering: 2 so far" in (await manage(host)).text
    await appoint(host, pourer=ben)
    assert "Glasses 1, 2 and 6" in board(sim).text
    await manage(host, "Glasses", "Details")
    assert host.prefilled["styles"] == "1: Stout\n2: Stout\n6: Stout"
    assert host.prefilled["origin"] == "1: (hidden)\n2: (hidden)\n6: Cork"  # or Ann's would stand out
    await score(ann, [3, 3, 3])
    await reveal(host)
    details = {row["sample"]: (row["style"], row["origin"]) for row in await exported(host)}
    assert details["Murphy"] == ("Stout", "Dublin") and details["Beamish"] == ("Stout", "Cork")


async def test_a_calendar_grows_by_days_and_credits_the_dram_that_was_poured(sim):
    host, people = await start(sim, 2, format="calendar"), [sim.join(name) for name in ("Ann", "Ben", "Cleo")]
    for phone in people:
        await bring(phone, ["Ardbeg 10"])
    await manage(host, "Set the dates")
    assert host.prefilled["days"] == "3"
    await host.submit(first="today", time="0:00", zone="UTC")
    await appoint(host, pourer=host)
    poured = await read_list(host)
    assert list(poured) == [f"Day {day}, glass {day}" for day in (1, 2, 3)]
    assert "**Day 4, glass 4** · Talisker" in (await bring(sim.join("Dev"), ["Talisker"])).text
    assert "**Day 5, glass 5** · Oban" in (await bring(sim.join("Eve"), ["Oban"])).text
    await score(people[0], [4])
    await reveal(host)
    (row,) = await exported(host)
    assert poured["Day 1, glass 1"] == f"Ardbeg 10 (from {row['brought_by']})"


@pytest.mark.parametrize("change", ["nickname", "erasure"])
async def test_an_own_score_on_paper_stays_out_whatever_becomes_of_its_entrant(sim, change):
    host, ann = await start(sim, format="competition"), sim.join("Ann")
    await name_samples(host, ["Alt", "Bock", "Cider"])
    await manage(host, "Entrants")
    await host.pick("Glass 1 · Alt")
    await pick(host, ann)
    assert "**@\u200bAnn**" in await key_in(host, "Ann [1 2 3]: 5 1 1\nSam [1 2 3]: 1 3 1")
    assert winners(await reveal(host)) == ["Bock"]
    await ann.command("privacy")
    if change == "erasure":
        await ann.tap("Erase me…", "Erase me")
    else:
        sim.env.backend.guilds[sim.server.id].members[ann.actor.id].nick = "Annabel"
        await start(sim, host=ann, title="Another")
        await manage(ann, "Cancel tasting")
    await name_samples(host, ["Alt", "Bock", "Perry"])
    assert winners(results(sim)[-1]) == ["Bock"] and "Left out: 1 score" in results(sim)[-1].text
    assert {row["brought_by"] for row in await exported(host)} - {""} == {
        "Annabel" if change == "nickname" else "Former member"
    }


async def test_a_judge_whose_phone_dies_goes_on_on_paper_and_neither_side_sees_the_others_marks(sim):
    host, ann = await start(sim), sim.join("Ann")
    await score(ann, [2.5])
    assert "Type - for glass 1" in await key_in(host, "Ann: 3 4 5")
    receipt = await key_in(host, "Ann: - 4 5")
    assert "**@\u200bAnn** `#2` 4 · `#3` 5" in receipt and "2.5" not in receipt
    await host.pick("Ann")
    await host.submit(ballots="Ann: - 4.5 5")
    assert "Ann · 3/3" in board(sim).text and "1 of 1 taster finished" in board(sim).text
    pad = await open_pad(ann)
    assert "on paper" in pad.text and "4.5" not in pad.text
    assert "paper ballot" in (await ann.command("score", sample="2", score="1")).text
    await reveal(host)
    assert await scores_in_export(host) == {("Ann", "1"): "2.5", ("Ann", "2"): "4.5", ("Ann", "3"): "5"}


async def test_a_host_can_undo_a_suggested_tie_and_nothing_makes_it_again(sim):
    host, ann = await start(sim), sim.join("Ann")
    await score(ann, [2])
    await key_in(host, "Ann: - 4 5")
    await host.tap("Who is who")
    await host.pick("Ann")
    await host.tap("Someone of their own")
    await rate(ann, None, 1, 1)
    assert "two people" not in (await host.command("reveal")).text
    await reveal(host)
    stored = await scores_in_export(host)
    assert [stored[name, "2"] for name in ("Ann", "Ann (2)")] == ["1", "4"]
    await manage(host, "People", "Paper", "Who is who")
    await host.pick("Ann")
    assert "Both have scored" in (await host.pick("Ann")).text


async def test_a_team_on_one_line_is_its_members_and_an_absent_entrant_gets_their_feedback(sim):
    host = await start(sim, format="competition")
    await name_samples(host, ["Alt", "Bock", "Cider"])
    await judge(sim, {"Ann": (5, 2, 1), "Ben": (5, 2, 1), "Cleo": (1, 2, 1)})
    assert "`#1` @\u200bAnn, @\u200bBen\n`#2` Olga" in await enter(host, "Ann, Ben\nOlga")
    assert "`#1` @\u200bAnn, Dev" in await enter(host, "1: @Ann, Dev\n2: Olga")
    await enter(host, "1: @Ann, Ben\n2: Olga")
    result = await reveal(host)
    assert winners(result) == ["Bock"] and "Left out: 2 scores" in result.text
    assert "Bock" in (await sim.join("Olga").tap("My feedback", on=result)).text


async def test_an_anonymous_tasting_suggests_no_ties(sim):
    host = await start(sim)
    await manage(host, "Options", "Anonymous")
    await score(sim.join("Ann"), [1, 2, 3])
    receipt = await key_in(host, "Ann: 3 2 1")
    assert "1 ballot saved" in receipt and "tied" not in receipt and "Who is who" not in host.screen.buttons
    assert "@" not in (await enter(host, "Ann")).splitlines()[2]
    assert "from 2 tasters" in (await reveal(host)).text


async def test_an_entrant_who_was_picked_by_mistake_keeps_no_way_into_a_private_tasting(sim):
    role = sim.server.create_role("Cellar")
    host, ann = (sim.join(name, roles=[role]) for name in ("Host", "Ann"))
    host.channel, outsider = await channel_for(sim, role), sim.join("Olga")
    await start(sim, title="Hush", host=host)
    await score(host, [1, 2, 3])
    await reveal(host)
    for entrant, is_seen in ((outsider, True), (ann, False)):
        await manage(host, "People", "Entrants")
        await host.pick("Glass 1")
        await pick(host, entrant)
        assert await sees(outsider) == is_seen
