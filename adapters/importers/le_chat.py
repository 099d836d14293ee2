"""Le Chat: one conversation to a file, as a bare array of messages."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from ...engine.model.imports import Finding, Note, Said
from .threads import NEVER, attachments, conversation, not_spoken, other_branches, role_of
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, without_asides


def opens(record: Object) -> bool:
    return "chatId" in record and "createdAt" in record and bool(record.keys() & {"contentChunks", "version"})


def continues(first: Object, record: Object) -> bool:
    return "chatId" in record and record["chatId"] == first["chatId"]


def read(run: Sequence[Object], zone: tzinfo) -> Iterator[Finding]:
    """Versions of one message share its id, and the last is kept."""
    in_order = sorted(run, key=lambda each: read_time(each.get("createdAt"), zone) or NEVER)
    messages = {as_key(each.get("id")) or f"#{index}": each for index, each in enumerate(in_order)}
    turns = [turn for id, message in messages.items() for turn in _turn(id, message, zone)]
    yield other_branches(len(run) - len(messages))
    yield from conversation("Le Chat", as_key(run[0]["chatId"]), None, turns)


def _turn(id: str, message: Object, zone: tzinfo) -> Iterator[Said | Note]:
    if (role := role_of(message)) is None:
        yield not_spoken(message)
        return
    yield attachments(len(as_list(message.get("files"))))
    text = as_text(message.get("content")) or "".join(
        as_text(chunk.get("text"))
        for chunk in map(as_object, as_list(message.get("contentChunks")))
        if chunk.get("type") == "text" and as_object(chunk.get("_context")).get("type") != "reasoning"
    )
    text = text if role == "user" else without_asides(text)
    yield Said(id, role, text, read_time(message.get("createdAt"), zone))
