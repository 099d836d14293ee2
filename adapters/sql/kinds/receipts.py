"""Receipts. Erasure and local-only follow them to the replies that drew on a message."""

import json
import re
from collections.abc import AsyncGenerator, Collection
from dataclasses import asdict
from typing import Any

from ....engine.model.erasure import Erasure, literal
from ....engine.model.export import Record, ReplyReceipt
from ....engine.model.journal import ERASED
from ....engine.model.marks import Link, use_links
from ..database import IN_LIST, Database, Queries, as_json
from ..people import touch
from ..receipts import SqlReceipts, insert_receipt, prompt_from, sources_of, trace_from
from ..sources import resting_on
from .kind import DerivedKind, Destination, Line

_QUOTED = re.compile("“[^“”]*”")
"""How a notice quotes the person."""
_SHOWN_AROUND = 120


class Receipts(DerivedKind):
    """An edit leaves them, since they record what did happen."""

    table = "receipts"
    lines = (Line("receipt", ReplyReceipt, "reply tokens history_tokens budget used unused notices"),)

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        cited = [*erasure.messages, *(source for memory in erasure.memories for source in memory.sources)]
        replies = await resting_on(tx, person, "receipt", cited)
        for key, reply, stored in await tx.all(
            f"""SELECT key, reply, items FROM receipts WHERE person = ?1 AND (reply {IN_LIST}
                OR reply IN (SELECT id FROM messages WHERE person = ?1 AND reply_to {IN_LIST})
                OR instr(literal(coalesce(prompt, '') || items), ?))""",
            [person, as_json(replies), as_json(cited), erasure.needle],
        ):
            items = json.loads(stored)
            items |= {part: [_scrubbed(item, erasure) for item in items[part]] for part in ("used", "unused")}
            if any(map(_QUOTED.search, items["notices"])):
                items["notices"] = [_QUOTED.sub(ERASED, notice) for notice in items["notices"]]
                await _scrub_notice(tx, person, reply)
            sql = "UPDATE receipts SET items = ?, prompt = NULL WHERE (person, key) = (?, ?)"
            await tx.run(sql, [as_json(items), person, key])
        await _scrub_traces(tx, person)

    async def holding(self, read: Queries, person: str, text: str) -> list[str]:
        """The lines of what clients sent, which are kept nowhere else."""
        sql = "SELECT prompt FROM receipts WHERE person = ? AND instr(literal(coalesce(prompt, '')), ?)"
        needle, found = literal(text), list[str]()
        for (stored,) in await read.all(sql, [person, needle]):
            turns, beside, composed = prompt_from(stored)
            own = {line for turn in composed for line in turn.content.splitlines()}
            sent = [*(turn.content for turn in turns if composed), *(part.text for part in beside)]
            lines = (line for each in sent for line in each.splitlines() if line not in own)
            found += [_around(line, needle) for line in lines if needle in literal(line)]
        return found

    async def following(self, read: Queries, person: str, messages: Collection[str]) -> list[str]:
        return await resting_on(read, person, "receipt", list(messages))

    async def links(self, read: Queries, person: str, messages: Collection[str]) -> list[Link]:
        rows = await read.all(
            f"""SELECT m.id, m.hosted, r.items
            FROM messages AS m CROSS JOIN receipts AS r ON (r.person, r.reply) = (m.person, m.id)
            WHERE m.person = ? AND m.id {IN_LIST} AND m.role = 'assistant'""",
            [person, as_json(list(messages))],
        )
        return [
            link
            for reply, hosted, items in rows
            for item in json.loads(items)["used"]
            for link in use_links(reply, sources_of(item), hosted=bool(hosted), standing="standing" in item)
        ]

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        sql = "SELECT reply FROM receipts WHERE person = ? ORDER BY number"
        for (reply,) in await database.read.all(sql, [person]):
            if receipt := await SqlReceipts(database).get(person, reply):
                yield ReplyReceipt.of(reply, receipt)

    async def restore(self, to: Destination, record: ReplyReceipt) -> None:
        await insert_receipt(to.tx, to.person, record.reply, record.receipt)


def _around(line: str, needle: str) -> str:
    """A tool's result can be one very long line."""
    at = literal(line).index(needle)
    near = line[max(0, at - _SHOWN_AROUND) : at + len(needle) + _SHOWN_AROUND]
    return near if needle in literal(near) else line


async def _scrub_notice(tx: Queries, person: str, reply: str) -> None:
    if notice := await tx.value("SELECT notice FROM messages WHERE (person, id) = (?, ?)", [person, reply]):
        sql = "UPDATE messages SET notice = ? WHERE (person, id) = (?, ?)"
        await tx.run(sql, [_QUOTED.sub(ERASED, notice), person, reply])
        await touch(tx, person, [reply])


def _scrubbed(item: dict[str, Any], erasure: Erasure) -> dict[str, Any]:
    words = f"{item.get('text', '')}\n{item.get('mark', '')}"
    if not erasure.reaches(sources_of(item), item.get("memory", item.get("plan")), words):
        return item
    return {"lane": item["lane"], "text": ERASED, "reason": "Erased since", "tokens": item.get("tokens", 0)}


async def _scrub_traces(tx: Queries, person: str) -> None:
    sql = "SELECT key, items FROM receipts WHERE person = ? AND json_extract(items, '$.deep') IS NOT NULL"
    for key, stored in await tx.all(sql, [person]):
        items = json.loads(stored)
        if not (trace := trace_from(items["deep"])).erased:
            items["deep"] = asdict(trace.without_words())
            change = "UPDATE receipts SET items = ? WHERE (person, key) = (?, ?)"
            await tx.run(change, [as_json(items), person, key])
