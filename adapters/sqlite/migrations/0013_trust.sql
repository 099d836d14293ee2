-- Following words.
-- Marks now hold by meaning too, so each looks through the journal again.
UPDATE marks SET swept = 0;
-- The replies that rest on these are in `sources` (kind 'muted' or 'edited', source kind 'memory').
CREATE INDEX memories_muted ON memories (person) WHERE muted;
CREATE INDEX memories_edited ON memories (person) WHERE edited;

-- Forgetting by asking.
ALTER TABLE messages ADD COLUMN withheld_by TEXT; -- The message that asked for this one to be forgotten.
CREATE INDEX messages_withheld ON messages (person, withheld_by) WHERE withheld_by IS NOT NULL;

-- What has been sent.
CREATE TABLE sent (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    day INTEGER NOT NULL,
    host TEXT NOT NULL,
    purpose TEXT NOT NULL,
    reply TEXT NOT NULL,
    requests INTEGER NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (person, day, host, purpose, reply)
) WITHOUT ROWID;
CREATE TABLE sent_messages (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    message TEXT NOT NULL,
    host TEXT NOT NULL,
    PRIMARY KEY (person, message, host)
) WITHOUT ROWID;

-- Guarding the store.

-- One row for each erasure: how many messages it deleted, and whether the file has been wiped since.
CREATE TABLE wipes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    messages INTEGER NOT NULL,
    done INTEGER NOT NULL
);
-- What went before there was a record.
INSERT INTO wipes (messages, done)
SELECT seq - (SELECT count(*) FROM messages), TRUE FROM sqlite_sequence
WHERE name = 'messages' AND seq > (SELECT count(*) FROM messages);

-- Keys.
CREATE TABLE person_keys (
    person TEXT PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    secret TEXT NOT NULL
);

CREATE TABLE erased_lines (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    digest TEXT NOT NULL, -- A keyed hash of an imported message that words were erased from.
    said_at INTEGER
);
CREATE INDEX erased_lines_by_digest ON erased_lines (person, digest);

-- Numeric dates.
ALTER TABLE people ADD COLUMN locale TEXT NOT NULL DEFAULT '';

-- Channels whose address someone other than the owner gave.
ALTER TABLE channels ADD COLUMN limited INTEGER NOT NULL DEFAULT 0;

-- The morning brief.
ALTER TABLE reaches ADD COLUMN brief_at TEXT;

-- Undoing an import.
ALTER TABLE messages ADD COLUMN import_id TEXT; -- The import that added it.
CREATE INDEX messages_by_import ON messages (person, import_id, place) WHERE import_id IS NOT NULL;
ALTER TABLE imports ADD COLUMN undoable INTEGER NOT NULL DEFAULT 0;

-- Forms of words.
INSERT INTO jobs (person, kind, message, not_before)
SELECT person, 'refile', id, -4611686018427387904 FROM messages ORDER BY key DESC;
