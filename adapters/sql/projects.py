"""Projects, with their placings and notes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ...engine.model.journal import Message
from ...engine.model.projects import Choice, Note, Placing, Project, Scopes
from .database import IN_LIST, Database, as_json, from_micros, to_micros
from .kinds.projects import Notes, Placings, Projects, drop_projects
from .memory_changes import still_as_read
from .sources import uncite

_PROJECTS, _PLACINGS, _NOTES = Projects(), Placings(), Notes()


@dataclass(frozen=True)
class SqlProjects:
    database: Database

    async def all(self, person: str) -> list[Project]:
        rows = await self.database.read.all(
            """SELECT id, name, founded_at, former, by_hand FROM projects WHERE person = ?
            ORDER BY coalesce((SELECT max(said_at) FROM placings AS p
                WHERE (p.person, p.project) = (projects.person, projects.id)), founded_at) DESC, name""",
            [person],
        )
        return [Project(id, name, from_micros(at), former, bool(own)) for id, name, at, former, own in rows]

    async def save(self, person: str, project: Project) -> None:
        async with self.database.transaction(person) as tx:
            await _PROJECTS.insert(tx, person, project)
            await tx.run(
                "UPDATE projects SET name = ?, former = ?, by_hand = ? WHERE (person, id) = (?, ?)",
                [project.name, project.former, project.by_hand, person, project.id],
            )

    async def remove(self, person: str, id: str) -> None:
        async with self.database.transaction(person) as tx:
            await drop_projects(tx, person, "id = ?", id)

    async def place(
        self, message: Message, founded: Sequence[Project], placings: Sequence[Placing], notes: Sequence[Note]
    ) -> None:
        person, key = message.person, [message.person, message.id]
        async with self.database.transaction(person) as tx:
            if not await still_as_read(tx, message):
                return
            await tx.run("DELETE FROM placings WHERE (person, message) = (?, ?)", key)
            sql = "DELETE FROM project_notes WHERE (person, message) = (?, ?) RETURNING id"
            for row in await tx.all(sql, key):
                await uncite(tx, person, _NOTES.cited_as, row[0])
            for project in founded:
                await _PROJECTS.insert(tx, person, project)
            known = {row[0] for row in await tx.all("SELECT id FROM projects WHERE person = ?", [person])}
            for placing in placings:
                if placing.project in known:
                    await _PLACINGS.add(tx, person, placing)
            for note in notes:
                if note.project in known:
                    await _NOTES.insert(tx, person, note)

    async def scopes(self, person: str, messages: Collection[str]) -> Scopes:
        read, among = self.database.read, f"WHERE person = ? AND message {IN_LIST}"
        values = [person, as_json(list(messages))]
        placings, notes = defaultdict[str, list[Placing]](list), defaultdict[str, list[Note]](list)
        sql = f"SELECT message, project, how, said_at FROM placings {among} ORDER BY +project"
        for message, project, how, at in await read.all(sql, values):
            placings[message].append(Placing(message, project, how, from_micros(at)))
        rows = await read.all(f"SELECT id FROM project_notes {among}", values) if placings else []
        for note in await _NOTES.select(read, person, [row[0] for row in rows]) if rows else ():
            notes[note.message].append(note)
        return Scopes(dict(placings), dict(notes))

    async def messages(self, person: str, project: str, limit: int) -> list[str]:
        rows = await self.database.read.all(
            """SELECT message FROM placings WHERE (person, project) = (?, ?)
            ORDER BY said_at DESC, message LIMIT ?""",
            [person, project, limit],
        )
        return [row[0] for row in rows]

    async def namings(self, person: str) -> dict[str, str]:
        rows = await self.database.read.all(
            """SELECT id, (SELECT message FROM placings AS p
                WHERE (p.person, p.project, p.how) = (projects.person, projects.id, 'named')
                ORDER BY said_at, message LIMIT 1) FROM projects WHERE person = ?""",
            [person],
        )
        return {id: message for id, message in rows if message}

    async def notes(self, person: str, project: str, limit: int) -> list[Note]:
        rows = await self.database.read.all(
            """SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY kind ORDER BY said_at DESC, id) AS n
                FROM project_notes WHERE (person, project) = (?, ?)) AS ranked WHERE n <= ?""",
            [person, project, limit],
        )
        return await _NOTES.select(self.database.read, person, [row[0] for row in rows]) if rows else []

    async def choice(self, person: str) -> Choice | None:
        sql = "SELECT project, chosen_at, revision FROM project_choices WHERE person = ?"
        rows = await self.database.read.all(sql, [person])
        return next((Choice(project, from_micros(at), revision) for project, at, revision in rows), None)

    async def choose(self, person: str, choice: Choice | None) -> None:
        async with self.database.transaction(person) as tx:
            await tx.run("DELETE FROM project_choices WHERE person = ?", [person])
            if choice:
                row = [person, choice.project, to_micros(choice.at), choice.revision]
                await tx.run("INSERT INTO project_choices VALUES (?, ?, ?, ?)", row)
