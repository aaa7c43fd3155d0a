"""A host hides a note or a comment, and brings it back."""

import json
import random

from blindpour.bot import routes
from tests.bot.history.club import dump
from tests.bot.history.test_secrets import forge
from tests.bot.share.test_share import report
from tests.evening import manage, name_samples, open_pad, results, reveal, seat, start

SHEETS = {"Ann": [3, 2, 6, 3, 11, 1], "Ben": [2, 3, 5, 1, 10, 2]}
NOTE, COMMENT = "Glass 3 · Ann: Vulgar", "Glass 3 · Ann: Aroma: Crude"


async def rude_evening(sim, *options, one_by_one=False):
    host = await start(sim, scale="Aroma 12, Look 3")
    await name_samples(host)
    await manage(host, "Options", *options)
    phones = await seat(sim, SHEETS)
    await phones["Ann"].tap("Comment")
    await phones["Ann"].submit(**{"3:0": "Crude", "3:-1": "Vulgar"})
    await manage(host, "People", "Entrants")
    await host.pick("Glass 3 · Midnight Stout")
    await host.pick_from(host.screen.menus[0], [phones["Ben"].actor])
    if one_by_one:
        await manage(host, "Reveal one by one")
        for label in ("Next place", "Next place", "Show the ranking"):
            await host.tap(label, on=sim.messages()[-1])
    else:
        await reveal(host)
    return host, phones["Ann"], phones["Ben"]


async def places_that_show(sim, word, ann, ben):
    result = results(sim)[-1]
    shown = {
        "result": result.text,
        "show": "".join(message.text for message in sim.messages() if "1st place" in message.text),
        "notes": (await ben.tap("Notes", on=result)).text,
        "card": (await ann.tap("My card", on=result)).text,
        "feedback": (await ben.tap("My feedback", on=result)).text,
        "report": await report(ben, result),
        "export": str((await ben.command("export")).files),
    }
    await ben.tap("Figures", on=result)
    shown["drink"] = (await ben.pick("Midnight Stout")).text
    return {place for place, text in shown.items() if word in text}


async def own_copy(phone):
    await phone.command("privacy")
    (file,) = (await phone.tap("Get a copy")).files.values()
    return json.loads(file)["tastings"][0]["entries"]


async def test_a_hidden_note_is_nowhere_but_in_its_authors_data_until_it_is_brought_back(sim, no_model):
    host, ann, ben = await rude_evening(sim, one_by_one=True)
    before = [await places_that_show(sim, word, ann, ben) for word in ("Vulgar", "Crude")]
    assert len(before[0]) == 8 and before[1] == before[0] - {"result"}
    assert not (await ann.tap("Notes", on=results(sim)[-1])).menus
    assert "Only the host" in await forge(ann, routes.HIDE_NOTE, 1)

    posts = len(sim.messages())
    await host.tap("Notes", on=results(sim)[-1])
    stale = host.screen.menus[0]
    await host.pick(NOTE)
    assert "Crude" in results(sim)[-1].text
    assert "hidden" in (await host.pick(COMMENT)).text and len(sim.messages()) == posts
    await sim.restart()
    for word in ("Vulgar", "Crude"):
        assert not await places_that_show(sim, word, ann, ben)
    assert "A host has hidden 2 notes" in (await ben.tap("Notes", on=results(sim)[-1])).text
    assert "Only the host" in await forge(ben, routes.UNHIDE_NOTE, 1)
    entry = (await own_copy(ann))[2]
    assert entry["hidden_by_a_host"] == ["Vulgar", "Aroma: Crude"] and "note" not in entry

    manager = sim.join("Mia", manager=True)
    await manager.tap("Notes", on=results(sim)[-1])
    await manager.pick(COMMENT)
    await manager.pick(NOTE)
    assert [await places_that_show(sim, word, ann, ben) for word in ("Vulgar", "Crude")] == before
    assert manager.screen.menus[0]["options"] == stale["options"]


async def test_a_hidden_note_follows_a_swap_yields_to_a_new_one_and_is_erased(sim, no_model):
    host, ann, _ = await rude_evening(sim)
    await host.tap("Notes", on=results(sim)[-1])
    await host.pick(NOTE)
    await manage(host, "Reopen scoring")
    await open_pad(ann)
    await ann.tap("More", "Swap two scores")
    await ann.pick_from(ann.screen.menus[0], ["1"])
    await ann.pick_from(ann.screen.menus[0], ["3"])
    await ann.command("score", sample="1", score="11 1", note="Polite")
    result = await reveal(host)
    assert "Vulgar" not in result.text

    await host.tap("Notes", on=result)
    assert "has since written another" in (await host.pick("Glass 1 · Ann: Vulgar")).text
    assert (await own_copy(ann))[0]["hidden_by_a_host"] == ["Vulgar"]
    await ann.command("privacy")
    for _ in range(2):
        await ann.tap(next(label for label in ann.screen.buttons if label.startswith("Erase")))
    assert "Vulgar" not in dump(sim)


async def test_posting_again_takes_down_the_notes_of_an_author_who_was_erased(sim, no_model):
    host, ann, _ = await rude_evening(sim, one_by_one=True)
    await ann.command("privacy")
    await ann.tap("Erase me…", "Erase me")
    assert any("Vulgar" in message.text for message in sim.messages())
    await manage(host, "Post again")
    assert not any("Vulgar" in message.text for message in sim.messages())


async def test_hiding_tells_a_host_nothing_of_who_is_behind_a_pseudonym(sim, no_model, monkeypatch):
    """Taster 1 writes the note both times, and is once the first to arrive and once the last."""
    seen = []
    for order in (["Ann", "Ben"], ["Ben", "Ann"]):
        monkeypatch.setattr(random.SystemRandom, "shuffle", lambda _, seats: seats.sort(key=lambda s: s.name))
        host = await start(sim)
        await manage(host, "Options", "Anonymous")
        phones = await seat(sim, {name: [2, 3, 4] for name in order})
        await phones["Ann"].command("score", sample="3", score="4", note="Vulgar")
        await host.tap("Notes", on=await reveal(host))
        screens = [host.screen, await host.pick("Glass 3 · Taster 1: Vulgar")]
        seen.append([(one.text, one.menus[0]["options"]) for one in screens])
    assert seen[0] == seen[1] and "Ann" not in str(seen)
