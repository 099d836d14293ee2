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
