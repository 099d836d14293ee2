SELECT 1;

-- Following words.
CREATE FUNCTION holds(words TEXT, pattern TEXT) RETURNS BOOLEAN LANGUAGE sql IMMUTABLE
RETURN words COLLATE "C" ~ pattern;

-- Forgetting by asking.

-- What has been sent.
CREATE TABLE sent (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    day BIGINT NOT NULL,
    host TEXT COLLATE "C" NOT NULL,
    purpose TEXT COLLATE "C" NOT NULL,
    reply TEXT COLLATE "C" NOT NULL,
    requests BIGINT NOT NULL,
    size BIGINT NOT NULL,
    PRIMARY KEY (person, day, host, purpose, reply)
);
CREATE TABLE sent_messages (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    message TEXT COLLATE "C" NOT NULL,
    host TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (person, message, host)
);

-- Guarding the store.

-- Keys.
