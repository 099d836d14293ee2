"""The journal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, repeat, zip_longest

from ...engine.language.typed_words import GROUPING
from ...engine.model.errors import BadInput, NotFound
from ...engine.model.journal import IMPORTED, SITTING_GAP, Message, Parts, Totals
from ...engine.model.losses import Loss
from ...engine.ports.jobs import JobKind
from .cascade import give_back, take_back
from .database import IN_LIST, Database, Queries, as_json, from_micros, to_micros
from .jobs import enqueue
from .message_rows import history_tokens, message_row, select_messages
from .people import advance

_CURRENT = "m.person = ? AND replaced_by IS NULL"
_IMPORTED = f"id LIKE '{IMPORTED}%'"
_PARTS = {"none": "AND file = ''", "first": "AND (file = '' OR id LIKE '%-1')", "all": ""}
_LAST = 2**62


@dataclass(frozen=True)
class SqlJournal:
    database: Database

    async def append(
        self,
        messages: Sequence[Message],
        jobs: Sequence[JobKind],
        *,
        replacing: Sequence[str] = (),
        lease: datetime | None = None,
    ) -> list[Message]:
        stored: list[Message] = []
        async with self.database.transaction(*(message.person for message in messages)) as tx:
            for message, old in zip_longest(messages, replacing):
                placed = await (_take_place(tx, message, old) if old else _new_place(tx, message))
                await insert_message(tx, placed)
                if message.status == "writing" and lease:
                    await enqueue(tx, message.person, message.id, ["reply"], to_micros(lease))
                elif message.recallable:
                    await enqueue(tx, message.person, message.id, jobs)
                stored.append(placed)
        return stored

    async def write(self, reply: Message, jobs: Sequence[JobKind], lease: datetime) -> bool:
        key = [reply.person, reply.id]
        async with self.database.transaction(reply.person) as tx:
            sql = f"SELECT 1 FROM messages AS m WHERE {_CURRENT} AND id = ? AND status = 'writing'"
            if not await tx.value(sql, key):
                return False
            totals = await advance(tx, reply.person, tokens=history_tokens(reply))
            await tx.run(
                """UPDATE messages SET text = :text, status = :status, model = :model, hosted = :hosted,
                    recall_mode = :recall_mode, error = :error, notice = :notice, tokens = :tokens,
                    thinking = :thinking, prompt_tokens = :prompt_tokens, reply_tokens = :reply_tokens,
                    cost = :cost, revision = :revision
                WHERE person = :person AND id = :id""",
                message_row(replace(reply, revision=totals.revision)),
            )
            await tx.run("DELETE FROM jobs WHERE person = ? AND message = ? AND kind = 'reply'", key)
            if reply.status == "writing":
                await enqueue(tx, reply.person, reply.id, ["reply"], to_micros(lease))
            elif reply.recallable:
                await enqueue(tx, reply.person, reply.id, jobs)
        return True

    async def reopen(self, reply: Message, text: str, lease: datetime) -> Message:
        key = [reply.person, reply.id]
        async with self.database.transaction(reply.person) as tx:
            sql = f"SELECT 1 FROM messages AS m WHERE {_CURRENT} AND id = ? AND status = ? AND text = ?"
            if not await tx.value(sql, [*key, reply.status, reply.text]):
                raise NotFound("That reply has changed meanwhile. Send the request again.")
            totals = await advance(tx, reply.person, tokens=-history_tokens(reply))
            await tx.run(
                """UPDATE messages SET text = ?, status = 'writing', notice = '', tokens = 0, revision = ?
                WHERE person = ? AND id = ?""",
                [text, totals.revision, *key],
            )
            await take_back(tx, Loss(reply.person, reply.id))
            await enqueue(tx, reply.person, reply.id, ["reply"], to_micros(lease))
        return replace(reply, text=text, status="writing", notice="", revision=totals.revision)

    async def bring_back(
        self, person: str, ids: Sequence[str], jobs: Sequence[JobKind], replacing: Sequence[str], at: datetime
    ) -> None:
        async with self.database.transaction(person) as tx:
            for old, id in zip(replacing, chain(ids, repeat(ids[-1])), strict=False):
                await _set_aside(tx, person, old, id)
            for id in ids:
                message = await _make_current(tx, person, id)
                await give_back(tx, message, at)
                if message.recallable:
                    await enqueue(tx, person, id, jobs)
            await advance(tx, person, messages=len(ids) - len(replacing))

    async def versions(self, person: str, ids: Sequence[str]) -> list[Message]:
        where = f"""m.person = ? AND m.id IN (
            SELECT id FROM messages WHERE person = ? AND id {IN_LIST}
            UNION SELECT v.id FROM messages AS c CROSS JOIN messages AS v
            WHERE c.person = ? AND c.id {IN_LIST}
            AND v.person = c.person AND v.place = c.place AND v.replaced_by IS NOT NULL
        ) ORDER BY m.stored_at, m.key"""
        return await self._select(where, person, *[person, as_json(list(ids))] * 2) if ids else []

    async def replies_to(self, person: str, id: str) -> list[Message]:
        return await self._select("m.person = ? AND reply_to = ? ORDER BY m.stored_at, m.key", person, id)

    async def get(self, person: str, ids: Sequence[str]) -> dict[str, Message]:
        found = (
            await self._select(f"m.person = ? AND id {IN_LIST}", person, as_json(list(ids))) if ids else []
        )
        return {message.id: message for message in found}

    async def has_id_starting(self, person: str, start: str) -> bool:
        sql = "SELECT 1 FROM messages WHERE person = ? AND id >= ? AND id < ? LIMIT 1"
        return bool(await self.database.read.value(sql, [person, start, start + "\x7f"]))

    async def containing(self, person: str, words: Sequence[str], limit: int) -> list[Message]:
        tests, values = [_CURRENT], [person]
        for word in words:
            text = "m.text"
            for mark in GROUPING if word.isdecimal() else "":
                text = f"replace({text}, ?, '')"
                values.append(mark)
            # SQLite knows the case of ASCII letters only.
            forms = dict.fromkeys([word] if word.isascii() else [word, word.capitalize(), word.upper()])
            like = f"lower({text}) LIKE lower(?) ESCAPE '!'"
            tests.append(f"({' OR '.join([like] * len(forms))})")
            values += ["%" + re.sub("[%_!]", r"!\g<0>", form) + "%" for form in forms]
        where = f"{' AND '.join(tests)} ORDER BY said_at DESC, place DESC LIMIT ?"
        return await self._select(where, *values, limit)

    async def parts_of(self, person: str, attachment: str) -> list[Message]:
        where = "m.person = ? AND id > ? AND id < ? AND file != '' ORDER BY place"
        return await self._select(where, person, f"{attachment}-", f"{attachment}.")

    async def reply_to(self, person: str, id: str) -> Message | None:
        return next(iter(await self._select(f"{_CURRENT} AND reply_to = ?", person, id)), None)

    async def before(
        self, person: str, point: Message | datetime | None, limit: int, *, parts: Parts = "none"
    ) -> list[Message]:
        return (await self._beyond(person, point, limit, "<", "DESC", _LAST, parts))[::-1]

    async def after(
        self, person: str, point: Message | datetime | None, limit: int, *, parts: Parts = "none"
    ) -> list[Message]:
        return await self._beyond(person, point, limit, ">", "ASC", -_LAST, parts)

    async def changed(self, person: str, revision: int, limit: int) -> list[Message]:
        where = "m.person = ? AND revision > ? ORDER BY revision LIMIT ?"
        return await self._select(where, person, min(max(revision, 0), _LAST), limit)

    async def news(self, person: str, revision: int, limit: int) -> tuple[list[Message], int]:
        latest = await self.database.read.value("SELECT revision FROM people WHERE id = ?", [person]) or 0
        where = f"""m.person = ? AND revision > ? AND NOT ({_IMPORTED} AND revision = place)
            ORDER BY revision LIMIT ?"""
        found = await self._select(where, person, min(max(revision, 0), _LAST), limit)
        return found, max(found[-1].revision if found else revision, latest if len(found) < limit else 0)

    async def totals(self, person: str) -> Totals:
        row = await self.database.read.one(
            f"""SELECT messages, tokens, revision, (SELECT min(said_at) FROM messages AS m WHERE {_CURRENT})
            FROM people WHERE id = ?""",
            [person, person],
        )
        messages, tokens, revision, since = row or (0, 0, 0, None)
        return Totals(messages, tokens, revision, None if since is None else from_micros(since))

    async def _beyond(
        self,
        person: str,
        point: Message | datetime | None,
        limit: int,
        side: str,
        way: str,
        end: int,
        parts: Parts,
    ) -> list[Message]:
        """From a time, by the clock. From a message or from one end, in the order of the conversation."""
        time = "said_at" if isinstance(point, datetime) else "coalesce(sorts_at, said_at)"
        start, place = point.order if isinstance(point, Message) else (point, end)
        at = to_micros(start) if start else end
        where = f"""{_CURRENT} {_PARTS[parts]} AND {time} {side}= ? AND ({time}, place) {side} (?, ?)
            ORDER BY {time} {way}, place {way} LIMIT ?"""
        return await self._select(where, person, at, at, place, limit)

    async def _select(self, where: str, *parameters: object) -> list[Message]:
        return await select_messages(self.database.read, where, parameters)


async def _new_place(tx: Queries, message: Message) -> Message:
    tokens = history_tokens(message)
    totals = await advance(tx, message.person, messages=1, tokens=tokens)
    at = message.said_at
    earlier, later = (
        f"""(SELECT sitting FROM messages AS m
        WHERE {_CURRENT} AND said_at BETWEEN ? AND ? AND NOT {_IMPORTED} ORDER BY {order} LIMIT 1)"""
        for order in ("said_at DESC, place DESC", "said_at, place")
    )
    start, now, end = map(to_micros, (at - SITTING_GAP, at, at + SITTING_GAP))
    sitting = await tx.value(
        f"SELECT coalesce({earlier}, {later})", [message.person, start, now, message.person, now, end]
    )
    revision = totals.revision
    return replace(
        message, sitting=sitting or revision, place=revision, offset=totals.tokens - tokens, revision=revision
    )


async def _take_place(tx: Queries, message: Message, old_id: str) -> Message:
    old = await _set_aside(tx, message.person, old_id, message.id)
    totals = await advance(tx, old.person, tokens=history_tokens(message))
    return replace(message, sitting=old.sitting, place=old.place, offset=old.offset, revision=totals.revision)


async def _set_aside(tx: Queries, person: str, id: str, successor: str) -> Message:
    found = await select_messages(tx, f"{_CURRENT} AND id = ?", [person, id])
    if not found:
        raise NotFound("That message has been replaced already.")
    [old] = found
    totals = await advance(tx, old.person, tokens=-history_tokens(old))
    await tx.run(
        "UPDATE messages SET replaced_by = ?, revision = ? WHERE person = ? AND id = ?",
        [successor, totals.revision, old.person, old.id],
    )
    await take_back(tx, Loss(old.person, old.id))
    return old


async def _make_current(tx: Queries, person: str, id: str) -> Message:
    """A reply that was set aside half written comes back as stopped."""
    found = await select_messages(tx, "m.person = ? AND id = ? AND replaced_by IS NOT NULL", [person, id])
    if not found:
        raise NotFound("That version has been chosen already.")
    [old] = found
    message = replace(old, replaced_by=None, status="stopped" if old.status == "writing" else old.status)
    tokens = history_tokens(message)
    totals = await advance(tx, person, tokens=tokens)
    await tx.run(
        """UPDATE messages SET replaced_by = NULL, status = ?, tokens = ?, revision = ?
        WHERE person = ? AND id = ?""",
        [message.status, tokens, totals.revision, person, id],
    )
    return message


async def insert_message(tx: Queries, message: Message) -> None:
    row = message_row(message)
    names = ", ".join(row), ", ".join(f":{name}" for name in row)
    sql = "INSERT INTO messages ({}) VALUES ({}) ON CONFLICT DO NOTHING RETURNING key".format(*names)
    if await tx.value(sql, row) is None:
        raise BadInput(f"There is already a message with the id {message.id!r}.")
    if message.speaker:
        await tx.run("INSERT OR IGNORE INTO speakers VALUES (?, ?)", [message.person, message.speaker])
