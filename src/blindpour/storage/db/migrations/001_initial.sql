-- Times are Unix seconds. A Discord user id appears in tasters.user_id and nowhere else.

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    removed_at INTEGER
) STRICT;

-- An uploaded score sheet. The file stays with Discord, whose link to it expires within a day.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    uploaded_at INTEGER NOT NULL,
    filename TEXT NOT NULL,
    url TEXT,  -- null once it is imported
    settings TEXT NOT NULL  -- how to read it
) STRICT;
CREATE INDEX imports_by_server ON imports (server_id);

-- A person. Guests and imported tasters have no user_id; a guest scores on their sponsor's phone.
CREATE TABLE tasters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER,
    sponsor_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    name TEXT NOT NULL,
    twin_consent INTEGER NOT NULL DEFAULT 0,
    imported TEXT CHECK (imported IN ('name', 'pseudonym')),
    linked_to INTEGER REFERENCES tasters ON DELETE CASCADE,  -- the member who has this imported name's seats
    UNIQUE (server_id, user_id)
) STRICT;
CREATE INDEX tasters_by_sponsor ON tasters (sponsor_id) WHERE sponsor_id IS NOT NULL;
CREATE INDEX tasters_by_link ON tasters (linked_to) WHERE linked_to IS NOT NULL;

CREATE TRIGGER erase_imported_names AFTER UPDATE OF user_id ON tasters WHEN new.user_id IS NULL
BEGIN
    DELETE FROM tasters WHERE linked_to = new.id;
END;

-- AUTOINCREMENT, so that an old button can never reach a newer tasting.
-- One that is cancelled and has no channel is being imported or deleted.
CREATE TABLE tastings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER,  -- none when imported
    import_id INTEGER REFERENCES imports ON DELETE SET NULL,
    board_id INTEGER,
    title TEXT NOT NULL,
    category TEXT,
    held_at INTEGER,
    planned_glasses INTEGER NOT NULL DEFAULT 0,  -- comes back if all brought bottles are withdrawn
    low REAL NOT NULL,
    high REAL NOT NULL,
    step REAL NOT NULL,
    state TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'closed', 'showing', 'revealed', 'cancelled')),
    host_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    role_id INTEGER,  -- only its members may score
    basis TEXT NOT NULL DEFAULT 'adjusted' CHECK (basis IN ('adjusted', 'mean')),
    anonymous INTEGER NOT NULL DEFAULT 0,
    guessing TEXT CHECK (guessing IN ('lineup', 'price')),
    pourer_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    bagger_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    closes_at INTEGER,
    remind_at INTEGER,
    reminded INTEGER NOT NULL DEFAULT 0,
    auto_reveal INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,  -- the latest in results
    rescored INTEGER NOT NULL DEFAULT 0,  -- a score changed after a reveal
    shown INTEGER NOT NULL DEFAULT 0,  -- places shown so far in a one-by-one reveal
    unposted INTEGER NOT NULL DEFAULT 0,  -- changes to the result that the channel has yet to see
    last_swap INTEGER  -- makes a repeated request harmless
) STRICT;
CREATE UNIQUE INDEX one_unfinished_tasting ON tastings (server_id, channel_id)
    WHERE state IN ('open', 'closed', 'showing');
CREATE INDEX tastings_by_channel ON tastings (server_id, channel_id);
CREATE INDEX tastings_by_deadline ON tastings (closes_at) WHERE state = 'open' AND closes_at IS NOT NULL;
CREATE INDEX tastings_unposted ON tastings (unposted) WHERE unposted > 0;
CREATE INDEX tastings_by_import ON tastings (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX tastings_by_host ON tastings (host_id);
CREATE INDEX tastings_by_pourer ON tastings (pourer_id) WHERE pourer_id IS NOT NULL;
CREATE INDEX tastings_by_bagger ON tastings (bagger_id) WHERE bagger_id IS NOT NULL;

-- A taster at one tasting.
CREATE TABLE seats (
    id INTEGER PRIMARY KEY,
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    taster_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    imported_as INTEGER REFERENCES tasters ON DELETE SET NULL,  -- so that a link can be undone
    alias INTEGER,  -- stands for them in results; given at the reveal, shuffled if anonymous
    cohost INTEGER NOT NULL DEFAULT 0,
    excluded INTEGER NOT NULL DEFAULT 0,
    knows_bags INTEGER NOT NULL DEFAULT 0,  -- whoever knows both halves knew the order
    knows_pours INTEGER NOT NULL DEFAULT 0,
    knows_some INTEGER NOT NULL DEFAULT 0,  -- they named a glass while scoring was open
    last_swap INTEGER,
    UNIQUE (tasting_id, taster_id)
) STRICT;
CREATE INDEX seats_by_taster ON seats (taster_id);
CREATE INDEX seats_by_imported_name ON seats (imported_as) WHERE imported_as IS NOT NULL;

-- A drink, which can return. `key` is its name without case, accents and spacing.
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    merged_into INTEGER REFERENCES items ON DELETE SET NULL,
    UNIQUE (server_id, key)
) STRICT;
CREATE INDEX items_by_merge ON items (merged_into) WHERE merged_into IS NOT NULL;

-- Near matches that a manager said are two drinks. The newer item comes first.
CREATE TABLE distinct_items (
    item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    other_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (item_id, other_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX distinct_items_by_other ON distinct_items (other_id);

-- A glass in one tasting. It links to an item only once revealed.
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    glass INTEGER NOT NULL,
    voided INTEGER NOT NULL DEFAULT 0,
    name TEXT,
    style TEXT,
    origin TEXT,
    price REAL,
    typed_by TEXT NOT NULL DEFAULT '{}',  -- field -> taster id: nobody else sees it before the reveal
    bag TEXT,
    in_lineup INTEGER NOT NULL DEFAULT 0,
    item_id INTEGER REFERENCES items ON DELETE SET NULL,
    UNIQUE (tasting_id, glass)
) STRICT;
CREATE INDEX samples_by_item ON samples (item_id) WHERE item_id IS NOT NULL;

-- All that a taster entered for a glass. The score is null when skipped, cleared or still to come.
CREATE TABLE scores (
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    score REAL,
    skipped INTEGER NOT NULL DEFAULT 0,
    previous_score REAL,  -- for the pad's undo
    previous_skipped INTEGER NOT NULL DEFAULT 0,
    edits INTEGER NOT NULL DEFAULT 0,  -- so that an old pad cannot undo a newer change
    note TEXT,
    guessed_name TEXT,
    guessed_price REAL,
    PRIMARY KEY (seat_id, sample_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_by_sample ON scores (sample_id);

CREATE TABLE bottles (
    id INTEGER PRIMARY KEY,
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    name TEXT NOT NULL,
    style TEXT,
    origin TEXT,
    price REAL
) STRICT;
CREATE INDEX bottles_by_seat ON bottles (seat_id);

-- Append-only. The JSON holds figures, glass numbers and seat aliases, never names.
CREATE TABLE results (
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    reason TEXT NOT NULL,
    one_by_one INTEGER NOT NULL,
    pours TEXT NOT NULL,  -- each ranked item's glasses
    panel TEXT NOT NULL,
    result TEXT,  -- with its seed and model version; null until the fit is done
    PRIMARY KEY (tasting_id, revision)
) STRICT;

-- The messages that show a result: step 0 is the ranking, the others are places in a one-by-one reveal.
CREATE TABLE posts (
    tasting_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    step INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    digest TEXT,  -- of what it shows; null while it is a placeholder
    PRIMARY KEY (tasting_id, revision, step),
    FOREIGN KEY (tasting_id, revision) REFERENCES results ON DELETE CASCADE
) STRICT;

-- The last joint fit of a category and year. It names drinks, and never people.
CREATE TABLE leaderboards (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    category INTEGER NOT NULL,
    year INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,  -- of what was fitted
    board BLOB NOT NULL,
    PRIMARY KEY (server_id, category, year)
) STRICT;

-- History and exports read scores from here alone, so nothing unrevealed can reach them.
CREATE VIEW revealed_scores AS
SELECT
    tastings.server_id, tastings.id AS tasting_id, tastings.anonymous,
    seats.taster_id, seats.alias,
    CASE WHEN tastings.anonymous THEN 'Taster ' || seats.alias ELSE tasters.name END AS taster,
    samples.id AS sample_id, samples.glass, samples.name, samples.style, samples.origin, samples.price,
    samples.item_id, scores.score, scores.note
FROM tastings
JOIN seats ON seats.tasting_id = tastings.id
JOIN tasters ON tasters.id = seats.taster_id
JOIN scores ON scores.seat_id = seats.id
JOIN samples ON samples.id = scores.sample_id
WHERE tastings.state = 'revealed' AND scores.score IS NOT NULL AND NOT samples.voided AND NOT seats.excluded;

-- As revealed_scores, but a row a glass.
CREATE VIEW revealed_pours AS
SELECT
    tastings.server_id, tastings.id AS tasting_id, tastings.title, tastings.category, tastings.held_at,
    samples.id AS sample_id, samples.glass, samples.name, samples.style, samples.origin, samples.price,
    samples.item_id
FROM tastings
JOIN samples ON samples.tasting_id = tastings.id
WHERE tastings.state = 'revealed' AND NOT samples.voided;
