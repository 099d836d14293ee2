"""Which memories some words state, so that what else rests on those words can share their fate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..model.journal import Span
from ..model.memory import Memory
from ..ports.memories import Memories

_Marks = Mapping[str, Sequence[tuple[Span, Memory]]]


@dataclass(frozen=True)
class Stated:
    marks: _Marks = field(default_factory=dict[str, Sequence[tuple[Span, Memory]]])
    """By message. A rewording stands for the memory that it was merged into."""

    def within(self, span: Span) -> list[Memory]:
        return [memory for at, memory in self.marks.get(span.message, ()) if at.overlaps(span)]


async def load_stated(memories: Memories, person: str, messages: Sequence[str]) -> Stated:
    cited = await memories.citing(person, list(dict.fromkeys(messages)))
    chains = await memories.get(person, [memory.id for memory in cited if memory.state == "merged"])
    marks: dict[str, list[tuple[Span, Memory]]] = {}
    for memory in cited:
        span = memory.spans[0]
        while memory.state == "merged" and memory.successor in chains:
            memory = chains[memory.successor]
        marks.setdefault(span.message, []).append((span, memory))
    return Stated(marks)
