-- Every message that the bot keeps up to date in a channel. A board or an overall ranking belongs to its
-- tasting's first flight.
CREATE TABLE all_posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    flight_id INTEGER NOT NULL REFERENCES flights ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- board, result, overall, or a kind of notice
    revision INTEGER,  -- of the flight's result
    step INTEGER,  -- of a result: 0 is the ranking, and the places of a one-by-one reveal count from 1
    overall_id INTEGER,
    nonce INTEGER NOT NULL DEFAULT (abs(random() / 2)),  -- with which Discord drops a repeat of what did get through
    message_id INTEGER,  -- null until it is sent
    digest TEXT  -- of what it shows: null for a placeholder, and empty if that is unfinished or unknown
) STRICT;
INSERT INTO all_posts (flight_id, kind, message_id, digest)
    SELECT id, 'board', board_id, '' FROM tastings WHERE board_id IS NOT NULL;
INSERT INTO all_posts (flight_id, kind, revision, step, message_id, digest)
    SELECT flight_id, 'result', revision, step, message_id, digest FROM posts ORDER BY message_id;
INSERT INTO all_posts (flight_id, kind, overall_id, message_id, digest)
    SELECT tasting_id, 'overall', id, message_id, digest FROM overalls WHERE message_id IS NOT NULL;
INSERT INTO all_posts (flight_id, kind, nonce, message_id, digest)
    SELECT flight_id, kind, nonce, message_id, digest FROM notices ORDER BY id;
DROP TABLE posts;
DROP TABLE notices;
ALTER TABLE all_posts RENAME TO posts;
CREATE INDEX posts_by_flight ON posts (flight_id);
