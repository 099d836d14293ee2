"""LibreChat: one conversation to a file, as a list or a tree, with or without its other branches."""

from collections.abc import Iterator
from datetime import tzinfo

from ...engine.model.imports import Finding, Note, Said
from .threads import NOT_A_TURN, UNTOLD, attachments, branch, conversation, other_branches
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, spoken, without_asides

_THINKING = ":::thinking"


def fits(record: Object) -> bool:
    return "messagesTree" in record or any(
        "isCreatedByUser" in as_object(message) for message in as_list(record.get("messages"))
    )


def read(record: Object, zone: tzinfo) -> Iterator[Finding]:
    messages: dict[str, Object] = {}
    parents: dict[str, str] = {}
    for roots in (record.get("messagesTree"), record.get("messages")):
        waiting, previous = [(as_object(each), "") for each in reversed(as_list(roots))], ""
        while waiting:
            message, above = waiting.pop()
            id = as_key(message.get("messageId")) or f"#{len(messages)}"
            messages[id], parents[id] = message, above or as_key(message.get("parentMessageId")) or previous
            waiting += [(as_object(each), id) for each in reversed(as_list(message.get("children")))]
            previous = id
    path = branch(parents, "", lambda id: read_time(messages[id].get("createdAt"), zone))
    turns = [turn for id in path for turn in _turn(id, messages[id], zone)]
    yield other_branches(len(messages) - len(path))
    yield from conversation("LibreChat", as_key(record.get("conversationId")), None, turns)


def _turn(id: str, message: Object, zone: tzinfo) -> Iterator[Said | Note]:
    """`sender` is only a label, which can be anyone's name."""
    by_person, at = message.get("isCreatedByUser"), read_time(message.get("createdAt"), zone)
    yield attachments(len(as_list(message.get("files"))))
    text = spoken([_part(as_object(each)) for each in as_list(message.get("content"))])
    text = text or as_text(message.get("text"))
    if by_person is True:
        yield Said(id, "user", text, at)
    elif by_person is not False:
        yield UNTOLD
    elif message.get("error"):
        yield NOT_A_TURN
    else:
        if text.startswith(_THINKING):
            text = text.removeprefix(_THINKING).partition(":::")[2]
        yield Said(id, "assistant", without_asides(text).strip(), at, model=as_text(message.get("model")))


def _part(part: Object) -> str:
    text = part.get("text") if part.get("type") == "text" else ""
    return as_text(text) or as_text(as_object(text).get("value"))
