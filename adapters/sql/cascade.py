"""Edits and erasure: from the journal, through every derived kind, and then from the disk."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from ...engine.language.caches import empty_caches
from ...engine.model.erasure import Erasure, Redaction, literal
from ...engine.model.errors import BadInput
from ...engine.model.journal import Message, Span
from ...engine.model.losses import Loss
from ...engine.model.memory import Memory
from ...engine.model.plans import Plan
from ...engine.ports.jobs import JobKind
from .database import IN_LIST, Database, Queries, as_json
from .jobs import enqueue
from .keys import key_ids
from .kinds import KINDS
from .memory_rows import select_memories
from .message_rows import history_tokens, select_messages
from .people import advance, touch
from .plan_rows import select_plan_changes, select_plans
from .removal import delete_messages, memories_of, unlink
from .share_rows import repeated, select_shares, share_scopes
from .sources import move_spans, resting_on
from .thinking import drop_thinking, erase_thinking, thinking_holding
from .wipes import owe_wipe, wipe


async def take_back(tx: Queries, loss: Loss) -> None:
    """Undo what followed from the words that a message has lost."""
    key = [loss.person, loss.message]
    await tx.run("DELETE FROM jobs WHERE person = ? AND message = ? AND kind != 'reread'", key)
    await tx.run(
        "DELETE FROM passages WHERE message = (SELECT key FROM messages WHERE person = ? AND id = ?)", key
    )
    for kind in reversed(KINDS):
        await kind.lose(tx, loss)
    await move_spans(tx, loss)


async def give_back(tx: Queries, message: Message, at: datetime) -> None:
    """For a replaced message that counts again. Its jobs derive afresh whatever was deleted."""
    for kind in KINDS:
        await kind.regain(tx, message, at)


@dataclass(frozen=True)
class SqlEraser:
    database: Database

    async def containing(self, person: str, text: str) -> tuple[list[Message], list[Memory]]:
        where, values = "m.person = ? AND instr(literal(text), ?)", [person, literal(text)]
        read, labelled = self.database.read, "m.person = ? AND instr(literal(text || ' ' || label), ?)"
        return await select_messages(read, where, values), await select_memories(read, labelled, values)

    async def quoting(self, person: str, messages: Sequence[str]) -> list[Message]:
        replies = as_json(await resting_on(self.database.read, person, "receipt", messages))
        where = f"m.person = ? AND id {IN_LIST} AND (recall_mode OR reply_to IS NULL)"
        return await select_messages(self.database.read, where, [person, replies])

    async def facets_citing(self, person: str, messages: Sequence[str]) -> list[Memory]:
        ids = as_json(await resting_on(self.database.read, person, "memory", messages))
        return await select_memories(
            self.database.read, f"person = ? AND id {IN_LIST} AND +kind = 'facet'", [person, ids]
        )

    async def plans_holding(self, person: str, cuts: Sequence[Span], pattern: str | None) -> list[Plan]:
        read = self.database.read
        rows = await read.all(
            """SELECT plan FROM plan_changes WHERE person = ?
            AND holds(literal(json_extract(after, '$.text') || ' ' || json_extract(after, '$.cue') || ' '
                || coalesce(json_extract(after, '$.anchor.words'), '') || ' '
                || coalesce(json_extract(after, '$.anchor.title'), '') || ' '
                || coalesce(json_extract(after, '$.doubt.unused'), '') || ' '
                || coalesce(json_extract(after, '$.doubt.assumed'), '')), ?)""",
            [person, pattern],
        )
        named = [row["plan"] for row in rows]
        messages = [person, as_json([cut.message for cut in cuts])]
        for change in (
            await select_plan_changes(read, f"person = ? AND source {IN_LIST}", messages)
        ).values():
            plan = change.after  # Its doubt may quote a later message than its source.
            if (plan.doubt.unused or plan.doubt.assumed) and (
                not plan.source or plan.source.message != change.source
            ):
                named.append(plan.id)
        cited = await resting_on(read, person, "plan", [cut.message for cut in cuts])
        plans = await select_plans(read, f"person = ? AND id {IN_LIST}", [person, as_json(named + cited)])
        return [p for p in plans if p.id in named or (p.source and any(map(p.source.overlaps, cuts)))]

    async def wordings_holding(self, person: str, text: str) -> list[str]:
        found = [each for kind in KINDS for each in await kind.holding(self.database.read, person, text)]
        found += await thinking_holding(self.database.read, person, text)
        return list(dict.fromkeys(found))

    async def wordings_drawn_from(self, person: str, cuts: Sequence[Span]) -> list[str]:
        read = self.database.read
        return [each for kind in KINDS for each in await kind.drawn_from(read, person, cuts) if each]

    async def erase(self, person: str, erasure: Erasure, jobs: Sequence[JobKind]) -> None:
        shared = partial(_shared, person=person, erasure=erasure)
        async with ending_shares(self.database, person, shared, jobs) as tx:
            await _take_out(tx, person, erasure, jobs)
            await key_ids(tx, person)
            await tx.dialect.merge_keywords(tx)
            await owe_wipe(tx)
        await wipe(self.database)

    async def count(self) -> int:
        return await self.database.read.value("SELECT count(*) FROM wipes")

    async def remove(self, person: str, erasure: Erasure, jobs: Sequence[JobKind]) -> None:
        async def shared(tx: Queries) -> list[str]:
            return [memory.id for memory in await memories_of(tx, person, erasure.removed)]

        async with ending_shares(self.database, person, shared, jobs) as tx:
            where, ids = f"m.person = ? AND m.id {IN_LIST}", as_json([each.id for each in erasure.removed])
            messages = await select_messages(tx, where, [person, ids])
            memories = await memories_of(tx, person, messages)
            for message in messages:
                await take_back(tx, Loss(person, message.id))  # As for an edit, which gives back the retired.
            await _take_out(tx, person, replace(erasure, memories=memories), jobs)
            await unlink(tx, person, memories)
            await delete_messages(tx, person, messages)
        empty_caches()


@asynccontextmanager
async def ending_shares(
    database: Database,
    person: str,
    memories: Callable[[Queries], Awaitable[Sequence[str]]],
    jobs: Sequence[JobKind],
    *scopes: str,
) -> AsyncGenerator[Queries]:
    """A transaction of the person's in which these memories have stopped being shared.

    It also holds up whoever was told one of them, and nobody else. Who that is can change until their
    scopes are held, so it begins again until it has them all.
    """
    held = {person, *scopes}
    while True:
        async with database.transaction(*held, lengthy=True) as tx:
            ending = await memories(tx)
            if (needed := await share_scopes(tx, person, ending)) <= held:
                await _end_shares(tx, person, ending, jobs)
                yield tx
                return
        held |= needed


async def _end_shares(tx: Queries, person: str, memories: Sequence[str], jobs: Sequence[JobKind]) -> None:
    """Stop sharing these memories, and erase them from what the entity has said to other people."""
    for share in await select_shares(tx, f"s.person = ? AND s.memory {IN_LIST}", [person, as_json(memories)]):
        for listener, erasure in (await repeated(tx, share)).items():
            await _take_out(tx, listener, erasure, jobs)
        told = "SELECT person, id FROM sources WHERE source_kind = 'share' AND source_id = ?"
        for listener, reply in await tx.all(told, [share.id]):
            await drop_thinking(tx, listener, [reply])
        await tx.run("DELETE FROM shares WHERE id = ?", [share.id])
        await touch(tx, person, share.memory.sources)


async def _shared(tx: Queries, person: str, erasure: Erasure) -> list[str]:
    """A share keeps the wording that it was given with, which its memory may since have lost."""
    sql = "SELECT memory FROM shares WHERE person = ? AND holds(literal(text), ?)"
    worded = await tx.all(sql, [person, erasure.pattern])
    return [*(memory.id for memory in erasure.memories), *(row["memory"] for row in worded)]


async def _take_out(tx: Queries, person: str, erasure: Erasure, jobs: Sequence[JobKind]) -> None:
    await erase_thinking(tx, person, erasure)
    for kind in KINDS:
        await kind.drop(tx, person, erasure)
    for redaction in erasure.redactions:
        await _redact(tx, redaction, jobs)
    for kind in KINDS:
        await kind.scrub(tx, person, erasure)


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
    await take_back(tx, Loss(old.person, old.id, redaction.cuts))
    if new.recallable:
        await enqueue(tx, old.person, old.id, ["index", "reindex", "documents"] if old.file else jobs)
