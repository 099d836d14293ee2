-- The words that a plan was learnt from are a row of `sources` (kind 'plan').
CREATE TABLE plans (
    person TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    state TEXT NOT NULL,
    wake_at INTEGER,
    last_change INTEGER NOT NULL DEFAULT 0,
    plan TEXT NOT NULL, -- JSON: the whole plan.
    PRIMARY KEY (person, id)
);
CREATE INDEX plans_by_state ON plans (person, state, last_change);
CREATE INDEX plans_waking ON plans (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE plan_changes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    plan TEXT NOT NULL,
    action TEXT NOT NULL,
    source TEXT,
    before TEXT, -- JSON, as is `after`.
    after TEXT NOT NULL,
    FOREIGN KEY (person, plan) REFERENCES plans (person, id) ON DELETE CASCADE
);
CREATE INDEX plan_changes_by_plan ON plan_changes (person, plan);
CREATE INDEX plan_changes_by_source ON plan_changes (person, source);

CREATE TRIGGER plan_dropped AFTER DELETE ON plans BEGIN
    DELETE FROM sources WHERE (person, kind, id) = (old.person, 'plan', old.id);
END;

CREATE TABLE reaches (
    person TEXT PRIMARY KEY REFERENCES people (id) ON DELETE CASCADE,
    check_ins INTEGER NOT NULL,
    quiet_from TEXT NOT NULL,
    quiet_until TEXT NOT NULL,
    webhook TEXT NOT NULL,
    checked_in_at INTEGER
) WITHOUT ROWID;
