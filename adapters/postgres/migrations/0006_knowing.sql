CREATE TABLE model_use (
    day BIGINT NOT NULL,
    purpose TEXT COLLATE "C" NOT NULL,
    calls BIGINT NOT NULL,
    prompt_tokens BIGINT NOT NULL DEFAULT 0,
    reply_tokens BIGINT NOT NULL DEFAULT 0,
    cost FLOAT,
    PRIMARY KEY (day, purpose)
);

CREATE TABLE blocks (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    level BIGINT NOT NULL,
    end_at BIGINT NOT NULL,
    end_place BIGINT NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    first_at BIGINT NOT NULL,
    exchanges BIGINT NOT NULL,
    stale BOOLEAN NOT NULL,
    lines TEXT COLLATE "C" NOT NULL,
    prose TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (person, level, end_at, end_place),
    UNIQUE (person, id)
);
CREATE INDEX blocks_stale ON blocks (person, level) WHERE stale;

CREATE TABLE profile_entries (
    person TEXT COLLATE "C" NOT NULL,
    memory TEXT COLLATE "C" NOT NULL,
    aspect TEXT COLLATE "C" NOT NULL,
    left_out BOOLEAN NOT NULL,
    PRIMARY KEY (person, memory),
    FOREIGN KEY (person, memory) REFERENCES memories (person, id) ON DELETE CASCADE
);

CREATE TABLE signs (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    pattern TEXT COLLATE "C" NOT NULL,
    day BIGINT NOT NULL,
    message TEXT COLLATE "C" NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (person, pattern, day)
);
CREATE INDEX signs_by_message ON signs (person, message);

CREATE TABLE insights (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT COLLATE "C" NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    text TEXT COLLATE "C" NOT NULL,
    last_seen BIGINT NOT NULL,
    edited BOOLEAN NOT NULL DEFAULT FALSE,
    dismissed BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (person, id)
);

CREATE FUNCTION insight_dropped() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    DELETE FROM sources WHERE (person, kind, id) = (old.person, 'insight', old.id);
    RETURN NULL;
END $$;
CREATE TRIGGER insight_dropped AFTER DELETE ON insights FOR EACH ROW EXECUTE FUNCTION insight_dropped();

CREATE TABLE workflows (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT COLLATE "C" NOT NULL,
    taught_at BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL DEFAULT '',
    wording TEXT COLLATE "C" NOT NULL DEFAULT '',
    corrected_at BIGINT,
    dismissed BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (person, id)
);
CREATE INDEX workflows_by_time ON workflows (person, taught_at);

CREATE TABLE workflow_parts (
    person TEXT COLLATE "C" NOT NULL,
    workflow TEXT COLLATE "C" NOT NULL,
    cause TEXT COLLATE "C" NOT NULL,
    role TEXT COLLATE "C" NOT NULL,
    message TEXT COLLATE "C" NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (person, workflow, role, message, start),
    FOREIGN KEY (person, workflow) REFERENCES workflows (person, id) ON DELETE CASCADE
);
CREATE INDEX workflow_parts_by_cause ON workflow_parts (person, cause);
