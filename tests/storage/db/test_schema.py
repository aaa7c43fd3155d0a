import os
import sqlite3
from contextlib import closing

import pytest

from blindpour.refusal import Refusal
from blindpour.storage.db import backups, rows, schema
from blindpour.storage.db.database import Database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "club.db"


@pytest.fixture
def release_with(tmp_path, monkeypatch):
    """Switches to a later release, which has these migrations too."""

    def install(*scripts):
        files = [tmp_path / f"{number}.sql" for number in range(len(scripts))]
        for file, script in zip(files, scripts, strict=True):
            file.write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, *files])

    return install


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [db.execute("PRAGMA user_version").fetchone(), *db.iterdump()]


async def use(path):
    async with Database(path) as db:
        await db.write(rows.put_meta, "club", "founded")
        return {file.name: file.stat().st_mode & 0o777 for file in schema.files(path)}


def test_on_windows_no_mode_is_set_on_the_open_files(path, monkeypatch):
    schema.prepare(path)
    path.chmod(0o666)  # which is what Windows says of every file
    monkeypatch.setattr("sys.platform", "win32")
    schema.prepare(path)
    assert path.stat().st_mode & 0o777 == 0o666


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
async def test_the_database_and_its_side_files_are_for_the_owner_alone(path):
    umask = os.umask(0)
    try:
        assert await use(path) == dict.fromkeys(["club.db", "club.db-wal", "club.db-shm"], 0o600)
    finally:
        os.umask(umask)
    assert path.parent.stat().st_mode & 0o777 == 0o700
    path.chmod(0o644)  # as a careless copy leaves it
    assert set((await use(path)).values()) == {0o600}


async def test_an_upgrade_is_preceded_by_a_backup_and_nothing_else_is(path, release_with):
    await use(path)
    await use(path)
    before = dump(path)
    assert backups.saved(path) == []
    release_with("CREATE TABLE extra (id INTEGER) -- with no semicolon", "ALTER TABLE extra ADD COLUMN more;")
    await use(path)
    (backup,) = backups.saved(path)
    assert dump(backup) == before
    assert not schema.is_exposed(backup)
    assert dump(path)[0] == (len(schema.MIGRATIONS),)


async def test_no_upgrade_without_its_backup(path, release_with):
    await use(path)
    before = dump(path)
    backups.folder(path).write_text("in the way")
    release_with("DELETE FROM meta")
    with pytest.raises(Refusal, match="backups"):
        await use(path)
    assert dump(path) == before


@pytest.mark.parametrize(
    "fault", ["DROP TABLE no_such_table", "INSERT INTO tasters (server_id, name) VALUES (404, 'Orphan')"]
)
async def test_a_failed_migration_changes_nothing(path, release_with, fault):
    await use(path)
    before = dump(path)
    release_with("DELETE FROM meta; CREATE TABLE extra (id INTEGER);", fault)
    with pytest.raises(Refusal, match="could not be upgraded, and is unchanged"):
        await use(path)
    assert dump(path) == before
    assert backups.saved(path) == []


async def test_an_older_release_refuses_a_newer_schema(path, release_with, monkeypatch):
    release_with("CREATE TABLE extra (id INTEGER)")
    await use(path)
    before = path.read_bytes()
    monkeypatch.undo()
    with pytest.raises(Refusal, match="newer blindpour"):
        await use(path)
    assert path.read_bytes() == before


async def test_a_command_beside_an_older_bot_does_not_migrate_under_it(path, release_with):
    await use(path)
    release_with("CREATE TABLE extra (id INTEGER)")
    with pytest.raises(Refusal, match="Start `blindpour run` once"), schema.current(path):
        pass


@pytest.mark.parametrize(
    "content",
    [
        "CREATE TABLE recipes (name)",
        "PRAGMA journal_mode = WAL; CREATE TABLE meta (key, value); PRAGMA user_version = 1",
        "PRAGMA application_id = 7",
        b"taster,sample,score\n" * 100,
        b"\n",
    ],
)
async def test_any_other_file_is_refused_untouched(tmp_path, content):
    path = tmp_path / "other.db"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(content)
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(Refusal, match="left alone"):
        await use(path)
    assert (path.read_bytes(), path.stat().st_mode) == before
    assert list(tmp_path.iterdir()) == [path]
