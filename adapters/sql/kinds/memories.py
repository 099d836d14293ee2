"""Memories, and what hangs on them: their log, echoes, shares and places in the profile."""

from collections.abc import AsyncGenerator, Collection
from datetime import datetime

from ....engine.model.erasure import Erasure
from ....engine.model.export import MemoryChange, Record
from ....engine.model.journal import MAX_MESSAGE_CHARS, Message
from ....engine.model.losses import Loss, memory_after_edit, outliving, reinstated, without_its_question
from ....engine.model.marks import Link
from ....engine.model.memory import Echo, Memory
from ....engine.model.profile import ProfileEntry
from ....engine.people.exporting import all_memories
from ..database import IN_LIST, Database, Queries, as_json, to_micros
from ..jobs import enqueue
from ..memories import SqlMemories
from ..memory_changes import insert_memory, refresh_lookups, update_memory
from ..memory_rows import select_memories, stored_values
from ..message_rows import select_messages
from ..people import touch
from ..profiles import SqlProfiles
from ..sources import resting_on, uncite
from .kind import DerivedKind, Destination, Line, fields_of, insert_row

_PAGE = 500
_CHOSEN_AGAIN = "You went back to this version of the message"
_TURNS_APART = 4
"""How far a memory can be from the message that has its lead."""


class Memories(DerivedKind):
    table = "memories"
    lines = (
        Line(
            "memory",
            Memory,
            "id kind text spans said_at last_said_at touched_at place subject speaker cue about state "
            "critical pinned muted edited strength expires_at ended_at successor revised_by settled "
            "attribute label unsure undated sorts_at",
        ),
    )

    async def lose(self, tx: Queries, loss: Loss) -> None:
        person = loss.person
        if loss.cuts:
            await _drop_erased_questions(tx, person, loss.message)
        if not (loss.is_edit and (ids := await resting_on(tx, person, "memory", [loss.message]))):
            return
        for memory in await _having(tx, person, "id", ids):
            if left := memory_after_edit(memory):
                await update_memory(tx, memory, left)
            else:
                await _delete(tx, memory)
        freed = await _having(tx, person, "successor", ids)
        for memory in freed:
            await update_memory(tx, memory, reinstated(memory))
        await refresh_lookups(tx, person, [*ids, *(memory.id for memory in freed)])
        await tx.run(f"DELETE FROM changes WHERE person = ? AND memory {IN_LIST}", [person, as_json(ids)])
        if freed:
            await enqueue(tx, person, loss.message, ["learn"])

    async def regain(self, tx: Queries, message: Message, at: datetime) -> None:
        """Each is logged as if new, so that it has its note and its undo."""
        person = message.person
        back = [each for each in await _citing(tx, person, [message.id]) if each.state == "withdrawn"]
        for memory in back:
            await update_memory(tx, memory, reinstated(memory))
            row = {"memory": memory.id, "at": at, "action": "remembered", "author": "rules", "undone": False}
            row |= {"reason": _CHOSEN_AGAIN, "source": message.id, "before": as_json({"state": "retracted"})}
            await insert_row(tx, "changes", person=person, **row)
        await refresh_lookups(tx, person, [memory.id for memory in back])

    async def drop(self, tx: Queries, person: str, erasure: Erasure) -> None:
        ids = [memory.id for memory in erasure.memories]
        erased = {memory.id: memory for memory in await _having(tx, person, "id", ids)}
        for memory in erasure.memories:
            sql = "SELECT source FROM changes WHERE (person, memory) = (?, ?)"
            noted = await tx.all(sql, [person, memory.id])
            await touch(tx, person, [*memory.sources, *(row[0] for row in noted if row[0])])
            await _delete(tx, memory)
        for memory in await _having(tx, person, "successor", ids):
            await update_memory(tx, memory, outliving(memory, erased))

    async def links(self, read: Queries, person: str, messages: Collection[str]) -> list[Link]:
        """A memory that begins with a question or a name from an earlier message would give that away."""
        return [
            Link(memory.sources[0], lender)
            for memory in await _citing(read, person, list(messages))
            if memory.lead and (lender := await _lender(read, memory))
        ]

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        for memory in await all_memories(SqlMemories(database), person):
            yield memory

    async def restore(self, to: Destination, record: Memory) -> None:
        await insert_memory(to.tx, record)


class MemoryChanges(DerivedKind):
    table = "changes"
    lines = (Line("memory_change", MemoryChange, "memory at action by reason source undone before"),)
    ruling = "author = 'person' OR undone"

    async def lose(self, tx: Queries, loss: Loss) -> None:
        if loss.is_edit:
            await tx.run("DELETE FROM changes WHERE person = ? AND source = ?", [loss.person, loss.message])

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        """The log keeps the wording and the label that a memory had before it was edited."""
        if erasure.needle:
            sql = """DELETE FROM changes WHERE person = ?1
                AND (holds(literal(json_extract(before, '$.text')), ?2)
                OR holds(literal(json_extract(before, '$.label')), ?2))"""
            await tx.run(sql, [person, erasure.pattern])

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        log, before = list[MemoryChange](), None
        while page := await SqlMemories(database).log(person, before=before, limit=_PAGE):
            log += map(MemoryChange.of, page)
            before = page[-1].key
        for change in reversed(log):
            yield change

    async def restore(self, to: Destination, record: MemoryChange) -> None:
        row = fields_of(record, "memory at action reason source undone")
        before = as_json(stored_values(record.before))
        await insert_row(to.tx, self.table, person=to.person, **row, author=record.by, before=before)


class Echoes(DerivedKind):
    table = "sources"
    lines = (Line("echo", Echo, "memory span"),)

    async def lose(self, tx: Queries, loss: Loss) -> None:
        await uncite(tx, loss.person, "echo", loss.message)
        if loss.cuts:  # A leaning's sentence may have moved back, so all from the first cut on counts.
            rows = await tx.all(
                """DELETE FROM sources WHERE person = ? AND kind IN ('muted', 'edited') AND id = ?
                AND stop > ? RETURNING kind, source_id, start""",
                [loss.person, loss.message, cut := loss.cuts[0].start],
            )
            await tx.run_many(
                "INSERT OR REPLACE INTO sources VALUES (?, ?, ?, 'memory', ?, ?, ?)",
                [(loss.person, k, loss.message, id, min(at, cut), MAX_MESSAGE_CHARS) for k, id, at in rows],
            )

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        sql = "SELECT DISTINCT source_id FROM sources WHERE (person, kind) = (?, 'echo') ORDER BY 1"
        echoed = [row[0] for row in await database.read.all(sql, [person])]
        for echo in await SqlMemories(database).echoes_of(person, echoed):
            yield echo

    async def restore(self, to: Destination, record: Echo) -> None:
        await to.tx.run(
            "INSERT OR IGNORE INTO sources VALUES (?, 'echo', ?, 'memory', ?, ?, ?)",
            [to.person, record.span.message, record.memory, record.span.start, record.span.end],
        )


class Shares(DerivedKind):
    """Ending one reaches into other people's histories, which is for `cascade.ending_shares`."""

    table = "shares"
    ruling = "TRUE"


class ProfileEntries(DerivedKind):
    table = "profile_entries"
    lines = (Line("profile_entry", ProfileEntry, "memory aspect said_at left_out"),)
    ruling = "left_out"

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        for entry in await SqlProfiles(database).entries(person):
            yield entry

    async def restore(self, to: Destination, record: ProfileEntry) -> None:
        await insert_row(to.tx, self.table, person=to.person, **fields_of(record, "memory aspect left_out"))


async def _drop_erased_questions(tx: Queries, person: str, message: str) -> None:
    later = await _beside(tx, person, message, ">", "ASC")
    for memory in await _citing(tx, person, [each.id for each in later]):
        if memory.question and not await _lender(tx, memory):
            await update_memory(tx, memory, without_its_question(memory))
            await touch(tx, person, memory.sources)
            await enqueue(tx, person, memory.sources[0], ["reindex"])


async def _lender(read: Queries, memory: Memory) -> str | None:
    """The nearest message that has its lead, which may be its own."""
    turns = await _beside(read, memory.person, memory.sources[0], "<=", "DESC")
    return next((each.id for each in turns if memory.lead in each.text), None)


async def _beside(read: Queries, person: str, id: str, side: str, way: str) -> list[Message]:
    """The turns on one side of a message, nearest first."""
    found = await select_messages(read, "m.person = ? AND m.id = ?", [person, id])
    if not found:
        return []
    time, (at, place) = "coalesce(sorts_at, said_at)", found[0].order
    where = f"""m.person = ?1 AND replaced_by IS NULL AND {time} {side[0]}= ?2
        AND ({time}, place) {side} (?2, ?3) ORDER BY {time} {way}, place {way} LIMIT ?4"""
    return await select_messages(read, where, [person, to_micros(at), place, _TURNS_APART + 1])


async def _citing(read: Queries, person: str, messages: list[str]) -> list[Memory]:
    return await _having(read, person, "id", await resting_on(read, person, "memory", messages))


async def _having(tx: Queries, person: str, column: str, values: list[str]) -> list[Memory]:
    return await select_memories(tx, f"person = ? AND {column} {IN_LIST}", [person, as_json(values)])


async def _delete(tx: Queries, memory: Memory) -> None:
    await tx.run("DELETE FROM memories WHERE person = ? AND id = ?", [memory.person, memory.id])
