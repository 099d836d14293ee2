-- Replies.
ALTER TABLE messages ADD COLUMN thinking TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN prompt_tokens INTEGER;
ALTER TABLE messages ADD COLUMN reply_tokens INTEGER;
ALTER TABLE messages ADD COLUMN cost REAL;

-- Versions of a message.
CREATE INDEX messages_set_aside ON messages (person, place) WHERE replaced_by IS NOT NULL;

-- Files.
ALTER TABLE messages ADD COLUMN file TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN page INTEGER NOT NULL DEFAULT 0;
CREATE TABLE pictures (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL, -- That of its message.
    media_type TEXT NOT NULL,
    data TEXT NOT NULL, -- In base64.
    PRIMARY KEY (person, id)
);

-- Documents.
CREATE TABLE document_versions (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    document TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    place INTEGER NOT NULL,
    role TEXT NOT NULL,
    code INTEGER NOT NULL,
    language TEXT NOT NULL,
    attached INTEGER NOT NULL,
    partial INTEGER NOT NULL,
    base TEXT NOT NULL,
    name TEXT NOT NULL,
    naming INTEGER NOT NULL,
    named_in TEXT NOT NULL,
    PRIMARY KEY (person, id)
) WITHOUT ROWID;
CREATE INDEX document_versions_by_document ON document_versions (person, document);
CREATE INDEX document_versions_by_time ON document_versions (person, said_at, place);
INSERT INTO jobs (person, kind, message, not_before)
SELECT person, 'documents', id, -4611686018427387904 FROM messages
WHERE replaced_by IS NULL AND length(text) >= 80 ORDER BY person, said_at, place;

-- Projects.
CREATE TABLE projects (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    founded_at INTEGER NOT NULL,
    former TEXT NOT NULL,
    by_hand INTEGER NOT NULL,
    PRIMARY KEY (person, id)
);
CREATE TABLE placings (
    person TEXT NOT NULL,
    message TEXT NOT NULL,
    project TEXT NOT NULL,
    how TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    PRIMARY KEY (person, message, project),
    FOREIGN KEY (person, project) REFERENCES projects (person, id) ON DELETE CASCADE
);
CREATE INDEX placings_by_project ON placings (person, project, said_at);
CREATE TABLE project_notes (
    person TEXT NOT NULL,
    id TEXT NOT NULL,
    project TEXT NOT NULL,
    kind TEXT NOT NULL,
    message TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    PRIMARY KEY (person, id),
    FOREIGN KEY (person, project) REFERENCES projects (person, id) ON DELETE CASCADE
);
CREATE INDEX project_notes_by_project ON project_notes (person, project, said_at);
CREATE INDEX project_notes_by_message ON project_notes (person, message);
CREATE TABLE project_choices (
    person TEXT NOT NULL PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    project TEXT,
    chosen_at INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    FOREIGN KEY (person, project) REFERENCES projects (person, id) ON DELETE CASCADE
);

-- Hand-offs.
CREATE TABLE handoffs (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    last TEXT NOT NULL,
    began_at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    prose TEXT NOT NULL,
    PRIMARY KEY (person, id)
);
CREATE INDEX handoffs_in_order ON handoffs (person, ended_at);
