-- What background work has asked of a model. It holds no words, and belongs to the entity.
CREATE TABLE model_use (
    day INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    calls INTEGER NOT NULL,
    prompt_tokens INTEGER NOT NULL DEFAULT 0,
    reply_tokens INTEGER NOT NULL DEFAULT 0,
    cost REAL,
    PRIMARY KEY (day, purpose)
) WITHOUT ROWID;

-- A block covers everything after the end of the one before it at its level, so there can be no gap.
CREATE TABLE blocks (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    level INTEGER NOT NULL,
    end_at INTEGER NOT NULL,
    end_place INTEGER NOT NULL,
    id TEXT NOT NULL,
    first_at INTEGER NOT NULL,
    exchanges INTEGER NOT NULL,
    stale INTEGER NOT NULL,
    lines TEXT NOT NULL, -- JSON: spans, and no words.
    prose TEXT NOT NULL,
    PRIMARY KEY (person, level, end_at, end_place),
    UNIQUE (person, id)
);
CREATE INDEX blocks_stale ON blocks (person, level) WHERE stale;

-- The memories that could stand in a profile.
CREATE TABLE profile_entries (
    person TEXT NOT NULL,
    memory TEXT NOT NULL,
    aspect TEXT NOT NULL,
    left_out INTEGER NOT NULL,
    PRIMARY KEY (person, memory),
    FOREIGN KEY (person, memory) REFERENCES memories (person, id) ON DELETE CASCADE
) WITHOUT ROWID;

-- The first sentence on each day that points to a pattern.
CREATE TABLE signs (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    pattern TEXT NOT NULL,
    day INTEGER NOT NULL,
    message TEXT NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (person, pattern, day)
) WITHOUT ROWID;
CREATE INDEX signs_by_message ON signs (person, message);

-- An insight's evidence is rows of `sources` (kind 'insight').
CREATE TABLE insights (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    last_seen INTEGER NOT NULL,
    edited INTEGER NOT NULL DEFAULT 0,
    dismissed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (person, id)
) WITHOUT ROWID;

CREATE TRIGGER insight_dropped AFTER DELETE ON insights BEGIN
    DELETE FROM sources WHERE (person, kind, id) = (old.person, 'insight', old.id);
END;

-- The only words here are the person's corrections. The rest is spans of the journal.
CREATE TABLE workflows (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    taught_at INTEGER NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    wording TEXT NOT NULL DEFAULT '',
    corrected_at INTEGER,
    dismissed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (person, id)
) WITHOUT ROWID;
CREATE INDEX workflows_by_time ON workflows (person, taught_at);

-- `cause` is the message that settled a part. What it rests on is in `sources` (kind 'workflow').
CREATE TABLE workflow_parts (
    person TEXT NOT NULL,
    workflow TEXT NOT NULL,
    cause TEXT NOT NULL,
    role TEXT NOT NULL,
    message TEXT NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (person, workflow, role, message, start),
    FOREIGN KEY (person, workflow) REFERENCES workflows (person, id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX workflow_parts_by_cause ON workflow_parts (person, cause);
