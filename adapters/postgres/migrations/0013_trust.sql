SELECT 1;

-- Following words.

-- Forgetting by asking.

-- What has been sent.

-- Guarding the store.

-- Keys.
