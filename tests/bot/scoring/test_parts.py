"""Scoring in parts, through the real bot."""

import json

import pytest

from blindpour.inference.scoresheet import PART_PRESETS, Scoresheet
from blindpour.refusal import Refusal
from tests.evening import board, manage, open_pad, start

PARTS = "Aroma 12, Look 3, Taste 50"


@pytest.mark.parametrize(
    ("typed", "read", "total"),
    [
        ("Beer", PART_PRESETS["beer"], "0-50/1"),
        ("Nose: 25,Taste (25); Body - 5", "Nose 25, Taste 25, Body 5", "0-55/1"),
        ("Body 6-10/0,25, 2nd sip 1 to 5", "Body 6-10/0.25, 2nd sip 1-5", "7-15/0.25"),
        ("Größe 5/0.5, 香り 2/0.2", "Größe 5/0.5, 香り 2/0.2", "0-7/0.1"),
    ],
)
def test_typed_parts_are_read_and_can_be_typed_again(typed, read, total):
    sheet = Scoresheet.parse(typed)
    assert (str(sheet), str(sheet.scale)) == (read, total)
    assert Scoresheet.parse(read) == sheet


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Aroma, Look", "a name and its most points"),
        ("Aroma 12 Look 3, Body 5", "Put a comma"),
        ("Aroma 12", "2 to 10 parts"),
        ("Aroma 12, aroma 3", "same name"),
        ("Aroma 500, Look 3", "101 points"),
    ],
)
def test_unreadable_parts_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Scoresheet.parse(typed)


async def own_entries(phone):
    await phone.command("privacy")

    (copy,) = (await phone.tap("Get a copy")).files.values()
    return json.loads(copy)["tastings"][0]["entries"]


async def test_the_pad_steps_through_the_parts(sim):
    await start(sim, scale=PARTS)
    ann = sim.join("Ann")
    assert "Glass 1 of 3 · Aroma" in (await open_pad(ann)).text
    assert "So far **12** of 15" in (await ann.tap("10", "2")).text
    assert "Ann · 0/3" in board(sim).text
    assert "So far **10** of 12" in (await ann.tap("Undo")).text
    await ann.tap("3", "Comment")
    await ann.submit(**{"1:0": "Pine", "1:-1": "n" * 1000})
    onwards = await ann.tap("40–50", "41")
    assert "Saved **54** for glass 1" in onwards.text and "Glass 2 of 3 · Aroma" in onwards.text
    assert "Glass 1 of 3 · Taste" in (await ann.tap("Undo")).text
    await ann.tap("40–50", "42", "0", "Sheet")
    assert "Unfinished: glass 2" in (await ann.pick("Glass 3")).text
    await ann.tap("Skip", "Sheet")
    sheet = await ann.pick("Glass 1 · 55")
    assert "Aroma 10" in sheet.buttons and "n" * 1000 in sheet.text
    assert "Total **56** of 65" in (await ann.tap("Aroma 10", "11")).text
    assert "Total **56** of 65" in (await ann.tap("Clear", "Undo")).text

    await ann.tap("More", "Swap two scores")
    await ann.pick("Glass 1 · 56")
    await ann.pick("Glass 2 · unfinished")
    assert "`Look` takes 0" in (await ann.command("score", sample="3", score="1 4 1")).text
    assert "Give 3 scores" in (await ann.command("score", sample="3", score="30")).text
    assert await ann.suggestions("score", "score", "1 2") == ["1 2 · still to type: Taste 50"]
    assert "Saved **6** for glass 3" in (await ann.command("score", sample="3", score="1, 2, 3")).text
    first, second, _ = await own_entries(ann)
    assert first["parts"] == {"Aroma": 0} and "score" not in first
    assert (second["score"], second["comments"]) == (56, {"Aroma": "Pine"})
    assert second["parts"] == {"Aroma": 11, "Look": 3, "Taste": 42}


async def test_a_shared_phone_shows_no_points_and_waits_for_the_whole_sheet(sim):
    await start(sim, scale="whisky")
    ann = sim.join("Ann")
    await open_pad(ann)
    await ann.tap("More", "Add a guest")
    await ann.submit(name="Sam")
    step = await ann.tap("23", "Comment")
    await ann.submit(**{"1:0": "Peat"})
    assert "Sam's turn: glass 1 · Taste" in step.text and "23" not in step.text
    assert "Nose ✓" in (await ann.tap("Sheet")).buttons
    await ann.tap("Comment")
    assert not any(ann.prefilled.values())
    assert "Remove Sam" not in (await ann.tap("More")).buttons
    await ann.tap("Back", "1", "2", "3")
    assert "I'm Sam" in (await ann.tap("4")).buttons
    assert "Sam's turn: glass 1 · Taste" in (await ann.tap("I'm Sam")).text


async def test_the_scoresheet_changes_until_the_first_part_and_old_keys_store_nothing(sim):
    host, ann = await start(sim), sim.join("Ann")
    await open_pad(ann)
    await manage(host, "Options", "Scoresheet")
    for typed in ("1-10/1", "Nose 5, Body 5", "Zest 9, Heat 9"):
        await host.tap("Type one")
        await host.submit(scoresheet=typed)
        assert "changed the scoresheet, so that was not saved" in (await ann.tap("4")).text
    assert "in parts: Zest 9, Heat 9" in board(sim).text
    await ann.tap("4")
    assert "started scoring" in (await host.pick(f"beer · {PART_PRESETS['beer']}")).text
    assert await host.suggestions("tasting start", "scale", "zest") == ["Zest 9, Heat 9"]
    stranger = sim.join("Stranger", channel=sim.add_server("Another club"))
    assert await stranger.suggestions("tasting start", "scale", "zest") == []


async def test_a_comment_form_from_before_a_change_of_scoresheet_stores_nothing(sim):
    host, ann = await start(sim, scale="Nose 5, Body 5"), sim.join("Ann")
    await open_pad(ann)
    await ann.tap("Comment")
    await manage(host, "Options", "Scoresheet", "Type one")
    await host.submit(scoresheet="Zest 9, Heat 9")
    refused = await ann.submit(**{"1:0": "Pine"})
    assert "changed the scoresheet, so that was not saved" in refused.text and "Pine" in refused.text
    await open_pad(ann)
    await ann.tap("Comment")
    assert not any(ann.prefilled.values())
