-- Schema 1 knew tastings of one flight. Each becomes a tasting and a flight with the same id.

DROP VIEW revealed_scores;
DROP VIEW revealed_pours;
ALTER TABLE tastings RENAME TO flights;  -- which takes along the foreign keys that point to it
ALTER TABLE seats RENAME COLUMN tasting_id TO flight_id;
ALTER TABLE samples RENAME COLUMN tasting_id TO flight_id;
ALTER TABLE results RENAME COLUMN tasting_id TO flight_id;
ALTER TABLE results RENAME COLUMN panel TO dataset;
ALTER TABLE posts RENAME COLUMN tasting_id TO flight_id;

-- The occasion. Its id is that of its first flight.
CREATE TABLE tastings (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER,  -- none when imported, or being deleted
    import_id INTEGER REFERENCES imports ON DELETE SET NULL,
    board_id INTEGER,
    title TEXT NOT NULL,
    category TEXT,
    held_at INTEGER,
    host_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    role_id INTEGER,  -- only its members may score
    basis TEXT NOT NULL DEFAULT 'adjusted' CHECK (basis IN ('adjusted', 'mean')),
    anonymous INTEGER NOT NULL DEFAULT 0,
    own_scores_out INTEGER NOT NULL DEFAULT 0,  -- nobody's score for their own entry counts
    reveal_to_me INTEGER NOT NULL DEFAULT 0,  -- whoever locks their marks for a glass may see it
    is_calendar INTEGER NOT NULL DEFAULT 0,  -- a flight a day, beside the channel's other tastings
    schedule TEXT,  -- a calendar's, as JSON, once the host has set it
    open_to_all INTEGER NOT NULL DEFAULT 0  -- a manager has shown it to the whole server
) STRICT;
INSERT INTO tastings (
    id, server_id, channel_id, import_id, board_id, title, category, held_at, host_id, role_id, basis, anonymous
) SELECT
    id, server_id, channel_id, import_id, board_id, title, category, held_at, host_id, role_id, basis, anonymous
FROM flights;

-- Glasses that open, close and are revealed together. AUTOINCREMENT, so that an old button can never reach
-- a newer one. A staged flight is being imported and a discarded one deleted: nothing shows either.
CREATE TABLE new_flights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    name TEXT,  -- none while it is the only one
    state TEXT NOT NULL DEFAULT 'open' CHECK (state IN (
        'planned', 'open', 'closed', 'showing', 'revealed', 'cancelled', 'staged', 'discarded'
    )),
    resumes_as TEXT CHECK (resumes_as IN ('planned', 'open')),  -- set while cancelled with its whole tasting
    planned_glasses INTEGER NOT NULL DEFAULT 0,  -- comes back if all brought bottles are withdrawn
    kind TEXT NOT NULL DEFAULT 'score' CHECK (kind IN ('score', 'parts', 'ranking', 'triangle')),  -- of its scoresheet
    parts TEXT NOT NULL DEFAULT '[]',  -- each with its name and scale; low, high and step are their total's
    low REAL NOT NULL,
    high REAL NOT NULL,
    step REAL NOT NULL,
    questions TEXT NOT NULL DEFAULT '[]',  -- what tasters guess about each glass
    plan TEXT CHECK (plan IN ('orders', 'shares', 'flights')),  -- without one, all taste all in the same order
    share INTEGER,  -- with shares: how many glasses each taster gets
    is_final INTEGER NOT NULL DEFAULT 0,  -- it pours the other flights' leaders again
    pourer_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    bagger_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    opens_at INTEGER,  -- of a calendar's day
    closes_at INTEGER,
    remind_at INTEGER,
    reminded INTEGER NOT NULL DEFAULT 0,
    auto_reveal INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,  -- the latest in results
    rescored INTEGER NOT NULL DEFAULT 0,  -- a score changed after a reveal
    shown INTEGER NOT NULL DEFAULT 0,  -- places shown so far in a one-by-one reveal
    unposted INTEGER NOT NULL DEFAULT 0,  -- changes that the channel has yet to see
    last_swap INTEGER  -- makes a repeated request harmless
) STRICT;
INSERT INTO sqlite_sequence SELECT 'new_flights', seq FROM sqlite_sequence WHERE name = 'flights';
INSERT INTO new_flights (
    id, tasting_id, state, planned_glasses, low, high, step, questions, pourer_id, bagger_id,
    closes_at, remind_at, reminded, auto_reveal, revision, rescored, shown, unposted, last_swap
) SELECT
    id, id, iif(state = 'cancelled' AND channel_id IS NULL, 'discarded', state),
    planned_glasses, low, high, step,
    CASE guessing
        WHEN 'lineup' THEN '[{"id":1,"kind":"bottle","name":"Bottle"}]'
        WHEN 'price' THEN '[{"id":2,"kind":"price","name":"Price"}]'
        ELSE '[]'
    END,
    pourer_id, bagger_id,
    closes_at, remind_at, reminded, auto_reveal, revision, rescored, shown, unposted, last_swap
FROM flights;
DROP TABLE flights;
ALTER TABLE new_flights RENAME TO flights;

CREATE INDEX tastings_by_channel ON tastings (server_id, channel_id);
CREATE INDEX tastings_by_import ON tastings (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX tastings_by_host ON tastings (host_id);
CREATE INDEX flights_by_tasting ON flights (tasting_id);
CREATE INDEX flights_by_deadline ON flights (closes_at) WHERE state = 'open' AND closes_at IS NOT NULL;
CREATE INDEX days_to_turn ON flights (opens_at) WHERE opens_at IS NOT NULL AND state IN ('planned', 'open');
CREATE INDEX flights_unposted ON flights (unposted) WHERE unposted > 0;
CREATE INDEX flights_by_pourer ON flights (pourer_id) WHERE pourer_id IS NOT NULL;
CREATE INDEX flights_by_bagger ON flights (bagger_id) WHERE bagger_id IS NOT NULL;

CREATE TABLE cohosts (
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    taster_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    PRIMARY KEY (tasting_id, taster_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX cohosts_by_taster ON cohosts (taster_id);
INSERT INTO cohosts SELECT flight_id, taster_id FROM seats WHERE cohost;
ALTER TABLE seats DROP COLUMN cohost;

-- A serving is one glass for one taster. It holds the score that is ranked, and their note.
ALTER TABLE scores RENAME TO servings;
ALTER TABLE servings ADD COLUMN position INTEGER;  -- under a plan: its place on the taster's list, from 1
ALTER TABLE servings ADD COLUMN previous_parts TEXT;  -- for Undo: points by the part's number, as JSON

-- Set once its taster has asked to see the glass: their place among those who have. It can no longer change.
ALTER TABLE servings ADD COLUMN locked INTEGER;

-- Given after the reveal, and so not blind. No ranking reads them.
CREATE TABLE late_scores (
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    taster_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    score REAL NOT NULL,
    PRIMARY KEY (sample_id, taster_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX late_scores_by_taster ON late_scores (taster_id);

-- Whatever else a taster gives a serving: a part of its score, a guess, a place, or a triangle's cup and pick.
CREATE TABLE marks (
    seat_id INTEGER NOT NULL,
    sample_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('part', 'guess', 'place', 'cup', 'pick', 'preference')),
    number INTEGER NOT NULL,  -- which of the flight's parts or questions, or of the taster's cups
    value ANY,
    comment TEXT,
    counts INTEGER NOT NULL DEFAULT 1,  -- settled when a guess is made: its maker was blind to the glass
    PRIMARY KEY (seat_id, sample_id, kind, number),
    FOREIGN KEY (seat_id, sample_id) REFERENCES servings ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- What a correction changed, in a sentence that names glasses and never people.
ALTER TABLE results ADD COLUMN correction TEXT;

-- Every message that shows or once showed a result. Step 0 is the ranking, the others are a show's places.
CREATE TABLE all_posts (
    flight_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    step INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    digest TEXT,  -- of what it shows; null while it is a placeholder
    reposted INTEGER NOT NULL DEFAULT 0,  -- a later message took over from it
    PRIMARY KEY (flight_id, message_id),
    FOREIGN KEY (flight_id, revision) REFERENCES results ON DELETE CASCADE
) STRICT;
INSERT OR IGNORE INTO all_posts (flight_id, revision, step, message_id, digest)
    SELECT flight_id, revision, step, message_id, digest FROM posts;
DROP TABLE posts;
ALTER TABLE all_posts RENAME TO posts;

-- The overall rankings of a tasting's flights, oldest first. Their figures are written once.
CREATE TABLE overalls (
    id INTEGER PRIMARY KEY,
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    sources TEXT NOT NULL,  -- the flights' revisions, and each ranked item's glasses
    result TEXT NOT NULL,  -- as JSON, of which this or the next is null
    obstacle TEXT NOT NULL,
    message_id INTEGER,
    digest TEXT  -- of what it shows; null while it is a placeholder
) STRICT;
CREATE INDEX overalls_by_tasting ON overalls (tasting_id);

-- What the channel is told about scoring, apart from the board.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY,
    flight_id INTEGER NOT NULL REFERENCES flights ON DELETE CASCADE,
    kind TEXT NOT NULL,
    nonce INTEGER NOT NULL DEFAULT (abs(random() / 2)),  -- with which Discord drops a repeat of what did get through
    message_id INTEGER,  -- null until it is sent
    digest TEXT  -- of what it shows
) STRICT;
CREATE INDEX notices_by_flight ON notices (flight_id);

-- An IANA name. Until a manager picks one, dates are in UTC.
ALTER TABLE servers ADD COLUMN time_zone TEXT;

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

-- They stay out of the leaderboard's rankings of people.
ALTER TABLE tasters ADD COLUMN unranked INTEGER NOT NULL DEFAULT 0;

-- The owner of a shared phone has said that they are not tasting.
ALTER TABLE seats ADD COLUMN only_lends INTEGER NOT NULL DEFAULT 0;

-- They have opened a triangle test's pouring list, and so cannot pick.
ALTER TABLE seats ADD COLUMN saw_cups INTEGER NOT NULL DEFAULT 0;

-- The name that the latest one-by-one reveal first gave for the glass: '' for none, null before its turn.
ALTER TABLE samples ADD COLUMN shown_as TEXT;

-- In a final: the glass of the heats that this one is poured from.
ALTER TABLE samples ADD COLUMN repours INTEGER REFERENCES samples ON DELETE SET NULL;
CREATE INDEX samples_by_source ON samples (repours) WHERE repours IS NOT NULL;

-- The ids of the tasters who have ever typed the glass's name or price.
ALTER TABLE samples ADD COLUMN known_to TEXT NOT NULL DEFAULT '[]';
UPDATE samples SET known_to = (
    SELECT json_group_array(DISTINCT value) FROM json_each(typed_by)
    WHERE key = 'name' OR (key = 'price' AND price IS NOT NULL)
) WHERE typed_by != '{}';

-- The true answers to the flight's questions, by their ids. The name and the price are answers too.
ALTER TABLE samples ADD COLUMN answers TEXT NOT NULL DEFAULT '{}';

-- Guessed names become guesses at question 1, and prices at question 2.
WITH guessed AS (
    SELECT seat_id, sample_id, guessed_name, guessed_price,
        NOT (knows_bags AND knows_pours) AND json_extract(typed_by, '$.name') IS NOT taster_id AS blind,
        json_extract(typed_by, '$.price') IS taster_id AS typed_price
    FROM servings JOIN seats ON seats.id = seat_id JOIN samples ON samples.id = sample_id
    WHERE coalesce(guessed_name, guessed_price) IS NOT NULL
)
INSERT INTO marks (seat_id, sample_id, kind, number, value, counts)
    SELECT seat_id, sample_id, 'guess', 1, guessed_name, blind FROM guessed WHERE guessed_name IS NOT NULL
    UNION ALL
    SELECT seat_id, sample_id, 'guess', 2, guessed_price, blind AND NOT typed_price FROM guessed WHERE guessed_price;
ALTER TABLE servings DROP COLUMN guessed_name;
ALTER TABLE servings DROP COLUMN guessed_price;

-- A price game whose result is out keeps its Best guesser: the smallest mean log error among the fullest cards.
-- Points give that order once only those cards count, and the rule is so wide that no guess falls to nothing.
CREATE TEMP TABLE priced AS
    SELECT flights.id AS flight_id, seat_id, excluded, count(*) AS guessed,
        max(max(value / price, price / value)) AS worst
    FROM flights JOIN seats ON seats.flight_id = flights.id JOIN marks ON seat_id = seats.id
    JOIN samples ON samples.id = sample_id
    WHERE revision AND json_extract(questions, '$[0].id') = 2 AND number = 2 AND counts AND price AND NOT voided
    GROUP BY seat_id;
UPDATE marks SET counts = 0 WHERE number = 2 AND seat_id IN (
    SELECT seat_id FROM (
        SELECT seat_id, guessed, max(guessed * NOT excluded) OVER (PARTITION BY flight_id) AS most FROM priced
    ) WHERE guessed < most
);
UPDATE flights SET questions = json_set(questions, '$[0].factor', round(widest + 1))
    FROM (SELECT flight_id, max(worst) AS widest FROM priced GROUP BY flight_id) WHERE flight_id = flights.id;
DROP TABLE priced;

-- The flight that a bottle was brought for. Without one, it may be dealt into any.
ALTER TABLE bottles ADD COLUMN meant_for INTEGER REFERENCES flights ON DELETE SET NULL;
CREATE INDEX bottles_by_flight ON bottles (meant_for) WHERE meant_for IS NOT NULL;

-- Who brought the drink in a glass. Two people may have brought the same.
CREATE TABLE bringers (
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    PRIMARY KEY (sample_id, seat_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX bringers_by_seat ON bringers (seat_id);
INSERT OR IGNORE INTO bringers
    SELECT samples.id, seats.id FROM bottles JOIN seats ON seats.id = seat_id JOIN samples USING (flight_id)
    WHERE name_key(coalesce(samples.name, '')) = name_key(bottles.name);

-- Who a host has said made or brought a glass. The seat is in the tasting's first flight, wherever the glass is.
CREATE TABLE entrants (
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    typed_by INTEGER REFERENCES tasters ON DELETE SET NULL,  -- nobody else sees it before the reveal
    PRIMARY KEY (sample_id, seat_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_seat ON entrants (seat_id);
CREATE INDEX entrants_by_author ON entrants (typed_by);

-- The seat was made when a host entered its taster's glass, so its id would tell which glass that is.
ALTER TABLE seats ADD COLUMN sorts_by_name INTEGER NOT NULL DEFAULT 0;

-- Set for whoever scores on paper: the host who keyed in their ballot or, until then, who added them.
ALTER TABLE seats ADD COLUMN keyed_by INTEGER REFERENCES tasters ON DELETE SET NULL;
CREATE INDEX seats_by_keyer ON seats (keyed_by) WHERE keyed_by IS NOT NULL;

-- They keyed in paper ballots before a reveal.
ALTER TABLE seats ADD COLUMN saw_ballots INTEGER NOT NULL DEFAULT 0;

-- Each flight with its tasting's columns.
CREATE VIEW full_flights AS
SELECT
    flights.*, server_id, channel_id, import_id, board_id, title, category, held_at, host_id, role_id, basis,
    reveal_to_me, own_scores_out, is_calendar, anonymous, open_to_all
FROM flights JOIN tastings ON tastings.id = tasting_id
WHERE state NOT IN ('staged', 'discarded');

-- History and exports read servings from here alone, so nothing unrevealed can reach them.
-- Where own scores are left out, an entrant's serving of their entry is empty.
CREATE VIEW revealed_servings AS
SELECT
    tastings.server_id, flights.id AS flight_id, tastings.anonymous, seats.taster_id, seats.alias,
    CASE WHEN tastings.anonymous THEN 'Taster ' || seats.alias ELSE tasters.name END AS taster,
    samples.id AS sample_id, samples.glass, samples.name, samples.style, samples.origin, samples.price,
    samples.item_id,
    iif(bringers.seat_id, NULL, servings.score) AS score,
    iif(bringers.seat_id, NULL, servings.note) AS note
FROM tastings
JOIN flights ON flights.tasting_id = tastings.id
JOIN seats ON seats.flight_id = flights.id
JOIN tasters ON tasters.id = seats.taster_id
JOIN servings ON servings.seat_id = seats.id
JOIN samples ON samples.id = servings.sample_id
LEFT JOIN bringers ON own_scores_out AND bringers.sample_id = samples.id AND bringers.seat_id = seats.id
    AND flights.kind != 'triangle'
WHERE flights.state = 'revealed' AND NOT samples.voided AND NOT seats.excluded;

CREATE VIEW revealed_scores AS SELECT * FROM revealed_servings WHERE score IS NOT NULL;

CREATE VIEW revealed_notes AS
SELECT * FROM revealed_servings WHERE note IS NOT NULL AND (alias IS NOT NULL OR NOT anonymous);

-- As revealed_servings, but a row a glass.
CREATE VIEW revealed_pours AS
SELECT
    tastings.server_id, flights.id AS flight_id, tastings.title, tastings.category, tastings.held_at,
    samples.id AS sample_id, samples.glass, samples.name, samples.style, samples.origin, samples.price,
    samples.item_id
FROM tastings
JOIN flights ON flights.tasting_id = tastings.id
JOIN samples ON samples.flight_id = flights.id
WHERE flights.state = 'revealed' AND NOT samples.voided;
