"""ChatGPT: a tree of nodes under `mapping`."""

import re
from collections.abc import Iterator
from datetime import tzinfo

from ...engine.model.imports import Finding, Note, Said
from .threads import DAMAGED, NOT_A_TURN, ROLES, attachments, branch, conversation, other_branches
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, first_of, spoken

_NAMED = re.compile('\ue200entity\ue202\\["[^"]*", ?"([^"]*)"[^\ue200\ue201]*\ue201')
"""Unlike a citation, this mark stands in the place of a word."""
_CITATION = re.compile(" ?(?:\ue200[^\ue200\ue201]*\ue201|【[\\d:]+†[^【】]*】)|[\ue200-\ue206]")


def fits(record: Object) -> bool:
    nodes = as_object(record.get("mapping")).values()
    dated = "mapping" in record and ("current_node" in record or "create_time" in record)
    return dated or any("message" in as_object(node) for node in nodes)


def read(record: Object, zone: tzinfo) -> Iterator[Finding]:
    if not (as_object(record["mapping"]) or record["mapping"] == {}):
        yield DAMAGED
        return
    nodes = {id: as_object(node) for id, node in as_object(record["mapping"]).items()}
    messages = {id: as_object(node.get("message")) for id, node in nodes.items()}
    adopted = {as_key(child): id for id, node in nodes.items() for child in as_list(node.get("children"))}
    parents = {id: as_key(node.get("parent")) or adopted.get(id, "") for id, node in nodes.items()}
    current = as_key(record.get("current_node"))
    path = branch(parents, current, lambda id: read_time(messages[id].get("create_time"), zone))
    turns = [turn for id in path if messages[id] for turn in _turn(id, messages[id], zone)]
    yield other_branches(sum(bool(messages[id]) for id in messages.keys() - path))
    id = as_key(first_of(record, "conversation_id", "id", "create_time"))
    yield from conversation("ChatGPT", id, read_time(record.get("create_time"), zone), turns)


def _turn(id: str, message: Object, zone: tzinfo) -> Iterator[Said | Note]:
    role = ROLES.get(as_text(as_object(message.get("author")).get("role")))
    content, metadata = as_object(message.get("content")), as_object(message.get("metadata"))
    if (
        role is None
        or message.get("recipient") not in (None, "all")
        or metadata.get("is_visually_hidden_from_conversation")
        or content.get("content_type", "text") not in ("text", "multimodal_text")
    ):
        yield NOT_A_TURN
        return
    parts = as_list(content.get("parts"))
    if images := sum(as_object(part).get("content_type") == "image_asset_pointer" for part in parts):
        yield attachments(images)
    text = spoken(parts, ("text", "audio_transcription"))
    if role == "assistant":
        text = _CITATION.sub("", _NAMED.sub(r"\1", text))
    at = read_time(message.get("create_time"), zone)
    yield Said(id, role, text, at, model=as_text(metadata.get("model_slug")) if role == "assistant" else "")
