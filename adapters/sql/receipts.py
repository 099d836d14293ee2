"""Receipts. Quotations are kept as spans into the journal, and prompts only while they are recent."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from typing import Any

from ...engine.context.quoting import quoted_text
from ...engine.features.sharing import share_item
from ...engine.model.journal import ContextSize, Message, Span
from ...engine.model.receipt import PROMPTS_KEPT, Item, Part, Receipt
from ...engine.model.shares import UNSHARED, Share
from ...engine.model.trace import Lookup, Trace
from ...engine.model.trail import Given
from ...engine.model.turns import Turn
from .database import IN_LIST, Database, Queries, as_json, from_micros
from .message_rows import select_messages
from .share_rows import select_shares, share_scope
from .sources import cite, resting_on

_FROM_THE_MESSAGE = ("text", "sources", "said_at", "role", "speaker", "place", "file")
_OF_A_SHARE = ("lane", "reason", "tokens", "score", "share")
_OF_A_PROMPT = ("prompt", "beside", "composed")
_STANDING_LANES = ("critical", "profile", "facet", "preference")
_AT_ONCE = 100
_DEFAULTS = {each.name: each.default for each in fields(Item) if each.name != "section"}


@dataclass(frozen=True)
class SqlReceipts:
    database: Database

    async def save(self, person: str, reply: str, receipt: Receipt) -> None:
        told = [share_scope(item.share) for item in receipt.used if item.share]
        async with self.database.transaction(person, *told) as tx:
            await insert_receipt(tx, person, reply, receipt)

    async def get(self, person: str, reply: str) -> Receipt | None:
        row = await self.database.read.one(
            "SELECT * FROM receipts WHERE person = ? AND reply = ?", [person, reply]
        )
        if row is None:
            return None
        items = json.loads(row["items"])
        quoted = [item["spans"][0][0] for item in items["used"] + items["unused"] if "spans" in item]
        said = await select_messages(
            self.database.read, f"m.person = ? AND id {IN_LIST}", [person, as_json(quoted)]
        )
        messages = {message.id: message for message in said}
        ids = [item["share"] for item in items["used"] + items["unused"] if "share" in item]
        found = await select_shares(self.database.read, f"s.id {IN_LIST}", [as_json(ids)]) if ids else []
        shares = {share.id: share for share in found}
        prompt, beside, composed = prompt_from(row["prompt"])
        return Receipt(
            prompt=prompt,
            beside=beside,
            composed=composed,
            tokens=row["tokens"],
            history_tokens=row["history_tokens"],
            budget=row["budget"],
            used=tuple(_unpacked(item, messages, shares) for item in items["used"]),
            unused=tuple(_unpacked(item, messages, shares) for item in items["unused"]),
            notices=tuple(items["notices"]),
            deep=trace_from(items["deep"]) if "deep" in items else None,
        )

    async def given(self, person: str, messages: Sequence[str]) -> list[tuple[str, str, Given]]:
        read, wanted = self.database.read, set(messages)
        replies = await resting_on(read, person, "receipt", messages)
        found: list[tuple[str, str, Given]] = []
        for start in range(0, len(replies), _AT_ONCE):
            sql = f"SELECT reply, items FROM receipts WHERE person = ? AND reply {IN_LIST}"
            for reply, items in await read.all(sql, [person, as_json(replies[start : start + _AT_ONCE])]):
                used = json.loads(items)["used"]
                found.extend((reply, id, _how(item)) for item in used for id in sources_of(item) & wanted)
            await asyncio.sleep(0)
        return found

    async def sizes(self, person: str, reply: str, points: int) -> list[tuple[datetime, ContextSize]]:
        read = self.database.read
        last = await read.value("SELECT number FROM receipts WHERE person = ? AND reply = ?", [person, reply])
        numbers = {1 + (last - 1) * point // max(1, points - 1) for point in range(points)} if last else {0}
        rows = await read.all(
            f"""SELECT m.said_at, r.tokens, r.history_tokens FROM receipts AS r
            JOIN messages AS m ON m.person = r.person AND m.id = r.reply
            WHERE r.person = ? AND number {IN_LIST} AND m.reply_to IS NOT NULL ORDER BY number""",
            [person, as_json(sorted(numbers))],
        )
        return [(from_micros(at), ContextSize(tokens, history)) for at, tokens, history in rows]


async def insert_receipt(tx: Queries, person: str, reply: str, receipt: Receipt) -> None:
    items: dict[str, object] = {
        "used": [_packed(item) for item in receipt.used],
        "unused": [_packed(item) for item in receipt.unused],
        "notices": receipt.notices,
    }
    items |= {"deep": asdict(receipt.deep)} if receipt.deep else {}
    prompt: object = [asdict(turn) for turn in receipt.prompt]
    if receipt.composed:
        prompt = {name: [asdict(each) for each in getattr(receipt, name)] for name in _OF_A_PROMPT}
    await tx.run("DELETE FROM receipts WHERE person = ? AND reply = ?", [person, reply])
    number = 1 + (await tx.value("SELECT max(number) FROM receipts WHERE person = ?", [person]) or 0)
    sizes = receipt.tokens, receipt.history_tokens, receipt.budget
    await tx.run(
        "INSERT INTO receipts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        [person, reply, number, *sizes, as_json(items), as_json(prompt)],
    )
    await cite(tx, person, "receipt", reply, "message", receipt.sources)
    await _cite_shares(tx, person, reply, receipt)
    await tx.run(
        "UPDATE receipts SET prompt = NULL WHERE person = ? AND number = ?",
        [person, number - PROMPTS_KEPT],
    )


def prompt_from(stored: str | None) -> tuple[tuple[Turn, ...], tuple[Part, ...], tuple[Turn, ...]]:
    """It is a plain list of turns unless a client added to it."""
    read: Any = json.loads(stored or "[]")
    turns, beside, composed = (read[name] for name in _OF_A_PROMPT) if "composed" in read else (read, (), ())
    return (
        tuple(Turn(**t) for t in turns),
        tuple(Part(**p) for p in beside),
        tuple(Turn(**t) for t in composed),
    )


def sources_of(item: dict[str, Any]) -> set[str]:
    return {*item.get("sources", ()), *(span[0] for span in item.get("spans", ()))}


def _how(item: dict[str, Any]) -> Given:
    if "standing" in item or item["lane"] in _STANDING_LANES:
        return "standing"
    return "recent" if item["lane"] == "tail" else "recalled"


def trace_from(stored: dict[str, Any]) -> Trace:
    return replace(Trace(**stored), lookups=tuple(Lookup(**each) for each in stored["lookups"]))


async def _cite_shares(tx: Queries, person: str, reply: str, receipt: Receipt) -> None:
    """One that ended while the context was being composed must not be kept in its prompt."""
    for id in {item.share for item in receipt.used if item.share}:
        if await tx.value("SELECT 1 FROM shares WHERE id = ?", [id]):
            await cite(tx, person, "receipt", reply, "share", [id])
        else:
            await tx.run("UPDATE receipts SET prompt = NULL WHERE person = ? AND reply = ?", [person, reply])


def _packed(item: Item) -> dict[str, Any]:
    packed = {name: value for name in _DEFAULTS if (value := getattr(item, name)) != _DEFAULTS[name]}
    if item.share:
        return {name: packed[name] for name in _OF_A_SHARE if name in packed}
    if item.spans:
        packed = {name: value for name, value in packed.items() if name not in _FROM_THE_MESSAGE}
        packed |= {"sources": item.sources} if len(item.sources) > 1 else {}
        packed["spans"] = [(span.message, span.start, span.end) for span in item.spans]
    elif item.said_at:
        packed["said_at"] = item.said_at.isoformat()
    return packed


def _unpacked(packed: dict[str, Any], messages: Mapping[str, Message], shares: Mapping[str, Share]) -> Item:
    if share := shares.get(packed.get("share", "")):
        return replace(share_item(share), **packed)
    if "share" in packed:
        return Item(packed["lane"], UNSHARED, "Taken back since", tokens=packed.get("tokens", 0))
    values: dict[str, Any] = packed | {"sources": tuple(packed.get("sources", ()))}
    if spans := tuple(Span(*span) for span in packed.get("spans", ())):
        message = messages[spans[0].message]
        values |= {name: getattr(message, name) for name in ("said_at", "role", "speaker", "place")}
        values |= {"spans": spans, "text": quoted_text(message.text, spans), "file": message.citation}
        values["sources"] = values["sources"] or (message.id,)
    elif "said_at" in packed:
        values["said_at"] = datetime.fromisoformat(packed["said_at"])
    return Item(**values)
