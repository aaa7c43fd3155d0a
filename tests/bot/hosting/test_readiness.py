"""The check before a reveal or a final says what is missing, and offers the next step."""

from tests.bot.hosting.test_deadlines import close_in
from tests.bot.hosting.test_paper import key_in
from tests.bot.hosting.test_plans import get_list
from tests.evening import manage, name_samples, open_pad, results, reveal, score, seat, start


async def judge(phone):
    await phone.tap(*(f"{1 + glass % 9 / 2:g}" for glass in await get_list(phone)))


async def test_a_complete_evening_is_revealed_without_a_question(cheap_sim):
    host = await start(cheap_sim)
    await name_samples(host)
    await seat(cheap_sim, {"Ann": [2, None, 5], "Ben": [1, None, 4]})
    assert "The result is in the channel" in (await host.command("reveal")).text


async def test_a_competition_is_led_to_its_final_which_waits_for_every_judge_and_ballot(cheap_sim):
    sim = cheap_sim
    host = await start(sim, 6, format="competition")
    await name_samples(host, list("ABCDEF"))
    ann, ben, cleo = judges = [sim.join(name) for name in ("Ann", "Ben", "Cleo")]
    for phone in judges:
        await judge(phone)
    await manage(host, "People", "Paper", "Add names")
    await host.submit(people="Sam\nGone")
    await manage(host, "Who tastes what")
    await host.pick("Gone")

    check = await host.command("reveal")
    assert "There has been no final" in check.text and check.buttons[0] == "A final" and not results(sim)
    assert "Paper ballots still out: Sam." in (await host.tap("A final")).text
    await host.tap("Key in ballots")
    await host.submit(ballots="Sam: 3 3 3 3 3 3")
    assert "still out" not in (await manage(host, "A final")).text
    assert "Those on paper have new lists" in (await host.tap("Pour the final")).text

    await host.pick("Heats · Scoring is closed")
    assert "would show its tasters who the leaders are" in (await host.tap("Reveal")).text
    assert "· Final" in (await host.tap("Go to the final")).text

    await judge(ann)
    bens = await get_list(ben)
    check = await host.command("reveal")
    assert "Not finished: Ben (0/4) and Cleo (0/4)." in check.text and "still out: Sam." in check.text
    await host.tap("Key in ballots")
    await host.submit(ballots="Sam: 1 2 3 4")
    await ben.tap(*["3"] * len(bens))
    await judge(cleo)
    check = await host.command("reveal")
    assert not any(words in check.text for words in ("Not finished", "still out", "no final"))


async def test_a_later_flight_waits_for_the_tasters_and_ballots_of_the_one_before(cheap_sim):
    host = await start(cheap_sim, 4, format="flights")
    await name_samples(host, list("ABCD"))
    phones = await seat(cheap_sim, {"Ann": [2, 3], "Ben": [1, 4]})
    await key_in(host, "Sam: 1 2")
    await reveal(host)
    await host.tap("Open Flight 2")
    await score(phones["Ann"], [3, 3])
    check = (await host.command("reveal")).text
    assert "Not finished: Ben (0/2)." in check and "Paper ballots still out: Sam." in check


async def test_an_entry_that_only_its_maker_scored_is_counted_and_not_numbered(cheap_sim):
    host = await start(cheap_sim, format="competition")
    await name_samples(host)
    await manage(host, "Entrants", "Type names")
    await host.submit(entrants="1: Olga\n2: Olga\n3: Ann")  # before Ann has come
    ann, ben = cheap_sim.join("Ann"), cheap_sim.join("Ben")
    await judge(ann)
    for check in (await host.command("reveal"), await host.tap("A final")):
        assert "1 entry without a score that counts" in check.text and "glass 3" not in check.text
    await judge(ben)
    assert "without a score" not in (await host.command("reveal")).text


async def test_the_check_does_not_tell_which_glass_someone_ranked_first(cheap_sim):
    host = await start(cheap_sim, 10, format="competition", scale="ranking")
    ann = cheap_sim.join("Ann")
    await get_list(ann)
    own = ann.screen.buttons
    await ann.tap(own[0])
    first = (await host.command("reveal")).text
    await ann.tap("Undo", own[1])
    assert (await host.command("reveal")).text == first and "Nobody has tasted" in first


async def test_a_triangle_test_with_one_taster_does_not_end_unasked(cheap_sim):
    sim = cheap_sim
    host, ann = await start(sim, 2, format="triangle"), sim.join("Ann")
    await name_samples(host, ["Warm", "Cold"])
    await open_pad(ann)
    await ann.tap((await ann.tap("Get my cups")).buttons[0])
    check = (await host.command("reveal")).text
    assert "It takes 3 tasters to show anything" in check and "cannot be reopened" in check

    await close_in(host, "1h", reveal=True)
    await sim.skip(3600)
    assert "The host can `/reveal` it now" in sim.messages()[-1].text
    assert "Reopen scoring" in (await manage(host)).buttons


async def test_a_check_from_before_the_final_asks_again_rather_than_show_the_leaders(cheap_sim):
    host = await start(cheap_sim, 6, format="competition")
    await judge(cheap_sim.join("Ann"))
    old_check = await host.command("reveal")
    await manage(host, "A final", "Pour the final")
    assert "who the leaders are" in (await host.tap("Reveal anyway", on=old_check)).text
    assert not results(cheap_sim)
    await host.tap("Reveal anyway")
    assert "· Heats" in results(cheap_sim)[0].text
