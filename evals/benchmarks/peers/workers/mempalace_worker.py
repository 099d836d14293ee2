"""MemPalace, with one drawer for each message."""

import os

from json_lines import serve


class MemPalace:
    def __init__(self, folder, url, dimensions):
        os.environ["MEMPALACE_EMBEDDING_MODEL"] = "openai-compat"
        os.environ["MEMPALACE_EMBEDDING_API_URL"] = url
        os.environ["MEMPALACE_EMBEDDING_API_MODEL"] = "minilm"
        from mempalace.palace import get_collection
        from mempalace.searcher import search_memories

        self.folder = folder
        self.drawers = get_collection(folder)
        self.search_memories = search_memories

    def add(self, documents):
        place = {"wing": "me", "room": "general", "chunk_index": 0}
        self.drawers.upsert(
            ids=[each["id"] for each in documents],
            documents=[each["text"] for each in documents],
            # Its search merges candidates by source, so each message is a source of its own.
            metadatas=[{**place, "source_file": each["id"]} for each in documents],
        )

    def search(self, text, limit):
        found = self.search_memories(
            text, self.folder, n_results=limit, candidate_strategy="union", lang="en"
        )
        if "error" in found:
            raise RuntimeError(found["error"])
        return [hit["source_path"] for hit in found["results"]]

    def close(self):
        from mempalace.backends import get_backend

        get_backend("chroma").close_palace(self.folder)


serve(MemPalace)
