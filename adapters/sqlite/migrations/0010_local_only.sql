-- A memory or a topic that no hosted model may see. The messages that it holds are rows of `sources`
-- (kind 'held', source kind 'mark'). `memory` is no foreign key, since erasing must not let those go.
CREATE TABLE marks (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    memory TEXT,
    topic TEXT NOT NULL,
    swept INTEGER NOT NULL,
    filed_under TEXT, -- A topic of the map.
    PRIMARY KEY (person, id)
) WITHOUT ROWID;
