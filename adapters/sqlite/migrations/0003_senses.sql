-- A sense that is on, with its latest reading. A row with no person belongs to the entity.
CREATE TABLE sources_sensed (
    id TEXT PRIMARY KEY
);
