import re

import pytest

from tests.evening import board, manage, reveal, score, start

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


async def test_the_glasses_follow_the_bottles(sim, party):
    assert "Glasses 1–4" in board(sim).text and "4 bottles from Ann, Ben and Cleo" in board(sim).text
    await party["Ann"].command("tasting bring")
    assert party["Ann"].prefilled["name"] == "Pils\nStout"
    await party["Ann"].submit(name="Pils")
    assert "Glasses 1–3" in board(sim).text


async def test_one_pourer_gets_the_list_and_the_reveal_credits_the_winners_bringer(sim, party):
    await appoint(party["Host"], pourer=party["Cleo"])
    assert await read_list(party["Host"]) == {}
    glasses = await read_list(party["Cleo"])
    assert sorted(glasses.values()) == ["Pils", "Sour", "Stout", "Tripel"]
    await score_for_the_sour(party, glasses)
    result = await reveal(party["Host"])
    for line in ("🥇 Sour", "Brought the winner: Ben", "Cleo knew the order"):
        assert line in result.text


async def test_a_split_secret_leaves_nobody_knowing(sim, party):
    await appoint(party["Host"], pourer=party["Ann"], bagger=party["Ben"])
    bags, pours = await read_list(party["Ben"]), await read_list(party["Ann"])
    assert list(bags) == ["Bag A", "Bag B", "Bag C", "Bag D"]
    await score_for_the_sour(party, {glass: bags[bag.title()] for glass, bag in pours.items()})
    result = await reveal(party["Host"])
    assert "🥇 Sour" in result.text and "knew the order" not in result.text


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
    await manage(host, "Glasses", "Details")
    await host.submit(styles="all: Stout")
    assert "**Glass 7** · Pils" in (await bring(ann, ["Pils"])).text


async def test_the_hosts_forms_do_not_show_which_glass_has_a_price(sim, party):
    host = party["Host"]
    await bring(host, ["Porter"], price="4")
    await appoint(host, pourer=party["Cleo"])
    await manage(host, "Glasses", "Details")
    assert host.prefilled["price"].count("(hidden)") == 5


async def test_too_many_bottles_are_refused(sim, party):
    assert "51 bottles" in (await bring(party["Host"], [f"Beer {n}" for n in range(47)])).text
    assert "Glasses 1–4" in board(sim).text
