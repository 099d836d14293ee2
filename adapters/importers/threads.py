"""What every format that holds whole conversations needs: the branch in use, and its order in time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from ...engine.model.imports import Finding, Note, Said, Talk, fingerprint
from ...engine.model.journal import Role
from .values import Object, as_text

STRETCH = 500
"""The most messages in one `Talk`."""

NOT_A_TURN = Note("skipped", "message", "system, tool, hidden or reasoning text")
NO_TEXT = Note("skipped", "message", "no text")
DAMAGED = Note("failed", "conversation", "its messages are missing or damaged")
UNTOLD = Note("failed", "message", 'who said it cannot be told; give it the "role" user or assistant')
NOT_SPEAKERS = ("system", "developer", "tool", "function")
ROLES: Mapping[str, Role] = {"user": "user", "human": "user", "assistant": "assistant"}

NEVER = datetime.min.replace(tzinfo=UTC)


def role_of(message: Object) -> Role | None:
    return ROLES.get(as_text(message.get("role")))


def not_spoken(message: Object) -> Note:
    """Why a message that is neither the person's nor a reply is left out."""
    return NOT_A_TURN if message.get("role") in NOT_SPEAKERS else UNTOLD


def other_branches(count: int) -> Note:
    return Note("skipped", "message", "an edit or retry that was not kept", count)


def attachments(count: int) -> Note:
    return Note("skipped", "attachment", "images and files are not read", count)


def branch(parents: Mapping[str, str], current: str, time_of: Callable[[str], datetime | None]) -> list[str]:
    """The ids from the root to `current`, or failing that to the newest leaf."""
    if current not in parents:
        inner = set(parents.values())
        leaves = [id for id in parents if id not in inner] or list(parents)
        current = max(reversed(leaves), key=lambda id: time_of(id) or NEVER, default="")
    path: dict[str, None] = {}
    while current in parents and current not in path:
        path[current] = None
        current = parents[current]
    return list(reversed(path))


def conversation(
    format: str, id: str, began: datetime | None, turns: Sequence[Said | Note]
) -> Iterator[Finding]:
    """The keys of `turns` need only differ within the conversation, whose `id` may be missing."""
    said = [turn for turn in turns if isinstance(turn, Said) and turn.text.strip()]
    for turn in turns:
        if isinstance(turn, Note):
            yield turn
        elif not turn.text.strip():
            yield NO_TEXT
    if not said and UNTOLD in turns:
        return
    if not said:
        yield Talk(format, "", [])
        yield Note("skipped", "conversation", "empty")
        return
    key = fingerprint(format, id) if id else fingerprint(format, said[0].key, said[0].text)
    latest = said[0].at or began or next((turn.at for turn in said if turn.at), None)
    for index, turn in enumerate(said):
        # The order of the thread outranks the times, which come from more than one clock.
        latest = max(latest, turn.at) if latest and turn.at else latest
        said[index] = replace(turn, key=f"{key}:{turn.key}", at=latest)
    for start in range(0, len(said), STRETCH):
        yield Talk(format, key, said[start : start + STRETCH])
