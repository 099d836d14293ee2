"""Taking messages out of the journal altogether, as if they had never been added."""

from collections.abc import Sequence
from dataclasses import replace

from ...engine.model.journal import Message
from ...engine.model.losses import last_stated
from ...engine.model.memory import Memory
from .database import IN_LIST, Queries, as_json
from .memory_changes import refresh_lookups, update_memory
from .memory_rows import select_memories
from .message_rows import history_tokens, select_messages
from .people import advance
from .sources import resting_on
from .wipes import owe_wipe


async def memories_of(tx: Queries, person: str, messages: Sequence[Message]) -> list[Memory]:
    ids = await resting_on(tx, person, "memory", [message.id for message in messages])
    return await select_memories(tx, f"person = ? AND id {IN_LIST}", [person, as_json(ids)])


async def unlink(tx: Queries, person: str, gone: Sequence[Memory]) -> None:
    """Other memories lose the doubt that these cast on them, and the later time that a repeat gave them."""
    ids = {memory.id for memory in gone}
    keepers = {memory.successor for memory in gone if memory.state == "merged"} - ids
    where = f"person = ? AND (length(revised_by) > 2 OR id {IN_LIST})"
    for old in await select_memories(tx, where, [person, as_json(list(keepers - {None}))]):
        new = replace(old, revised_by=tuple(id for id in old.revised_by if id not in ids))
        if old.id in keepers and any(old.place == memory.place for memory in gone):
            [own] = await select_messages(tx, "m.person = ? AND m.id = ?", [person, old.sources[0]])
            merged = "person = ? AND successor = ? AND state = 'merged'"
            new = last_stated(new, own, await select_memories(tx, merged, [person, old.id]))
        if new != old:
            await update_memory(tx, old, new)
            await refresh_lookups(tx, person, [old.id])


async def delete_messages(tx: Queries, person: str, messages: Sequence[Message]) -> None:
    """Once nothing is derived from them. What is held local-only stays so, in case they come back."""
    values = [person, as_json([message.id for message in messages])]
    for rows in (
        "jobs WHERE person = ? AND message",
        "receipts WHERE person = ? AND reply",
        "sources WHERE person = ? AND source_kind = 'message' AND source_id",
        "sources WHERE person = ? AND kind IN ('receipt', 'muted', 'edited') AND id",
        "messages WHERE person = ? AND id",
    ):
        await tx.run(f"DELETE FROM {rows} {IN_LIST}", values)
    current = [message for message in messages if not message.replaced_by]
    await advance(tx, person, messages=-len(current), tokens=-sum(map(history_tokens, current)))
    await owe_wipe(tx, len(messages))
