import sqlite3
from contextlib import closing

from blindpour.storage.db import schema
from blindpour.storage.db.database import Database
from blindpour.storage.tasting import bringers, flights

FIRST_RELEASE = f"""
    PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 1;
    INSERT INTO servers (id) VALUES (1);
    INSERT INTO tasters (id, server_id, user_id, name) VALUES (1, 1, 11, 'Ann'), (2, 1, 12, 'Ben');
    INSERT INTO tastings (server_id, channel_id, title, low, high, step, state) VALUES
        (1, 100, 'Brought', 1, 5, 1, 'revealed'), (1, 100, 'Bought', 1, 5, 1, 'revealed');
    INSERT INTO seats (id, tasting_id, taster_id) VALUES (1, 1, 1), (2, 1, 2);
    INSERT INTO samples (tasting_id, glass, name) VALUES (1, 1, 'Kölsch'), (1, 2, NULL), (2, 1, 'Kölsch');
    INSERT INTO bottles (seat_id, name) VALUES (1, 'KOLSCH'), (2, 'Kölsch'), (2, 'Never poured');"""


async def test_the_upgrade_keeps_who_brought_what_however_it_was_spelt(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "club.db")) as old:
        old.executescript(schema.MIGRATIONS[0].read_text("utf-8") + FIRST_RELEASE)
    async with Database(path) as db:
        assert await db.read(bringers.by_glass, await db.read(flights.get, 1, 1)) == {1: {1: "Ann", 2: "Ben"}}
        assert await db.read(bringers.by_glass, await db.read(flights.get, 1, 2)) == {}
