"""mem0, storing each message as it is."""

from json_lines import serve


class Mem0:
    def __init__(self, folder, url, dimensions):
        from mem0 import Memory

        store = {"path": f"{folder}/qdrant", "on_disk": True, "embedding_model_dims": dimensions}
        self.memory = Memory.from_config(
            {
                "embedder": {"provider": "huggingface", "config": {"huggingface_base_url": url}},
                "vector_store": {"provider": "qdrant", "config": store},
                # Required, and never called.
                "llm": {"provider": "openai", "config": {"api_key": "unused", "openai_base_url": url}},
                "history_db_path": f"{folder}/history.db",
            }
        )

    def add(self, documents):
        for each in documents:
            message = {"role": each["role"], "content": each["text"]}
            self.memory.add([message], user_id="me", metadata={"message": each["id"]}, infer=False)

    def search(self, text, limit):
        found = self.memory.search(text, top_k=limit, filters={"user_id": "me"}, threshold=0.0)
        return [hit["metadata"]["message"] for hit in found["results"]]

    def close(self):
        self.memory.vector_store.client.close()
        self.memory.close()


serve(Mem0)
