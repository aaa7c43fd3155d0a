-- What a correction changed, in a sentence that names glasses and never people.
ALTER TABLE results ADD COLUMN correction TEXT;

-- Every message that shows or once showed a result. Step 0 is the ranking, the others are a show's places.
CREATE TABLE all_posts (
    tasting_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    step INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    digest TEXT,  -- of what it shows; null while it is a placeholder
    reposted INTEGER NOT NULL DEFAULT 0,  -- a later message took over from it
    PRIMARY KEY (tasting_id, message_id),
    FOREIGN KEY (tasting_id, revision) REFERENCES results ON DELETE CASCADE
) STRICT;
INSERT OR IGNORE INTO all_posts (tasting_id, revision, step, message_id, digest)
    SELECT tasting_id, revision, step, message_id, digest FROM posts;
DROP TABLE posts;
ALTER TABLE all_posts RENAME TO posts;

-- What the channel is told about scoring, apart from the board.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY,
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    kind TEXT NOT NULL,
    nonce INTEGER NOT NULL DEFAULT (random()),  -- with which Discord drops a repeat of what did get through
    message_id INTEGER,  -- null until it is sent
    digest TEXT  -- of what it shows
) STRICT;
CREATE INDEX notices_by_tasting ON notices (tasting_id);

-- An IANA name. Until a manager picks one, dates are in UTC.
ALTER TABLE servers ADD COLUMN time_zone TEXT;

-- A manager has shown it to the whole server, whoever can view its channel.
ALTER TABLE tastings ADD COLUMN open_to_all INTEGER NOT NULL DEFAULT 0;

-- What Discord said of a tasting's channel that its server does not list. Filled when first needed.
CREATE TABLE threads (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    parent_id INTEGER,  -- null for a deleted thread or channel
    is_private INTEGER NOT NULL
) STRICT;
CREATE INDEX threads_by_server ON threads (server_id);

-- The last few joint fits of a category and year, as audiences differ. They name drinks, and never people.
CREATE TABLE all_leaderboards (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    category INTEGER NOT NULL,
    year INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,  -- of what was fitted
    board BLOB NOT NULL,
    PRIMARY KEY (server_id, category, year, fingerprint)
) STRICT;
INSERT INTO all_leaderboards SELECT * FROM leaderboards;
DROP TABLE leaderboards;
ALTER TABLE all_leaderboards RENAME TO leaderboards;
