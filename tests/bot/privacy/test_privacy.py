import json

import pytest

from blindpour.storage.db import schema
from tests.bot.history.club import HEADER, MARCH, bring_in, exported, link, night, places
from tests.evening import NAMES, SCORES, board, manage, name_samples, open_pad, reveal, score, seat, start

NOTE = "burnt marzipan"


def on_disk(sim):
    return b"".join(file.read_bytes() for file in schema.files(sim.bot.db.path))


async def copy_of(phone):
    await phone.command("privacy")
    answer = await phone.tap("Get a copy")
    assert answer.private
    return json.loads(answer.files["my-blindpour-data.json"])


async def erase(phone, button="Erase me"):
    await phone.command("privacy")
    return await phone.tap("Erase me…", button)


async def add_guest(phone, name, own_score, guest_score):
    await open_pad(phone)
    await phone.tap("More", "Add a guest")
    await phone.submit(name=name)
    handed_over = await phone.tap(guest_score)
    await phone.tap(*[label for label in handed_over.buttons if label.startswith("I'm")], own_score)


@pytest.fixture
async def host(sim):
    host = await start(sim)
    await name_samples(host)
    return host


@pytest.fixture
async def zelda(sim, host):
    zelda = sim.join("Zelda Quixote")
    await score(zelda, [1, 2, 3.5])
    await zelda.command("score", sample="1", score="1", note=NOTE)
    return zelda


async def test_looking_stores_nothing(sim):
    seen = await sim.join("Passer-by").command("privacy")
    assert seen.private and "Nothing is stored about you" in seen.text
    assert seen.buttons == []
    assert b"Passer-by" not in on_disk(sim)


async def test_it_says_what_is_stored(zelda):
    seen = await zelda.command("privacy")
    assert seen.private
    assert "1 tasting, with any guesses, bottles and photos\n- 3 scores, 1 note" in seen.text


async def test_a_copy_holds_ones_own_entries_and_names_samples_only_once_revealed(sim, host, zelda):
    await sim.join("Ben").command("score", sample="1", score="5", note="from Ben")
    await manage(host, "Reveal one by one", "Reveal anyway")
    copy = await copy_of(zelda)
    assert (copy["user_id"], copy["name"]) == (str(zelda.actor.id), "Zelda Quixote")
    assert copy["tastings"][0]["entries"] == [
        {"glass": 1, "score": 1, "note": NOTE},
        {"glass": 2, "score": 2},
        {"glass": 3, "score": 3.5},
    ]
    assert "Ben" not in str(copy)
    for label in ("Next place", "Next place", "Show the ranking"):
        await host.tap(label, on=sim.messages()[-1])
    assert [entry["sample"] for entry in (await copy_of(zelda))["tastings"][0]["entries"]] == NAMES


async def test_a_copy_shows_the_host_the_names_they_typed_and_no_score_of_others(host, zelda):
    await score(host, [4])
    (evening,) = (await copy_of(host))["tastings"]
    assert evening["roles"] == ["host", "knew the order"]
    assert evening["entries"] == [{"glass": 1, "sample": NAMES[0], "score": 4}]


@pytest.mark.parametrize("anonymous", [False, True])
async def test_a_copy_holds_a_guests_entries_once_they_are_no_secret(sim, host, anonymous):
    if anonymous:
        await manage(host, "Options", "Anonymous")
    ann = sim.join("Ann")
    await add_guest(ann, "Sam", own_score="2", guest_score="4.5")
    copy = await copy_of(ann)
    assert copy["guests"] == ["Sam"]
    assert copy["tastings"][0]["entries"] == [{"glass": 1, "score": 2}]
    assert copy["tastings"][0]["guests"] == [{"name": "Sam", "entries": None}]
    await reveal(host)
    entries = None if anonymous else [{"glass": 1, "sample": NAMES[0], "score": 4.5}]
    assert (await copy_of(ann))["tastings"][0]["guests"] == [{"name": "Sam", "entries": entries}]


async def test_twin_consent_is_given_and_withdrawn(sim, host, zelda):
    await reveal(host)
    assert "do not see you" in (await zelda.command("privacy")).text
    assert "may see you" in (await zelda.tap("Show my name")).text
    assert "may see you" in (await zelda.command("privacy")).text
    assert "do not see you" in (await zelda.tap("Hide my name")).text
    assert "Show my name" in (await zelda.command("privacy")).buttons


async def test_nothing_is_erased_before_the_confirmation(zelda):
    await zelda.command("privacy")
    question = (await zelda.tap("Erase me…")).text
    assert "already posted" in question and "old backups" in question
    assert "unrevealed scores in **Friday beers**" in question
    assert "3 scores, 1 note" in (await zelda.tap("Keep my data")).text


async def test_erasing_empties_the_files_and_leaves_the_ranking(sim, host, zelda):
    await zelda.command("score", sample="2", score="2", note="an earlier draft")
    await zelda.command("score", sample="2", score="2", note="wet cardboard")
    await seat(sim)
    await add_guest(zelda, "Gwendolyn", own_score="1", guest_score="3")
    posted = await reveal(host)
    traces = [zelda.actor.id.to_bytes(8), b"Zelda", NOTE.encode(), b"wet cardboard", b"Gwendolyn"]
    assert all(trace in on_disk(sim) for trace in traces)

    assert "no longer knows you" in (await erase(zelda)).text

    assert not [trace for trace in (*traces, b"earlier draft") if trace in on_disk(sim)]
    assert "Nothing is stored" in (await zelda.command("privacy")).text
    assert "no card for you" in (await zelda.tap("My card", on=board(sim))).text
    assert sim.messages()[-1].text == posted.text
    later = await exported(host)
    assert not [trace for trace in traces if trace in str(later).encode()]
    assert sorted(float(row["score"]) for row in later if "Former" in row["taster"]) == [1, 1, 2, 3, 3.5]
    await manage(host, "Post again")
    assert sim.messages()[-1].id != posted.id
    *her_notes, rest = posted.text.split("\n", 2)
    assert "wet cardboard" in her_notes[0] and NOTE in her_notes[1]
    assert sim.messages()[-1].text == rest.replace("Zelda Quixote", "Former member")


async def test_a_place_shown_after_an_erasure_has_the_score_without_name_or_note(sim, host, zelda):
    await seat(sim)
    await zelda.command("score", sample="2", score="2", note=NOTE)
    await manage(host, "Reveal one by one")
    await erase(zelda)
    await host.tap("Next place", on=sim.messages()[-1])
    place = sim.messages()[-1].text
    assert "Former member\u00a0**2**" in place
    assert NOTE not in place


async def test_whoever_is_erased_mid_tasting_and_scores_again_counts_once(sim, host, zelda):
    await erase(zelda)
    assert "Zelda" not in board(sim).text and "Former member" not in board(sim).text
    await score(zelda, [5, 5, 4])
    assert "from 1 taster." in (await reveal(host)).text


async def test_scores_erased_from_a_reopened_tasting_are_not_published_and_never_count_twice(
    sim, host, zelda
):
    await seat(sim)
    await reveal(host)
    await manage(host, "Reopen scoring")
    await zelda.command("score", sample="1", score="5")
    await erase(zelda)
    assert "Former member" not in board(sim).text
    await score(zelda, [4, 4, 4])
    assert "5 tasters" in (await reveal(host)).text
    theirs = [row for row in await exported(host) if row["taster"] not in SCORES]
    assert [(row["taster"], float(row["score"])) for row in theirs] == [("Zelda Quixote", 4)] * 3


async def test_erasing_says_that_an_unlinked_name_just_like_theirs_stays(sim):
    cleo = await start(sim, host=sim.join("cléo", manager=True))
    await bring_in(cleo, HEADER + MARCH)
    await cleo.command("privacy")
    for label in ("Erase me…", "Erase me"):
        assert "**Cleo** in an imported sheet is not linked to you" in (await cleo.tap(label)).text
    await link(cleo, "Cleo", cleo)
    assert "not linked" not in (await erase(cleo)).text
    assert b"cleo" not in on_disk(sim).lower()


async def test_two_linked_names_that_met_at_a_table_are_copied_and_erased_and_its_result_stands(sim):
    manager, member = sim.join("Manager", manager=True), sim.join("cleopatra99")
    drinks = {"Orval": 4, "Jever": 2, "Kölsch": 3}
    await bring_in(manager, HEADER + MARCH + night("May", "2024-05-01", drinks, {"Patra": 0, "Ann": 1}))
    for name in ("Cleo", "Patra"):
        await link(manager, name, member)
    june = night("June", "2024-06-01", drinks, {"Cleo": 1, "Patra": -1, "Ann": 0, "Ben": 0.5})
    await bring_in(manager, HEADER + june.replace("Patra,Orval,3,", f"Patra,Orval,3,{NOTE}"))

    async def result():
        (june,) = await manager.suggestions("history", "search", "June")
        return await manager.command("history", search=june)

    before, scores = await result(), [row["score"] for row in await exported(manager)]
    assert "12 scores, 1 note" in (await member.command("privacy")).text
    (second,) = (await copy_of(member))["tastings"][-1]["other_names"]
    assert (second["name"], second["entries"][0]["note"]) == ("Patra", NOTE)
    await erase(member)
    assert not [trace for trace in (b"Cleo", b"Patra", NOTE.encode()) if trace in on_disk(sim)]
    assert [row["score"] for row in await exported(manager)] == scores
    assert places(await result()) == places(before) == ["🥇 Orval", "Kölsch", "Jever"]


async def test_a_manager_finishes_the_tasting_of_an_erased_host(sim, host, zelda):
    await host.command("privacy")
    assert "You stop hosting **Friday beers**" in (await host.tap("Erase me…")).text
    await host.tap("Erase me")
    assert "Hosted by" not in board(sim).text
    assert "Only the host" in (await host.command("reveal")).text
    assert NAMES[2] in (await reveal(sim.join("Manager", manager=True))).text


async def test_an_imported_name_is_theirs_once_it_is_linked(sim):
    manager, member = sim.join("Manager", manager=True), sim.join("cleopatra99")
    await bring_in(manager, HEADER + MARCH)
    assert "once a server manager has linked it" in (await member.command("privacy")).text
    await link(manager, "Cleo", member)
    assert "what was imported or typed under **Cleo**" in (await member.command("privacy")).text
    copy = await copy_of(member)
    assert copy["names_in_imported_sheets"] == ["Cleo"]
    assert [entry["score"] for entry in copy["tastings"][0]["entries"]] == [5, 2.5, 3.5]
    await erase(member)
    assert b"cleo" not in on_disk(sim).lower()


async def test_a_stale_button_does_not_store_an_erased_member_again(sim, zelda):
    await zelda.command("privacy")
    stale = await zelda.tap("Show my name")
    await erase(zelda)
    assert "Nothing is stored" in (await zelda.tap("Hide my name", on=stale)).text


@pytest.mark.parametrize("button, remains", [("Erase me here", True), ("Erase everywhere", False)])
async def test_other_servers_are_erased_only_on_request(sim, zelda, button, remains):
    channel = sim.add_server("Other club")
    there = type(zelda)(sim, channel.guild.add_member(zelda.actor.user), channel)
    await sim.env.settle()
    await start(sim, title="Elsewhere", host=there)
    assert "Elsewhere" not in str(await copy_of(zelda))
    await erase(zelda, button)
    assert "Nothing is stored" in (await zelda.command("privacy")).text
    assert ("Nothing is stored" not in (await there.command("privacy")).text) == remains
