CREATE TABLE imports (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    source TEXT NOT NULL, -- Emptied when it ends.
    started_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    model TEXT NOT NULL,
    reader TEXT NOT NULL,
    leased_until INTEGER, -- NULL once it has ended.
    version TEXT NOT NULL,
    position INTEGER NOT NULL,
    fraction REAL NOT NULL,
    report TEXT NOT NULL, -- JSON.
    error TEXT NOT NULL
);
CREATE INDEX imports_by_person ON imports (person);
CREATE INDEX imports_under_way ON imports (leased_until) WHERE leased_until IS NOT NULL;

CREATE TABLE imported_sittings (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    conversation TEXT NOT NULL, -- A hash.
    sitting INTEGER NOT NULL,
    PRIMARY KEY (person, conversation)
) WITHOUT ROWID;

-- Bulk jobs are a queue of their own, which a live message neither waits in nor reads past.
ALTER TABLE jobs ADD COLUMN bulk INTEGER NOT NULL DEFAULT 0;
DROP INDEX jobs_by_kind;
DROP INDEX jobs_by_person;
CREATE INDEX jobs_by_kind ON jobs (kind, bulk);
CREATE INDEX jobs_by_person ON jobs (person, bulk, kind);
CREATE INDEX jobs_failed ON jobs (person) WHERE attempts > 0;
