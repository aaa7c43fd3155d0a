from tests.bot.history.club import HEADER, TWO_NIGHTS, bring_in, dump, night, places, tap_nth
from tests.evening import manage, play, results, reveal, score


async def test_a_result_reopens_as_it_was_revealed_with_its_charts(sim):
    _, phones = await play(sim)
    (posted,) = results(sim)
    listed = await phones["Ann"].command("history")
    assert listed.private and "**Friday beers**\n🥇 Midnight Stout" in listed.text
    reopened = await phones["Ann"].tap("Open")
    assert reopened.text.partition("\n")[2] == posted.text
    assert reopened.files == posted.files and len(posted.files) == 3
    assert "Delete" not in reopened.buttons


async def test_an_earlier_revision_can_still_be_read(sim, no_model):
    host, _ = await play(sim)
    await manage(host, "Reopen scoring")
    await score(sim.join("Late"), [5, 1, 1])
    await reveal(host)
    await host.command("history")
    assert "5 tasters" in (await host.tap("Open")).text
    first = await host.tap("Revision 1")
    assert "4 tasters" in first.text and first.buttons == ["Figures", "Revision 2"]
    figures = (await host.tap("Figures")).text
    assert "4\u00a0scores" in figures and "5\u00a0scores" not in figures
    assert (await host.tap("The result")).text == first.text
    assert "5\u00a0scores" in (await host.tap("Revision 2", "Figures")).text
    assert "5 tasters" in (await host.tap("The result")).text


async def test_an_imported_tasting_is_fitted_when_first_opened(sim, manager):
    await bring_in(manager, TWO_NIGHTS)
    assert "Best mean: Orval\n-# 1 Mar 2024" in (await manager.command("history", search="march")).text
    first = await manager.tap("Open")
    assert places(first) == ["🥇 Orval", "Kölsch", "Jever"] and len(first.files) == 3
    assert "🥇 Orval" in (await manager.command("history", search="march")).text
    assert (await manager.tap("Open")).text == first.text
    assert sim.messages() == []


async def test_pages_and_search_survive_a_restart(sim, manager):
    nights = [
        night(f"Night: #{n}", f"2024-01-{n + 10}", {f"Ale {chr(65 + n)}": 3, "Pils": 2}) for n in range(8)
    ]
    await bring_in(manager, HEADER + "".join(nights))
    first = await manager.command("history", search="NIGHT: #")
    assert "1–6 of 8" in first.text and first.text.index("#7") < first.text.index("#6")
    await sim.restart()
    last = await manager.tap("Older")
    assert "7–8 of 8" in last.text and "#0" in last.text and "Older" not in last.buttons
    await manager.tap("Search")
    found = await manager.submit(search="ale c")
    assert found.options == ["Ale C"] and found.buttons.count("Open") == 1
    assert "No title or drink" in (await manager.command("history", search="100%_'")).text


async def test_suggestions_work_by_value_and_by_label(manager, no_model):
    await bring_in(manager, TWO_NIGHTS)
    assert await manager.suggestions("history", "search", "kol") == ["Kölsch · drink"]
    assert await manager.suggestions("history", "search") == ["April · 4 Apr 2025", "March · 1 Mar 2024"]
    for typed, heading in (("kol", "### Kölsch"), ("apr", "## April")):
        (choice,) = await manager.actor.autocomplete(manager.channel, "history", "search", typed)
        for sent in (choice["value"], choice["name"]):
            assert heading in (await manager.command("history", search=sent)).text


async def test_a_drink_shows_every_pour_with_all_its_notes(manager):
    notes = "".join(f"May,2025-05-02,T{n},  kölsch ,3,*note {n}* {'x' * 200},,\n" for n in range(12))
    await bring_in(manager, TWO_NIGHTS + notes)
    await manager.command("history", search="kolsch")
    text = (await manager.pick("Kölsch")).text
    assert "poured 3 times" in text
    while "Older" in manager.screen.buttons:
        text += (await manager.tap("Older")).text
    assert all(f"\\*note {n}\\*" in text for n in range(12))
    assert "**April · 3.50 of 5**" in text and "**March · 3.00 of 5**" in text


async def test_a_manager_deletes_a_tasting_after_confirming(sim, manager, no_model):
    await play(sim)
    await bring_in(manager, TWO_NIGHTS)
    await manager.command("history")
    await tap_nth(manager, "Open")
    assert "cannot be undone" in (await manager.tap("Delete")).text
    assert "Midnight Stout" in (await manager.tap("Keep it")).text
    await manager.tap("Delete", "Delete for good")
    assert "2 tastings" in (await manager.tap("History")).text
    assert "Stout" not in dump(sim) and "Friday" not in dump(sim)
    assert [(post.text, post.buttons) for post in sim.messages()] == [
        ("-# 🗑️ This tasting was deleted.", [])
    ] * 2


async def test_near_matches_are_offered_and_a_merge_can_be_undone(manager, no_model):
    may = night("May", "2025-05-02", {"Westmale Tripel": 3, "Rochefort 8": 4, "Rochefort 6": 3.5})
    await bring_in(manager, TWO_NIGHTS + may)
    assert len(places(await manager.command("leaderboard"))) == 8
    await manager.command("history")
    offer = await manager.tap("Near matches")
    assert "Westmalle Tripel" in offer.text and "Westmale Tripel" in offer.text
    assert "No two drinks" in (await tap_nth(manager, "Keep this name")).text
    merged = await manager.command("leaderboard")
    assert len(places(merged)) == 7 and "Westmale" not in merged.text

    assert "2 tastings" in (await manager.command("history", search="westmale")).text
    assert "as Westmale Tripel" in (await manager.pick("Westmalle Tripel")).text
    assert "poured once" in (await manager.pick("Westmale Tripel")).text
    assert len(places(await manager.command("leaderboard"))) == 8

    await manager.command("history")
    await manager.tap("Near matches", "They are different", "History")
    assert "No two drinks" in (await manager.tap("Near matches")).text


async def test_any_two_drinks_can_be_merged_by_hand(manager):
    await bring_in(manager, TWO_NIGHTS)
    await manager.command("history", search="jever")
    await manager.pick("Jever")
    await manager.tap("Merge", "Find another drink")
    await manager.submit(search="carl")
    await manager.pick("Carling")
    assert "Carling now counts as **Jever**" in (await tap_nth(manager, "Keep this name")).text
    assert "### Carling\n-# poured once" in (await manager.tap("Undo")).text
