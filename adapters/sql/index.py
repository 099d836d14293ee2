"""The search index: postings for keywords, and an exact scan of one person's vectors."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...engine.model.embedding import Vector
from ...engine.model.journal import Message, Span
from ...engine.ports.index import Hits, Passage, Search
from . import scoring
from .database import IN_LIST, Database, Queries, as_json
from .dialect import Scanner
from .index_cache import NOWHERE, IndexCache
from .index_caches import IndexCaches
from .jobs import AT_ONCE
from .keywords import postings
from .refiling import refile_memories, refile_messages
from .vectors import from_bytes, to_bytes

_MAX_POSTINGS = 20_000
"""A term in more passages than this says little, and only its latest are read."""
_ROWS_AT_ONCE = 4_000
"""Few enough that loading a long history does not hold up the event loop."""


class SqlIndex:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.shelves = IndexCaches()

    async def add(self, person: str, entries: Sequence[tuple[Message, Sequence[Passage]]]) -> None:
        async with self._database.transaction(person) as tx:
            rows = await tx.all(
                f"""SELECT id, key, text FROM messages WHERE person = ? AND id {IN_LIST}
                AND replaced_by IS NULL
                AND NOT EXISTS (SELECT 1 FROM passages WHERE message = messages.key)""",
                [person, as_json([message.id for message, _ in entries])],
            )
            keys = {(row["id"], row["text"]): row["key"] for row in rows}
            new = [
                (keys[m.id, m.text], p) for m, passages in entries if (m.id, m.text) in keys for p in passages
            ]
            keyed = list(zip(await tx.dialect.new_passage_keys(tx, len(new)), new, strict=True))
            await tx.run_many(
                "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [(key, person, message, *_passage_row(p)) for key, (message, p) in keyed],
            )
            filed = [(key, [*p.terms, *p.forms]) for key, (_, p) in keyed]
            await tx.dialect.file_terms(tx, "keywords", person, filed)

    async def refile(self, person: str, messages: Sequence[str]) -> None:
        async with self._database.transaction(person) as tx:
            await refile_messages(tx, person, messages)
            await refile_memories(tx, person, messages)

    async def add_vectors(self, person: str, model: str, vectors: Mapping[Span, Vector]) -> None:
        async with self._database.transaction(person) as tx:
            await _attach(tx, person, model, vectors)
            await tx.run_many(
                "INSERT OR IGNORE INTO jobs (person, kind, message, not_before) VALUES (?, 'learn', ?, ?)",
                [(person, message, AT_ONCE) for message in dict.fromkeys(span.message for span in vectors)],
            )

    async def replace_vectors(
        self, person: str, model: str, messages: Sequence[str], vectors: Mapping[Span, Vector]
    ) -> None:
        async with self._database.transaction(person) as tx:
            await tx.run(
                f"""DELETE FROM vectors WHERE model != ? AND passage IN (SELECT p.key FROM messages AS m
                CROSS JOIN passages AS p ON p.message = m.key WHERE m.person = ? AND m.id {IN_LIST})""",
                [model, person, as_json(list(messages))],
            )
            await _attach(tx, person, model, vectors)

    async def vectors(self, person: str, model: str, messages: Sequence[str]) -> dict[Span, Vector]:
        rows = await self._database.read.all(
            f"""SELECT m.id, p.start, p.stop, v.vector FROM messages AS m
            CROSS JOIN passages AS p ON p.message = m.key CROSS JOIN vectors AS v ON v.passage = p.key
            WHERE m.person = ? AND m.id {IN_LIST} AND v.model = ?""",
            [person, as_json(list(messages)), model],
        )
        return {Span(id, start, end): from_bytes(vector) for id, start, end, vector in rows}

    async def speakers(self, person: str) -> list[str]:
        rows = await self._database.read.all(
            "SELECT name FROM speakers WHERE person = ? ORDER BY name", [person]
        )
        return [row["name"] for row in rows]

    async def search(self, person: str, search: Search) -> Hits | None:
        async with self.shelves.lock(person):
            shelf = await self._shelf(person, search.model)
            found = await postings(self._database.read, "keywords", person, search.terms, _MAX_POSTINGS)
            for at, term in enumerate(search.terms):
                if others := search.aliases.get(term):
                    more = await postings(self._database.read, "keywords", person, others, _MAX_POSTINGS)
                    found[at] = np.unique(np.concatenate([found[at], *more]))
                if forms := search.forms.get(term):
                    more = await postings(self._database.read, "keywords", person, forms, _MAX_POSTINGS)
                    if len(inflected := np.setdiff1d(np.concatenate(more), found[at])):
                        # The word as it was asked counts twice.
                        found[at] = np.concatenate([found[at], found[at], inflected])
            return scoring.candidates(shelf, search, found, await self._cosines(person, shelf, search.vector))

    async def warm(self, person: str, model: str) -> None:
        async with self.shelves.lock(person):
            await self._shelf(person, model)

    def release(self, person: str) -> None:
        self.shelves.release(person)

    async def _shelf(self, person: str, model: str) -> IndexCache:
        """The person's shelf, with whatever any process has indexed or dropped since it was last used."""
        read = self._database.read
        keys = await read.dialect.latest_keys(read, person, model)
        shelf = self.shelves.of(person, model, keys.get("person", 0))
        seen = shelf.seen
        latest = {**seen, **keys}
        while seen["passages"] < latest["passages"]:
            seen["passages"] = await self._read_passages(person, shelf, latest["passages"])
        while seen["vectors"] < latest["vectors"] and not self._scanner(shelf):
            rows = await read.all(
                """SELECT passage, vector, key FROM vectors
                WHERE person = ? AND model = ? AND key > ? AND key <= ? ORDER BY key LIMIT ?""",
                [person, model, seen["vectors"], latest["vectors"], _ROWS_AT_ONCE],
            )
            shelf.add_vectors(rows)
            seen["vectors"] = rows[-1]["key"] if len(rows) == _ROWS_AT_ONCE else latest["vectors"]
        if seen["dropped_passages"] < latest["dropped_passages"]:
            sql = "SELECT passage FROM dropped_passages WHERE person = ? AND key > ?"
            shelf.drop(await read.all(sql, [person, seen["dropped_passages"]]))
            seen["dropped_passages"] = latest["dropped_passages"]
        self.shelves.keep(person, shelf)
        return shelf

    def _scanner(self, shelf: IndexCache) -> Scanner | None:
        """What compares this person's vectors, if they stay in the database."""
        scanner = self._database.read.dialect.scanner
        return scanner if scanner and shelf.passage_count <= scanner.most_passages else None

    async def _cosines(self, person: str, shelf: IndexCache, query: Vector | None) -> scoring.Cosines | None:
        if query is None:
            return None
        if scanner := self._scanner(shelf):
            keys, cosines = await scanner.cosines(self._database.read, person, shelf.model, query)
            passages = shelf.passages_of(keys)
            return cosines[passages != NOWHERE], passages[passages != NOWHERE]
        return (shelf.vectors.cosines(query), shelf.vector_passages.values) if len(shelf.vectors) else None

    async def _read_passages(self, person: str, shelf: IndexCache, latest: int) -> int:
        """Shelve the next few thousand, ending on a whole message, and return the last key read."""
        rows = await self._database.read.all(
            """SELECT p.key, message, terms, traits, coalesce(tells_of, 0), p.start, p.stop,
                m.id, m.speaker, m.said_at, m.role, m.sitting
            FROM passages AS p CROSS JOIN messages AS m ON m.key = message
            WHERE p.person = ? AND p.key > ? AND p.key <= ? ORDER BY p.key LIMIT ?""",
            [person, shelf.seen["passages"], latest, _ROWS_AT_ONCE],
        )
        if len(rows) == _ROWS_AT_ONCE:
            rows = [row for row in rows if row["message"] != rows[-1]["message"]]
            latest = rows[-1]["key"]
        if rows:
            shelf.add_passages(rows)
        return latest


async def _attach(tx: Queries, person: str, model: str, vectors: Mapping[Span, Vector]) -> None:
    await tx.run_many(
        """INSERT OR IGNORE INTO vectors (person, passage, model, vector)
        SELECT m.person, p.key, ?, ? FROM messages AS m JOIN passages AS p ON p.message = m.key
        WHERE m.person = ? AND m.id = ? AND p.start = ? AND p.stop = ?""",
        [(model, to_bytes(v), person, span.message, span.start, span.end) for span, v in vectors.items()],
    )


def _passage_row(passage: Passage) -> tuple[int | None, ...]:
    tells_of = int(passage.tells_of.timestamp()) if passage.tells_of else None
    return passage.span.start, passage.span.end, len(passage.terms), passage.traits, tells_of
