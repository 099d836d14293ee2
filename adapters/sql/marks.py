"""Local-only marks, and the walk from a message to everything that drew on it."""

from collections.abc import Collection
from dataclasses import dataclass

from ...engine.model.journal import Message
from ...engine.model.marks import Link, Mark, newly_held
from .database import IN_LIST, Database, Queries, as_json
from .kinds import KINDS
from .message_rows import select_messages

_NEIGHBOUR = """(SELECT n.id FROM messages AS n WHERE n.person = m.person AND n.replaced_by IS NULL{2}
    AND (n.said_at, n.place) {0} (m.said_at, m.place) ORDER BY n.said_at {1}, n.place {1} LIMIT 1)"""
_NEXT, _PREVIOUS = _NEIGHBOUR.format(">", "ASC", ""), _NEIGHBOUR.format("<", "DESC", "")
_PREVIOUS_OWN = _NEIGHBOUR.format("<", "DESC", " AND n.role = 'user'")


@dataclass(frozen=True)
class SqlMarks:
    database: Database

    async def of(self, person: str) -> list[Mark]:
        sql = "SELECT id, memory, topic, swept, filed_under FROM marks WHERE person = ? ORDER BY topic, id"
        return [Mark(*row) for row in await self.database.read.all(sql, [person])]

    async def people(self) -> list[str]:
        return [row[0] for row in await self.database.read.all("SELECT DISTINCT person FROM marks")]

    async def add(self, person: str, mark: Mark) -> None:
        async with self.database.transaction(person) as tx:
            await tx.run(
                "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)",
                [person, mark.id, mark.memory, mark.topic, mark.swept, mark.filed_under],
            )

    async def remove(self, person: str, id: str) -> None:
        async with self.database.transaction(person, lengthy=True) as tx:
            await tx.run("DELETE FROM marks WHERE (person, id) = (?, ?)", [person, id])
            await tx.run(
                "DELETE FROM sources WHERE (person, source_kind, source_id) = (?, 'mark', ?)", [person, id]
            )

    async def changed(self, person: str, after: int, until: int) -> list[Message]:
        where = "m.person = ? AND revision > ? AND revision <= ?"
        return await select_messages(self.database.read, where, [person, after, until])

    async def preceding(self, person: str, messages: Collection[str]) -> list[Message]:
        read = self.database.read
        rows = await read.all(
            f"""SELECT {_PREVIOUS}, {_PREVIOUS_OWN} FROM messages AS m
            WHERE m.person = ? AND m.id {IN_LIST} AND m.role = 'user'""",
            [person, as_json(list(messages))],
        )
        ids = list({id for row in rows for id in (row[0], row[1]) if id})
        return await select_messages(read, f"m.person = ? AND m.id {IN_LIST}", [person, as_json(ids)])

    async def newly_filed(self, person: str, mark: Mark) -> set[str]:
        rows = await self.database.read.all(
            """WITH RECURSIVE merged (id) AS (
                SELECT ?2 UNION SELECT t.merged_into
                FROM merged JOIN topics AS t ON (t.person, t.id) = (?1, merged.id)
            )
            SELECT s.source_id FROM merged CROSS JOIN filings AS f CROSS JOIN sources AS s
            WHERE (f.person, f.topic) = (?1, merged.id) AND s.person = ?1 AND +s.source_kind = 'message'
            AND s.kind = CASE WHEN f.memory IS NULL THEN 'filing' ELSE 'memory' END AND s.id = f.id
            EXCEPT SELECT id FROM sources WHERE (person, source_kind, source_id) = (?1, 'mark', ?3)""",
            [person, mark.filed_under, mark.id],
        )
        return {row[0] for row in rows}

    async def hold(
        self, person: str, mark: str, messages: Collection[str], suspects: Collection[str], swept: int
    ) -> None:
        async with self.database.transaction(person, lengthy=True) as tx:
            if not await tx.value(
                "UPDATE marks SET swept = max(swept, ?) WHERE (person, id) = (?, ?) RETURNING 1",
                [swept, person, mark],
            ):
                return
            walk = _Walk(tx, person, mark)
            found = {*messages, *await walk.drawing_on_held(suspects)}
            while fresh := found - await walk.held(found):
                await tx.run_many(
                    "INSERT INTO sources VALUES (?, 'held', ?, 'mark', ?, 0, 0)",
                    [(person, id, mark) for id in fresh],
                )
                found = await walk.drawing_on_held({*fresh, *await walk.following(fresh)})

    async def held(self, person: str, messages: Collection[str], mark: str | None = None) -> set[str]:
        if mark:
            return await _Walk(self.database.read, person, mark).held(messages)
        sql = f"SELECT id FROM sources WHERE person = ? AND kind = 'held' AND id {IN_LIST}"
        return {row[0] for row in await self.database.read.all(sql, [person, as_json(list(messages))])}

    async def sizes(self, person: str) -> dict[str, int]:
        sql = "SELECT source_id, count(*) FROM sources WHERE person = ? AND source_kind = 'mark' GROUP BY 1"
        return {row[0]: row[1] for row in await self.database.read.all(sql, [person])}


@dataclass(frozen=True)
class _Walk:
    tx: Queries
    person: str
    mark: str

    async def held(self, messages: Collection[str]) -> set[str]:
        sql = f"SELECT id FROM sources WHERE person = ? AND kind = 'held' AND id {IN_LIST} AND +source_id = ?"
        return {row[0] for row in await self.tx.all(sql, [self.person, as_json(list(messages)), self.mark])}

    async def following(self, messages: Collection[str]) -> set[str]:
        """All that might draw on these messages."""
        ids = as_json(list(messages))
        rows = await self.tx.all(
            f"""SELECT id FROM messages WHERE person = ? AND reply_to {IN_LIST}
            UNION SELECT {_NEXT} FROM messages AS m WHERE person = ? AND id {IN_LIST}""",
            [self.person, ids, self.person, ids],
        )
        by_kinds = [id for kind in KINDS for id in await kind.following(self.tx, self.person, messages)]
        return {*by_kinds, *(row[0] for row in rows if row[0])}

    async def drawing_on_held(self, messages: Collection[str]) -> set[str]:
        """The replies among these that drew on a held message, and the edits of those that are held."""
        links = await self._journal_links(messages)
        links += [link for kind in KINDS for link in await kind.links(self.tx, self.person, messages)]
        held = await self.held({link.source for link in links})
        sql = f"SELECT id FROM messages WHERE person = ? AND id {IN_LIST} AND role = 'user'"
        own = {row[0] for row in await self.tx.all(sql, [self.person, as_json(list(held))])}
        return newly_held(links, held, own)

    async def _journal_links(self, messages: Collection[str]) -> list[Link]:
        """An imported reply has neither a receipt nor a question, and answers the message before it."""
        rows = await self.tx.all(
            f"""SELECT m.id, m.role, m.replaced_by,
                coalesce(m.reply_to, CASE WHEN r.key IS NULL THEN {_PREVIOUS} END)
            FROM messages AS m LEFT JOIN receipts AS r ON (r.person, r.reply) = (m.person, m.id)
            WHERE m.person = ? AND m.id {IN_LIST}""",
            [self.person, as_json(list(messages))],
        )
        return [
            *(Link(edit, id) for id, role, edit, _ in rows if role == "user" and edit),
            *(Link(id, question) for id, role, _, question in rows if role == "assistant" and question),
        ]
