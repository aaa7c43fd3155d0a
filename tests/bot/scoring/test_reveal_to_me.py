"""Reveal to me, and late scores, in an ordinary tasting."""

import json

import pytest

from tests.bot.hosting.test_plans import get_list
from tests.evening import board, manage, name_samples, open_pad, reveal, score, start

LOCK = ("Reveal glass 1 to me", "Lock and reveal")


async def test_a_locked_glass_is_shown_to_its_phone_and_cannot_change(sim):
    host, ann, ben, cleo = await start(sim), sim.join("Ann"), sim.join("Ben"), sim.join("Cleo")
    await manage(host, "Options", "Reveal to me")
    await score(ben, [2, 1])
    await score(ann, [4])
    old_pad = await ben.command("score", sample="1", score="2.5")
    unnamed = await ann.tap(*LOCK)
    assert "Glass 1 has no name yet" in unnamed.text and "Ben\u00a02.5" in unnamed.text
    await name_samples(host)
    seen = await ann.tap("Look again")
    assert "## Zwickel Pils" in seen.text and "Amber" not in seen.text
    manager = sim.join("Mia", manager=True)
    await manage(manager, "Glasses", "Swap names")
    await manager.pick("Glass 1")
    assert "would show glass 2" in (await manager.pick("Glass 2")).text
    assert "was locked" in (await ann.command("score", sample="1", score="1")).text
    await open_pad(ann)
    assert "Locked: **4**" in (await ann.pick("Glass 1 · 4")).text and "Clear" not in ann.screen.buttons
    await ben.tap(*LOCK, on=await ben.command("score", sample="1", score="2.5"))
    assert "was locked" in (await ben.tap("Undo", on=old_pad)).text

    # A shared phone waits for its guest, and then shows neither one's score.
    await score(cleo, [3.5])
    await cleo.tap("More", "Add a guest")
    await cleo.submit(name="Sam")
    assert (await cleo.tap("More", "Reveal to me")).options == []
    await cleo.tap("Back", "1.5")
    shared = await cleo.tap("More", "Reveal to me", "Lock and reveal")
    assert "Zwickel Pils" in shared.text and "2 others so far, mean **3.25**" in shared.text
    assert "3.5" not in shared.text and "1.5" not in shared.text

    result = await reveal(host)
    await ann.tap("Catch up", on=result)
    assert "Amber Ale" in (await ann.tap("5")).text
    assert sim.see(sim.channel.id, result.id).text == result.text
    await ann.command("privacy")
    (copy,) = (await ann.tap("Get a copy")).files.values()
    assert json.loads(copy)["tastings"][0]["late_scores"] == {"2": 5}


async def test_an_anonymous_tasting_shows_only_a_fixed_crowd_of_earlier_scores(sim):
    host = await start(sim, samples=2)
    await manage(host, "Options", "Reveal to me", "Anonymous")
    phones = [sim.join(name) for name in ("Ann", "Ben", "Cleo", "Dev", "Eva")]
    seen = []
    for given, phone in enumerate(phones, start=1):
        await score(phone, [given])
        seen.append((await phone.tap(*LOCK)).text)
    assert all("scores wait for the reveal" in text for text in seen[:3])
    assert "3 · 2 · 1" in seen[3] and "Ann" not in seen[3]
    assert [(await phone.tap("Look again")).text for phone in phones] == seen


@pytest.mark.parametrize("plan", ["3 glasses each", "Every glass, in the same order"])
async def test_a_guest_who_is_dealt_a_glass_that_their_phone_has_locked_can_finish(sim, plan):
    host, ann = await start(sim, 4), sim.join("Ann")
    await manage(host, "Options", "Reveal to me")
    await manage(host, "People", "Who tastes what")
    await host.pick("2 glasses each")
    own = await get_list(ann)
    await ann.tap("4", "3", "More", "Add a guest")
    await ann.submit(name="Sam")
    await ann.tap("Get Sam's glasses", "2", "1")
    for glass in own:
        await ann.tap("More", "Reveal to me")
        await ann.pick(f"Glass {glass}")
        await ann.tap("Lock and reveal", "Back to the pad")
    await host.pick(plan)
    glasses = 3 if plan.startswith("3") else 4
    assert f"Sam · {glasses}/{glasses}" in board(sim).text
