CREATE TABLE accounts (
    person TEXT COLLATE "C" PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    username TEXT COLLATE "C" NOT NULL UNIQUE,
    password_hash TEXT COLLATE "C" NOT NULL
);

CREATE TABLE credentials (
    id TEXT COLLATE "C" PRIMARY KEY,
    kind TEXT COLLATE "C" NOT NULL,
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    digest TEXT COLLATE "C" NOT NULL UNIQUE,
    label TEXT COLLATE "C" NOT NULL,
    made_at BIGINT NOT NULL,
    used_at BIGINT,
    expires_at BIGINT
);
CREATE INDEX credentials_by_person ON credentials (person, kind);

CREATE TABLE sign_in_failures (
    name TEXT COLLATE "C" NOT NULL,
    address TEXT COLLATE "C" NOT NULL,
    failures BIGINT NOT NULL,
    last_at BIGINT NOT NULL,
    PRIMARY KEY (name, address)
);
CREATE INDEX sign_in_failures_by_time ON sign_in_failures (last_at);

CREATE TABLE shares (
    id TEXT COLLATE "C" PRIMARY KEY,
    person TEXT COLLATE "C" NOT NULL,
    memory TEXT COLLATE "C" NOT NULL,
    text TEXT COLLATE "C" NOT NULL,
    shared_at BIGINT NOT NULL,
    UNIQUE (person, memory),
    FOREIGN KEY (person, memory) REFERENCES memories (person, id) ON DELETE CASCADE
);
CREATE INDEX sources_shared ON sources (source_id) WHERE source_kind = 'share';

CREATE FUNCTION share_dropped() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE receipts SET prompt = NULL WHERE (person, reply) IN (
        SELECT person, id FROM sources WHERE source_kind = 'share' AND source_id = old.id
    );
    DELETE FROM sources WHERE source_kind = 'share' AND source_id = old.id;
    RETURN NULL;
END $$;
CREATE TRIGGER share_dropped AFTER DELETE ON shares FOR EACH ROW EXECUTE FUNCTION share_dropped();
