"""Formats with a message to a line: SillyTavern, and plain messages."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

from ...engine.model.imports import Finding, Note, Said, Talk, fingerprint
from ...engine.model.journal import SITTING_GAP, Role
from .threads import NO_TEXT, NOT_A_TURN, NOT_SPEAKERS, ROLES, UNTOLD, conversation, other_branches
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, first_of, spoken, without_asides

PLAIN, SILLY_TAVERN = "JSON Lines", "SillyTavern"

_ROLES: dict[str, Role] = {**ROLES, "ai": "assistant", "bot": "assistant", "model": "assistant"}
_WHO = ("role", "sender", "speaker", "author", "from")
_TIME = ("at", "time", "timestamp", "created_at", "createdat", "create_time", "said_at", "date")
_CONVERSATION = ("conversation", "conversation_id", "chat_id", "session_id")
_BAD_TIME = Note("failed", "message", "its time is neither ISO 8601 (2024-05-03T21:05) nor since the epoch")


@dataclass(frozen=True)
class _Line:
    format: str
    said: Said
    """Its key is the id that the line gives, if any."""
    stamp: str
    """The time as written, which does not depend on anyone's zone."""
    conversation: str = ""


def fits_list(record: Object) -> bool:
    """A whole conversation of plain messages, as in a request to a model."""
    return any(_is_plain(as_object(message)) for message in as_list(record.get("messages")))


def read_list(record: Object, zone: tzinfo) -> Iterator[Finding]:
    turns: list[Said | Note] = []
    chain = ""
    for message in map(as_object, record["messages"]):
        line = _plain(message, zone)
        if isinstance(line, _Line):
            chain = fingerprint(chain, line.stamp, line.said.role, line.said.text)
        turns.append(line if isinstance(line, Note) else replace(line.said, key=chain))
    id = as_key(first_of(record, "id", *_CONVERSATION))
    yield from conversation(PLAIN, id, read_time(first_of(_lowered(record), *_TIME), zone), turns)


class LineReader:
    """Gives one file's lines the keys and conversations that they do not state."""

    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self._stamp = self._last_key = self._sitting = ""
        self._last_at: datetime | None = None
        self._repeats = Counter[str]()

    def fits(self, record: Object) -> bool:
        return _is_header(record) or "mes" in record or _is_plain(record)

    def read(self, record: Object) -> Iterator[Finding]:
        if "mes" in record:
            yield other_branches(max(0, len(as_list(record.get("swipes"))) - 1))
            line = _silly_tavern(record, self._zone)
        elif _is_header(record):
            self._sitting = ""
            yield Talk(SILLY_TAVERN, "", [])
            return
        else:
            line = _plain(record, self._zone)
        if isinstance(line, Note):
            yield line
        else:
            yield self._placed(line) if line.said.text.strip() else NO_TEXT

    def _placed(self, line: _Line) -> Talk:
        key, at = self._key(line), line.said.at or self._last_at
        paused = at and self._last_at and abs(at - self._last_at) > SITTING_GAP
        if not self._sitting or (paused and line.format == PLAIN):
            self._sitting = key
        self._last_key, self._last_at = key, at
        sitting = fingerprint(line.format, line.conversation or self._sitting)
        at = line.said.at if line.format == PLAIN else at
        return Talk(line.format, sitting, [replace(line.said, key=key, at=at)])

    def _key(self, line: _Line) -> str:
        """Its time tells one "yes" from another. With no time, all that came before it does."""
        said = line.said
        words = fingerprint(line.conversation, said.key, said.role, said.speaker, said.text)
        if not line.stamp:
            return fingerprint(words, self._last_key)
        if line.stamp != self._stamp:
            self._stamp, self._repeats = line.stamp, Counter[str]()
        self._repeats[words] += 1
        return fingerprint(words, line.stamp, self._repeats[words])


def _is_header(record: Object) -> bool:
    return "chat_metadata" in record or {"user_name", "character_name"} <= record.keys()


def _is_plain(record: Object) -> bool:
    names = _lowered(record).keys()
    return bool(names & set(_WHO) and names & {"text", "content", "message"})


def _lowered(record: Object) -> Object:
    return {name.lower(): value for name, value in record.items()}


def _silly_tavern(record: Object, zone: tzinfo) -> _Line | Note:
    if record.get("is_system"):
        return NOT_A_TURN
    text, stamp = as_text(record["mes"]), record.get("send_date")
    role: Role = "user" if record.get("is_user") else "assistant"
    said = Said("", role, text if role == "user" else without_asides(text), read_time(stamp, zone))
    return _Line(SILLY_TAVERN, said, as_key(stamp))


def _plain(record: Object, zone: tzinfo) -> _Line | Note:
    record = _lowered(record)
    named = as_text(first_of(record, *_WHO)).strip().lower()
    if named in NOT_SPEAKERS:
        return NOT_A_TURN
    role, speaker = _ROLES.get(named), as_text(record.get("speaker")) if record.get("role") else ""
    if role is None:
        return UNTOLD
    stamp = first_of(record, *_TIME)
    at = read_time(stamp, zone)
    if stamp and at is None:
        return _BAD_TIME
    content = first_of(record, "text", "content", "message")
    text = as_key(content) or spoken(content)
    said = Said(as_key(record.get("id")), role, text if role == "user" else without_asides(text), at, speaker)
    return _Line(PLAIN, said, as_key(stamp), as_key(first_of(record, *_CONVERSATION)))
