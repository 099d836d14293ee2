"""Memories, their log and their echoes."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from ...engine.language.caches import cached
from ...engine.language.word_forms import is_english, sought_forms
from ...engine.language.words import fold, index_terms
from ...engine.model.corrections import Which
from ...engine.model.journal import Message, Span
from ...engine.model.memory import Cause, Change, Echo, Leaning, LogEntry, Memory, State
from ...engine.ports.memories import Selection
from .database import IN_LIST, Database, as_json, to_micros
from .keywords import postings
from .logs import matching
from .memory_changes import read_log, still_as_read, write_changes
from .memory_rows import select_memories

_MAX_POSTINGS = 200
_MAX_CHAIN = 500


@dataclass(frozen=True)
class SqlMemories:
    database: Database

    async def apply(
        self, person: str, changes: Sequence[Change], at: datetime, read: Message | None = None
    ) -> bool:
        if not changes:
            return True
        async with self.database.transaction(person) as tx:
            return (read is None or await still_as_read(tx, read)) and await write_changes(
                tx, person, changes, at
            )

    async def get(self, person: str, ids: Sequence[str]) -> dict[str, Memory]:
        return {memory.id: memory for memory in await self._chains(person, ids, "id", "successor")}

    async def preceding(self, person: str, ids: Sequence[str]) -> list[Memory]:
        return [memory for memory in await self._chains(person, ids, "successor", "id") if memory.successor]

    async def citing(self, person: str, messages: Sequence[str]) -> list[Memory]:
        where = f"""person = ?1 AND +kind != 'facet' AND id IN (SELECT id FROM sources
            WHERE (person, source_kind, kind) = (?1, 'message', 'memory') AND source_id {IN_LIST})
            ORDER BY +key"""
        return await self._select(where, person, as_json(list(messages))) if messages else []

    async def related(self, person: str, terms: Sequence[str], limit: int) -> list[Memory]:
        found = await postings(self.database.read, "memory_keywords", person, terms, _MAX_POSTINGS)
        best = _best_keys([keys for keys in found if len(keys)], limit)
        where = f"+person = ? AND key {IN_LIST} AND state NOT IN ('retracted', 'withdrawn') ORDER BY key"
        return await self._select(where, person, as_json(best)) if best else []

    async def standing(self, person: str) -> list[Memory]:
        return await self._select("person = ? AND standing ORDER BY said_at, key", person)

    async def browse(self, person: str, selection: Selection, limit: int, offset: int = 0) -> list[Memory]:
        where, values = ["person = ?"], list[object]([person])
        for column, allowed in (("kind", selection.kinds), ("state", selection.states)):
            if allowed:
                where.append(f"{column} IN ({', '.join('?' * len(allowed))})")
                values += allowed
        where += [flag for flag in ("critical", "pinned", "muted") if getattr(selection, flag)]
        for word in fold(selection.text).split()[:20]:
            inflected = await self._with_a_form(person, word, is_english(selection.text))
            where.append(f"(instr(fold(text || ' ' || label), ?) OR key {IN_LIST})")
            values += [word, as_json(inflected)]
        order = "ORDER BY said_at DESC, key DESC LIMIT ? OFFSET ?"
        return await self._select(f"{' AND '.join(where)} {order}", *values, limit, min(offset, 2**40))

    async def _with_a_form(self, person: str, word: str, english: bool) -> list[int]:
        """The keys of the memories that have this word under another ending or prefix."""
        terms = index_terms(word)
        forms = sought_forms(terms, english).get(terms[0]) if len(terms) == 1 else None
        found = (
            await postings(self.database.read, "memory_keywords", person, forms, _MAX_POSTINGS)
            if forms
            else []
        )
        return [key for keys in found for key in keys.tolist()]

    async def count(self, person: str) -> dict[State, int]:
        sql = "SELECT state, count(*) FROM memories WHERE person = ? AND kind != 'facet' GROUP BY state"
        return {row[0]: row[1] for row in await self.database.read.all(sql, [person])}

    async def unsettled(self, person: str, limit: int) -> list[Memory]:
        return await self._select("person = ? AND NOT settled ORDER BY said_at, key LIMIT ?", person, limit)

    async def due(self, now: datetime, limit: int) -> list[Memory]:
        return await self._select("review_at <= ? ORDER BY review_at LIMIT ?", to_micros(now), limit)

    async def add_echoes(self, reply: Message, echoes: Sequence[Echo]) -> None:
        if echoes:
            async with self.database.transaction(reply.person) as tx:
                if await still_as_read(tx, reply):
                    await tx.run_many(
                        """INSERT OR IGNORE INTO sources SELECT person, 'echo', ?, 'memory', id, ?, ?
                        FROM memories WHERE person = ? AND id = ?""",
                        [(reply.id, e.span.start, e.span.end, reply.person, e.memory) for e in echoes],
                    )

    async def echoes_in(self, person: str, messages: Sequence[str]) -> list[Echo]:
        return [echo for each in (await self.echoes_by_message(person, messages)).values() for echo in each]

    async def echoes_by_message(self, person: str, messages: Sequence[str]) -> dict[str, Sequence[Echo]]:
        sql = f"""SELECT id, json_group_array(json_array(source_id, start, stop)) FROM sources
            WHERE person = ? AND kind = 'echo' AND id {IN_LIST} GROUP BY id"""
        rows = await self.database.read.all(sql, [person, as_json(list(messages))]) if messages else []
        return {reply: _echoes(reply, listed) for reply, listed in rows}

    async def echoes_of(self, person: str, memories: Sequence[str]) -> list[Echo]:
        sql = f"""SELECT source_id, id, start, stop FROM sources
            WHERE person = ? AND kind = 'echo' AND source_kind = 'memory' AND source_id {IN_LIST}"""
        rows = await self.database.read.all(sql, [person, as_json(list(memories))]) if memories else []
        return [Echo(memory, Span(reply, start, end)) for memory, reply, start, end in rows]

    async def add_leanings(self, memory: Memory, cause: Cause, spans: Sequence[Span]) -> None:
        """A row that names no reply says that it has been followed."""
        async with self.database.transaction(memory.person) as tx:
            await tx.run_many(
                """INSERT OR IGNORE INTO sources SELECT person, ?, ?, 'memory', id, ?, ?
                FROM memories WHERE person = ? AND id = ?""",
                [
                    (cause, s.message, s.start, s.end, memory.person, memory.id)
                    for s in (*spans, Span("", 0, 0))
                ],
            )

    async def leanings_in(self, person: str, messages: Sequence[str]) -> list[Leaning]:
        sql = f"""SELECT source_id, id, start, stop, kind FROM sources
            WHERE person = ? AND kind IN ('muted', 'edited') AND id {IN_LIST}"""
        rows = await self.database.read.all(sql, [person, as_json(list(messages))]) if messages else []
        return [Leaning(memory, Span(reply, start, end), cause) for memory, reply, start, end, cause in rows]

    async def unfollowed(self, cause: Cause, limit: int) -> list[Memory]:
        where = f"""m.{cause} AND m.kind != 'facet' AND NOT EXISTS (SELECT 1 FROM sources AS f
            WHERE (f.person, f.kind, f.id, f.source_kind, f.source_id) = (m.person, ?, '', 'memory', m.id)
        ) LIMIT ?"""
        return await self._select(where, cause, limit)

    async def log(self, person: str, **which: Unpack[Which]) -> list[LogEntry]:
        return await read_log(self.database.read, *matching(person, "c.memory = ?", **which))

    async def mark_undone(self, person: str, key: int) -> None:
        async with self.database.transaction(person) as tx:
            await tx.run("UPDATE changes SET undone = TRUE WHERE person = ? AND key = ?", [person, key])

    async def _chains(self, person: str, ids: Sequence[str], known: str, next: str) -> list[Memory]:
        """These memories, and all those reached by going from one column's value to the other's."""
        where = f"""person = ?1 AND id IN (WITH RECURSIVE chain (id) AS (
            SELECT value FROM json_each(?2)
            UNION SELECT link.{next} FROM chain CROSS JOIN memories AS link
            WHERE link.person = ?1 AND link.{known} = chain.id AND link.successor IS NOT NULL
        ) SELECT id FROM chain LIMIT ?3) ORDER BY +key"""
        return await self._select(where, person, as_json(list(ids)), len(ids) + _MAX_CHAIN) if ids else []

    async def _select(self, where: str, *parameters: object) -> list[Memory]:
        return await select_memories(self.database.read, where, parameters)


@cached(512)
def _echoes(reply: str, listed: str) -> tuple[Echo, ...]:
    """A long reply can have hundreds."""
    return tuple(Echo(sys.intern(id), Span(reply, start, end)) for id, start, end in json.loads(listed))


def _best_keys(found: Sequence[NDArray[np.int64]], limit: int) -> list[int]:
    """Those in the most, and the shortest, of these lists. Of two that tie, the later wins."""
    if not found:
        return []
    sizes = [len(keys) for keys in found]
    keys, places = np.unique(np.concatenate(found), return_inverse=True)
    scores = np.bincount(places, np.repeat([size**-0.5 for size in sizes], sizes))
    return keys[np.argsort(scores, kind="stable")[::-1][:limit]].tolist()
