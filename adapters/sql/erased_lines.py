"""Knowing an erased imported message again, under whatever id another export gives it."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta

from ...engine.model.erasure import literal
from ...engine.model.journal import Message
from .database import IN_LIST, Queries, as_json, from_micros, to_micros
from .keys import key_of

_ZONES_APART = timedelta(hours=26)
"""One format gives a time with its offset, and another without."""


async def note_erased(tx: Queries, person: str, messages: Sequence[Message]) -> None:
    """Keep a keyed hash of each imported one, as it is before the cuts."""
    if imported := [each for each in messages if each.imported]:
        key = await key_of(tx, person)
        rows = [(person, _digest(key, m), None if m.undated else to_micros(m.said_at)) for m in imported]
        await tx.run_many("INSERT INTO erased_lines VALUES (?, ?, ?)", rows)


async def erased_before(tx: Queries, person: str, messages: Sequence[Message]) -> set[str]:
    """The ids of those with an erased message's words, unless they were plainly said at another time."""
    if not await tx.value("SELECT 1 FROM erased_lines WHERE person = ? LIMIT 1", [person]):
        return set()
    key = await key_of(tx, person)
    digests = [(_digest(key, message), message) for message in messages]
    sql = f"SELECT digest, said_at FROM erased_lines WHERE person = ? AND digest {IN_LIST}"
    return {
        message.id
        for erased, at in await tx.all(sql, [person, as_json([digest for digest, _ in digests])])
        for digest, message in digests
        if digest == erased
        if at is None or message.undated or abs(message.said_at - from_micros(at)) <= _ZONES_APART
    }


def _digest(key: bytes, message: Message) -> str:
    words = "".join(literal(message.text).split())
    return hashlib.blake2b(words.encode(), key=key, digest_size=8).hexdigest()
