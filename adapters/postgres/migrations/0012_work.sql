-- Replies.
ALTER TABLE messages ADD COLUMN thinking TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN prompt_tokens BIGINT;
ALTER TABLE messages ADD COLUMN reply_tokens BIGINT;
ALTER TABLE messages ADD COLUMN cost FLOAT;

-- Versions of a message.
CREATE INDEX messages_set_aside ON messages (person, place) WHERE replaced_by IS NOT NULL;

-- Files.
ALTER TABLE messages ADD COLUMN file TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN page INTEGER NOT NULL DEFAULT 0;
CREATE TABLE pictures (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT COLLATE "C" NOT NULL, -- That of its message.
    media_type TEXT NOT NULL,
    data TEXT NOT NULL, -- In base64.
    PRIMARY KEY (person, id)
);

-- Documents.
CREATE TABLE document_versions (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT COLLATE "C" NOT NULL,
    document TEXT COLLATE "C" NOT NULL,
    said_at BIGINT NOT NULL,
    place BIGINT NOT NULL,
    role TEXT COLLATE "C" NOT NULL,
    code BOOLEAN NOT NULL,
    language TEXT COLLATE "C" NOT NULL,
    attached BOOLEAN NOT NULL,
    partial BOOLEAN NOT NULL,
    base TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    naming BIGINT NOT NULL,
    named_in TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (person, id)
);
CREATE INDEX document_versions_by_document ON document_versions (person, document);
CREATE INDEX document_versions_by_time ON document_versions (person, said_at, place);
INSERT INTO jobs (person, kind, message, not_before)
SELECT person, 'documents', id, -4611686018427387904 FROM messages
WHERE replaced_by IS NULL AND length(text) >= 80 ORDER BY person, said_at, place;

-- Projects.
CREATE TABLE projects (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    founded_at BIGINT NOT NULL,
    former TEXT COLLATE "C" NOT NULL,
    by_hand BOOLEAN NOT NULL,
    PRIMARY KEY (person, id)
);
CREATE TABLE placings (
    person TEXT COLLATE "C" NOT NULL,
    message TEXT COLLATE "C" NOT NULL,
    project TEXT COLLATE "C" NOT NULL,
    how TEXT COLLATE "C" NOT NULL,
    said_at BIGINT NOT NULL,
    PRIMARY KEY (person, message, project),
    FOREIGN KEY (person, project) REFERENCES projects (person, id) ON DELETE CASCADE
);
CREATE INDEX placings_by_project ON placings (person, project, said_at);
CREATE TABLE project_notes (
    person TEXT COLLATE "C" NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    project TEXT COLLATE "C" NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    message TEXT COLLATE "C" NOT NULL,
    said_at BIGINT NOT NULL,
    PRIMARY KEY (person, id),
    FOREIGN KEY (person, project) REFERENCES projects (person, id) ON DELETE CASCADE
);
CREATE INDEX project_notes_by_project ON project_notes (person, project, said_at);
CREATE INDEX project_notes_by_message ON project_notes (person, message);
CREATE TABLE project_choices (
    person TEXT COLLATE "C" NOT NULL PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    project TEXT COLLATE "C",
    chosen_at BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    FOREIGN KEY (person, project) REFERENCES projects (person, id) ON DELETE CASCADE
);

-- Hand-offs.
CREATE TABLE handoffs (
    person TEXT COLLATE "C" NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT COLLATE "C" NOT NULL,
    last TEXT COLLATE "C" NOT NULL,
    began_at BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    prose TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (person, id)
);
CREATE INDEX handoffs_in_order ON handoffs (person, ended_at);
