"""Each person's key, and putting it on the ids that were made without one."""

import secrets
from dataclasses import dataclass

from ...engine.model.client_ids import PREFIX, UNKEYED, ClientIds
from ...engine.model.journal import ERASED
from .database import Database, Queries

_KEY = "SELECT secret FROM person_keys WHERE person = ?"
_MAYBE_UNKEYED = f"person = ? AND id >= '{PREFIX}0' AND id < '{PREFIX}g'"


@dataclass(frozen=True)
class SqlKeys:
    database: Database

    async def of(self, person: str) -> bytes:
        if secret := await self.database.read.value(_KEY, [person]):
            return bytes.fromhex(secret)
        async with self.database.transaction(person) as tx:
            return await key_of(tx, person)

    async def key_erased_ids(self) -> None:
        read, sql = self.database.read, f"SELECT id FROM messages WHERE {_MAYBE_UNKEYED} AND instr(text, ?)"
        for (person,) in await read.all("SELECT id FROM people"):
            if any(UNKEYED.fullmatch(row[0]) for row in await read.all(sql, [person, ERASED])):
                async with self.database.transaction(person, lengthy=True) as tx:
                    await key_ids(tx, person)
                await self.database.wipe()


async def key_of(tx: Queries, person: str) -> bytes:
    await tx.run("INSERT OR IGNORE INTO person_keys VALUES (?, ?)", [person, secrets.token_hex(32)])
    return bytes.fromhex(await tx.value(_KEY, [person]))


async def key_ids(tx: Queries, person: str) -> None:
    """All of them, in every table, since each also has a hash of the turns before it."""
    found = await tx.all(f"SELECT id FROM messages WHERE {_MAYBE_UNKEYED}", [person])
    if any(UNKEYED.fullmatch(row[0]) for row in found):
        ids = ClientIds(await key_of(tx, person))
        for table in await tx.dialect.personal_tables(tx):
            await _key_table(tx, table, person, ids)


async def _key_table(tx: Queries, table: str, person: str, ids: ClientIds) -> None:
    sample = await tx.one(f"SELECT * FROM {table} WHERE person = ? LIMIT 1", [person])
    if sample is None:
        return
    names = [name for name, value in dict(sample).items() if value is None or isinstance(value, str)]
    holding = " OR ".join(f"""CAST("{name}" AS TEXT) LIKE '%{PREFIX}%'""" for name in names)
    for row in map(dict, await tx.all(f"SELECT * FROM {table} WHERE person = ? AND ({holding})", [person])):
        texts = {name: value for name, value in row.items() if isinstance(value, str)}
        if new := {name: keyed for name, old in texts.items() if (keyed := ids.keyed(old)) != old}:
            same = {name: value for name, value in row.items() if isinstance(value, str | int)}
            changes, tests = ([f'"{name}" = ?' for name in each] for each in (new, same))
            await tx.run(
                f"UPDATE {table} SET {', '.join(changes)} WHERE {' AND '.join(tests)}",
                [*new.values(), *same.values()],
            )
