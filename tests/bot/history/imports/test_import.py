import sqlite3

import pytest

from blindpour.storage.history.imports import uploads
from blindpour.storage.privacy import erasure
from tests.bot.history.club import (
    APRIL,
    HEADER,
    MARCH,
    TWO_NIGHTS,
    bring_in,
    dump,
    exported,
    link,
    night,
    places,
    upload,
)
from tests.evening import play
from tests.storage.sheets.sheets import workbook


async def test_it_shows_what_it_understood_and_its_button_outlives_a_restart(sim, manager):
    preview = await upload(manager, TWO_NIGHTS, category="Beer")
    assert preview.private and "2 tastings · 24 scores" in preview.text
    assert "Ann, Ben, Cleo and Dev" in preview.text and "**March**\n-# 1 Mar 2024" in preview.text
    assert "Orval" not in dump(sim) and "Cleo" not in dump(sim)
    await sim.restart()
    await manager.tap("Import")
    rows = await exported(manager)
    assert len(rows) == 24
    assert [rows[0][key] for key in ("taster", "sample", "score", "date", "category")] == [
        *("Ann", "Orval", "4", "2024-03-01", "beer")
    ]


async def test_it_asks_whether_ranks_are_ranks(sim, manager):
    sheet = "Wine,Ann,Ben,Cleo\nRioja,2,1,1\nSoave,1,3,1\nBarolo,3,2,3\n"
    assert "Which end is best?" in (await upload(manager, sheet, "ranking.csv")).text
    assert "Ann gave Rioja place 2" in (await manager.pick("1 is first place")).text
    await manager.tap("Import")
    rows = await exported(manager)
    assert {(row["scoresheet"], row["score"]) for row in rows} == {("ranking", "")}
    assert [row["place"] for row in rows if row["sample"] == "Rioja"] == ["2", "1", "1.5"]
    board = (await manager.command("leaderboard")).text
    assert "An all-time ranking needs scores" in board and "Soave" not in board
    await upload(manager, sheet, "ranking.csv")
    assert "in the history already" in (await manager.pick("1 is first place")).text


async def test_it_asks_each_question_and_remembers_the_answers(sim, manager):
    asked = await upload(manager, "Night of 03/04/2025\n,Yu,Wren\nOld Tom,4,5\nNightfall,2,1\n")
    assert "Import" not in asked.buttons
    await manager.pick(next(option for option in asked.options if "Wren" in option))
    await sim.restart()
    assert "**Tasters:** Yu and Wren" in (await manager.pick("3 Apr 2025")).text
    await manager.tap("Import")
    assert {(row["sample"], row["date"]) for row in await exported(manager)} == {
        *(("Old Tom", "2025-04-03"), ("Nightfall", "2025-04-03"))
    }


async def test_a_refused_sheet_names_the_cause_and_can_be_adjusted(manager):
    refused = await upload(manager, "Beer,Ann,Ben,Cleo\nPils,3,4,2\nBock,4,[x](y),3\nAlt,2,3,3\nGose,1,2,2\n")
    assert "Row 3" in refused.text and "\\[x\\]" in refused.text and "Import" not in refused.buttons
    await manager.tap("Adjust", "Scale and more")
    preview = await manager.submit(ignore="Ben", scale="0-10/1")
    assert "**Tasters:** Ann and Cleo" in preview.text and "0-10/1" in preview.text
    await manager.tap("Cancel")
    assert "No tasting" in (await manager.command("history")).text


async def test_adjust_sets_the_roles_from_menus(sim, manager):
    sheet = "Kto,Co,Nos,Smak\nYu,Pils,1,6\nYu,Bock,3,5\nWren,Pils,2,7\nWren,Bock,2,2\n"
    assert "Which column holds the tasters?" in (await upload(manager, sheet)).text
    await manager.tap("Adjust")
    await manager.pick("“Kto” (Yu, Wren)")
    await manager.pick_from(manager.screen.menus[1], ["sample_column B"])
    await sim.restart()
    await manager.pick_from(manager.screen.menus[3], ["score_column C", "score_column Smak"])
    menus = manager.screen.menus
    assert [sum(bool(option.get("default")) for option in menu["options"]) for menu in menus] == [1, 1, 0, 2]
    shown = (await manager.tap("Preview")).text
    assert "2, from: “Kto”" in shown and "“Nos” + “Smak”" in shown and "Yu scored Pils at 7" in shown
    assert "Which column holds the tasters?" in (await manager.tap("Adjust", "Start over")).text
    await manager.pick("“Kto” (Yu, Wren)")
    await manager.pick("“Co” (Pils, Bock)")
    assert "Left out as not used: “Nos”" in (await manager.pick("“Smak” (6, 5, 7, …)")).text
    await manager.tap("Import")
    assert sorted(row["score"] for row in await exported(manager)) == ["2", "5", "6", "7"]


async def test_a_large_file_or_a_plain_member_is_refused_before_anything_is_kept(sim, manager):
    before = dump(sim)
    assert "limit of 10 MB" in (await upload(manager, b"1" * (10 * 2**20 + 1))).text
    assert "Only a server manager" in (await upload(sim.join("Ann"), TWO_NIGHTS)).text
    assert dump(sim) == before


async def test_a_small_workbook_that_unpacks_to_too_much_text_is_refused(manager):
    for notes in (["x" * 30_000] * 1400, [f"{n:030000}x" for n in range(1400)]):
        wordy = workbook(Notes=[["Note"], *([note] for note in notes)])
        assert "unpacks to more than the limit of 40 MB" in (await upload(manager, wordy, "club.xlsx")).text


async def test_it_recognises_what_it_has_under_any_file_name(sim, manager, no_model):
    await play(sim)
    stale = await upload(manager, TWO_NIGHTS)
    await bring_in(manager, HEADER + MARCH)
    await link(manager, "Ann", sim.join("Annie"))
    assert "changed since" in (await manager.tap("Import", on=stale)).text
    assert "1 tasting · 12 scores" in manager.screen.text and "left out: March" in manager.screen.text
    await manager.tap("Import")
    resaved = await upload(manager, (HEADER + APRIL + MARCH).replace(",", ";").encode("utf-16"), "copy.txt")
    assert "nothing to import" in resaved.text and resaved.buttons == []
    own_export = (await manager.command("export")).files["tastings.csv"]
    assert "All its 3 tastings" in (await upload(manager, own_export)).text
    assert "another version" in (await upload(manager, HEADER + MARCH.replace("Orval,4,", "Orval,3,"))).text
    assert [row["taster"] for row in await exported(manager)].count("Annie") == 6


async def test_a_failure_imports_nothing_and_can_be_retried(sim, manager, monkeypatch, caplog):
    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    preview = await upload(manager, TWO_NIGHTS)
    with monkeypatch.context() as patch, caplog.at_level("CRITICAL"):
        patch.setattr(uploads, "finish", full_disk)
        assert "not saved" in (await manager.tap("Import")).text
    assert "Orval" not in dump(sim) and "Cleo" not in dump(sim)
    await manager.tap("Try again", on=sim.see(manager.channel.id, preview.id))
    assert len(await exported(manager)) == 24


async def test_undo_takes_out_that_import_alone(sim, manager):
    await bring_in(manager, HEADER + APRIL.replace("Dev", "Zed"))
    before = await exported(manager)
    await bring_in(manager, HEADER + MARCH)
    await manager.tap("Undo", "Undo the import")
    assert await exported(manager) == before
    assert not any(word in dump(sim) for word in ("Orval", "Dev", "March", "Kölsch"))
    await bring_in(manager, HEADER + MARCH)


async def test_erasing_a_member_takes_their_imported_name_and_notes(sim, manager):
    await bring_in(manager, HEADER + MARCH.replace("Cleo,Orval,5,", "Cleo,Orval,5,horse blanket"))
    await link(manager, "Cleo", cleo := sim.join("Cleopatra"))
    await manager.command("leaderboard")
    await sim.bot.db.write(erasure.erase, cleo.actor.id)
    assert not any(
        word in dump(sim) or word.encode().hex().upper() in dump(sim) for word in ("Cleo", "horse")
    )
    assert len(await exported(manager)) == 12


@pytest.mark.parametrize("label", ["{}", "Beer {}", "Glass {}"])
async def test_numbered_samples_are_not_one_drink_across_tastings(manager, no_model, label):
    flight = {label.format(1): 2, label.format(2): 4}
    await bring_in(manager, HEADER + night("May", "2024-05-03", flight) + night("June", "2024-06-07", flight))
    assert f"{label.format(2)} of June" in places(board := await manager.command("leaderboard"))
    assert len(places(board)) == 4 and await manager.suggestions("history", "search", "2") == []
