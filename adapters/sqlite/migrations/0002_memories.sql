-- A memory's spans are rows of `sources` (kind 'memory'), as are a reply's echoes of it (kind 'echo').
CREATE TABLE memories (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    standing INTEGER NOT NULL, -- Whether it is a candidate for every context.
    settled INTEGER NOT NULL,
    review_at INTEGER,
    said_at INTEGER NOT NULL,
    utc_offset INTEGER NOT NULL,
    last_said_at INTEGER NOT NULL,
    touched_at INTEGER NOT NULL,
    expires_at INTEGER,
    ended_at INTEGER,
    about TEXT,
    place INTEGER NOT NULL,
    subject TEXT NOT NULL,
    speaker TEXT NOT NULL,
    cue INTEGER NOT NULL,
    critical INTEGER NOT NULL,
    pinned INTEGER NOT NULL,
    muted INTEGER NOT NULL,
    edited INTEGER NOT NULL,
    strength INTEGER NOT NULL,
    successor TEXT,
    revised_by TEXT NOT NULL, -- JSON.
    text TEXT NOT NULL,
    vector_model TEXT NOT NULL,
    vector BLOB,
    UNIQUE (person, id)
);
CREATE INDEX memories_by_time ON memories (person, said_at);
CREATE INDEX memories_by_kind ON memories (person, kind, said_at);
CREATE INDEX memories_standing ON memories (person, said_at) WHERE standing;
CREATE INDEX memories_unsettled ON memories (person, said_at) WHERE NOT settled;
CREATE INDEX memories_due ON memories (review_at) WHERE review_at IS NOT NULL;
CREATE INDEX memories_by_successor ON memories (person, successor) WHERE successor IS NOT NULL;

CREATE VIRTUAL TABLE memory_keywords USING fts5 (
    terms, tokenize = "ascii tokenchars '_'", detail = none, columnsize = 0
);

CREATE TRIGGER memory_dropped AFTER DELETE ON memories BEGIN
    DELETE FROM memory_keywords WHERE rowid = old.key;
    DELETE FROM sources WHERE (person, kind, id) = (old.person, 'memory', old.id);
    DELETE FROM sources WHERE (person, source_kind, source_id) = (old.person, 'memory', old.id);
END;

CREATE TABLE changes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    memory TEXT NOT NULL,
    at INTEGER NOT NULL,
    action TEXT NOT NULL,
    author TEXT NOT NULL,
    reason TEXT NOT NULL,
    source TEXT,
    before TEXT NOT NULL, -- JSON: the old values of the columns that changed.
    undone INTEGER NOT NULL DEFAULT 0,
    FOREIGN KEY (person, memory) REFERENCES memories (person, id) ON DELETE CASCADE
);
CREATE INDEX changes_by_person ON changes (person);
CREATE INDEX changes_by_memory ON changes (person, memory);
CREATE INDEX changes_by_source ON changes (person, source);

-- The first mention of each topic on each day. It rests on a passage, and goes when that does.
CREATE TABLE mentions (
    person TEXT NOT NULL,
    term TEXT NOT NULL,
    day INTEGER NOT NULL,
    passage INTEGER NOT NULL REFERENCES passages (key) ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (person, term, day)
) WITHOUT ROWID;
CREATE INDEX mentions_by_passage ON mentions (passage);

INSERT INTO jobs (person, kind, message)
SELECT person, 'learn', id FROM messages
WHERE status IN ('complete', 'stopped') AND NOT recall_mode AND replaced_by IS NULL ORDER BY key;
