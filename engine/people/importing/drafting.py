"""Turning what an export holds into messages for the journal."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from ...model.attachments import ReadFile, file_name
from ...model.imports import Note, Said, Talk, fingerprint
from ...model.journal import (
    IMPORTED,
    MAX_MESSAGE_CHARS,
    MAX_NAME_CHARS,
    Message,
    Person,
    checked_text,
    storable,
)

_WRONG_ZONE = timedelta(days=1)


def draft(talk: Talk, person: Person, now: datetime) -> tuple[list[Message], list[Note]]:
    messages: list[Message] = []
    notes: list[Note] = []
    for said in talk.said:
        # A message dated in the future would stay below every new one, and outrank what they correct.
        at = min(said.at or now, now)
        if said.at is None:
            notes.append(Note("changed", "message", "had no date, so came in undated"))
        elif said.at > now + _WRONG_ZONE:
            notes.append(Note("changed", "message", "had a time in the future, so came in undated"))
        if len(said.text) > MAX_MESSAGE_CHARS and not said.file:
            notes.append(Note("changed", "message", f"over {MAX_MESSAGE_CHARS:,} characters, so split"))
        at = at if at is said.at else at.astimezone(person.tz)
        if said.file:
            messages += _file_parts(said, _message(said, 0, "", person, at, now))
        else:
            messages += [_message(said, number, part, person, at, now) for number, part in _parts(said.text)]
    return messages, notes


def _file_parts(said: Said, blank: Message) -> Iterator[Message]:
    file = ReadFile(file_name(said.file), [said.text.replace("\r\n", "\n")])
    for number, (_, text) in enumerate(file.parts(), 1):
        yield replace(blank, id=f"{blank.id}-{number}", text=text, file=file.name)


def _parts(text: str) -> Iterator[tuple[int, str]]:
    start = number = 0
    while start < len(text):
        end = start + MAX_MESSAGE_CHARS
        if end < len(text):
            end = max(text.rfind(gap, end - 2_000, end) for gap in "\n ") + 1 or end
        if (part := text[start:end]).strip():
            yield number, checked_text(part)
        start, number = end, number + 1


def _message(said: Said, part: int, text: str, person: Person, at: datetime, now: datetime) -> Message:
    id = IMPORTED + fingerprint(said.key, part)
    return Message(person.id, id, said.role, text, at, now, _name(said.speaker), model=_name(said.model))


def _name(name: str) -> str:
    return " ".join(storable(name).split())[:MAX_NAME_CHARS]
