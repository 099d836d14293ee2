"""Projects, the messages placed in them, and their notes."""

from dataclasses import replace

from ....engine.model.erasure import Erasure
from ....engine.model.losses import Loss
from ....engine.model.projects import Note, Placing, Project
from ..database import Queries
from .kind import DerivedKind, Destination, Line, fields_of, insert_row

_PLACING = "message project how said_at"


class Projects(DerivedKind):
    table = "projects"
    words = ("name", "former")
    lines = (Line("project", Project, "id name founded_at former by_hand"),)

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        await super().scrub(tx, person, erasure)
        await drop_projects(tx, person, "name = ''")


class Placings(DerivedKind):
    table = "placings"
    lines = (Line("placing", Placing, _PLACING),)
    order = "said_at, message, project"

    async def lose(self, tx: Queries, loss: Loss) -> None:
        """What is left of a message is placed again, unless the person chose where it goes."""
        sql = "DELETE FROM placings WHERE (person, message) = (?, ?)"
        sql += "" if loss.is_edit else " AND how = 'named'"
        if await tx.all(f"{sql} RETURNING 1", [loss.person, loss.message]):
            unnamed = """NOT by_hand AND NOT EXISTS (SELECT 1 FROM placings AS p
                WHERE (p.person, p.project, p.how) = (projects.person, projects.id, 'named'))"""
            await drop_projects(tx, loss.person, unnamed)

    async def restore(self, to: Destination, record: Placing) -> None:
        await self.add(to.tx, to.person, record)

    async def add(self, tx: Queries, person: str, placing: Placing) -> None:
        await insert_row(tx, self.table, person=person, **fields_of(placing, _PLACING))


class Notes(DerivedKind):
    table = "project_notes"
    cited_as = "project_note"
    lines = (Line("project_note", Note, "id project kind message said_at spans"),)
    order = "said_at, id"

    def after(self, record: Note, loss: Loss) -> Note | None:
        """An answer outlasts the options that it chose from."""
        left = tuple(span for span in record.spans if not loss.takes(span))
        return None if any(map(loss.takes, record.own)) else replace(record, spans=left)


async def drop_projects(tx: Queries, person: str, where: str, *values: object) -> None:
    if await tx.all(f"DELETE FROM projects WHERE person = ? AND {where} RETURNING 1", [person, *values]):
        await tx.run(
            """DELETE FROM sources WHERE (person, kind) = (?1, 'project_note')
            AND id NOT IN (SELECT id FROM project_notes WHERE person = ?1)""",
            [person],
        )
