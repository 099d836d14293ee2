"""What the rest runs on: jobs, language models, the embedder, indexing, and what may leave the machine."""
