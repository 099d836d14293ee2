-- The words that a relation or a filed sitting rests on are rows of `sources` (kinds 'relation', 'filing').

CREATE TABLE subjects (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '', -- The name that the person chose, if any.
    merged_into TEXT,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (person, id)
) WITHOUT ROWID;
CREATE INDEX subjects_by_time ON subjects (person, seen_at);

-- A row for each saying of a name, a role or a link. An empty `subject` or `other` is the speaker.
CREATE TABLE relations (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    sort TEXT NOT NULL,
    subject TEXT NOT NULL,
    word TEXT NOT NULL,
    other TEXT NOT NULL,
    speaker TEXT NOT NULL,
    term TEXT NOT NULL,
    ends INTEGER NOT NULL,
    state TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    utc_offset INTEGER NOT NULL,
    PRIMARY KEY (person, id)
);
CREATE INDEX relations_by_term ON relations (person, term, said_at);
CREATE INDEX relations_by_subject ON relations (person, subject, said_at);
CREATE INDEX relations_by_other ON relations (person, other, said_at);

CREATE TRIGGER relation_dropped AFTER DELETE ON relations BEGIN
    DELETE FROM sources WHERE (person, kind, id) = (old.person, 'relation', old.id);
END;

CREATE TABLE topics (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '', -- This and the description are the person's own, or empty.
    description TEXT NOT NULL DEFAULT '',
    merged_into TEXT,
    active_at INTEGER NOT NULL,
    -- What new messages are compared with. Never shown, and NULL when it must be worked out again.
    terms TEXT, -- JSON.
    vector_model TEXT NOT NULL DEFAULT '',
    vector BLOB,
    weight INTEGER NOT NULL DEFAULT 0,
    focus REAL NOT NULL DEFAULT 1,
    PRIMARY KEY (person, id)
);

-- A memory, or a sitting's messages on one topic.
CREATE TABLE filings (
    person TEXT NOT NULL,
    id TEXT NOT NULL,
    topic TEXT NOT NULL,
    sitting INTEGER,
    memory TEXT,
    hot INTEGER NOT NULL, -- Whether its memory is live, so that counting those reads no others.
    said_at INTEGER NOT NULL,
    PRIMARY KEY (person, id),
    FOREIGN KEY (person, topic) REFERENCES topics (person, id) ON DELETE CASCADE,
    FOREIGN KEY (person, memory) REFERENCES memories (person, id) ON DELETE CASCADE
);
CREATE INDEX filings_by_topic ON filings (person, topic, said_at);
CREATE INDEX filings_in_ledger ON filings (person, topic, said_at) WHERE sitting IS NOT NULL;
CREATE INDEX filings_hot ON filings (person, topic) WHERE hot;
CREATE INDEX filings_by_memory ON filings (person, memory);
CREATE INDEX filings_by_sitting ON filings (person, sitting);

CREATE TRIGGER filing_dropped AFTER DELETE ON filings BEGIN
    DELETE FROM sources WHERE (person, kind, id) = (old.person, 'filing', old.id);
END;

CREATE TRIGGER memory_state_changed AFTER UPDATE OF state ON memories BEGIN
    UPDATE filings SET hot = (new.state = 'live') WHERE (person, memory) = (new.person, new.id);
END;

-- The revision of a person's history up to which it is filed.
CREATE TABLE filing_progress (
    person TEXT PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE amendments (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    at INTEGER NOT NULL,
    author TEXT NOT NULL,
    reason TEXT NOT NULL,
    about TEXT NOT NULL,
    other TEXT NOT NULL,
    edits TEXT NOT NULL, -- JSON: [record, id, field, old value, new value] for each.
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX amendments_by_person ON amendments (person);
