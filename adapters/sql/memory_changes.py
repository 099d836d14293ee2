"""Writing changes to memories, and reading their log."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from ...engine.model.journal import Message
from ...engine.model.memory import Change, LogEntry, Memory
from ...engine.model.memory_terms import filing_keys
from .database import IN_LIST, Queries, as_json, from_micros, to_micros
from .memory_rows import COLUMNS, FIELDS, lookup_columns, memory_from, memory_row, select_memories
from .people import touch
from .sources import cite_spans, uncite

_NOT_LOGGED = ("vector", "vector_model", "settled")


async def still_as_read(tx: Queries, message: Message) -> bool:
    sql = "SELECT 1 FROM messages WHERE person = ? AND id = ? AND text = ? AND replaced_by IS NULL"
    return bool(await tx.value(sql, [message.person, message.id, message.text]))


async def write_changes(tx: Queries, person: str, changes: Sequence[Change], at: datetime) -> bool:
    ids = as_json([change.after.id for change in changes])
    rows = await tx.all(f"SELECT id FROM memories WHERE person = ? AND id {IN_LIST}", [person, ids])
    stored = {row["id"] for row in rows}
    new = {change.after.id for change in changes if change.before is None}
    if any(change.after.id not in stored and change.after.id not in new for change in changes):
        return False
    for change in changes:
        if change.before is None and change.after.id in stored:
            continue  # Another process got there first.
        before = await (
            update_memory(tx, change.before, change.after)
            if change.before
            else insert_memory(tx, change.after)
        )
        if change.action and before:
            await tx.run(
                "INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, FALSE)",
                [
                    person,
                    change.after.id,
                    to_micros(at),
                    change.action,
                    change.by,
                    change.reason,
                    change.source,
                    as_json(before),
                ],
            )
    if altered := [c.after.id for c in changes if c.before and _alters_lookups(c.before, c.after)]:
        await refresh_lookups(tx, person, altered)
    moved = [s for c in changes if c.before and c.before.state != c.after.state for s in c.after.sources[:1]]
    await touch(tx, person, [*moved, *(c.source for c in changes if c.source and c.action)])
    return True


async def read_log(queries: Queries, where: str, parameters: Sequence[object]) -> list[LogEntry]:
    rows = await queries.all(
        f"""SELECT c.key AS entry, c.at, c.action, c.author, c.reason, c.source, c.before, c.undone, {COLUMNS}
        FROM changes AS c CROSS JOIN memories AS m ON (m.person, m.id) = (c.person, c.memory)
        WHERE {where}""",
        parameters,
    )
    return [
        LogEntry(
            key=row["entry"],
            about=row["id"],
            at=from_micros(row["at"]),
            action=row["action"],
            reason=row["reason"],
            source=row["source"],
            by=row["author"],
            undone=bool(row["undone"]),
            memory=memory_from(dict(row)),
            reverted=memory_from(dict(row) | json.loads(row["before"])),
            fields=tuple(name for name in json.loads(row["before"]) if name in FIELDS),
        )
        for row in rows
    ]


async def refresh_lookups(tx: Queries, person: str, ids: Sequence[str]) -> None:
    """From the rows as they now are, since several changes may each have set a part."""
    memories = await select_memories(tx, f"person = ? AND id {IN_LIST}", [person, as_json(list(ids))])
    await tx.run_many(
        """UPDATE memories SET standing = :standing, review_at = :review_at
        WHERE person = :person AND id = :id AND (standing, review_at) IS NOT (:standing, :review_at)""",
        [{"person": person, "id": memory.id, **lookup_columns(memory)} for memory in memories],
    )


def _alters_lookups(before: Memory, after: Memory) -> bool:
    return replace(before, settled=after.settled) != after


async def insert_memory(tx: Queries, memory: Memory) -> dict[str, Any]:
    row = memory_row(memory) | lookup_columns(memory)
    names = ", ".join(row), ", ".join(f":{name}" for name in row)
    key = await tx.value("INSERT INTO memories ({}) VALUES ({}) RETURNING key".format(*names), row)
    await tx.dialect.file_terms(tx, "memory_keywords", memory.person, [(key, filing_keys(memory))])
    await cite_spans(tx, memory.person, "memory", memory.id, memory.spans)
    return {"state": "retracted"}


async def update_memory(tx: Queries, before: Memory, after: Memory) -> dict[str, Any]:
    """Returns the old values of what changed."""
    fields = [name for name in FIELDS if getattr(before, name) is not getattr(after, name)]
    old, new = memory_row(before, fields), memory_row(after, fields)
    changed = [name for name in new if new[name] != old[name]]
    if before.spans != after.spans:
        await uncite(tx, after.person, "memory", after.id)
        await cite_spans(tx, after.person, "memory", after.id, after.spans)
    if not changed:
        return {}
    settings = ", ".join(f"{name} = :{name}" for name in changed)
    key = await tx.value(
        f"UPDATE memories SET {settings} WHERE person = :person AND id = :id RETURNING key",
        new | {"person": after.person, "id": after.id},
    )
    if not {"text", "label", "subject", "attribute"}.isdisjoint(changed):
        await tx.dialect.file_terms(tx, "memory_keywords", after.person, [(key, filing_keys(after))])
    return {name: old[name] for name in changed if name not in _NOT_LOGGED}
