-- Following words.

-- Forgetting by asking.

-- What has been sent.
CREATE TABLE sent (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    day INTEGER NOT NULL,
    host TEXT NOT NULL,
    purpose TEXT NOT NULL,
    reply TEXT NOT NULL,
    requests INTEGER NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (person, day, host, purpose, reply)
) WITHOUT ROWID;
CREATE TABLE sent_messages (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    message TEXT NOT NULL,
    host TEXT NOT NULL,
    PRIMARY KEY (person, message, host)
) WITHOUT ROWID;

-- Guarding the store.

-- Keys.
