-- Schema 2 worked out from names which bottle is in a glass, and who is on paper. From here on both are stored.
--
-- Under Apple's SQLite, migration 002 left the foreign keys of seats, samples and results on `tastings`.
-- All three are rebuilt here, which mends that.

DROP VIEW revealed_scores;
DROP VIEW revealed_notes;
DROP VIEW revealed_servings;
DROP VIEW revealed_pours;
DROP VIEW full_flights;

-- A flight without scores has no scale.
ALTER TABLE flights RENAME COLUMN low TO old_low;
ALTER TABLE flights RENAME COLUMN high TO old_high;
ALTER TABLE flights RENAME COLUMN step TO old_step;
ALTER TABLE flights ADD COLUMN low REAL;
ALTER TABLE flights ADD COLUMN high REAL;
ALTER TABLE flights ADD COLUMN step REAL;
UPDATE flights SET low = old_low, high = old_high, step = old_step WHERE kind IN ('score', 'parts');
ALTER TABLE flights DROP COLUMN old_low;
ALTER TABLE flights DROP COLUMN old_high;
ALTER TABLE flights DROP COLUMN old_step;

-- With those wrong keys, an interrupted deletion could leave the rows of a flight that is gone.
DELETE FROM seats WHERE flight_id NOT IN (SELECT id FROM flights);
DELETE FROM samples WHERE flight_id NOT IN (SELECT id FROM flights);
DELETE FROM results WHERE flight_id NOT IN (SELECT id FROM flights);
DELETE FROM posts WHERE flight_id NOT IN (SELECT id FROM flights);
DELETE FROM late_scores WHERE sample_id NOT IN (SELECT id FROM samples);


-- What is tasted. Two bottles of one drink are two entries.
CREATE TABLE new_bottles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    name TEXT,
    style TEXT,
    origin TEXT,
    price REAL,
    answers TEXT NOT NULL DEFAULT '{}',  -- to the questions, by their ids. The name and the price are answers too
    listed_by INTEGER REFERENCES tasters ON DELETE SET NULL,  -- whose list in `/tasting bring` has it
    meant_for INTEGER REFERENCES flights ON DELETE SET NULL,  -- without one, it may be dealt into any flight
    bag TEXT,  -- set once the bot has dealt it
    pool INTEGER,  -- bottles with the same number here rank as one, such as one name on two lines of a list
    photo TEXT,  -- its key in the file of photos
    photo_by INTEGER REFERENCES tasters ON DELETE SET NULL,
    item_id INTEGER REFERENCES items ON DELETE SET NULL  -- its drink, once it is revealed
) STRICT;

-- Who brought or made a bottle.
CREATE TABLE new_bringers (
    bottle_id INTEGER NOT NULL REFERENCES bottles ON DELETE CASCADE,
    taster_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    imported_as INTEGER REFERENCES tasters ON DELETE SET NULL,  -- the typed name, so that its tie can be undone
    is_named INTEGER NOT NULL DEFAULT 1,  -- not where schema 2 held one person twice, as a member and on paper
    PRIMARY KEY (bottle_id, taster_id)
) STRICT, WITHOUT ROWID;

-- A number on the table. Its bottle is the secret.
CREATE TABLE new_samples (
    id INTEGER PRIMARY KEY,
    flight_id INTEGER NOT NULL REFERENCES flights ON DELETE CASCADE,
    glass INTEGER NOT NULL,
    voided INTEGER NOT NULL DEFAULT 0,
    bottle_id INTEGER REFERENCES bottles ON DELETE SET NULL,  -- null while nothing is known of it
    typed_by TEXT NOT NULL DEFAULT '{}',  -- by a form's box, the taster who filled in this glass's line
    known_to TEXT NOT NULL DEFAULT '[]',  -- the tasters who have ever typed its name, price or an answer
    in_lineup INTEGER NOT NULL DEFAULT 0,
    shown_as TEXT,  -- its first name in the latest one-by-one reveal: '' for none, null before its turn
    UNIQUE (flight_id, glass)
) STRICT;

-- Names are matched one last time. A glass is settled if it has been in a result, whose pours and bringers stay.
CREATE TEMP TABLE poured AS
    SELECT samples.*, tasting_id, channel_id IS NULL AS is_imported, revision OR state = 'revealed' AS is_settled,
        iif(samples.name IS NULL, samples.id, name_key(coalesce(samples.name, ''))) AS key
    FROM samples JOIN flights ON flights.id = flight_id JOIN tastings ON tastings.id = tasting_id;
CREATE INDEX temp.poured_by_key ON poured (tasting_id, key);
CREATE TEMP TABLE brought AS
    SELECT bottles.*, tasting_id, taster_id, name_key(bottles.name) AS key
    FROM bottles JOIN seats ON seats.id = seat_id JOIN flights ON flights.id = flight_id;

CREATE TEMP TABLE made (sample_id, taster_id, imported_as, is_named DEFAULT 1, UNIQUE (sample_id, taster_id));
INSERT INTO made (sample_id, taster_id, imported_as, is_named)
    SELECT sample_id, taster_id, imported_as, keyed_by IS NULL OR 1 = row_number() OVER (
        PARTITION BY sample_id, name_key(tasters.name) ORDER BY keyed_by IS NOT NULL, seats.id)
    FROM poured JOIN bringers ON sample_id = poured.id JOIN seats ON seats.id = seat_id
    JOIN tasters ON tasters.id = taster_id WHERE is_settled;
-- A glass that is still secret has its own entrants, or else those of the glasses of its name.
INSERT OR IGNORE INTO made (sample_id, taster_id, imported_as)
    SELECT poured.id, taster_id, imported_as
    FROM poured JOIN poured AS same USING (tasting_id, key, flight_id)
    JOIN entrants ON sample_id = same.id JOIN seats ON seats.id = seat_id
    WHERE NOT poured.is_settled AND (same.id = poured.id OR poured.id NOT IN (SELECT sample_id FROM entrants));
-- It also has whoever brought a bottle of its name. Of several, that is the one who poured it, or who has yet to
-- be credited. If that leaves a doubt, their bottles wait for a host to pick.
CREATE TEMP TABLE claimed AS
    SELECT sample_id, min(taster_id) AS taster_id, count(DISTINCT taster_id) = 1 AS is_clear FROM (
        SELECT poured.id AS sample_id, taster_id, rank() OVER (PARTITION BY poured.id ORDER BY
            json_extract(typed_by, '$.name') IS NOT taster_id,
            EXISTS (SELECT 1 FROM poured AS same JOIN made ON sample_id = same.id WHERE same.is_settled
                AND (same.tasting_id, same.key, made.taster_id) = (poured.tasting_id, poured.key, brought.taster_id))
        ) AS place FROM poured JOIN brought USING (tasting_id, key) WHERE NOT is_settled
    ) WHERE place = 1 GROUP BY sample_id;
INSERT OR IGNORE INTO made (sample_id, taster_id) SELECT sample_id, taster_id FROM claimed WHERE is_clear;

-- Glasses that are alike in everything share a bottle, for which the first of them stands.
CREATE TEMP TABLE filled AS
    SELECT *, min(id) OVER (
        PARTITION BY tasting_id, key, name, style, origin, price, answers, bag, makers, iif(is_imported, item_id, 0)
    ) AS first FROM (
        SELECT *, iif(id IN (SELECT sample_id FROM claimed WHERE NOT is_clear), id, (
            SELECT json_group_array(taster_id) FROM (SELECT taster_id FROM made WHERE sample_id = id ORDER BY 1)
        )) AS makers FROM poured);
CREATE INDEX temp.filled_by_id ON filled (id);
CREATE INDEX temp.filled_by_first ON filled (first);
CREATE INDEX temp.filled_by_key ON filled (tasting_id, key);
-- A final's glass holds its source's bottle, unless its result has given it another name or other bringers.
UPDATE filled SET first = source.first FROM filled AS source WHERE source.id = filled.repours AND (
    NOT filled.is_settled OR (filled.name, filled.style, filled.origin, filled.price, filled.makers)
        IS (source.name, source.style, source.origin, source.price, source.makers));

-- A brought bottle keeps its id, and with it its place on its bringer's list.
CREATE TEMP TABLE numbered (first UNIQUE, bottle_id UNIQUE);
INSERT OR IGNORE INTO numbered
    SELECT first, brought.id FROM filled JOIN made ON sample_id = filled.id
    JOIN brought USING (tasting_id, key, taster_id) WHERE filled.id = first
    ORDER BY (filled.style, filled.origin, filled.price) IS NOT (brought.style, brought.origin, brought.price), 1, 2;
INSERT OR IGNORE INTO numbered SELECT first, first + (SELECT coalesce(max(id), 0) FROM bottles) FROM filled;

INSERT INTO new_bottles (id, tasting_id, name, style, origin, price, answers, listed_by, meant_for, bag, item_id)
    SELECT bottle_id, filled.tasting_id, filled.name, filled.style, filled.origin, filled.price, answers,
        taster_id, meant_for, bag, (SELECT max(item_id) FROM filled AS same WHERE same.first = numbered.first)
    FROM numbered JOIN filled ON filled.id = numbered.first LEFT JOIN brought ON brought.id = bottle_id;
INSERT OR IGNORE INTO new_bottles (id, tasting_id, name, style, origin, price, listed_by, meant_for, pool)
    SELECT id, tasting_id, name, style, origin, price, taster_id, meant_for,
        min(id) OVER (PARTITION BY tasting_id, key, taster_id)
    FROM brought WHERE id NOT IN (SELECT bottle_id FROM numbered);
-- Settled glasses of one name go on ranking as one. A secret glass joins those that have its bringers too.
UPDATE new_bottles SET pool = (
    SELECT bottle_id FROM filled AS same JOIN numbered USING (first)
    WHERE (same.tasting_id, same.key) = (own.tasting_id, own.key)
    AND iif(own.is_settled OR (same.is_settled AND EXISTS (
        SELECT 1 FROM filled AS like_own WHERE like_own.is_settled
        AND (like_own.tasting_id, like_own.key, like_own.makers) = (own.tasting_id, own.key, own.makers)
    )), same.is_settled, same.makers = own.makers) ORDER BY same.is_settled DESC, same.id LIMIT 1
) FROM numbered JOIN filled AS own ON own.id = numbered.first WHERE bottle_id = new_bottles.id;
UPDATE new_bottles SET pool = NULL WHERE pool IN (SELECT pool FROM new_bottles GROUP BY pool HAVING count(*) = 1);

INSERT INTO new_bringers
    SELECT bottle_id, taster_id, imported_as, is_named FROM numbered JOIN made ON sample_id = first;
INSERT OR IGNORE INTO new_bringers (bottle_id, taster_id)
    SELECT id, listed_by FROM new_bottles WHERE listed_by IS NOT NULL;
INSERT INTO new_samples
    SELECT filled.id, flight_id, glass, voided, bottle_id,
        json_patch(typed_by, json_object('entrants', (SELECT typed_by FROM entrants WHERE sample_id = filled.id))),
        known_to, in_lineup, shown_as
    FROM filled JOIN numbered USING (first);

-- While it is set, a brought bottle waits to be dealt or picked. Afterwards a late one becomes the next glass.
ALTER TABLE tastings ADD COLUMN is_gathering INTEGER NOT NULL DEFAULT 0;
UPDATE tastings SET is_gathering = 1 WHERE id IN (
    SELECT tasting_id FROM poured GROUP BY tasting_id
    HAVING NOT max(is_settled OR coalesce(bag, repours) IS NOT NULL) AND max(name IS NULL AND NOT voided));
UPDATE tastings SET own_scores_out = 0 WHERE id IN (SELECT tasting_id FROM flights WHERE kind = 'triangle');

-- A tasting that is planned ahead waits for `held_at`, and until then leaves its channel free.
ALTER TABLE tastings ADD COLUMN is_upcoming INTEGER NOT NULL DEFAULT 0;
CREATE INDEX upcoming_tastings ON tastings (held_at) WHERE is_upcoming;
-- Counts up as a channel's tastings begin. Ids do not, since a tasting can be planned before another is held.
ALTER TABLE tastings ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
UPDATE tastings SET turn = id;
-- It opens when its tasting's date comes. Cleared once that tasting has a score, which settles its date.
ALTER TABLE flights ADD COLUMN opens_first INTEGER NOT NULL DEFAULT 0;
CREATE INDEX flights_that_open_first ON flights (tasting_id) WHERE opens_first;
ALTER TABLE servers ADD COLUMN scoresheet TEXT;  -- of a tasting that names none, as `/tasting start` takes it
ALTER TABLE servers ADD COLUMN language TEXT;  -- of what its channels see; null until a manager was asked


-- The first of the taster ids that are set aside for the tasting's entrants.
ALTER TABLE tastings ADD COLUMN entrant_ids INTEGER;

-- A name that a host typed belongs to one live tasting. `linked_to` says who it is, if not someone of their own.
ALTER TABLE tasters ADD COLUMN typed_at INTEGER REFERENCES tastings ON DELETE CASCADE;
ALTER TABLE tasters ADD COLUMN on_paper INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasters ADD COLUMN is_confirmed INTEGER NOT NULL DEFAULT 0;  -- a host has said who it is
CREATE INDEX tasters_by_tasting ON tasters (typed_at) WHERE typed_at IS NOT NULL;
UPDATE tasters SET typed_at = tasting_id, on_paper = is_keyed, is_confirmed = linked_to IS NOT NULL FROM (
    SELECT imported_as, max(tasting_id) AS tasting_id, count(keyed_by) > 0 AS is_keyed
    FROM seats JOIN flights ON flights.id = flight_id JOIN tastings ON tastings.id = tasting_id
    WHERE channel_id IS NOT NULL GROUP BY imported_as
) WHERE imported_as = tasters.id;

-- A guest or a paper ranking under whose name an entrant scores. That entrant's bottles are their own.
CREATE TABLE stand_ins (
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    judge_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    judge_as INTEGER NOT NULL,  -- the two ids as they were picked, so that a typed name's tie can be undone
    entrant_as INTEGER NOT NULL,
    PRIMARY KEY (judge_id, tasting_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX stand_ins_by_tasting ON stand_ins (tasting_id);
CREATE INDEX stand_ins_by_entrant ON stand_ins (entrant_id);

-- The host who keyed it in from paper. Until the reveal, nobody else sees or changes it.
ALTER TABLE servings ADD COLUMN keyed_by INTEGER REFERENCES tasters ON DELETE SET NULL;
CREATE INDEX servings_by_keyer ON servings (keyed_by) WHERE keyed_by IS NOT NULL;
UPDATE servings SET keyed_by = seats.keyed_by FROM seats
    WHERE seats.id = seat_id AND seats.keyed_by IS NOT NULL AND (score IS NOT NULL OR skipped OR EXISTS (
        SELECT 1 FROM marks WHERE (marks.seat_id, marks.sample_id) = (servings.seat_id, servings.sample_id)));

-- Entering a glass used to give its entrant a seat. Those that hold nothing go, so that whoever was entered by
-- mistake no longer sees the tasting. The rest get new ids by name, as the old ones follow the glasses.
DELETE FROM seats WHERE sorts_by_name AND alias IS NULL AND keyed_by IS NULL
    AND NOT (excluded OR only_lends OR knows_bags OR knows_pours OR knows_some OR saw_cups OR saw_ballots)
    AND NOT EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id)
    AND taster_id NOT IN (SELECT id FROM tasters WHERE sponsor_id IS NOT NULL);
CREATE TEMP TABLE reseated AS
    SELECT seats.id AS old, (SELECT max(id) FROM seats) + row_number() OVER (ORDER BY name, seats.id) AS new
    FROM seats JOIN tasters ON tasters.id = taster_id WHERE sorts_by_name;
UPDATE seats SET id = new FROM reseated WHERE id = old;
UPDATE servings SET seat_id = new FROM reseated WHERE seat_id = old;
UPDATE marks SET seat_id = new FROM reseated WHERE seat_id = old;

-- A taster at one flight.
CREATE TABLE new_seats (
    id INTEGER PRIMARY KEY,
    flight_id INTEGER NOT NULL REFERENCES flights ON DELETE CASCADE,
    taster_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    imported_as INTEGER REFERENCES tasters ON DELETE SET NULL,  -- the name on their sheet or ballot
    alias INTEGER,  -- stands for them in results; given at the reveal, shuffled if anonymous
    excluded INTEGER NOT NULL DEFAULT 0,
    only_lends INTEGER NOT NULL DEFAULT 0,  -- the owner of a shared phone has said that they are not tasting
    knows_bags INTEGER NOT NULL DEFAULT 0,  -- whoever knows both halves knew the order
    knows_pours INTEGER NOT NULL DEFAULT 0,
    knows_some INTEGER NOT NULL DEFAULT 0,  -- they named a glass while scoring was open
    knows_bottles INTEGER NOT NULL DEFAULT 0,  -- they opened the list of brought bottles before scoring closed
    saw_cups INTEGER NOT NULL DEFAULT 0,  -- they opened a triangle test's pouring list, and so cannot pick
    saw_ballots INTEGER NOT NULL DEFAULT 0,  -- they keyed in paper ballots before a reveal
    last_swap INTEGER,  -- makes a repeated request harmless
    UNIQUE (flight_id, taster_id)
) STRICT;
INSERT INTO new_seats
    SELECT id, flight_id, taster_id, imported_as, alias, excluded, only_lends, knows_bags, knows_pours, knows_some,
        0, saw_cups, saw_ballots, last_swap FROM seats;

-- Append-only. The JSON holds figures, glass numbers and seat aliases, never names.
CREATE TABLE new_results (
    flight_id INTEGER NOT NULL REFERENCES flights ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    reason TEXT NOT NULL,
    one_by_one INTEGER NOT NULL,
    pours TEXT NOT NULL,  -- each ranked item's glasses
    dataset TEXT NOT NULL,
    result TEXT,  -- with its seed and model version; null until the fit is done
    changes TEXT,  -- what a repair changed, as JSON. It names glasses and never people
    old_correction TEXT,  -- in its place, the English sentence that schema 2 stored
    PRIMARY KEY (flight_id, revision)
) STRICT;
INSERT INTO new_results
    SELECT flight_id, revision, reason, one_by_one, pours, dataset, result, NULL, correction FROM results;

DROP TABLE poured;
DROP TABLE brought;
DROP TABLE made;
DROP TABLE claimed;
DROP TABLE filled;
DROP TABLE numbered;
DROP TABLE reseated;
DROP TABLE entrants;
DROP TABLE bringers;
DROP TABLE bottles;
DROP TABLE samples;
DROP TABLE seats;
DROP TABLE results;
ALTER TABLE new_bottles RENAME TO bottles;
ALTER TABLE new_bringers RENAME TO bringers;
ALTER TABLE new_samples RENAME TO samples;
ALTER TABLE new_seats RENAME TO seats;
ALTER TABLE new_results RENAME TO results;

CREATE INDEX bottles_by_tasting ON bottles (tasting_id);
CREATE INDEX bottles_by_item ON bottles (item_id) WHERE item_id IS NOT NULL;
CREATE INDEX bottles_by_flight ON bottles (meant_for) WHERE meant_for IS NOT NULL;
CREATE INDEX bottles_by_lister ON bottles (listed_by) WHERE listed_by IS NOT NULL;
CREATE INDEX bottles_by_photographer ON bottles (photo_by) WHERE photo_by IS NOT NULL;
CREATE INDEX bottles_by_photo ON bottles (photo) WHERE photo IS NOT NULL;
CREATE INDEX bringers_by_taster ON bringers (taster_id);
CREATE INDEX bringers_by_imported_name ON bringers (imported_as) WHERE imported_as IS NOT NULL;
CREATE INDEX samples_by_bottle ON samples (bottle_id);
CREATE INDEX seats_by_taster ON seats (taster_id);
CREATE INDEX seats_by_imported_name ON seats (imported_as) WHERE imported_as IS NOT NULL;


-- A note or a comment that a host has hidden. Its text is moved here, where nothing that shows notes looks.
CREATE TABLE hidden_notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    seat_id INTEGER NOT NULL,
    sample_id INTEGER NOT NULL,
    part INTEGER,  -- null for the serving's note
    text TEXT NOT NULL,
    FOREIGN KEY (seat_id, sample_id) REFERENCES servings ON DELETE CASCADE
) STRICT;
CREATE INDEX hidden_notes_by_serving ON hidden_notes (seat_id, sample_id);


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
ALTER TABLE tastings DROP COLUMN board_id;
ALTER TABLE overalls DROP COLUMN message_id;
ALTER TABLE overalls DROP COLUMN digest;
ALTER TABLE all_posts RENAME TO posts;
CREATE INDEX posts_by_flight ON posts (flight_id);


-- The glasses of the heats that tied for a place in a final, and how the lot fell.
CREATE TABLE lots (
    final_id INTEGER NOT NULL REFERENCES flights ON DELETE CASCADE,
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    won INTEGER NOT NULL,
    PRIMARY KEY (final_id, sample_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX lots_by_sample ON lots (sample_id);


-- A name that the bot gave, such as "Day 3", is worded when it is shown. A tasting's only flight has neither kind.
ALTER TABLE flights RENAME COLUMN name TO typed_name;
ALTER TABLE flights ADD COLUMN stock_name TEXT CHECK (stock_name IN ('day', 'flight', 'heats', 'final'));
ALTER TABLE flights ADD COLUMN stock_number INTEGER;
UPDATE flights SET stock_name = kind_of_name, stock_number = number, typed_name = NULL FROM (
    SELECT flights.id AS flight_id, CASE
        WHEN is_calendar THEN 'day' WHEN is_final THEN 'final'
        WHEN typed_name = 'Heats' AND tasting_id IN (SELECT tasting_id FROM flights WHERE is_final) THEN 'heats'
        ELSE 'flight' END AS kind_of_name,
        nullif(CAST(substr(typed_name, instr(typed_name, ' ')) AS INTEGER), 0) AS number
    FROM flights JOIN tastings ON tastings.id = tasting_id
) WHERE flight_id = flights.id AND coalesce(number > 0, kind_of_name IN ('heats', 'final'))
    AND typed_name = upper(substr(kind_of_name, 1, 1)) || substr(kind_of_name, 2) || coalesce(' ' || number, '');


-- Each flight with its tasting's columns.
CREATE VIEW full_flights AS
SELECT
    flights.*, server_id, channel_id, import_id, title, category, held_at, host_id, role_id, basis,
    reveal_to_me, own_scores_out, is_calendar, is_gathering, is_upcoming, turn, anonymous, open_to_all
FROM flights JOIN tastings ON tastings.id = tasting_id
WHERE state NOT IN ('staged', 'discarded');

-- Each glass with what is in it. Glasses with the same `entry` rank as one.
-- Until its reveal a final shows nothing of its bottles, so that no form or count can give the leaders away.
CREATE VIEW full_samples AS
SELECT
    samples.*, flights.tasting_id, coalesce(-own.pool, own.id) AS entry, told.name, told.style, told.origin,
    told.price, coalesce(told.answers, '{}') AS answers, told.listed_by, told.bag, told.photo, told.item_id
FROM samples JOIN flights ON flights.id = flight_id
LEFT JOIN bottles AS own ON own.id = bottle_id
LEFT JOIN bottles AS told ON told.id = bottle_id AND NOT (is_final AND NOT revision AND state != 'revealed');

-- The one place that decides which marks count: those of a serving whose `left_out` is null.
CREATE VIEW weighed_servings AS
SELECT
    servings.*, seats.flight_id, seats.taster_id, alias, glass, samples.bottle_id,
    CASE WHEN voided THEN 'voided' WHEN excluded THEN 'excluded' WHEN own_scores_out AND EXISTS (
        SELECT 1 FROM bringers WHERE bringers.bottle_id = samples.bottle_id AND bringers.taster_id IN (
            seats.taster_id,
            (SELECT entrant_id FROM stand_ins WHERE judge_id = seats.taster_id AND tasting_id = tastings.id))
    ) THEN 'own' END AS left_out
FROM seats JOIN flights ON flights.id = seats.flight_id JOIN tastings ON tastings.id = tasting_id
JOIN servings ON seat_id = seats.id JOIN samples ON samples.id = sample_id;

-- History and exports read servings from here alone, so nothing unrevealed can reach them.
-- A serving of one's own entry is empty, but stays for the guesses that go with it.
CREATE VIEW revealed_servings AS
SELECT
    tastings.server_id, flights.id AS flight_id, anonymous, taster_id, alias,
    CASE WHEN anonymous THEN 'Taster ' || alias ELSE tasters.name END AS taster,
    sample_id, glass, bottles.name, style, origin, price, item_id,
    iif(left_out IS NULL, score, NULL) AS score, iif(left_out IS NULL, note, NULL) AS note
FROM tastings JOIN flights ON flights.tasting_id = tastings.id
JOIN weighed_servings ON flight_id = flights.id JOIN tasters ON tasters.id = taster_id
LEFT JOIN bottles ON bottles.id = bottle_id
WHERE state = 'revealed' AND coalesce(left_out, 'own') = 'own';

CREATE VIEW revealed_scores AS SELECT * FROM revealed_servings WHERE score IS NOT NULL;

CREATE VIEW revealed_notes AS
SELECT * FROM revealed_servings WHERE note IS NOT NULL AND (alias IS NOT NULL OR NOT anonymous);

-- As revealed_servings, but a row a glass.
CREATE VIEW revealed_pours AS
SELECT
    server_id, flights.id AS flight_id, title, category, held_at, samples.id AS sample_id, glass, bottle_id,
    coalesce(-pool, bottle_id) AS entry, bottles.name, style, origin, price, photo, item_id
FROM tastings JOIN flights ON flights.tasting_id = tastings.id JOIN samples ON flight_id = flights.id
LEFT JOIN bottles ON bottles.id = bottle_id
WHERE state = 'revealed' AND NOT voided;

-- Who has been erased, so that restoring an older backup erases them again. The taster's row may be gone.
CREATE TABLE erasures (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    taster_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, taster_id)
) STRICT, WITHOUT ROWID;
INSERT INTO erasures SELECT server_id, id FROM tasters
    WHERE name = 'Former member' AND user_id IS NULL AND sponsor_id IS NULL AND imported IS NOT 'name';
-- They have no name from here on, and keep at most the " (2)" that told two of them apart in an imported file.
UPDATE tasters SET name = substr(name, length('Former member') + 1)
    WHERE (name = 'Former member' OR name GLOB 'Former member ([0-9]*)')
    AND user_id IS NULL AND sponsor_id IS NULL AND imported IS NOT 'name';
