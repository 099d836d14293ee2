"""Erasing: from every table and index, and then from the disk."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...engine.model.erasure import Erasure, Redaction, literal
from ...engine.model.errors import BadInput
from ...engine.model.journal import ERASED, Message, Span
from ...engine.model.memory import Memory
from ...engine.model.plans import Plan
from ...engine.ports.jobs import JobKind
from .cascade import resting_on, unindex
from .database import IN_LIST, Database, Queries, as_json
from .imports import scrub_imports
from .jobs import enqueue
from .knowing_cascade import lose_words, scrub_wordings, wordings_holding
from .map_cascade import names_holding, scrub_map, take_off_the_map
from .memory_rows import select_memories
from .message_rows import history_tokens, select_messages
from .people import advance, touch
from .plan_rows import select_plans
from .receipts import scrub_traces
from .share_rows import repeated, select_shares


@dataclass(frozen=True)
class SqlEraser:
    database: Database

    async def containing(self, person: str, text: str) -> tuple[list[Message], list[Memory]]:
        where, values = "m.person = ? AND instr(literal(text), ?)", [person, literal(text)]
        read = self.database.read
        return await select_messages(read, where, values), await select_memories(read, where, values)

    async def quoting(self, person: str, messages: Sequence[str]) -> list[Message]:
        replies = as_json(await resting_on(self.database.read, person, "receipt", messages))
        where = f"m.person = ? AND id {IN_LIST} AND (recall_mode OR reply_to IS NULL)"
        return await select_messages(self.database.read, where, [person, replies])

    async def facets_citing(self, person: str, messages: Sequence[str]) -> list[Memory]:
        ids = as_json(await resting_on(self.database.read, person, "memory", messages))
        return await select_memories(
            self.database.read, f"person = ? AND id {IN_LIST} AND +kind = 'facet'", [person, ids]
        )

    async def plans_holding(self, person: str, cuts: Sequence[Span], text: str) -> list[Plan]:
        read = self.database.read
        rows = await read.all(
            """SELECT plan FROM plan_changes WHERE person = ?
            AND instr(literal(json_extract(after, '$.text') || ' ' || json_extract(after, '$.cue')), ?)""",
            [person, literal(text) or None],
        )
        named = [row["plan"] for row in rows]
        cited = await resting_on(read, person, "plan", [cut.message for cut in cuts])
        plans = await select_plans(read, f"person = ? AND id {IN_LIST}", [person, as_json(named + cited)])
        return [p for p in plans if p.id in named or (p.source and any(map(p.source.overlaps, cuts)))]

    async def wordings_holding(self, person: str, text: str) -> list[str]:
        read, needle = self.database.read, literal(text)
        if not needle:
            return []
        return [*await wordings_holding(read, person, needle), *await names_holding(read, person, needle)]

    async def erase(self, person: str, erasure: Erasure, jobs: Sequence[JobKind]) -> None:
        async with self.database.transaction(lengthy=True) as tx:
            await end_shares(tx, person, await _shared(tx, person, erasure), jobs)
            await _take_out(tx, person, erasure, jobs)
            await tx.dialect.merge_keywords(tx)
        await self.database.wipe()


async def end_shares(tx: Queries, person: str, memories: Sequence[str], jobs: Sequence[JobKind]) -> None:
    """Stop sharing these memories, and erase them from what the entity has said to other people."""
    for share in await select_shares(tx, f"s.person = ? AND s.memory {IN_LIST}", [person, as_json(memories)]):
        for listener, erasure in (await repeated(tx, share)).items():
            await _take_out(tx, listener, erasure, jobs)
        await tx.run("DELETE FROM shares WHERE id = ?", [share.id])
        await touch(tx, person, share.memory.sources)


async def _shared(tx: Queries, person: str, erasure: Erasure) -> list[str]:
    """A share keeps the wording that it was given with, which its memory may since have lost."""
    sql = "SELECT memory FROM shares WHERE person = ? AND instr(literal(text), ?)"
    worded = await tx.all(sql, [person, literal(erasure.text) or None])
    return [*(memory.id for memory in erasure.memories), *(row["memory"] for row in worded)]


async def _take_out(tx: Queries, person: str, erasure: Erasure, jobs: Sequence[JobKind]) -> None:
    await _drop_memories(tx, person, erasure.memories)
    await _drop_plans(tx, person, erasure.plans)
    for redaction in erasure.redactions:
        await _redact(tx, redaction, jobs)
    await _scrub_receipts(tx, person, erasure)
    await scrub_traces(tx, person)
    await scrub_map(tx, person, literal(erasure.text))
    if erasure.text:
        await _scrub_log(tx, person, literal(erasure.text))
        await scrub_imports(tx, person, literal(erasure.text))
        await scrub_wordings(tx, person, literal(erasure.text))
        await tx.run(
            "UPDATE marks SET topic = '' WHERE person = ? AND instr(literal(topic), ?)",
            [person, literal(erasure.text)],
        )


async def _drop_memories(tx: Queries, person: str, memories: Sequence[Memory]) -> None:
    """What an erased memory had superseded stays superseded: forgetting Porto is not moving back."""
    for memory in memories:
        noted = await tx.all(
            "SELECT source FROM changes WHERE (person, memory) = (?, ?)", [person, memory.id]
        )
        await touch(tx, person, [*memory.sources, *(row[0] for row in noted if row[0])])
        await tx.run(
            """UPDATE memories SET successor = (SELECT successor FROM memories WHERE person = ?1 AND id = ?2)
            WHERE person = ?1 AND successor = ?2""",
            [person, memory.id],
        )
        await tx.run("DELETE FROM memories WHERE person = ? AND id = ?", [person, memory.id])


async def _drop_plans(tx: Queries, person: str, plans: Sequence[Plan]) -> None:
    values = [person, as_json([plan.id for plan in plans])]
    noted = await tx.all(f"SELECT source FROM plan_changes WHERE person = ? AND plan {IN_LIST}", values)
    await touch(tx, person, [row["source"] for row in noted if row["source"]])
    await tx.run(f"DELETE FROM plans WHERE person = ? AND id {IN_LIST}", values)


async def _redact(tx: Queries, redaction: Redaction, jobs: Sequence[JobKind]) -> None:
    old = redaction.message
    new = replace(old, text=redaction.text, status="stopped" if old.status == "writing" else old.status)
    tokens = history_tokens(new)
    totals = await advance(tx, old.person, tokens=0 if old.replaced_by else tokens - history_tokens(old))
    changed = await tx.value(
        """UPDATE messages SET text = ?, status = ?, tokens = ?, revision = ?
        WHERE person = ? AND id = ? AND (text = ? OR status = 'writing') RETURNING 1""",
        [new.text, new.status, tokens, totals.revision, old.person, old.id, old.text],
    )
    if not changed:
        raise BadInput("The conversation has changed since the preview, so nothing was erased. Try again.")
    await tx.run("DELETE FROM sources WHERE (person, kind, id) = (?, 'echo', ?)", [old.person, old.id])
    for cut in reversed(redaction.cuts):
        await _shift_spans(tx, old.person, cut)
    await take_off_the_map(tx, old.person, old.id, redaction.cuts)
    await unindex(tx, old.person, old.id)
    await lose_words(tx, old.person, old.id, redaction.cuts)
    if new.recallable:
        await enqueue(tx, old.person, old.id, jobs)


async def _shift_spans(tx: Queries, person: str, cut: Span) -> None:
    """Those of memories, after a cut. They are taken out first, since one may move to where another was."""
    shift = len(ERASED) - (cut.end - cut.start)
    rows = await tx.all(
        """DELETE FROM sources WHERE (person, source_kind, source_id, kind) = (?, 'message', ?, 'memory')
        AND start >= ? RETURNING id, start, stop""",
        [person, cut.message, cut.end],
    )
    await tx.run_many(
        "INSERT OR REPLACE INTO sources VALUES (?, 'memory', ?, 'message', ?, ?, ?)",
        [(person, id, cut.message, start + shift, stop + shift) for id, start, stop in rows],
    )


async def _scrub_receipts(tx: Queries, person: str, erasure: Erasure) -> None:
    changed = {redaction.message.id for redaction in erasure.redactions}
    gone = {each.id for each in (*erasure.memories, *erasure.plans)}
    cited = [*changed, *(source for memory in erasure.memories for source in memory.sources)]
    needle = literal(erasure.text) or None
    rows = await tx.all(
        f"""SELECT key, items FROM receipts WHERE person = ?1 AND (reply {IN_LIST}
            OR reply IN (SELECT id FROM messages WHERE person = ?1 AND reply_to {IN_LIST})
            OR instr(literal(coalesce(prompt, '') || items), ?))""",
        [person, as_json(await resting_on(tx, person, "receipt", cited)), as_json(cited), needle],
    )

    def scrubbed(item: dict[str, Any]) -> dict[str, Any]:
        sources = {*item.get("sources", ()), *(span[0] for span in item.get("spans", ()))}
        if (
            sources & changed
            or item.get("memory", item.get("plan")) in gone
            or (needle and needle in literal(item.get("text", "")))
        ):
            return {
                "lane": item["lane"],
                "text": ERASED,
                "reason": "Erased since",
                "tokens": item.get("tokens", 0),
            }
        return item

    for key, stored in rows:
        items = json.loads(stored)
        items |= {part: [scrubbed(item) for item in items[part]] for part in ("used", "unused")}
        sql = "UPDATE receipts SET items = ?, prompt = NULL WHERE (person, key) = (?, ?)"
        await tx.run(sql, [as_json(items), person, key])


async def _scrub_log(tx: Queries, person: str, needle: str) -> None:
    """The log keeps the wording that a memory had before it was edited."""
    await tx.run(
        "DELETE FROM changes WHERE person = ? AND instr(literal(json_extract(before, '$.text')), ?)",
        [person, needle],
    )
