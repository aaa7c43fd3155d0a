"""Flights and parts in the history, in an export and after an import."""

import json

from tests.bot.history.club import bring_in, exported, link, other_server, upload
from tests.bot.history.test_faithful import export_file, open_latest
from tests.evening import manage, name_samples, reveal, score, seat, start

WINES = ["Chablis", "Soave", "Barolo", "Rioja"]
SCORES = {"Ann": [4, 2, 5, 3], "Ben": [3.5, 1, 4.5, 3], "Cleo": [4, 2.5, 5, 2]}


async def dinner(sim):
    host = await start(sim, 4, "Dinner", format="flights")
    await host.tap("Flights")
    await host.submit(flights="Whites\nReds")
    await name_samples(host, WINES)
    return host, {name: sim.join(name) for name in SCORES}


async def course(host, phones, number):
    for name, phone in phones.items():
        await score(phone, SCORES[name][2 * number :][:2])
    await reveal(host)


async def test_a_dinner_is_one_entry_while_it_runs_and_after_an_import(sim, manager, no_model):
    await manager.command("settings", time_zone="Asia/Tokyo")
    host, phones = await dinner(sim)
    await course(host, phones, 0)
    await host.tap("Open Reds")
    assert "So far: Whites" in (await manager.command("history")).text
    assert (await manager.tap("Open")).options == ["Whites · 🥇 Chablis"]
    running = manager.screen
    assert "Nothing was deleted" in (await manager.tap("Delete")).text
    await manager.tap("Category", on=running)
    await manager.submit(category="wine")
    await manager.tap("Who sees it", "Open to everyone")
    outsider = sim.join("Olga", channel=sim.server.create_text_channel("lobby"))
    halfway = await export_file(manager)
    assert b"Barolo" not in halfway

    await course(host, phones, 1)
    listing = await outsider.command("history", search="reds")
    assert "1 tasting," in listing.text and "🥇 Barolo" in listing.text and listing.buttons.count("Open") == 1
    assert "wine · 2 flights · 4 glasses · 3 tasters" in listing.text
    assert len(await manager.suggestions("history", "search", "dinner")) == 1
    assert "12 scores · 1 tasting" in (await manager.command("export")).text
    assert "1 tasting ·" in (await manager.command("leaderboard")).text
    await phones["Ann"].command("privacy")
    (copy,) = (await phones["Ann"].tap("Get a copy")).files.values()
    (mine,) = json.loads(copy)["tastings"]
    assert (mine["title"], mine["held_at"][-6:]) == ("Dinner", "+09:00")
    assert [entry["flight"] for entry in mine["entries"]] == ["Whites", "Whites", "Reds", "Reds"]
    assert "4 scores · 1 tasting" in (await phones["Ann"].command("palate")).text

    stranger = await other_server(sim)
    whole = await export_file(manager)
    assert "1 tasting · 12 scores" in (await bring_in(stranger, whole)).text
    assert await export_file(stranger) == whole
    assert "Its tasting is in the history already" in (await upload(stranger, whole)).text
    for phone in (manager, stranger):
        opened = await open_latest(phone)
        assert "Dinner · overall" in opened.text and len(opened.options) == 2
        assert "Dinner · Reds" in (await phone.pick(opened.options[1])).text
        assert (await phone.tap("All flights")).text == opened.text
    await stranger.tap("Delete", "Delete for good")
    await bring_in(stranger, halfway)
    assert "new flights of Dinner would get an entry of their own" in (await upload(stranger, whole)).text
    clash = whole.replace(b"Whites", b"Reds", 1)
    assert "under “flight”" in (await upload(stranger, clash)).text

    await open_latest(manager)
    assert "2 flights\nThe scores and notes of its 3 tasters" in (await manager.tap("Delete")).text
    await manager.tap("Delete for good")
    assert "No tasting has been revealed" in (await manager.command("history")).text
    assert not [message.text for message in sim.messages() if "Dinner" in message.text]


async def test_an_imported_anonymous_dinner_says_why_it_has_no_overall_ranking(sim, manager, no_model):
    host, phones = await dinner(sim)
    await manage(host, "Options", "Anonymous")
    await course(host, phones, 0)
    await host.tap("Open Reds")
    await course(host, phones, 1)
    stranger = await other_server(sim)
    await bring_in(stranger, await export_file(manager))
    assert await export_file(stranger) == await export_file(manager)
    assert "imported with pseudonyms" in (await open_latest(stranger)).text


async def test_a_final_decides_its_tasting_in_the_history_and_after_an_import(sim, manager, no_model):
    sheet = "tasting,taster,sample,score,note,date,scale,category,glass,style,origin,price,tasting_number,"
    sheet += "anonymous,flight,final\n"
    pours = [
        ("Pils", 5, "Heats,"),
        ("Stout", 1, "Heats,"),
        ("Pils", 3, "Final,yes"),
        ("Stout", 4, "Final,yes"),
    ]
    for glass, (beer, given, flight) in enumerate(pours, 1):
        sheet += f"Cup,Ann,{beer},{given},,,1-5/1,,{glass},,,,1,,{flight}\n"
    await bring_in(manager, sheet)
    await manager.command("history", search="pils")
    await manager.pick("Pils")
    await manager.pick("Cup · Heats · no date")
    await manager.tap("Correct")
    await manager.pick("1. Pils")
    assert "Glass 1 is Jever" in (await manager.submit(name="Jever")).text
    assert "Best of show: **Stout**" in (await open_latest(manager)).text
    assert "🥇 Stout" in (await manager.command("history")).text
    assert [row["final"] for row in await exported(manager)] == ["", "", "yes", "yes"]


async def test_parts_comments_and_unfinished_sheets_come_back(sim, manager, no_model):
    host = await start(sim, 2, scale="Aroma 12, Look 3")
    phones = await seat(sim, {"Ann": [3, 2, 11, 0], "Ben": [2, 3, 10, 2], "Dev": [7]})
    await phones["Ann"].tap("Comment")
    await phones["Ann"].submit(**{"2:1": "=cloudy"})
    await reveal(host)
    rows = await exported(manager)
    assert [*rows[1].items()][-4:] == [
        *(("parts", "Aroma 12, Look 3"), ("part_1", "11"), ("part_2", "0"), ("comment_2", "'=cloudy"))
    ]
    assert [rows[-1][column] for column in ("taster", "score", "part_1", "part_2")] == ["Dev", "", "7", ""]
    stranger = await other_server(sim)
    (workbook,) = (await manager.command("export", format="workbook")).files.values()
    await bring_in(stranger, workbook, "tastings.xlsx")
    assert await exported(stranger) == rows
    assert "1 unfinished sheet" in (await open_latest(stranger)).text
    edited = (await export_file(manager)).replace(b",11,0,", b",12,0,")
    refused = await upload(stranger, edited)
    assert "“11” under “score” does not fit the export. The parts add up to 12." in refused.text


async def test_a_judges_sheet_brings_its_parts_though_one_gave_only_totals(sim, manager):
    sheet = "judge,beer,Aroma (12),Look (3),Total\nDev,Pils,,,6\nDev,Stout,,,12\n"
    for judge, lean in {"Ann": 0, "Ben": 1, "Cleo": -1}.items():
        sheet += f"{judge},Pils,{3 + lean},2,{5 + lean}\n{judge},Stout,{11 + lean},2,{13 + lean}\n"
    assert "**Parts:** Aroma 12, Look 3" in (await upload(manager, sheet)).text
    await manager.tap("Import")
    await link(manager, "Ann", ann := sim.join("Ann"))
    assert "Best in Aroma: Stout" in (await open_latest(ann)).text
    assert "Aroma\xa011/12" in (await ann.tap("My card")).text
    assert {row["scale"] for row in await exported(ann)} == {"0-15/1.0"}
    stranger = await other_server(sim)
    await bring_in(stranger, await export_file(manager))
    assert await export_file(stranger) == await export_file(manager)
