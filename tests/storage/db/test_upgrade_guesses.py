"""A result stored under the first schema keeps its Best guesser."""

import sqlite3
from contextlib import closing

from blindpour.storage.db import schema
from blindpour.storage.names import name_key
from blindpour.storage.scoring import guess_points
from blindpour.storage.tasting import flights

# The host typed the prices and guessed them. Ann's two guesses are exact, and Ben's three are double.
EVENING = """
INSERT INTO servers (id) VALUES (1);
INSERT INTO tasters (id, server_id, name) VALUES (1, 1, 'Host'), (2, 1, 'Ann'), (3, 1, 'Ben');
INSERT INTO tastings (id, server_id, title, low, high, step, state, guessing, revision)
    VALUES (1, 1, 'Revealed', 1, 5, 1, 'revealed', 'price', 1), (2, 1, 'Open', 1, 5, 1, 'open', 'price', 0);
INSERT INTO seats (tasting_id, taster_id) SELECT tastings.id, tasters.id FROM tastings, tasters ORDER BY 1, 2;
INSERT INTO samples (tasting_id, glass, price, typed_by)
    SELECT tastings.id, value, value, '{"price":1}' FROM tastings, json_each('[1, 2, 3]');
INSERT INTO scores (seat_id, sample_id, guessed_price)
    SELECT seats.id, samples.id, price * iif(taster_id = 3, 2, 1) FROM seats JOIN samples USING (tasting_id)
    WHERE taster_id != 2 OR glass != 3;
"""


def test_old_guesses_count_as_they_did():
    first, *later = (migration.read_text("utf-8") for migration in schema.MIGRATIONS)
    with closing(sqlite3.connect(":memory:")) as db:
        db.row_factory = sqlite3.Row
        db.create_function("name_key", 1, name_key)
        db.executescript("\n".join([first, EVENING, *later]))
        revealed, still_open = (
            guess_points.load_game(db, flights.get(db, 1, number)).tallies() for number in (1, 2)
        )
    assert [tally.name for tally in revealed] == ["Ben"] and revealed[0].points > 0
    assert [(tally.name, tally.points) for tally in still_open] == [("Ann", 20), ("Ben", 0)]
