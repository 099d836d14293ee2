-- A sense that is on, with its latest reading. One with no person belongs to the entity.
CREATE TABLE channels (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    person TEXT REFERENCES people (id) ON DELETE CASCADE,
    sense TEXT NOT NULL,
    label TEXT NOT NULL,
    address TEXT NOT NULL,
    place TEXT, -- JSON.
    reading TEXT, -- JSON.
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT NOT NULL DEFAULT '',
    due_at INTEGER -- The next poll, or the end of a lease on this one. NULL for at once.
);

-- A place's own history: the range of each measure in each quarter of each local day.
CREATE TABLE climate (
    place TEXT NOT NULL,
    quarter INTEGER NOT NULL,
    day INTEGER NOT NULL,
    measure TEXT NOT NULL,
    low REAL NOT NULL,
    high REAL NOT NULL,
    PRIMARY KEY (place, quarter, day, measure)
) WITHOUT ROWID;

CREATE TABLE observations (
    id TEXT PRIMARY KEY,
    place TEXT NOT NULL,
    sense TEXT NOT NULL,
    extreme TEXT NOT NULL,
    at INTEGER NOT NULL,
    utc_offset INTEGER NOT NULL,
    severity REAL NOT NULL,
    text TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX observations_by_time ON observations (at);

-- Facets of the entity itself. Those of a relationship are memories of that person.
CREATE TABLE entity_facets (
    place TEXT NOT NULL,
    sense TEXT NOT NULL,
    extreme TEXT NOT NULL,
    text TEXT NOT NULL,
    days INTEGER NOT NULL,
    first_at INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    muted INTEGER NOT NULL,
    PRIMARY KEY (place, sense, extreme)
) WITHOUT ROWID;

CREATE TABLE units (
    person TEXT PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    units TEXT NOT NULL
) WITHOUT ROWID;
