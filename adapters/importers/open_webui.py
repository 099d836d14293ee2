"""Open WebUI: a tree under `history`, with or without the `chat` around it."""

from collections.abc import Iterator
from datetime import tzinfo

from ...engine.model.imports import Finding, Note, Said
from .threads import DAMAGED, NOT_A_TURN, ROLES, attachments, branch, conversation, other_branches
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, spoken, without_asides


def fits(record: Object) -> bool:
    return "messages" in as_object(_chat(record).get("history"))


def read(record: Object, zone: tzinfo) -> Iterator[Finding]:
    chat = _chat(record)
    history = as_object(chat["history"])
    if not (as_object(history["messages"]) or history["messages"] == {}):
        yield DAMAGED
        return
    messages = {id: as_object(message) for id, message in as_object(history["messages"]).items()}
    parents = {id: as_key(message.get("parentId")) for id, message in messages.items()}
    current = as_key(history.get("currentId"))
    path = branch(parents, current, lambda id: read_time(messages[id].get("timestamp"), zone))
    turns = [turn for id in path for turn in _turn(id, messages[id], zone)]
    yield other_branches(len(messages) - len(path))
    began = read_time(chat.get("timestamp") or record.get("created_at"), zone)
    # The chat's own id is missing from some exports, so its first message stands for it.
    yield from conversation("Open WebUI", "", began, turns)


def _chat(record: Object) -> Object:
    return as_object(record.get("chat")) or record


def _turn(id: str, message: Object, zone: tzinfo) -> Iterator[Said | Note]:
    role = ROLES.get(as_text(message.get("role")))
    if role is None:
        yield NOT_A_TURN
        return
    if attached := len(as_list(message.get("files"))):
        yield attachments(attached)
    text, model = spoken(message.get("content")), ""
    if role == "assistant":
        output = [
            item for item in map(as_object, as_list(message.get("output"))) if item.get("type") == "message"
        ]
        text = without_asides(text).strip() or spoken([spoken(item.get("content")) for item in output])
        model = as_text(message.get("model"))
    yield Said(id, role, text, read_time(message.get("timestamp"), zone), model=model)
