CREATE TABLE accounts (
    person TEXT PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    username TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL
) WITHOUT ROWID;

-- Sign-in cookies, API tokens and invitations. The secrets themselves are never stored.
CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    digest TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    used_at INTEGER,
    expires_at INTEGER
) WITHOUT ROWID;
CREATE INDEX credentials_by_person ON credentials (person, kind);

CREATE TABLE sign_in_failures (
    name TEXT NOT NULL, -- The digest of a username, or '' for any.
    address TEXT NOT NULL, -- Or '' for any.
    failures INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    PRIMARY KEY (name, address)
) WITHOUT ROWID;
CREATE INDEX sign_in_failures_by_time ON sign_in_failures (last_at);

-- Another person's receipt keeps only a share's id, and cites it in `sources` (source_kind 'share').
CREATE TABLE shares (
    id TEXT PRIMARY KEY,
    person TEXT NOT NULL,
    memory TEXT NOT NULL,
    text TEXT NOT NULL,
    shared_at INTEGER NOT NULL,
    UNIQUE (person, memory),
    FOREIGN KEY (person, memory) REFERENCES memories (person, id) ON DELETE CASCADE
);
CREATE INDEX sources_shared ON sources (source_id) WHERE source_kind = 'share';

CREATE TRIGGER share_dropped AFTER DELETE ON shares BEGIN
    UPDATE receipts SET prompt = NULL WHERE (person, reply) IN (
        SELECT person, id FROM sources WHERE source_kind = 'share' AND source_id = old.id
    );
    DELETE FROM sources WHERE source_kind = 'share' AND source_id = old.id;
END;
