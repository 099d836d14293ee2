"""From a proposal to a memory. Whoever proposed it, its words, subject and dates come from the message."""

from datetime import datetime

from ..language.patterns import pattern
from ..language.reading.cues import Cue, change_cue
from ..language.reading.shelf_life import about_day, expiry
from ..language.reading.subjects import last_other_person, read_subject
from ..language.sentences import sentences
from ..model.journal import Message
from ..model.memory import Memory, memory_id
from ..model.reading import Proposal

_CAUSE = pattern(r"[^.!?\n]+ so $")
_CAUSE_CHARS = 200
_SHORT_MESSAGE = 3
"""In so few sentences, "Change of plan." speaks for them all."""


def draft(message: Message, proposal: Proposal, vector_model: str) -> Memory:
    span, kind = proposal.span, proposal.kind
    text = message.text[span.start : span.end]
    happened = kind == "episode"
    return Memory(
        person=message.person,
        id=memory_id(message.id, text),
        kind=kind,
        text=text,
        spans=(span,),
        said_at=message.said_at,
        last_said_at=message.said_at,
        touched_at=message.said_at,
        place=message.place,
        subject=read_subject(text, last_other_person(message.text[: span.start])).subject,
        speaker=message.speaker,
        cue=_cue(message.text, span.start, text),
        about=about_day(text, message.said_at, happened=happened),
        critical=proposal.critical,
        expires_at=None if happened else _expiry(message, proposal),
        vector=proposal.vector,
        vector_model=vector_model if proposal.vector is not None else "",
    )


def _expiry(message: Message, proposal: Proposal) -> datetime | None:
    """In "The pool is shut this week so I swim at the lido", the consequence ends with its cause."""
    span = proposal.span
    own = expiry(message.text[span.start : span.end], message.said_at, stated_only=proposal.critical)
    if own or proposal.critical or proposal.kind != "fact":
        return own
    cause = _CAUSE.search(message.text, max(0, span.start - _CAUSE_CHARS), span.start)
    lasting = change_cue(message.text[span.start : span.end]) == Cue.CHANGED
    return expiry(cause[0], message.said_at) if cause and not lasting else None


def _cue(message: str, start: int, text: str) -> Cue:
    """Its own word of change, or that of a short lead-in that has nothing else to apply to."""
    ranges = sentences(message)
    near = [(a, b) for a, b in ranges if a <= start and (start < b or len(ranges) <= _SHORT_MESSAGE)]
    lead_in = message[near[0][0] : start] if near else ""
    return max(change_cue(text), change_cue(lead_in) if len(lead_in.split()) <= 8 else Cue.NONE)
