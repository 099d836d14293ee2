"""Code, drafts, pastes and files, kept as documents with versions."""
