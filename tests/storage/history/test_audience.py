import sqlite3
from contextlib import closing

from blindpour.storage.db import schema
from blindpour.storage.db.database import Database
from blindpour.storage.history import archive
from blindpour.storage.history.audience import Audience, unrestricted

FIRST_RELEASE = f"""
    PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 1;
    INSERT INTO servers (id) VALUES (1), (2);
    INSERT INTO tasters (id, server_id, user_id, sponsor_id, name) VALUES
        (1, 1, 11, NULL, 'Host'), (2, 1, 12, NULL, 'Pourer'), (3, 1, 13, NULL, 'Taster'),
        (4, 1, 14, NULL, 'Lends a phone'), (5, 1, NULL, 4, 'Guest'), (6, 1, 15, NULL, 'Absent');
    INSERT INTO tastings (server_id, channel_id, title, low, high, step, state, host_id, pourer_id) VALUES
        (1, 100, 'Held', 1, 5, 1, 'revealed', 1, 2), (1, NULL, 'Imported', 1, 5, 1, 'revealed', NULL, NULL),
        (2, NULL, 'Elsewhere', 1, 5, 1, 'revealed', NULL, NULL);
    INSERT INTO seats (tasting_id, taster_id) VALUES (1, 3), (1, 5);"""


async def test_who_sees_a_tasting_that_the_first_release_stored(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "club.db")) as old:
        old.executescript(schema.MIGRATIONS[0].read_text("utf-8") + FIRST_RELEASE)
    async with Database(path) as db:

        async def titles(audience):
            return {past.title for past in await db.read_list(archive.revealed_flights, audience)}

        took_part = [Audience(1, frozenset(), user) for user in (11, 12, 13, 14)]
        for audience in (*took_part, Audience(1, frozenset([100])), unrestricted(1)):
            assert await titles(audience) == {"Held", "Imported"}
        for user in (None, 15, 99):
            assert await titles(Audience(1, frozenset([200]), user)) == {"Imported"}
