import codecs
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from blindpour.bot.cli import main
from blindpour.storage.history import records, sizes
from blindpour.storage.sheets import limits
from tests.bot.history.club import TWO_NIGHTS, bring_in, exported, other_server
from tests.evening import manage, name_samples, reveal, score, start


@pytest.fixture
async def awkward_club(sim, manager, no_model):
    host = await start(sim, title="=1+1", scale="0-10/1")
    await manage(host, "Name the samples")
    await host.submit(name="1. Brûlée, “the” 黒\n2. Beer 2\n3.")
    await manage(host, "Glasses", "Details")
    await host.submit(styles="Stout", price="1. 4,50\n2. 1200")
    for scores in ([1, 7, 10], [0, None, 3]):
        alex = sim.join("Alex")
        await score(alex, scores)
    await alex.command("score", sample="1", score="2", note='@all "n/a"; -5')
    await reveal(host)
    await bring_in(manager, TWO_NIGHTS, category="beer")


@pytest.mark.parametrize(("format", "name"), [("csv", "tastings.csv"), ("workbook", "tastings.xlsx")])
async def test_an_export_imports_into_another_server_unchanged(sim, manager, awkward_club, format, name):
    answer = await manager.command("export", format=format)
    assert answer.private and (format != "csv" or answer.files[name].startswith(codecs.BOM_UTF8))
    stranger = await other_server(sim)
    await bring_in(stranger, answer.files[name], name)
    rows = await exported(stranger)
    assert rows == await exported(manager)
    assert [(row["taster"], row["sample"], row["score"], row["price"], row["note"]) for row in rows[-5:]] == [
        ("Alex", "Brûlée, “the” 黒", "1", "4.5", ""),
        ("Alex", "Beer 2", "7", "1200", ""),
        ("Alex", "Glass 3", "10", "", ""),
        ("Alex (2)", "Brûlée, “the” 黒", "2", "4.5", '\'@all "n/a"; -5'),
        ("Alex (2)", "Glass 3", "3", "", ""),
    ]
    assert (rows[-1]["tasting"], rows[-1]["scale"]) == ("'=1+1", "0-10/1.0")


async def test_too_much_for_one_file_comes_as_several(sim, manager, monkeypatch):
    await bring_in(manager, TWO_NIGHTS)
    monkeypatch.setattr(limits, "MAX_BYTES", 1200)
    answer = await manager.actor.slash(manager.channel, "export")
    files = [sim.see(part.channel_id, part.id) for part in answer.followups]
    assert [(*seen.files, seen.private) for seen in files] == [
        ("tastings-1.csv", True),
        ("tastings-2.csv", True),
    ]
    stranger = await other_server(sim)
    for seen in files:
        await bring_in(stranger, *seen.files.values())
    monkeypatch.undo()
    assert [row["score"] for row in await exported(stranger)] == [
        row["score"] for row in await exported(manager)
    ]


def run_export(path, server):
    return CliRunner().invoke(main, ["export", "--db", str(path), "--server", str(server)])


async def test_the_command_line_prints_the_same_beside_a_running_bot(sim, manager, no_model):
    await bring_in(manager, TWO_NIGHTS)
    await name_samples(host := await start(sim))
    await score(host, [1, 2, 3])
    with closing(sqlite3.connect(sim.bot.db.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        printed = run_export(sim.bot.db.path, sim.server.id).stdout_bytes
    assert printed.startswith(b"tasting,taster,sample,score,") and len(printed.splitlines()) == 25
    assert codecs.BOM_UTF8 + printed == (await manager.command("export")).files["tastings.csv"]


async def test_the_command_line_names_what_is_wrong_and_creates_nothing(database, tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, and long enough to show it" * 9)
    causes = {"missing.db": "no database", "notes.txt": "not a blindpour", database.path.name: "the id 7"}
    for name, cause in causes.items():
        answer = run_export(tmp_path / name, 7)
        assert (answer.exit_code, answer.stdout) == (2, "") and cause in answer.stderr
    assert not (tmp_path / "missing.db").exists()


async def test_a_tasting_with_more_text_than_a_history_may_have_is_refused_unread(
    sim, manager, no_model, jobs_in_threads, monkeypatch
):
    host = await start(sim, title="Long *notes*")
    await score(host, [1, 2, 3])
    await host.command("score", sample="1", score="2", note="hops " * 100)
    await reveal(host)
    monkeypatch.setattr(sizes, "HISTORY", sizes.Size(characters_in_names_and_notes=400))
    monkeypatch.delattr(records, "in_full")
    assert "“Long \\*notes\\*” alone is too large" in (await manager.command("export")).text
