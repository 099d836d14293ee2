"""llama.cpp's web interface: a tree beside `conv`, or a session's line and then a line for each message."""

import re
from collections.abc import Iterator, Sequence
from datetime import tzinfo

from ...engine.model.imports import Finding, Note, Said
from .threads import attachments, branch, conversation, not_spoken, other_branches, role_of
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, spoken, without_asides

_MARKED = re.compile(
    r"<<<(?:reasoning_content_start|AGENTIC_TOOL_CALL_START)>>>.*?"
    r"(?:<<<(?:reasoning_content_end|AGENTIC_TOOL_CALL_END)>>>|\Z)",
    re.DOTALL,
)


def fits(record: Object) -> bool:
    return bool(as_object(record.get("conv"))) and "messages" in record


def read(record: Object, zone: tzinfo) -> Iterator[Finding]:
    listed = map(as_object, as_list(record["messages"]))
    messages = {as_key(each.get("id")): each for each in listed if each.get("type") != "root"}
    parents = {id: as_key(message.get("parent")) for id, message in messages.items()}
    current = as_key(record["conv"].get("currNode"))
    path = branch(parents, current, lambda id: read_time(messages[id].get("timestamp"), zone))
    turns = [turn for id in path for turn in _turn(id, messages[id], zone)]
    yield other_branches(len(messages) - len(path))
    yield from conversation("llama.cpp", as_key(record["conv"].get("id")), None, turns)


def opens(record: Object) -> bool:
    return record.get("type") == "session" and ("currNode" in record or record.get("harness") == "llama.app")


def continues(first: Object, record: Object) -> bool:
    return record.get("type") == "message"


def read_session(run: Sequence[Object], zone: tzinfo) -> Iterator[Finding]:
    return read({"conv": run[0], "messages": [line.get("message") for line in run[1:]]}, zone)


def _turn(id: str, message: Object, zone: tzinfo) -> Iterator[Said | Note]:
    if (role := role_of(message)) is None:
        yield not_spoken(message)
        return
    yield attachments(len(as_list(message.get("extra"))))
    text, model = spoken(message.get("content")), ""
    if role == "assistant":
        text, model = without_asides(_MARKED.sub("", text)).strip(), as_text(message.get("model"))
    yield Said(id, role, text, read_time(message.get("timestamp"), zone), model=model)
