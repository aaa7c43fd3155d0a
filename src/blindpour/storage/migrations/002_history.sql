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

-- A tasting that is cancelled and has no channel is being imported or deleted.
ALTER TABLE tastings ADD COLUMN import_id INTEGER REFERENCES imports ON DELETE SET NULL;
CREATE INDEX tastings_by_import ON tastings (import_id) WHERE import_id IS NOT NULL;

-- A name from a sheet is a taster too. Linking it hands its seats to a member, and can be undone.
ALTER TABLE tasters ADD COLUMN imported TEXT CHECK (imported IN ('name', 'pseudonym'));
ALTER TABLE tasters ADD COLUMN linked_to INTEGER REFERENCES tasters ON DELETE CASCADE;
ALTER TABLE seats ADD COLUMN imported_as INTEGER REFERENCES tasters ON DELETE SET NULL;
CREATE INDEX tasters_by_link ON tasters (linked_to) WHERE linked_to IS NOT NULL;
CREATE INDEX seats_by_imported_name ON seats (imported_as) WHERE imported_as IS NOT NULL;

CREATE TRIGGER erase_imported_names AFTER UPDATE OF user_id ON tasters WHEN new.user_id IS NULL
BEGIN
    DELETE FROM tasters WHERE linked_to = new.id;
END;

-- Near matches that a manager said are two drinks. The newer item comes first.
CREATE TABLE distinct_items (
    item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    other_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (item_id, other_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX distinct_items_by_other ON distinct_items (other_id);

-- The last joint fit of a category and year. It names drinks, and never people.
CREATE TABLE leaderboards (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    category INTEGER NOT NULL,
    year INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,  -- of what was fitted
    board BLOB NOT NULL,
    PRIMARY KEY (server_id, category, year)
) STRICT;

-- As revealed_scores, but a row a glass.
CREATE VIEW revealed_pours AS
SELECT
    tastings.server_id, tastings.id AS tasting_id, tastings.title, tastings.category, tastings.held_at,
    samples.id AS sample_id, samples.glass, samples.name, samples.style, samples.origin, samples.price,
    samples.item_id
FROM tastings
JOIN samples ON samples.tasting_id = tastings.id
WHERE tastings.state = 'revealed' AND NOT samples.voided;
