"""Background jobs as leased rows."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime

from ...engine.ports.jobs import Backlog, Job, JobKind
from .database import IN_LIST, Database, Queries, as_json, to_micros

_JOB = "key, person, kind, message, attempts, error"
_PARKED = "person = ? AND attempts > 0 AND not_before IS NULL"
_PARKED_SHOWN = 20
AT_ONCE = -(2**62)


async def enqueue(
    tx: Queries, person: str, message: str, kinds: Sequence[JobKind], not_before: int = AT_ONCE
) -> None:
    await tx.run_many(
        "INSERT OR REPLACE INTO jobs (person, message, kind, not_before) VALUES (?, ?, ?, ?)",
        [(person, message, kind, not_before) for kind in kinds],
    )


def _due(kind: JobKind) -> str:
    """A message's passages must exist before anything else can be attached to them."""
    awaited = "'index', 'learn'" if kind == "refine" else "'index'"
    return f"""kind = :kind AND bulk = :bulk AND not_before <= :now
        AND (kind = 'index' OR NOT EXISTS (SELECT 1 FROM jobs AS first
            WHERE (first.person, first.message) = (jobs.person, jobs.message)
            AND first.kind IN ({awaited})))"""


@dataclass(frozen=True)
class SqlJobs:
    database: Database

    async def add(self, person: str, messages: Sequence[str], kind: JobKind, not_before: datetime) -> None:
        sql = """INSERT OR IGNORE INTO jobs (person, message, kind, not_before)
            SELECT ?, value, ?, ? FROM json_each(?)"""
        await self._change(person, sql, person, kind, to_micros(not_before), as_json(list(messages)))

    async def hasten(self, person: str, kind: JobKind) -> None:
        sql = "UPDATE jobs SET not_before = ? WHERE person = ? AND bulk = 0 AND kind = ?"
        await self._change(person, sql, AT_ONCE, person, kind)

    async def whose(
        self, kind: JobKind, now: datetime, person: str | None = None, *, bulk: bool = False
    ) -> str | None:
        values = {"kind": kind, "now": to_micros(now), "person": person, "bulk": bulk}
        occupied: list[str] = []
        while True:
            only = "AND person = :person" if person else ""
            others = "AND person NOT IN (SELECT value FROM json_each(:occupied))" if occupied else ""
            found = await self.database.read.value(
                f"SELECT person FROM jobs WHERE {_due(kind)} {only} {others} ORDER BY key LIMIT 1",
                {**values, "occupied": as_json(occupied)},
            )
            if found is None or person or not await self.database.occupied(found):
                return found
            occupied.append(found)

    def turn(self, kind: JobKind, person: str) -> AbstractAsyncContextManager[None]:
        return self.database.turn(f"{kind} jobs of {person}")

    async def claim(
        self,
        kind: JobKind,
        now: datetime,
        until: datetime,
        limit: int,
        person: str | None = None,
        *,
        bulk: bool = False,
    ) -> list[Job]:
        due = f"{_due(kind)} AND person = :person"
        values = {"kind": kind, "now": to_micros(now), "bulk": bulk}
        while (whose := await self.whose(kind, now, person, bulk=bulk)) is not None:
            async with self.database.transaction(whose) as tx:
                rows = await tx.all(
                    f"""UPDATE jobs SET not_before = :until WHERE key IN (
                        SELECT key FROM jobs WHERE {due} ORDER BY key LIMIT :limit
                    ) RETURNING {_JOB}""",
                    {**values, "person": whose, "until": to_micros(until), "limit": limit},
                )
            if rows:  # Or else another process was first, and someone else's jobs may be waiting.
                return sorted((Job(*row) for row in rows), key=lambda job: job.key)
        return []

    async def finish(self, jobs: Sequence[Job]) -> None:
        await self._change_these("DELETE FROM jobs", jobs)

    async def release(self, jobs: Sequence[Job]) -> None:
        await self._change_these("UPDATE jobs SET not_before = ?", jobs, AT_ONCE)

    async def fail(self, job: Job, error: str, retry_at: datetime | None) -> None:
        change = "UPDATE jobs SET attempts = attempts + 1, error = ?, not_before = ?"
        await self._change_these(change, [job], error, retry_at and to_micros(retry_at))

    async def unpark(self, person: str) -> None:
        sql = f"UPDATE jobs INDEXED BY jobs_failed SET attempts = 0, not_before = ? WHERE {_PARKED}"
        await self._change(person, sql, AT_ONCE, person)

    async def backlog(self, person: str) -> Backlog:
        read = self.database.read
        waiting = await read.all(
            """SELECT kind, count(*) FROM jobs WHERE person = ? AND bulk = 0 AND not_before IS NOT NULL
            GROUP BY kind""",
            [person],
        )
        parked = await read.all(
            f"SELECT {_JOB} FROM jobs INDEXED BY jobs_failed WHERE {_PARKED} ORDER BY key DESC LIMIT ?",
            [person, _PARKED_SHOWN],
        )
        return Backlog({row[0]: row[1] for row in waiting}, [Job(*row) for row in parked])

    async def _change(self, person: str, sql: str, *parameters: object) -> None:
        async with self.database.transaction(person) as tx:
            await tx.run(sql, parameters)

    async def _change_these(self, change: str, jobs: Sequence[Job], *parameters: object) -> None:
        for person in dict.fromkeys(job.person for job in jobs):
            sql = f"{change} WHERE +person = ? AND key {IN_LIST}"
            await self._change(person, sql, *parameters, person, as_json([job.key for job in jobs]))
