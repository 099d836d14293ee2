-- How far the healer has read a history, and how large that was when it last caught up.
CREATE TABLE healing_progress (
    person TEXT PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    messages INTEGER NOT NULL,
    at INTEGER NOT NULL
) WITHOUT ROWID;

-- Two linked memories that probably cannot both hold. It has no words, and goes when either does.
-- The person's answer is in `changes`, so undoing it opens the question again.
CREATE TABLE conflicts (
    person TEXT NOT NULL,
    earlier TEXT NOT NULL,
    later TEXT NOT NULL,
    reason TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    PRIMARY KEY (person, earlier, later),
    FOREIGN KEY (person, earlier) REFERENCES memories (person, id) ON DELETE CASCADE,
    FOREIGN KEY (person, later) REFERENCES memories (person, id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX conflicts_by_later ON conflicts (person, later);

-- The last message that an unfinished rebuild was done with.
CREATE TABLE rebuilds (
    person TEXT PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    message TEXT NOT NULL,
    done INTEGER NOT NULL
) WITHOUT ROWID;

CREATE INDEX amendments_ruled ON amendments (person) WHERE author = 'person' OR undone;
