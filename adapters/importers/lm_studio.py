"""LM Studio: one conversation to a file, each message a list of versions."""

from collections.abc import Iterator
from datetime import tzinfo

from ...engine.model.imports import Finding, Note, Said, fingerprint
from .threads import NOT_A_TURN, ROLES, conversation, other_branches
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, spoken, without_asides


def fits(record: Object) -> bool:
    if record.get("messages") == []:
        return "createdAt" in record
    return any("versions" in as_object(message) for message in as_list(record.get("messages")))


def read(record: Object, zone: tzinfo) -> Iterator[Finding]:
    turns: list[Said | Note] = []
    seen: dict[tuple[str, str], int] = {}
    for message in map(as_object, record["messages"]):
        versions, chosen = as_list(message.get("versions")) or [None], message.get("currentlySelected")
        version = as_object(versions[chosen if type(chosen) is int and 0 <= chosen < len(versions) else -1])
        turns.append(other_branches(len(versions) - 1))
        if (role := ROLES.get(as_text(version.get("role")))) is None:
            turns.append(NOT_A_TURN)
            continue
        steps = [step for step in map(as_object, as_list(version.get("steps"))) if not _thinks(step)]
        text = spoken([spoken(each.get("content")) for each in (version, *steps)])
        text = without_asides(text).strip() if role == "assistant" else text
        # Messages have no ids, and their positions move when one is deleted.
        seen[role, text] = seen.get((role, text), 0) + 1
        turns.append(Said(fingerprint(role, text, seen[role, text]), role, text, None))
    began = record.get("createdAt")
    yield from conversation("LM Studio", as_key(began), read_time(began, zone), turns)


def _thinks(step: Object) -> bool:
    return as_object(step.get("style")).get("type") == "thinking"
