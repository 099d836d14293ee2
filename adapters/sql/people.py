"""The people who talk to the entity."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ...engine.model.errors import NotFound
from ...engine.model.journal import Person, Totals
from .database import Database, Queries


@dataclass(frozen=True)
class SqlPeople:
    database: Database

    async def get(self, id: str) -> Person | None:
        row = await self.database.read.one("SELECT * FROM people WHERE id = ?", [id])
        return person_from(dict(row)) if row else None

    async def save(self, person: Person) -> None:
        async with self.database.transaction(person.id) as tx:
            await tx.run(
                """INSERT INTO people (id, name, zone, welcomed, dismissed, locale)
                VALUES (:id, :name, :zone, :welcomed, :dismissed, :locale) ON CONFLICT (id) DO UPDATE
                SET name = :name, zone = :zone, welcomed = :welcomed, dismissed = :dismissed,
                locale = :locale""",
                asdict(person) | {"dismissed": " ".join(person.dismissed)},
            )


def person_from(row: Mapping[str, Any]) -> Person:
    dismissed = tuple(row["dismissed"].split())
    return Person(row["id"], row["name"], row["zone"], bool(row["welcomed"]), dismissed, row["locale"])


async def advance(tx: Queries, person: str, *, messages: int = 0, tokens: int = 0) -> Totals:
    """Start a new revision of a person's history, changing its totals by these amounts."""
    row = await tx.one(
        """UPDATE people SET messages = messages + ?, tokens = tokens + ?, revision = revision + 1
        WHERE id = ? RETURNING messages, tokens, revision""",
        [messages, tokens, person],
    )
    if row is None:
        raise NotFound(f"There is no person with the id {person!r}.")
    return Totals(row["messages"], row["tokens"], row["revision"], since=None)


async def touch(tx: Queries, person: str, messages: Iterable[str]) -> None:
    """Mark messages as changed, so that open pages draw them and their notes again."""
    for id in dict.fromkeys(messages):
        revision = (await advance(tx, person)).revision
        await tx.run("UPDATE messages SET revision = ? WHERE person = ? AND id = ?", [revision, person, id])
