CREATE TABLE healing_progress (
    person TEXT COLLATE "C" PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    messages BIGINT NOT NULL,
    at BIGINT NOT NULL
);

CREATE TABLE conflicts (
    person TEXT COLLATE "C" NOT NULL,
    earlier TEXT COLLATE "C" NOT NULL,
    later TEXT COLLATE "C" NOT NULL,
    reason TEXT COLLATE "C" NOT NULL,
    said_at BIGINT NOT NULL,
    PRIMARY KEY (person, earlier, later),
    FOREIGN KEY (person, earlier) REFERENCES memories (person, id) ON DELETE CASCADE,
    FOREIGN KEY (person, later) REFERENCES memories (person, id) ON DELETE CASCADE
);
CREATE INDEX conflicts_by_later ON conflicts (person, later);

CREATE TABLE rebuilds (
    person TEXT COLLATE "C" PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    message TEXT COLLATE "C" NOT NULL,
    done BIGINT NOT NULL
);

CREATE INDEX amendments_ruled ON amendments (person, key) WHERE author = 'person' OR undone;
