"""From a statement to a memory. Whoever read it, its dates come from the message."""

from dataclasses import replace
from datetime import datetime

from ..language.patterns import pattern
from ..language.reading.shelf_life import about_day, expiry
from ..model.journal import Message
from ..model.memory import Cue, Memory, memory_id
from ..model.profile import aspect_of
from ..model.reading import Statement

_CAUSE = pattern(r"[^.!?\n]{1,200} so $")
_CAUSE_CHARS = 200
_YEAR = pattern(r"\b(?:19|20)\d\d\b")


def draft(message: Message, statement: Statement, vector_model: str) -> Memory:
    span, happened = statement.span, statement.kind == "episode"
    words = message.text[span.start : span.end]
    memory = Memory(
        person=message.person,
        id=memory_id(message.id, words),
        kind=statement.kind,
        text=statement.text,
        spans=(span,),
        said_at=message.said_at,
        last_said_at=message.said_at,
        touched_at=message.said_at,
        place=message.place,
        sorts_at=message.sorts_at,
        undated=message.undated,
        subject=statement.subject,
        attribute=statement.attribute,
        label=statement.label,
        speaker=message.speaker,
        cue=Cue.CHANGED if statement.change else Cue.NONE,
        about=about_day(words, message.said_at, happened=happened)
        if message.dated or _YEAR.search(words)
        else None,
        critical=statement.critical,
        unsure=statement.unsure,
        expires_at=None
        if happened and statement.attribute != "detail"
        else _expiry(message, statement, words),
        vector=statement.vector,
        vector_model=vector_model if statement.vector is not None else "",
    )
    # Who someone is has had no chance to come up while it lay in another program.
    return replace(memory, touched_at=message.stored_at) if message.imported and aspect_of(memory) else memory


def _expiry(message: Message, statement: Statement, words: str) -> datetime | None:
    """In "The pool is shut this week so I swim at the lido", the consequence ends with its cause."""
    own, start = expiry(words, message.said_at, stated_only=statement.critical), statement.span.start
    if own or statement.critical or statement.kind != "fact":
        return own
    cause = _CAUSE.search(message.text, max(0, start - _CAUSE_CHARS), start)
    return expiry(cause[0], message.said_at) if cause else None
