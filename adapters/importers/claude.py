"""Claude: every branch in one array, `chat_messages`."""

from collections.abc import Iterator
from datetime import tzinfo

from ...engine.model.imports import Finding, Note, Said
from .threads import DAMAGED, NOT_A_TURN, ROLES, attachments, branch, conversation, other_branches
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, first_of, spoken


def fits(record: Object) -> bool:
    return "chat_messages" in record


def read(record: Object, zone: tzinfo) -> Iterator[Finding]:
    if not (as_list(record["chat_messages"]) or record["chat_messages"] == []):
        yield DAMAGED
        return
    messages: dict[str, Object] = {}
    parents: dict[str, str] = {}
    previous = ""
    for index, message in enumerate(map(as_object, as_list(record["chat_messages"]))):
        id = as_key(message.get("uuid"))
        id = id if id and id not in messages else f"#{index}"
        messages[id], parents[id] = message, as_key(message.get("parent_message_uuid")) or previous
        previous = id
    current = as_key(record.get("current_leaf_message_uuid"))
    path = branch(parents, current, lambda id: read_time(messages[id].get("created_at"), zone))
    turns = [turn for id in path for turn in _turn(id, messages[id], zone)]
    yield other_branches(len(messages) - len(path))
    id = as_key(first_of(record, "uuid", "created_at"))
    yield from conversation("Claude", id, read_time(record.get("created_at"), zone), turns)


def _turn(id: str, message: Object, zone: tzinfo) -> Iterator[Said | Note]:
    role = ROLES.get(as_text(message.get("sender")))
    if role is None:
        yield NOT_A_TURN
        return
    if attached := len(as_list(message.get("attachments")) or as_list(message.get("files"))):
        yield attachments(attached)
    text = spoken(message.get("content"))
    if not text and (role == "user" or not message.get("content")):  # A reply's flat text has its reasoning.
        text = as_text(message.get("text"))
    yield Said(id, role, text.strip(" "), read_time(message.get("created_at"), zone))
