"""What to say under a message about what was learnt from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...engine.model.journal import Message
from ...engine.model.memory import LogEntry, Memory
from ..visit import Visit
from .memory_filters import LISTED


@dataclass(frozen=True)
class Note:
    entry: LogEntry
    replaced: Sequence[LogEntry] = ()
    """The retirements that this new memory caused."""


@dataclass(frozen=True)
class Notes:
    learnt: Sequence[Note]
    unsure: Sequence[Memory]
    answers: Sequence[LogEntry]


async def notes_under(visit: Visit, messages: Sequence[Message]) -> dict[str, Notes]:
    """By message id, for all at once. Replies teach nothing, so one being written costs no call."""
    if not (ids := [message.id for message in messages if message.role == "user"]):
        return {}
    memories, person = visit.entity.memories, visit.person
    found, unsure = await memories.notes(person, ids), await memories.unsure(person)
    answers = await memories.answers(person, sources=ids, limit=2_000)
    return {
        id: Notes(
            list(_notes(found.get(id, []))),
            [memory for memory in reversed(unsure) if memory.sources[0] == id],
            [entry for entry in reversed(answers) if entry.source == id],
        )
        for id in ids
    }


def _notes(entries: Sequence[LogEntry]) -> Iterator[Note]:
    """Only what still stands. A retirement goes with the memory that caused it, if that is here."""
    standing = [entry for entry in entries if not entry.undone and entry.memory.state in LISTED]
    learnt = {entry.memory.id: entry for entry in standing if entry.action != "superseded"}
    retired = {e.memory.id: e for e in standing if e.action == e.memory.state == "superseded"}.values()
    for id, entry in learnt.items():
        yield Note(entry, [old for old in retired if old.memory.successor == id])
    yield from (Note(old) for old in retired if old.memory.successor not in learnt)
