"""Accounts, the count of wrong passwords, and removing a person."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from ...engine.model.accounts import Account, Credential, digest
from ...engine.model.errors import BadInput
from ...engine.model.journal import OWNER, Person
from ...engine.model.throttle import FORGIVEN_AFTER, FailedAttempts
from ...engine.ports.jobs import JobKind
from .cascade import ending_shares
from .database import Database, Queries, from_micros, to_micros
from .people import person_from
from .wipes import owe_wipe, wipe

_ONE_COUNT = "name = :name AND address = :address"


@dataclass(frozen=True)
class SqlAccounts:
    database: Database
    release: Callable[[str], None]
    """Lets go of what this process holds in memory for a person."""

    async def of(self, person: str) -> Account | None:
        row = await self.database.read.one("SELECT * FROM accounts WHERE person = ?", [person])
        return Account(*row) if row else None

    async def named(self, username: str) -> Account | None:
        row = await self.database.read.one("SELECT * FROM accounts WHERE username = ?", [username])
        return Account(*row) if row else None

    async def everyone(self) -> list[tuple[Person, Account | None]]:
        rows = await self.database.read.all(
            """SELECT id, name, zone, welcomed, dismissed, locale, username, password_hash
            FROM people LEFT JOIN accounts ON person = id ORDER BY id != ?, key""",
            [OWNER],
        )
        return [
            (
                person_from(dict(row)),
                Account(row["id"], row["username"], row["password_hash"]) if row["username"] else None,
            )
            for row in rows
        ]

    async def save(self, account: Account) -> None:
        async with self.database.transaction() as tx:
            await _write(tx, account)
            await tx.run("DELETE FROM credentials WHERE person = ? AND kind = 'cookie'", [account.person])
            await _forgive(tx, account.username)

    async def join(self, invitation: Credential, person: Person, account: Account) -> bool:
        async with self.database.transaction() as tx:
            if not await tx.value("DELETE FROM credentials WHERE id = ? RETURNING 1", [invitation.id]):
                return False
            await _enrol(tx, person, account)
        return True

    async def remove(self, person: str, jobs: Sequence[JobKind], keeping: Account | None = None) -> None:
        async def shared(tx: Queries) -> list[str]:
            return [row[0] for row in await tx.all("SELECT memory FROM shares WHERE person = ?", [person])]

        async with self.database.transaction("sign-in") as tx:
            if username := await tx.value("SELECT username FROM accounts WHERE person = ?", [person]):
                await _forgive(tx, username)
        async with ending_shares(self.database, person, shared, jobs, "senses") as tx:
            await owe_wipe(tx, await tx.value("SELECT count(*) FROM messages WHERE person = ?", [person]))
            zone = await tx.value("DELETE FROM people WHERE id = ? RETURNING zone", [person])
            for table in await tx.dialect.personal_tables(tx):
                # The owner's id lives on, so other processes must still hear which passages went.
                if not (table == "dropped_passages" and person == OWNER):
                    await tx.run(f"DELETE FROM {table} WHERE person = ?", [person])
            if keeping:
                await _enrol(tx, Person(person, zone=zone or "UTC"), keeping)
            await tx.dialect.merge_keywords(tx)
        self.release(person)
        await wipe(self.database)

    async def attempt(self, tallies: Sequence[FailedAttempts], now: datetime) -> datetime | None:
        async with self.database.transaction("sign-in") as tx:
            await tx.run("DELETE FROM sign_in_failures WHERE last_at < ?", [to_micros(now - FORGIVEN_AFTER)])
            closed = [time for tally in tallies if (time := await _opens_at(tx, tally)) and time > now]
            if closed:
                return max(closed)
            await tx.run_many(
                """INSERT INTO sign_in_failures VALUES (:name, :address, 1, :now) ON CONFLICT (name, address)
                DO UPDATE SET failures = sign_in_failures.failures + 1, last_at = :now""",
                [asdict(tally) | {"now": to_micros(now)} for tally in tallies],
            )
        return None

    async def succeed(self, tallies: Sequence[FailedAttempts]) -> None:
        rows = [asdict(tally) for tally in tallies]
        async with self.database.transaction("sign-in") as tx:
            await tx.run_many(f"UPDATE sign_in_failures SET failures = failures - 1 WHERE {_ONE_COUNT}", rows)
            await tx.run_many(
                f"""DELETE FROM sign_in_failures WHERE {_ONE_COUNT}
                AND (failures <= 0 OR (name != '' AND address != ''))""",
                rows,
            )


async def _enrol(tx: Queries, person: Person, account: Account) -> None:
    sql = "INSERT INTO people (id, name, zone, welcomed) VALUES (:id, :name, :zone, :welcomed)"
    await tx.run(sql, asdict(person))
    await _write(tx, account)


async def _write(tx: Queries, account: Account) -> None:
    taken = await tx.value(
        """SELECT 1 FROM people LEFT JOIN accounts ON person = id
        WHERE id != :person AND :username IN (id, username)""",
        asdict(account),
    )
    if taken:
        raise BadInput("Someone here has that username. Choose another.")
    await tx.run(
        """INSERT INTO accounts VALUES (:person, :username, :password_hash)
        ON CONFLICT (person) DO UPDATE SET username = :username, password_hash = :password_hash""",
        asdict(account),
    )


async def _opens_at(tx: Queries, tally: FailedAttempts) -> datetime | None:
    row = await tx.one(f"SELECT failures, last_at FROM sign_in_failures WHERE {_ONE_COUNT}", asdict(tally))
    return tally.opens_at(row["failures"], from_micros(row["last_at"])) if row else None


async def _forgive(tx: Queries, username: str) -> None:
    await tx.run("DELETE FROM sign_in_failures WHERE name = ?", [digest(username)])
