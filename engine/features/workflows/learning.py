"""Learning workflows from a person's messages: new ones, new forms of old ones, and changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...language.patterns import pattern
from ...model.journal import Span
from ...model.memory import memory_id
from ...model.reading import MessageInContext
from ...model.workflows import MAX_WORKFLOWS, Part, Workflow
from ...ports.broadcast import Broadcast
from ...ports.workflows import WorkflowStore
from ...tick.step import Event
from . import teaching
from .matching import called_for, named_in, same_task

_IS_A_FORMAT = pattern(rf"\b{teaching.FORMAT}$")
_CHANGES_UNNAMED = 2
"""How many changes make a way of doing things, when all the person says at the end is "perfect"."""


@dataclass(frozen=True)
class WorkflowLearner:
    workflows: WorkflowStore
    broadcast: Broadcast

    async def learn(self, event: Event) -> None:
        known = await self.workflows.latest(event.person, MAX_WORKFLOWS) if event.own else []
        for said in event.own:
            old, parts = taught(said, known)
            if parts:
                id = old.id if old else memory_id("workflow", said.message.id)
                await self.workflows.add(id, parts, said.message, said.earlier)
                known = await self.workflows.latest(event.person, MAX_WORKFLOWS)
                self.broadcast.publish(event.person)


def taught(said: MessageInContext, known: Sequence[Workflow]) -> tuple[Workflow | None, list[Part]]:
    """The parts that a message settles, and the workflow that they belong to if it is not a new one."""
    message, own = said.message, said.earnest
    if not own:
        return None, []
    if parts := teaching.stated(said):
        parts += teaching.naming(said)
        old = _same(parts, known)
        repeated = old and [p.text for p in old.form] == [p.text for p in parts if p.role == "start"]
        return old, [part for part in parts if part.role == "name"] if repeated else parts
    if teaching.may_close(said) and (settled := _closed(said, known))[1]:
        return settled
    for start, end in own:
        sentence = message.text[start:end]
        if (old := named_in(sentence, known)) and teaching.amends(sentence):
            return old, [Part("change", Span(message.id, start, end), message.said_at, sentence)]
    return None, []


def _closed(said: MessageInContext, known: Sequence[Workflow]) -> tuple[Workflow | None, list[Part]]:
    message = said.message
    name, parts = teaching.naming(said), teaching.worked_out(message, said.earlier)
    if not parts:
        return None, []
    [request] = [m for m in (*said.earlier, message) if m.id == parts[0].span.message]
    refinements = [part for part in parts if part.role in ("change", "example")]
    changes = sum(part.role == "change" for part in parts)
    if old := next((w for w in known if any(p.span.message == request.id for p in w.parts)), None):
        return old, [*refinements, *name] if changes else name
    used = named_in(request.text, known) or called_for(request.text, known, [0.0] * len(known), requests=True)
    if used and (not name or named_in(name[0].text, [used])):
        return used, refinements if changes else []
    meant = teaching.for_good(message.text) or any(changes or _IS_A_FORMAT.search(each.text) for each in name)
    if not (meant or changes >= _CHANGES_UNNAMED):
        return None, []
    return named_in(f"the {name[0].text}", known) if name else None, [*parts, *name]


def _same(parts: Sequence[Part], known: Sequence[Workflow]) -> Workflow | None:
    new = Workflow("", tuple(parts))
    return named_in(new.name, known) or next((old for old in known if same_task(new.task, old.task)), None)
