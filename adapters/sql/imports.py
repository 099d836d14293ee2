"""Imports, and the journal's bulk path."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from typing import Any

from ...engine.model.erasure import literal
from ...engine.model.imports import Import, ImportReport, Note, State
from ...engine.model.journal import ERASED, Message
from ...engine.ports.jobs import JobKind
from .database import IN_LIST, Database, Queries, Row, as_json, from_micros, to_micros
from .erased_lines import erased_before
from .jobs import AT_ONCE, enqueue
from .message_rows import message_row, select_messages

_HELD = "id = :id AND reader = :reader AND leased_until IS NOT NULL"


@dataclass(frozen=True)
class SqlImports:
    database: Database

    async def add(self, new: Import, until: datetime) -> None:
        row = {**_row(new), "leased_until": to_micros(until)}
        async with self.database.transaction(new.person, lengthy=True) as tx:
            sql = "UPDATE imports SET model = '' WHERE person = ? AND model NOT IN ('', ?) RETURNING 1"
            if new.model and await tx.all(sql, [new.person, new.model]):
                await tx.run("DELETE FROM jobs WHERE (person, bulk, kind) = (?, 1, 'refine')", [new.person])
            await tx.run(_insertion("imports", row), row)

    async def get(self, person: str, id: str) -> Import | None:
        return next(iter(await self._select("person = ? AND id = ?", person, id)), None)

    async def latest(self, person: str, limit: int) -> list[Import]:
        return await self._select("person = ? ORDER BY key DESC LIMIT ?", person, limit)

    async def unattended(self, now: datetime) -> list[Import]:
        return await self._select("leased_until <= ? ORDER BY +key", to_micros(now))

    async def under_way(self) -> set[str]:
        return {each.id for each in await self._select("leased_until IS NOT NULL")}

    async def take(self, old: Import, reader: str, until: datetime) -> Import | None:
        change = "state = 'reading', reader = :new, leased_until = :until"
        return await self._update(old, change, new=reader, until=to_micros(until))

    async def lease(self, held: Import, until: datetime) -> None:
        await self._update(held, "leased_until = :until", until=to_micros(until))

    async def end(self, held: Import, state: State, error: str = "") -> None:
        change = "state = :state, error = :error, source = '', leased_until = NULL"
        await self._update(held, change, state=state, error=error)

    async def commit(
        self, held: Import, talks: Sequence[tuple[str, Sequence[Message]]], jobs: Sequence[JobKind]
    ) -> Import | None:
        async with self.database.transaction(held.person, lengthy=True) as tx:
            model = await tx.value(f"SELECT model FROM imports WHERE {_HELD}", _holder(held))
            if model is None:
                return None
            added, sittings = await _append_new(tx, held.person, held.id, talks)
            await _enqueue(tx, held.person, added, [job for job in jobs if model or job != "refine"])
            for part in (each for each in added if each.file):
                await enqueue(tx, held.person, part.id, ["documents"])
            offered = sum(len(messages) for _, messages in talks)
            report = held.report.adding(offered, len(added), sittings)
            saved = replace(held, report=report, undoable=held.undoable or bool(added))
            await tx.run(
                """UPDATE imports SET version = :version, position = :position, fraction = :fraction,
                    report = :report, undoable = :undoable WHERE id = :id""",
                _row(saved),
            )
        return saved

    async def begin_undo(self, ended: Import) -> None:
        async with self.database.transaction(ended.person) as tx:
            await tx.run("UPDATE imports SET state = 'undoing', model = '' WHERE id = ?", [ended.id])

    async def added_by(self, ended: Import, limit: int) -> list[Message]:
        read, where = self.database.read, "m.person = ? AND import_id = ? ORDER BY place DESC LIMIT ?"
        found = await select_messages(read, where, [ended.person, ended.id, limit])
        values = [ended.person, as_json([message.id for message in found])]
        for link in ("reply_to", "replaced_by"):
            found += await select_messages(
                read, f"m.person = ? AND {link} IS NOT NULL AND {link} {IN_LIST}", values
            )
        return list({message.id: message for message in found}.values())

    async def finish_undo(self, ended: Import) -> None:
        async with self.database.transaction(ended.person, lengthy=True) as tx:
            for table, column, used in (
                ("imported_sittings", "sitting", "sitting"),
                ("speakers", "name", "speaker"),
            ):
                left = f"SELECT {used} FROM messages WHERE person = ?1"
                await tx.run(
                    f"DELETE FROM {table} WHERE person = ?1 AND {column} NOT IN ({left})", [ended.person]
                )
            await tx.run("UPDATE imports SET state = 'undone', undoable = FALSE WHERE id = ?", [ended.id])

    async def allows(self, person: str, model: str) -> bool:
        return bool(await self._select("person = ? AND model = ? LIMIT 1", person, model))

    async def is_learning(self, person: str) -> bool:
        sql = "SELECT 1 FROM jobs WHERE person = ? AND kind = 'learn' AND bulk = 1 AND attempts = 0 LIMIT 1"
        return bool(await self.database.read.value(sql, [person]))

    async def backlog(self, person: str) -> Mapping[JobKind, int]:
        rows = await self.database.read.all(
            """SELECT kind, sum(count) FROM (
                SELECT kind, count(*) AS count FROM jobs WHERE person = ?1 AND bulk = 1 GROUP BY kind
                UNION ALL SELECT later.kind, -1 FROM jobs AS failed INDEXED BY jobs_failed
                CROSS JOIN jobs AS later ON (later.person, later.message) = (failed.person, failed.message)
                WHERE failed.person = ?1 AND failed.attempts > 0 AND +later.bulk = 1
                AND (later.key = failed.key OR failed.kind = 'index')
            ) GROUP BY kind HAVING sum(count) > 0""",
            [person],
        )
        return {row[0]: row[1] for row in rows}

    async def _select(self, where: str, *parameters: object) -> list[Import]:
        rows = await self.database.read.all(f"SELECT * FROM imports WHERE {where}", parameters)
        return [_import(row) for row in rows]

    async def _update(self, held: Import, change: str, **values: object) -> Import | None:
        async with self.database.transaction(held.person) as tx:
            row = await tx.one(
                f"UPDATE imports SET {change} WHERE {_HELD} RETURNING *", _holder(held) | values
            )
        return _import(row) if row else None


async def scrub_imports(tx: Queries, person: str, needle: str) -> None:
    """A report quotes nothing from an export, but it does name its files."""
    for row in await tx.all("SELECT * FROM imports WHERE person = ?", [person]):
        old = _import(row)
        if any(
            needle in literal(text) for text in (old.name, old.error, *(n.place for n in old.report.notes))
        ):
            report = replace(old.report, notes=tuple(replace(note, place="") for note in old.report.notes))
            await tx.run(
                "UPDATE imports SET name = :name, error = :error, report = :report WHERE id = :id",
                _row(replace(old, name=ERASED, error=old.error and ERASED, report=report)),
            )


async def _append_new(
    tx: Queries, person: str, import_id: str, talks: Sequence[tuple[str, Sequence[Message]]]
) -> tuple[list[Message], int]:
    """Those that were new, and how many sittings they opened. A few statements, however many they are."""
    ids = as_json([message.id for _, messages in talks for message in messages])
    rows = await tx.all(f"SELECT id FROM messages WHERE person = ? AND id {IN_LIST}", [person, ids])
    known = {row["id"] for row in rows}
    known |= await erased_before(tx, person, [message for _, messages in talks for message in messages])
    rows = await tx.all(
        f"SELECT conversation, sitting FROM imported_sittings WHERE person = ? AND conversation {IN_LIST}",
        [person, as_json([key for key, _ in talks])],
    )
    sittings: dict[str, int] = {row["conversation"]: row["sitting"] for row in rows}
    [(revision, tokens)] = await tx.all("SELECT revision, tokens FROM people WHERE id = ?", [person])
    opened: dict[str, int] = {}
    added: list[Message] = []
    placed: list[dict[str, Any]] = []
    for key, messages in talks:
        for message in messages:
            if message.id not in known:
                known.add(message.id)
                revision += 1
                sitting = sittings.get(key) or opened.setdefault(key, revision)
                place = {"sitting": sitting, "place": revision, "revision": revision, "token_offset": tokens}
                added.append(message)
                placed.append(message_row(message) | place | {"import_id": import_id})
                tokens += placed[-1]["tokens"]
    if placed:
        await tx.run_many(_insertion("messages", placed[0]), placed)
        await tx.run_many(
            "INSERT INTO imported_sittings VALUES (?, ?, ?)", [(person, *o) for o in opened.items()]
        )
        speakers = {(person, message.speaker) for message in added if message.speaker}
        await tx.run_many("INSERT OR IGNORE INTO speakers VALUES (?, ?)", speakers)
        await tx.run(
            "UPDATE people SET messages = messages + ?, tokens = ?, revision = ? WHERE id = ?",
            [len(placed), tokens, revision, person],
        )
    return added, len(opened)


async def _enqueue(tx: Queries, person: str, messages: Sequence[Message], kinds: Sequence[JobKind]) -> None:
    for kind in kinds:
        await tx.run(
            """INSERT INTO jobs (person, message, kind, not_before, bulk)
            SELECT ?, value, ?, ?, 1 FROM json_each(?)""",
            [
                person,
                kind,
                AT_ONCE,
                as_json([m.id for m in messages if kind != "refine" or (m.role == "user" and not m.file)]),
            ],
        )


def _insertion(table: str, row: Mapping[str, object]) -> str:
    return f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join(f':{name}' for name in row)})"


def _holder(held: Import) -> dict[str, object]:
    return {"id": held.id, "reader": held.reader}


def _row(each: Import) -> dict[str, Any]:
    row = asdict(each)
    return row | {"started_at": to_micros(each.started_at), "report": as_json(row["report"])}


def _import(row: Row) -> Import:
    values: dict[str, Any] = {field.name: row[field.name] for field in fields(Import)}
    report = json.loads(row["report"])
    notes = tuple(Note(**note) for note in report["notes"])
    values["report"] = ImportReport(
        tuple(report["formats"]), report["messages"], report["conversations"], notes
    )
    values["started_at"] = from_micros(row["started_at"])
    values["undoable"] = bool(row["undoable"])
    return Import(**values)
