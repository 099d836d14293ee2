"""Models behind the `Reranker` port."""
