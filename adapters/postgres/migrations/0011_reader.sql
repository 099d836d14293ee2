ALTER TABLE memories ADD COLUMN attribute TEXT NOT NULL DEFAULT 'other';
ALTER TABLE memories ADD COLUMN label TEXT NOT NULL DEFAULT '';
ALTER TABLE memories ADD COLUMN unsure BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE readings (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    message TEXT COLLATE "C" NOT NULL,
    statements TEXT NOT NULL, -- JSON: the start, end and voice of each, and whether it was kept.
    PRIMARY KEY (person, message)
);

ALTER TABLE relations ADD COLUMN wording TEXT COLLATE "C" NOT NULL DEFAULT '';
DROP TABLE mentions;
ALTER TABLE memories ADD COLUMN undated BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE memories ADD COLUMN sorts_at BIGINT;
ALTER TABLE messages ADD COLUMN sorts_at BIGINT;
CREATE INDEX messages_as_sent ON messages (person, coalesce(sorts_at, said_at), place) WHERE replaced_by IS NULL;

-- What people have said so far is read again, in order. A rebuild queues the same jobs, and needs no bookmark.
INSERT INTO jobs (person, kind, message, not_before)
SELECT person, 'reread', id, -4611686018427387904 FROM messages
WHERE role = 'user' AND replaced_by IS NULL ORDER BY person, said_at, place;
DROP TABLE rebuilds;
ALTER TABLE people ADD COLUMN dismissed TEXT NOT NULL DEFAULT '';
