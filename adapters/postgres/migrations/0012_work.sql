-- Replies.
ALTER TABLE messages ADD COLUMN thinking TEXT NOT NULL DEFAULT '';

-- Files.
ALTER TABLE messages ADD COLUMN file TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN page INTEGER NOT NULL DEFAULT 0;

-- Documents.

-- Projects.

-- Hand-offs.

-- The budget.
