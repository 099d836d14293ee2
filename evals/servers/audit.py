"""Checking that nothing was lost or repeated, and weighing the store."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from ...adapters.sql.database import Queries
from ...engine.entity import Entity
from ...engine.ports.memories import Selection

_ALL = 10_000
_PARTS = {
    "Journal": ("messages",),
    "Vectors": ("vectors",),
    "Passages and keywords": ("passages", "keywords"),
    "Receipts": ("receipts",),
}
REST = "Memories, sources and the rest"


@dataclass(frozen=True)
class Audit:
    lost: Counter[str]
    repeated: Counter[str]
    interrupted: int
    """Replies that died with their process, and are marked for Retry."""


async def audit(entity: Entity, said: Mapping[str, Mapping[str, str]], asked: Mapping[str, str]) -> Audit:
    """`said` holds each person's messages by id, and `asked` the id of the one that wanted a reply."""
    store, lost, repeated, interrupted = entity.store, Counter[str](), Counter[str](), 0

    def once(what: str, times: int) -> None:
        lost[what] += times == 0
        repeated[what] += max(0, times - 1)

    for person, texts in said.items():
        messages = await store.journal.before(person, None, _ALL)
        stored = Counter((m.id, m.text) for m in messages)
        vectors = await store.index.vectors(person, entity.embedder.name, list(texts))
        indexed = {span.message for span in vectors}
        for id, text in texts.items():
            once("messages", stored[id, text])
            once("index entries", id in indexed)
        replies = [m for m in messages if m.reply_to == asked[person] and m.status != "writing"]
        once("replies", len(replies))
        interrupted += sum(m.status == "failed" for m in replies)
        once("reminders", sum(m.unprompted for m in messages))
        memories = await store.memories.browse(person, Selection(kinds=["fact"]), _ALL)
        once("memories", sum(asked[person] in memory.sources for memory in memories))
        backlog = await store.jobs.backlog(person)
        lost["jobs"] += sum(backlog.waiting.values()) + len(backlog.parked)
    return Audit(lost, repeated, interrupted)


async def weigh(read: Queries) -> dict[str, int]:
    """The bytes of each part, with its indexes and whatever dead rows await the vacuum."""
    rows = await read.all(
        """SELECT relname, pg_total_relation_size(oid) FROM pg_class
        WHERE relnamespace = to_regnamespace(current_schema()) AND relkind = 'r'"""
    )
    sizes = {row[0]: row[1] for row in rows}
    parts = {part: sum(sizes.pop(table) for table in tables) for part, tables in _PARTS.items()}
    return parts | {REST: sum(sizes.values())}
