"""What the bot asks before it counts, where a person or a bottle could be another."""

import pytest

from tests.bot.hosting.test_bring import appoint, bring
from tests.bot.hosting.test_paper import key_in
from tests.bot.scoring.test_guessing import LINEUP, match, turn_on
from tests.evening import NAMES, manage, name_samples, open_pad, pick_bottles, results, reveal, score, start


@pytest.fixture
def sim(cheap_sim):
    return cheap_sim


async def contest(sim, entrants, **options):
    host = await start(sim, **options)
    await name_samples(host)
    await manage(host, "People", "Entrants", "Leave them out", "Type names")
    await host.submit(entrants=entrants)
    return host


async def pick_entrant(host, person):
    await manage(host, "People", "Entrants")
    await host.pick(host.screen.options[0])
    await host.pick_from(host.screen.menus[0], [person.actor])


async def test_an_entrant_who_scores_on_a_friends_phone_is_asked_about_and_can_be_left_out(sim):
    host, ann, ben = await contest(sim, "2: Ben\n3: Ben"), sim.join("Ann"), sim.join("Ben")
    await pick_entrant(host, ann)
    await score(ben, [1, 2, 3])
    await ben.tap("More", "Add a guest")
    await ben.submit(name="Annie")
    await ben.tap("5", "2", "2")

    assert "their own score counts: Ann." in (await host.command("reveal")).text
    await host.tap("Who is who")
    await host.pick("Annie")
    assert "whose own scores are left out: Annie." in (await host.pick("Ann")).text
    result = (await reveal(host)).text
    assert "Left out: 3 scores" in result and "Zwickel Pils: Ann" in result and "Annie" not in result

    await manage(host, "People", "Entrants", "Who is who")
    await host.pick("Annie")
    await host.tap("None of them")
    assert "Revision 2" in results(sim)[-1].text and "Left out: 2 scores" in results(sim)[-1].text


@pytest.mark.parametrize(
    ("retyped", "left_out"),
    [(["1: Ann, Zed\n2: Zed\n3: Zed"], 1), (["1: Zed\n2: Ann\n3: Ann"], 2), (["", "1: Ann"], 1)],
)
async def test_a_guest_stays_the_entrant_whatever_is_entered_afterwards(sim, retyped, left_out):
    host, ben = await contest(sim, "1: Ann\n2: Zed\n3: Zed"), sim.join("Ben")
    await score(ben, [1, 2, 3])
    await ben.tap("More", "Add a guest")
    await ben.submit(name="Annie")
    await ben.tap("5", "2", "2")
    await manage(host, "People", "Entrants", "Who is who")
    await host.pick("Annie")
    await host.pick("Ann")
    for entrants in retyped:
        await manage(host, "People", "Entrants", "Type names")
        await host.submit(entrants=entrants)
    assert "own score counts: Ann" not in (await host.command("reveal")).text
    assert f"Left out: {left_out} score" in (await reveal(host)).text

    await manage(host, "People", "Entrants", "Who is who")
    await host.pick("Ann")
    await host.pick_from(host.screen.menus[-1], [sim.join("Annika").actor])
    assert f"Left out: {left_out} score" in results(sim)[-1].text
    await host.pick("Ann")
    await host.tap("Someone of their own")
    assert f"Left out: {left_out} score" in results(sim)[-1].text


@pytest.mark.parametrize(
    ("scale", "ballot"), [("1-5", "4 5 3"), ("cook-off", "1 2 1 2 / 5 5 5 5 / 4 4 4 4"), ("ranking", "2 1 3")]
)
async def test_a_pad_has_no_keys_for_what_was_keyed_in_from_paper(sim, scale, ballot):
    host, ann = await start(sim, scale=scale), sim.join("Ann")
    await name_samples(host)
    await manage(host, "Options")
    await host.pick("Guess the glasses")
    if "Sheet" in (await open_pad(ann)).buttons:
        await ann.tap("Sheet")
    await ann.tap("Guess")
    await ann.pick("Zwickel Pils")
    assert "**@\u200bAnn**" in await key_in(host, f"Ann: {ballot}")
    pad = await open_pad(ann)
    if scale != "ranking":
        pad = await ann.pick("Glass 2 · on paper")
    assert "only the host can correct it" in pad.text and pad.buttons == ["Guess", "More"]
    assert len(pad.menus) == (scale != "ranking")
    await ann.tap("Guess")
    assert "**Amber Ale**" in (await ann.pick("Amber Ale")).text
    assert "Swap two scores" not in (await ann.tap("Back to scores", "More")).buttons


async def test_an_entrant_whose_phone_dies_in_a_ranking_starts_again_on_paper(sim):
    ann = sim.join("Ann")
    host = await contest(sim, "2: Zed\n3: Zed", scale="ranking")
    await pick_entrant(host, ann)
    await open_pad(ann)
    await ann.tap("2")
    await key_in(host, "Ann K: 1 2 3")
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Ann")

    await manage(host, "People", "Entrants", "Who is who")
    menu = host.screen.menus[-1]
    await host.pick_from(menu, [menu["options"][0]["value"]])
    await host.pick("Ann")
    result = (await reveal(host)).text
    assert "Left out: 1 score" in result and "🥇 Glass 2" in result


async def test_a_name_that_went_to_the_first_of_two_namesakes_is_asked_about(sim):
    host = await contest(sim, "")
    await score(sim.join("Sam"), [1, 2, 3])
    await manage(host, "People", "Entrants", "Type names")
    assert "@\u200bSam" in (await host.submit(entrants="1: Sam\n2: Host\n3: Host")).text
    await score(sim.join("Sam"), [5, 2, 3])

    assert "say who is meant: Sam." in (await host.command("reveal")).text
    await host.tap("Who is who")
    await host.pick("Sam")
    await host.pick("Sam (2)")
    await host.command("reveal")
    assert "Zwickel Pils: Sam (2)" in results(sim)[-1].text


async def test_a_ballot_that_is_left_out_does_not_count_again_by_being_tied(sim):
    host = await start(sim)
    await score(sim.join("Ann"), [2])
    await key_in(host, "Annie: - 5 5")
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Annie")

    await manage(host, "People", "Paper", "Who is who")
    await host.pick("Annie")
    assert "One of the two is left out" in (await host.pick("Ann")).text


@pytest.mark.parametrize(("names", "is_asked"), [("", False), ("1: Düsseldorf Alt", True)])
async def test_a_show_asks_about_a_brought_bottle_once_a_glass_has_another_name(sim, names, is_asked):
    host, ann = await start(sim), sim.join("Ann")
    await bring(ann, ["Altbier"])
    await score(ann, [1, 2, 3])
    await manage(host, "Name the samples", "Type names")
    await host.submit(name=names)
    assert ("In no glass yet" in (await manage(host, "Reveal one by one")).text) == is_asked


async def test_a_dealt_calendar_gets_no_day_without_a_bottle(sim):
    host, ann = await start(sim, samples=2, format="calendar"), sim.join("Ann")
    await bring(ann, ["Ardbeg", "Bowmore"])
    await appoint(host, pourer=host)
    await manage(host, "Set the dates")
    assert "would have no bottle" in (await host.submit(days="3", first="today", zone="UTC")).text
    await manage(host, "Set the dates")
    assert "2 days, from" in (await host.submit(days="2", first="today", zone="UTC")).text
    await manage(host, "Calendar")
    assert "would have no bottle" in (await host.submit(days="3")).text
    assert "**Day 3, glass 3** · Oban" in (await bring(host, ["Oban"])).text


async def test_the_panel_says_that_a_bottle_is_in_no_glass_once_all_have_names(sim):
    host, ann = await start(sim, samples=2), sim.join("Ann")
    await bring(ann, ["Altbier"])
    await score(ann, [1, 2])
    await reveal(host)
    await manage(host, "Name the samples", "Type names")
    await host.submit(name="Düsseldorf Alt\nPils")
    assert "In no glass yet: 1 brought bottle." in (await manage(host)).text


async def test_a_guess_does_not_turn_into_another_brought_bottle(sim):
    host, ann = await start(sim), sim.join("Ann")
    await bring(sim.join("Ben"), [*NAMES, "Sour"])
    await pick_bottles(host, *NAMES)
    await manage(host, "Glasses", "Void a glass")
    await host.pick("Void glass 4")
    await turn_on(host, LINEUP)
    await score(ann, [1, 2, 3])
    await match(ann, NAMES)
    await pick_bottles(host, "Sour")
    card = await ann.tap("My card", on=await reveal(host))
    assert "you guessed Zwickel Pils, and it was Sour · +0" in card.text


@pytest.mark.parametrize("has_newcomer", [False, True])
async def test_absent_entrants_are_asked_about_at_the_final_and_again_only_for_a_new_judge(sim, has_newcomer):
    host, ann = await contest(sim, "1: Xavi\n2: Yann\n3: Zed"), sim.join("Ann")
    await score(ann, [5, 4, 1])
    assert "under another name" in (await manage(host, "Close scoring", "Glasses", "A final")).text
    await host.tap("Pour the final")
    await score(ann, [5, 4])
    if has_newcomer:
        await score(sim.join("Ben"), [5, 4])
    assert ("under another name" in (await host.command("reveal")).text) == has_newcomer


@pytest.mark.parametrize(
    ("retyped", "points"), [("Zwickl Pils", 10), ("Zwickel Pils 2026", 10), ("Cider", 0)]
)
async def test_guesses_follow_a_name_that_is_cleared_and_then_spelled_anew(sim, retyped, points):
    host, ann = await start(sim), sim.join("Ann")
    await name_samples(host)
    await turn_on(host, LINEUP)
    await score(ann, [1, 2, 3])
    await match(ann, NAMES)
    await name_samples(host, ["", *NAMES[1:]])
    await name_samples(host, [retyped, *NAMES[1:]])
    assert f"Ann, {20 + points} of 30" in (await reveal(host)).text
