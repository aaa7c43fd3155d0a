"""`blindpour backup`, `restore` and `erase`, beside a database that is in use."""

import asyncio
import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from blindpour.bot.cli import main
from blindpour.bot.demo.simulator import simulate
from blindpour.storage.db import backups, daily_backups, lock, photo_file, restoring, schema
from blindpour.storage.db.database import Database, connect
from tests.bot.history.club import HEADER, MARCH, bring_in, dump
from tests.evening import board, name_samples, open_pad, results, reveal, seat, start
from tests.released.replay import write_database


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BLINDPOUR_DB", str(tmp_path / "club.db"))
    schema.prepare(tmp_path / "club.db")
    return tmp_path / "club.db"


def blindpour(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)


def back_up(*arguments):
    outcome = blindpour("backup", *arguments)
    assert outcome.exit_code == 0, outcome.output
    return Path(outcome.output.strip())


def refusal(*arguments):
    outcome = blindpour(*arguments)
    assert outcome.exit_code == 2
    return outcome.output


def server_ids(path):
    with closing(sqlite3.connect(path)) as db:
        return [server for (server,) in db.execute("SELECT id FROM servers")]


def test_a_backup_amid_writes_holds_whole_transactions_and_all_that_were_committed(path):
    committed, stop = [], threading.Event()

    def write():
        with closing(connect(path)) as db:
            while not stop.is_set():
                first = len(committed) * 2
                db.executescript(f"BEGIN; INSERT INTO servers (id) VALUES ({first}), ({first + 1}); COMMIT")
                committed.append(first)

    (writer := threading.Thread(target=write)).start()
    try:
        while not committed and writer.is_alive():
            time.sleep(0.001)
        taken = [(len(committed) * 2, back_up()) for _ in range(5)]
        assert writer.is_alive()
    finally:
        stop.set()
        writer.join()
    for at_least, backup in taken:
        saved = server_ids(backup)
        assert saved == list(range(len(saved))) and len(saved) % 2 == 0 and len(saved) >= at_least
        assert not schema.is_exposed(backup)
    assert sorted(backups.folder(path).iterdir()) == sorted(backup for _, backup in taken)


async def test_an_evening_goes_on_from_its_backup_after_the_database_is_destroyed(path, shared_worker):
    async with Database(path) as db, simulate(db, shared_worker) as sim:
        await start(sim)
        await seat(sim)
        backup = await asyncio.to_thread(back_up)
        manager, posted = sim.join("Manager", manager=True), board(sim)
        lost = path.with_name("new machine") / "club.db"
        lost.parent.mkdir()
        lost.write_bytes(b"not a database any more")
        os.environ["BLINDPOUR_DB"] = str(lost)
        assert blindpour("restore", backup).exit_code == 0
        async with Database(lost) as restored:
            sim.bot.db = restored
            await sim.restart()
            await manager.tap("Score", "4", on=posted)
            await reveal(manager)
            assert "5 tasters" in results(sim)[-1].text
    assert [file.read_bytes() for file in backups.saved(lost)] == [b"not a database any more"]


async def test_buttons_from_after_the_backup_reach_nothing_made_after_the_restore(path, shared_worker):
    async def evening(title):
        await start(sim, title=title, host=host)
        await open_pad(ann)
        await ann.tap("More", "Add a guest")
        pad = await ann.submit(name="Sam")
        await bring_in(host, HEADER + MARCH)
        with closing(sqlite3.connect(sim.bot.db.path)) as stored:
            tables = ("tastings", "flights", "tasters", "items", "imports")
            return pad, {
                (table, *row) for table in tables for row in stored.execute(f"SELECT id FROM {table}")
            }

    async with Database(path) as db, simulate(db, shared_worker) as sim:
        host, ann = sim.join("Host", manager=True), sim.join("Ann")
        backup = await asyncio.to_thread(back_up)
        old_pad, old_ids = await evening("First")
        os.environ["BLINDPOUR_DB"] = str(moved := path.with_name("moved.db"))
        assert blindpour("restore", backup).exit_code == 0
        async with Database(moved) as restored:
            sim.bot.db = restored
            await sim.restart()
            _, new_ids = await evening("Second")
            before = dump(sim)
            assert "not here any more" in (await ann.tap("4", on=old_pad)).text
            assert dump(sim) == before
    assert len(old_ids) == len(new_ids) and not old_ids & new_ids


def test_a_crashed_bots_log_is_kept_aside_and_not_replayed_over_the_backup(path, monkeypatch):
    backup = back_up()
    crashed = path.with_name("crashed.db")
    with closing(connect(path)) as db:
        db.execute("INSERT INTO servers (id) VALUES (7)")
        for file in schema.files(path):
            shutil.copy(file, file.with_name(file.name.replace("club", "crashed")))
    monkeypatch.setenv("BLINDPOUR_DB", str(crashed))
    replaced = blindpour("restore", backup).output.split(" is now ")[1].strip()
    assert server_ids(crashed) == []
    assert server_ids(replaced) == [7]
    assert not schema.is_exposed(crashed)


def test_restoring_refuses_a_running_bot_and_anything_but_a_sound_backup(path):
    backup, before = back_up(), path.read_bytes()
    with lock.exclusive(path):
        assert "Stop that one first" in refusal("restore", backup)
    assert "the database itself" in refusal("restore", path)
    whole = backup.read_bytes()
    for content, problem in ((whole[:-4096], "damaged"), (b"", "empty"), (b"a,b\n" * 99, "not a blindpour")):
        backup.write_bytes(content)
        assert problem in refusal("restore", backup)
    assert path.read_bytes() == before


def test_a_backup_overwrites_nothing_and_says_why_it_failed(path):
    assert back_up("mine.db").exists()
    assert "exists already" in refusal("backup", "mine.db")
    assert "exists already" in refusal("backup", path)
    assert "No backup was written" in refusal("backup", "no/such/folder.db")
    assert "no database at" in refusal("backup", "--db", "typo.db")
    assert not Path("typo.db").exists()


def test_old_backups_go_only_on_request_and_only_after_a_sound_new_one(path):
    old, recent, foreign = back_up(), back_up(), backups.folder(path) / "holiday.db"
    foreign.touch()
    for file in (old, foreign):
        os.utime(file, (0, time.time() - 31 * 24 * 3600))
    back_up()
    sound = path.read_bytes()
    path.write_bytes(sound[:-4096] + b"\xff" * 4096)
    assert "damaged" in refusal("backup", "--keep-days", 30)
    assert old.exists()
    path.write_bytes(sound)
    back_up("--keep-days", 30)
    assert [file.exists() for file in (old, recent, foreign)] == [False, True, True]


def test_the_daily_backup_is_taken_once_a_day_and_kept_for_thirty(path):
    assert daily_backups.take_if_due(path) is None  # or the newest backup of a lost database would be empty
    with closing(connect(path)) as db:
        db.execute("INSERT INTO servers (id) VALUES (7)")
    taken = []
    for age in (31, 29, 2, 0):
        taken.append(daily_backups.take_if_due(path))
        assert daily_backups.take_if_due(path) is None and server_ids(taken[-1]) == [7]
        os.utime(taken[-1], (0, time.time() - age * 24 * 3600))
    assert [round(backups.age_in_days(backup)) for backup in backups.saved(path)] == [29, 2, 0]


KILLED_BACKUP = """
import os
from blindpour.bot.cli import main
from blindpour.storage.db import backups
backups.damage = lambda db: os._exit(9)
main(["backup"])
"""


@pytest.mark.parametrize(
    "later", [lambda path: back_up(), daily_backups.take_if_due], ids=["by hand", "daily"]
)
def test_what_a_killed_backup_leaves_is_cleared_away_but_not_one_under_way(path, later):
    assert subprocess.run([sys.executable, "-c", KILLED_BACKUP]).returncode == 9
    (left,) = backups.folder(path).iterdir()
    later(path)
    assert list(left.iterdir())
    os.utime(left, (0, time.time() - 2 * 3600))
    later(path)
    assert not left.exists()


async def test_the_operator_erases_someone_who_has_left(sim, path):
    await start(sim)
    user_id = (await seat(sim))["Cleo"].actor.id

    def is_stored():
        return any(b"Cleo" in file.read_bytes() for file in schema.files(path))

    assert "Erase Cleo for good?" in blindpour("erase", user_id, typed="n\n").output
    assert is_stored()
    assert blindpour("erase", user_id, typed="y\n").exit_code == 0
    assert not is_stored()
    assert "Nothing is stored" in refusal("erase", user_id)


async def test_the_operator_is_told_of_an_imported_namesake_and_leaves_the_wipe_to_a_running_bot(sim, path):
    cleo = await start(sim, host=sim.join("cleo", manager=True))
    await bring_in(cleo, HEADER + MARCH.replace("Cleo,Orval,5,", "Cleo,Orval,5,horse blanket"))
    assert "Cleo stays with its notes" in blindpour("erase", cleo.actor.id, typed="n\n").output
    with lock.exclusive(path):
        assert "within the hour" in blindpour("erase", cleo.actor.id, "--yes", "--namesakes").output
    assert "cleo" not in dump(sim).lower() and "horse blanket" not in dump(sim)
    assert dump(sim).count('INSERT INTO "servings"') == 12


async def test_whoever_was_erased_stays_erased_whichever_backup_is_restored(path, shared_worker, monkeypatch):
    def stored():
        return [name for name in ("Cleo", "horse blanket", "Orval") if name.encode() in path.read_bytes()]

    async with Database(path) as db, simulate(db, shared_worker) as sim:
        await start(sim)
        before_she_came = await asyncio.to_thread(back_up)
        cleo = sim.join("cleo", manager=True)
        await open_pad(cleo)
        await cleo.tap("4")
        await bring_in(cleo, HEADER + MARCH.replace("Cleo,Orval,5,", "Cleo,Orval,5,horse blanket"))
    with_her = back_up()
    assert stored() == ["Cleo", "horse blanket", "Orval"]
    assert blindpour("erase", cleo.actor.id, "--yes", "--namesakes").exit_code == 0
    assert "now erased again: 2." in blindpour("restore", with_her).output and stored() == ["Orval"]

    assert blindpour("restore", before_she_came).output.startswith("Restored") and stored() == []
    assert blindpour("restore", with_her).exit_code == 0 and stored() == ["Orval"]

    newest = back_up()
    path.write_bytes(b"not a database any more")
    assert f"erased after {newest.name}" in blindpour("restore", with_her).output and stored() == ["Orval"]
    assert "Nothing is stored" in refusal("erase", cleo.actor.id)

    with monkeypatch.context() as full_disk:
        full_disk.setattr(shutil, "copy", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
        assert "No space left" in refusal("restore", with_her) and stored() == ["Orval"]

    newest = back_up()
    path.unlink()
    async with Database(path) as db, simulate(db, shared_worker) as sim:  # begun anew, after a loss
        await db.write(restoring.skip_used_ids)
        await start(sim)
    back_up()
    assert f"erased after {newest.name}" in blindpour("restore", with_her).output and stored() == ["Orval"]


async def test_an_erasure_right_after_a_restore_takes_the_photos_too(path, shared_worker):
    async with Database(path) as db, simulate(db, shared_worker) as sim:
        host = await start(sim)
        await db.write(photo_file.add, "key", b"her kitchen")
        await name_samples(host)
        photo = "UPDATE bottles SET photo = 'key', photo_by = (SELECT host_id FROM tastings)"
        await db.write(lambda file: file.execute(photo).rowcount)

    def is_stored():
        return any(b"her kitchen" in file.read_bytes() for file in schema.files(path))

    assert blindpour("restore", back_up()).exit_code == 0 and is_stored()
    assert blindpour("erase", host.actor.id, "--yes").exit_code == 0 and not is_stored()


def test_a_lost_database_is_sent_to_a_backup_and_not_to_what_a_restore_replaced(path):
    backup = back_up()
    path.with_name("club.db-photos").touch()
    (journal := path.with_name("club.db-photos-journal")).touch()
    assert blindpour("restore", backup).exit_code == 0
    assert not journal.exists()  # or SQLite would play a crash's journal back over the restored photos
    assert daily_backups.set_aside(path) == backup


def test_an_erasure_under_an_earlier_release_outlasts_a_restore_too(path):
    path.unlink()
    write_database(path)
    with closing(sqlite3.connect(backup := back_up())) as db, db:
        assert db.execute(
            "UPDATE tasters SET name = 'Xaver', user_id = 7 WHERE name = 'Former member'"
        ).rowcount
    assert "now erased again: 1." in blindpour("restore", backup).output
    assert b"Xaver" not in path.read_bytes() and b"Xaver" in backup.read_bytes()


def test_an_earlier_releases_backup_is_restored_as_it_is_if_nobody_was_erased(path):
    path.unlink()
    write_database(path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE tasters SET name = 'Xaver', user_id = 7 WHERE name = 'Former member'")
    assert blindpour("restore", back_up()).exit_code == 0
    with schema.opened(path) as db:
        assert schema.version(db, path) == 1  # so that the release can be gone back to


def test_an_old_sqlite_is_named(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    assert "needs 3.37 or newer" in refusal("backup")
