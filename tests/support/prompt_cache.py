"""OpenRouter before Anthropic's prompt cache, by the rules in Anthropic's guide to prompt caching.

A request writes one entry at each marked block, for the whole prefix up to it, and has at most four marks.
A read looks for an earlier write at a mark or within 20 blocks back from it. A prefix under the model's
minimum is not cached. A mark at the top level stands for one on the last block. Entries do not expire here.
"""

from dataclasses import dataclass

from support.model_server import ModelServer, Refusal

LOOK_BACK, MOST_MARKS, LEAST_TOKENS = 20, 4, 1_024


@dataclass(frozen=True)
class Bill:
    prompt: int
    read: int
    written: int

    @property
    def price(self):
        """In tokens at the plain price."""
        return self.prompt - self.read - self.written + 0.1 * self.read + 1.25 * self.written


class CachingServer(ModelServer):
    def __init__(self, model="anthropic/claude-sonnet-4.5"):
        super().__init__("openrouter", models=[model], window=200_000)
        self.bills = []
        self._entries = set()

    def _next_step(self, body):
        blocks = [(each["role"], part) for each in body["messages"] for part in _parts(each.get("content"))]
        marks = [n for n, (_, part) in enumerate(blocks, 1) if "cache_control" in part]
        marks += [len(blocks)] * ("cache_control" in body)
        if len(marks) > MOST_MARKS:
            return Refusal(400, "A maximum of 4 blocks with cache_control may be provided.")
        texts = tuple((role, part.get("text", "")) for role, part in blocks)
        looked_at = [texts[:n] for mark in marks for n in range(mark, max(0, mark - LOOK_BACK), -1)]
        read = max((self._size(prefix) for prefix in looked_at if prefix in self._entries), default=0)
        kept = [texts[:mark] for mark in marks if self._size(texts[:mark]) >= LEAST_TOKENS]
        self._entries.update(kept)
        self.bills.append(Bill(self._size(texts), read, max(map(self._size, kept), default=read) - read))
        return super()._next_step(body)

    def _size(self, prefix):
        return sum(self.count_tokens(text) for _, text in prefix)


def _parts(content):
    return [{"text": content}] if isinstance(content, str) else content or []
