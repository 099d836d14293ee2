-- Times are microseconds since the epoch. Every row belongs to one person, except settings.

CREATE TABLE people (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    zone TEXT NOT NULL,
    welcomed INTEGER NOT NULL,
    -- Running totals, so that reading them costs the same at any size of history.
    messages INTEGER NOT NULL DEFAULT 0,
    tokens INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE messages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    role TEXT NOT NULL,
    speaker TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    utc_offset INTEGER NOT NULL,
    stored_at INTEGER NOT NULL,
    sitting INTEGER NOT NULL,
    place INTEGER NOT NULL,
    token_offset INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    status TEXT NOT NULL,
    reply_to TEXT,
    replaced_by TEXT,
    model TEXT NOT NULL,
    hosted INTEGER NOT NULL,
    recall_mode INTEGER NOT NULL,
    error TEXT NOT NULL,
    notice TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (person, id)
);
CREATE INDEX messages_in_order ON messages (person, said_at, place) WHERE replaced_by IS NULL;
CREATE INDEX messages_by_revision ON messages (person, revision);
CREATE INDEX messages_by_question ON messages (person, reply_to) WHERE reply_to IS NOT NULL;

CREATE TABLE speakers (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (person, name)
) WITHOUT ROWID;

-- What each derived thing rests on. Taking something back walks this table and no other.
CREATE TABLE sources (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    source_kind TEXT NOT NULL,
    source_id TEXT NOT NULL,
    start INTEGER NOT NULL DEFAULT 0,
    stop INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (person, kind, id, source_kind, source_id, start)
) WITHOUT ROWID;
CREATE INDEX sources_reversed ON sources (person, source_kind, source_id, kind);

-- The search index. Keys only grow, so a process catches up by reading past the last it has seen.
CREATE TABLE passages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    message INTEGER NOT NULL REFERENCES messages (key) ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    terms INTEGER NOT NULL,
    traits INTEGER NOT NULL,
    tells_of INTEGER, -- The day that it speaks of, such as "last spring", as seconds at its middle.
    UNIQUE (message, start)
);
CREATE INDEX passages_by_person ON passages (person);

CREATE TABLE vectors (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    passage INTEGER NOT NULL REFERENCES passages (key) ON DELETE CASCADE,
    model TEXT NOT NULL,
    vector BLOB NOT NULL, -- One signed byte for each dimension.
    UNIQUE (passage, model)
);
CREATE INDEX vectors_by_person ON vectors (person, model);

CREATE TABLE dropped_passages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    passage INTEGER NOT NULL
);

-- One row for each passage. The engine cuts the terms, and each carries its person's key.
CREATE VIRTUAL TABLE keywords USING fts5 (
    terms, tokenize = "ascii tokenchars '_'", detail = none, columnsize = 0
);

CREATE TRIGGER passage_dropped AFTER DELETE ON passages BEGIN
    DELETE FROM keywords WHERE rowid = old.key;
    INSERT INTO dropped_passages (person, passage) VALUES (old.person, old.key);
END;

CREATE TABLE receipts (
    key INTEGER PRIMARY KEY,
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    reply TEXT NOT NULL,
    number INTEGER NOT NULL, -- Counts this person's receipts.
    tokens INTEGER NOT NULL,
    history_tokens INTEGER NOT NULL,
    budget INTEGER NOT NULL,
    items TEXT NOT NULL, -- JSON. A quotation is kept as its spans, not as a second copy of the text.
    prompt TEXT, -- JSON, for recent receipts only.
    UNIQUE (person, reply),
    UNIQUE (person, number)
);

CREATE TABLE jobs (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    message TEXT NOT NULL,
    not_before INTEGER DEFAULT 0, -- The end of a lease or of a wait to retry. NULL when parked.
    attempts INTEGER NOT NULL DEFAULT 0,
    error TEXT NOT NULL DEFAULT '',
    UNIQUE (person, message, kind)
);
CREATE INDEX jobs_by_kind ON jobs (kind);
CREATE INDEX jobs_by_person ON jobs (person, kind);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON.
) WITHOUT ROWID;
