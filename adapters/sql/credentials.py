"""Cookies, tokens and invitations, by their digests."""

from dataclasses import asdict, dataclass
from typing import Any

from ...engine.model.accounts import Account, Credential, CredentialKind
from .database import Database, Row, from_micros, to_micros

_TIMES = ("made_at", "used_at", "expires_at")


@dataclass(frozen=True)
class SqlCredentials:
    database: Database

    async def add(self, credential: Credential, account: Account | None = None) -> bool:
        async with self.database.transaction(credential.person) as tx:
            sql = "SELECT password_hash FROM accounts WHERE person = ?"
            if account and await tx.value(sql, [account.person]) != account.password_hash:
                return False
            await tx.run("DELETE FROM credentials WHERE expires_at <= ?", [to_micros(credential.made_at)])
            await tx.run(
                """INSERT INTO credentials
                VALUES (:id, :kind, :person, :digest, :label, :made_at, :used_at, :expires_at)""",
                _row(credential),
            )
        return True

    async def find(self, kind: CredentialKind, digest: str) -> Credential | None:
        sql = "SELECT * FROM credentials WHERE digest = ? AND kind = ?"
        row = await self.database.read.one(sql, [digest, kind])
        return _credential(row) if row else None

    async def of(self, person: str, kind: CredentialKind) -> list[Credential]:
        sql = "SELECT * FROM credentials WHERE person = ? AND kind = ? ORDER BY made_at DESC, id"
        return [_credential(row) for row in await self.database.read.all(sql, [person, kind])]

    async def note_use(self, credential: Credential) -> None:
        async with self.database.transaction(credential.person) as tx:
            sql = "UPDATE credentials SET used_at = :used_at, expires_at = :expires_at WHERE id = :id"
            await tx.run(sql, _row(credential))

    async def revoke(self, person: str, kind: CredentialKind, id: str) -> bool:
        async with self.database.transaction(person) as tx:
            sql = "DELETE FROM credentials WHERE person = ? AND kind = ? AND id = ? RETURNING 1"
            return bool(await tx.value(sql, [person, kind, id]))


def _row(credential: Credential) -> dict[str, Any]:
    row = asdict(credential)
    return row | {name: to_micros(row[name]) for name in _TIMES if row[name]}


def _credential(row: Row) -> Credential:
    values: dict[str, Any] = dict(row)
    values |= {name: from_micros(row[name]) for name in _TIMES if row[name] is not None}
    return Credential(**values)
