"""Rolling summaries: the journal folded into blocks, for broad questions."""
