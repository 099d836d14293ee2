CREATE TABLE marks (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT COLLATE "C" NOT NULL,
    memory TEXT COLLATE "C",
    topic TEXT COLLATE "C" NOT NULL,
    swept BIGINT NOT NULL,
    filed_under TEXT COLLATE "C",
    PRIMARY KEY (person, id)
);
