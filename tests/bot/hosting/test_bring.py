import re

import pytest

from tests.bot.history.test_private_channels import channel_for, hold
from tests.bot.scoring.test_guessing import LINEUP, match, turn_on
from tests.evening import board, manage, name_samples, reveal, score, start, winners

BOTTLES = {"Ann": ["Pils", "Stout"], "Ben": ["Sour"], "Cleo": ["Tripel"]}


async def bring(phone, names, **details):
    await phone.command("tasting bring")
    return await phone.submit(name="\n".join(names), **details)


@pytest.fixture
async def party(sim):
    phones = {"Host": await start(sim, samples=9)} | {name: sim.join(name) for name in BOTTLES}
    for name, bottles in BOTTLES.items():
        await bring(phones[name], bottles)
    return phones


async def appoint(host, **people):
    await manage(host, "Choose who pours")
    await host.submit(**{job: [phone.actor] for job, phone in people.items()})


async def read_list(phone):
    secret = await phone.tap("Pouring list", on=board(phone.simulator))
    assert secret.private
    return dict(re.findall(r"\*\*(.+)\*\* · (.+)", secret.text))


async def score_for_the_sour(phones, glasses):
    for phone in phones.values():
        await score(phone, [5 if name == "Sour" else 2 for name in glasses.values()])


async def test_the_hosts_glasses_stay_until_the_deal_and_grow_with_the_bottles(sim, party):
    assert "Glasses 1–9" in board(sim).text and "4 bottles from Ann, Ben and Cleo" in board(sim).text
    await bring(party["Ben"], [f"Sour {letter}" for letter in "ABCDEFG"])
    assert "Glasses 1–10" in board(sim).text
    await bring(party["Ben"], ["Sour"])
    await party["Ann"].command("tasting bring")
    assert party["Ann"].prefilled["name"] == "1: Pils\n2: Stout"
    await party["Ann"].submit(name="2: Stout")
    assert "Glasses 1–9" in board(sim).text
    await appoint(party["Host"], pourer=party["Cleo"])
    assert "Cleo pours glasses 1–3" in party["Host"].screen.text and "Glasses 1–3" in board(sim).text


async def test_one_pourer_gets_the_list_and_the_reveal_credits_the_winners_bringer(sim, party):
    await appoint(party["Host"], pourer=party["Cleo"])
    assert await read_list(party["Host"]) == {}
    glasses = await read_list(party["Cleo"])
    assert sorted(glasses.values()) == ["Pils", "Sour", "Stout", "Tripel"]
    await score_for_the_sour(party, glasses)
    result = await reveal(party["Host"])
    assert winners(result) == ["Sour"]
    for line in ("Brought the winner: Ben", "Cleo knew the order"):
        assert line in result.text


async def test_a_split_secret_leaves_nobody_knowing(sim, party):
    await appoint(party["Host"], pourer=party["Ann"], bagger=party["Ben"])
    bags, pours = await read_list(party["Ben"]), await read_list(party["Ann"])
    assert list(bags) == ["Bag A", "Bag B", "Bag C", "Bag D"]
    await score_for_the_sour(party, {glass: bags[bag.title()] for glass, bag in pours.items()})
    result = await reveal(party["Host"])
    assert winners(result) == ["Sour"] and "knew the order" not in result.text


async def test_whoever_has_seen_both_halves_knew_the_order(sim, party):
    host = party["Host"]
    await appoint(host, pourer=party["Ann"], bagger=party["Ben"])
    pours = await read_list(party["Ann"])
    await read_list(party["Ben"])
    await manage(host, "Glasses", "Who pours")
    await host.submit(pourer=[party["Ben"].actor], bagger=[party["Cleo"].actor])
    assert await read_list(party["Ben"]) == pours
    await score_for_the_sour(party, pours)
    assert "ℹ️ Ben knew the order" in (await reveal(host)).text


async def test_a_late_bottle_becomes_the_next_glass_once(sim, party):
    await appoint(party["Host"], pourer=party["Cleo"])
    dealt, late = await read_list(party["Cleo"]), sim.join("Dev")
    assert "**Glass 5** · Porter" in (await bring(late, ["Porter"], price="4")).text
    await bring(late, ["Porter"])
    assert "Glasses 1–5" in board(sim).text and await read_list(party["Cleo"]) == dealt
    await score(late, [1, 2, 3, 4, 5])
    assert "Dev knew some of the glasses" in (await reveal(party["Host"])).text


async def test_a_stray_score_neither_ends_the_gathering_nor_gets_a_shuffled_name(sim, party):
    await score(party["Cleo"], [3])
    assert "Glass" not in (await bring(sim.join("Dev"), ["Porter"])).text
    await appoint(party["Host"], pourer=party["Ann"])
    assert "wrong names" in party["Host"].screen.text
    await party["Cleo"].tap("Undo")
    await appoint(party["Host"], pourer=party["Ann"])
    assert len(await read_list(party["Ann"])) == 5


async def test_a_bottle_does_not_undo_the_hosts_own_flight(sim):
    host, ann = await start(sim, samples=6), sim.join("Ann")
    await bring(ann, ["Pils"])
    await bring(ann, [])
    assert "Glasses 1–6" in board(sim).text
    await bring(ann, ["Pils"])
    await manage(host, "Glasses", "Stop gathering")
    assert "**Glass 7** · Sour" in (await bring(sim.join("Ben"), ["Sour"])).text


async def test_the_hosts_forms_do_not_show_which_glass_has_a_price(sim, party):
    host = party["Host"]
    await bring(host, ["Porter"], price="4")
    await appoint(host, pourer=party["Cleo"])
    await manage(host, "Glasses", "Details")
    assert host.prefilled["price"].count("(hidden)") == 5


async def test_too_many_bottles_are_refused(sim, party):
    assert "51 bottles" in (await bring(party["Host"], [f"Beer {n}" for n in range(47)])).text
    assert "Glasses 1–9" in board(sim).text


async def test_a_new_pourer_keeps_the_bagger_unless_the_host_says_otherwise(sim, party):
    host, cleo = party["Host"], party["Cleo"]
    await appoint(host, pourer=party["Ann"], bagger=party["Ben"])
    await manage(host, "Glasses", "Who pours")
    assert "Ben bags, and Cleo pours" in (await host.submit(pourer=[cleo.actor])).text
    assert sorted((await read_list(cleo)).values()) == ["bag A", "bag B", "bag C", "bag D"]
    await manage(host, "Glasses", "Who pours")
    assert "sees every name" in (await host.submit(pourer=[cleo.actor], alone=True)).text
    assert "Sour" in (await read_list(cleo)).values()


async def test_a_dealt_bottle_is_corrected_in_its_glass(sim, party):
    ann = party["Ann"]
    await appoint(party["Host"], pourer=party["Cleo"])
    dealt = await read_list(party["Cleo"])
    receipt = await bring(ann, ["Pilsner", "Stout"], price="1: 2.50")
    assert "Pilsner · 2.50" in receipt.text and "Glass" not in receipt.text
    assert "stays on your list" in (await bring(ann, ["Pilsner"])).text
    await bring(ann, ["Stout", "Pilsner"], price="2: 2.50")
    glasses = await read_list(party["Cleo"])
    assert glasses == {glass: name.replace("Pils", "Pilsner") for glass, name in dealt.items()}
    await score_for_the_sour(party, glasses)
    assert "Ann knew" not in (await reveal(party["Host"])).text
    await manage(party["Host"], "Glasses", "Details")
    prices = [line.partition(": ")[2] for line in party["Host"].prefilled["price"].splitlines()]
    assert prices == ["2.5" if name == "Pilsner" else "" for name in glasses.values()]


async def test_a_score_before_the_first_bottle_leaves_both_ways_open(sim):
    host, ann, ben = await start(sim), sim.join("Ann"), sim.join("Ben")
    pad = await score(host, [3])
    assert (await bring(ann, ["Pils", "Sour"])).buttons[0] == "Pour as extra glasses"
    await host.tap("Undo", on=pad)
    await appoint(host, pourer=ben)
    assert sorted((await read_list(ben)).values()) == ["Pils", "Sour"]

    await manage(host, "Cancel tasting")
    await start(sim, host=host)
    await score(host, [3, 4, 5])
    await bring(ann, ["Porter"])
    assert "**Glass 4** · Porter" in (await ann.tap("Pour as extra glasses")).text


async def test_a_glass_named_after_a_bottle_once_scoring_is_over_takes_its_price(sim):
    host = await start(sim, samples=2)
    await bring(sim.join("Ann"), ["Pils"], price="4")
    await score(host, [2, 3])
    await manage(host, "Close scoring")
    assert "`#2` Pils · from Ann" in (await name_samples(host, ["Ale", "pils"])).text
    await reveal(host)
    await manage(host, "Glasses", "Details")
    assert host.prefilled["price"] == "1: \n2: 4"


async def test_namesakes_are_told_apart_as_bringers_and_as_guessers(sim, no_model):
    host, first, second = await start(sim, samples=2), sim.join("Alex"), sim.join("Alex")
    await bring(first, ["Pils"])
    await bring(second, ["Sour"])
    await appoint(host, pourer=host)
    glasses = await read_list(host)
    await turn_on(host, LINEUP)
    await match(first, reversed(glasses.values()))
    await match(second, glasses.values())
    await score_for_the_sour({"first": first, "second": second}, glasses)
    result = (await reveal(host)).text
    assert "Brought the winner: Alex (2)" in result and "Best guesser: Alex (2), 20 of 20" in result
    people = (await host.tap("People", on=await host.command("leaderboard"))).text
    assert people.count("1\\. Alex (2) · ") == people.count("2\\. Alex · ") == 2


async def test_a_bringer_is_told_what_the_club_has_had_as_far_as_they_may_see(sim, no_model):
    role = sim.server.create_role("Cellar")
    insider, ann, ben = sim.join("Insider", roles=[role]), sim.join("Ann"), sim.join("Ben")
    await hold(insider, sim.channel, "Abbey night", ["Orval", "Chimay", "Duvel"])
    await hold(insider, await channel_for(sim, role), "Hush", ["Orval", "Secret Stout", "Jever"])
    await start(sim, title="Tonight")
    await bring(ben, ["Westmalle"])
    told = (await bring(ann, ["orval", "Secret Stout", "Westmalle"])).text
    assert re.findall("🔁.*", told) == ["🔁 The club has had **orval** before: Abbey night, 1 Jan 2026."]
    told = (await bring(insider, ["Orval", "Secret Stout"])).text
    assert re.findall(r"\*\*(.*)\*\* before: (\w+)", told) == [("Orval", "Hush"), ("Secret Stout", "Hush")]
