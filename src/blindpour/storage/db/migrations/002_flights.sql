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
    nonce INTEGER NOT NULL DEFAULT (abs(random() / 2)),  -- with which Discord drops a repeat of what did get through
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

-- The owner of a shared phone has said that they are not tasting.
ALTER TABLE seats ADD COLUMN only_lends INTEGER NOT NULL DEFAULT 0;

-- The ids of the tasters who have ever typed the glass's name or price.
ALTER TABLE samples ADD COLUMN known_to TEXT NOT NULL DEFAULT '[]';
UPDATE samples SET known_to = (
    SELECT json_group_array(DISTINCT value) FROM json_each(typed_by)
    WHERE key = 'name' OR (key = 'price' AND price IS NOT NULL)
) WHERE typed_by != '{}';

-- Whether a guess is in the running, which is settled when it is made: its maker was blind to the glass.
ALTER TABLE scores ADD COLUMN name_guess_counts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN price_guess_counts INTEGER NOT NULL DEFAULT 0;
UPDATE scores SET (name_guess_counts, price_guess_counts) = (
    SELECT blind, blind AND json_extract(typed_by, '$.price') IS NOT taster_id FROM (
        SELECT typed_by, taster_id,
            NOT (knows_bags AND knows_pours) AND json_extract(typed_by, '$.name') IS NOT taster_id AS blind
        FROM seats, samples WHERE seats.id = seat_id AND samples.id = sample_id
    )
) WHERE coalesce(guessed_name, guessed_price) IS NOT NULL;
-- In a result that is already out, only the fullest cards competed on prices. It keeps its Best guesser.
UPDATE scores SET price_guess_counts = 0 WHERE seat_id IN (
    SELECT seat_id FROM (
        SELECT seat_id, count(*) AS guessed, max(count(*) * NOT excluded) OVER (PARTITION BY tastings.id) AS most
        FROM tastings JOIN seats ON seats.tasting_id = tastings.id JOIN scores ON seat_id = seats.id
        JOIN samples ON samples.id = sample_id
        WHERE revision AND guessing = 'price' AND price_guess_counts AND guessed_price AND price AND NOT voided
        GROUP BY seat_id
    ) WHERE guessed < most
);

-- Who brought the drink in a glass. Two people may have brought the same.
CREATE TABLE bringers (
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    PRIMARY KEY (sample_id, seat_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX bringers_by_seat ON bringers (seat_id);
INSERT OR IGNORE INTO bringers
    SELECT samples.id, seats.id FROM bottles JOIN seats ON seats.id = seat_id JOIN samples USING (tasting_id)
    WHERE name_key(coalesce(samples.name, '')) = name_key(bottles.name);

-- As revealed_scores, but a row a note, with or without a score.
CREATE VIEW revealed_notes AS
SELECT
    tastings.id AS tasting_id, tastings.anonymous, seats.taster_id, seats.alias,
    CASE WHEN tastings.anonymous THEN 'Taster ' || seats.alias ELSE tasters.name END AS taster,
    samples.id AS sample_id, samples.glass, scores.score, scores.note
FROM tastings
JOIN seats ON seats.tasting_id = tastings.id
JOIN tasters ON tasters.id = seats.taster_id
JOIN scores ON scores.seat_id = seats.id
JOIN samples ON samples.id = scores.sample_id
WHERE tastings.state = 'revealed' AND scores.note IS NOT NULL AND NOT samples.voided AND NOT seats.excluded
    AND (seats.alias IS NOT NULL OR NOT tastings.anonymous);
