ALTER TABLE memories ADD COLUMN attribute TEXT NOT NULL DEFAULT 'other';
ALTER TABLE memories ADD COLUMN label TEXT NOT NULL DEFAULT '';
ALTER TABLE memories ADD COLUMN unsure INTEGER NOT NULL DEFAULT 0;

CREATE TABLE readings (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    message TEXT NOT NULL,
    statements TEXT NOT NULL, -- JSON: the start, end and voice of each, and whether it was kept.
    PRIMARY KEY (person, message)
) WITHOUT ROWID;

ALTER TABLE relations ADD COLUMN wording TEXT NOT NULL DEFAULT '';
DROP TABLE mentions;
ALTER TABLE memories ADD COLUMN undated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE memories ADD COLUMN sorts_at INTEGER;
ALTER TABLE messages ADD COLUMN sorts_at INTEGER;
CREATE INDEX messages_as_sent ON messages (person, coalesce(sorts_at, said_at), place) WHERE replaced_by IS NULL;

-- What people have said so far is read again, in order. A rebuild queues the same jobs, and needs no bookmark.
INSERT INTO jobs (person, kind, message, not_before)
SELECT person, 'reread', id, -4611686018427387904 FROM messages
WHERE role = 'user' AND replaced_by IS NULL ORDER BY person, said_at, place;
DROP TABLE rebuilds;
ALTER TABLE people ADD COLUMN dismissed TEXT NOT NULL DEFAULT '';
