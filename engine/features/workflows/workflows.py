"""Bringing a workflow into the context whole, and letting the person read and correct it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from ...context.offers import ContextRequest, Offer
from ...context.quoting import ends
from ...context.search.query import Query
from ...context.staleness import load_staleness
from ...model.embedding import Vector
from ...model.errors import BadInput, NotFound
from ...model.journal import Person, checked_name, storable
from ...model.receipt import Item
from ...model.workflows import MAX_WORDING_CHARS, MAX_WORKFLOWS, Workflow
from ...ports.broadcast import Broadcast
from ...ports.clock import Clock
from ...ports.embedder import Embedder
from ...ports.memories import Memories
from ...ports.store import Journal
from ...ports.workflows import WorkflowStore
from .matching import called_for, named_in

_EXAMPLE_SHARE = 0.15
_EXAMPLE_SHOWN = 500
_MAX_VECTORS = 1_000


@dataclass(frozen=True)
class Written:
    """A workflow in its latest form, less whatever no longer holds."""

    workflow: Workflow
    steps: list[Item]
    example: Item | None

    @property
    def text(self) -> str:
        return "\n".join(step.text for step in self.steps)


@dataclass(frozen=True)
class Workflows:
    workflows: WorkflowStore
    journal: Journal
    memories: Memories
    embedder: Embedder
    clock: Clock
    broadcast: Broadcast
    _vectors: dict[str, Vector | None] = field(default_factory=dict[str, Vector | None])
    """By task. They are few and short, so they are embedded when first needed and never stored."""

    async def offer(self, request: ContextRequest) -> Offer:
        person, query = request.person.id, request.query
        own = request.stored.id if request.stored else None
        known = [
            each
            for each in await self._known(person)
            if not each.dismissed and all(part.span.message != own for part in each.parts)
        ]
        found, reason = named_in(request.text, known), "You named this way of doing it"
        if known and not (found or query.small_talk):
            cosines = await self._cosines(known, query)
            doing = query.requests and not query.asks_memory
            found = called_for(request.text, known, cosines, requests=doing)
            reason = "Your way of doing this task"
        if found is None:
            return Offer()
        written = await self._written(person, found, reason, request.now, request.budget * _EXAMPLE_SHARE)
        if not written.steps:
            return Offer()
        # All the steps or none, since half a procedure reads like a whole one.
        first, *rest = written.steps
        whole = replace(first, needs=(*rest, *(need for step in written.steps for need in step.needs)))
        example = [replace(written.example, needs=(whole, *whole.needs))] if written.example else []
        return Offer([whole, *example], sufficient=True)

    async def written(self, person: Person) -> list[Written]:
        now = self.clock.now()
        found = [
            await self._written(person.id, w, "", now, _EXAMPLE_SHOWN) for w in await self._known(person.id)
        ]
        return [each for each in found if each.steps]

    async def correct(self, person: Person, id: str, name: str, wording: str) -> None:
        """The wording stands in for all that was said so far. Empty, it gives way to that again."""
        name = checked_name(name, "A workflow's name")
        wording = storable(wording.replace("\r\n", "\n").strip())
        if len(wording) > MAX_WORDING_CHARS:
            raise BadInput(f"A workflow can have at most {MAX_WORDING_CHARS:,} characters.")
        same = any(each.workflow.id == id and each.text == wording for each in await self.written(person))
        now = self.clock.now()
        self._changed(
            person, await self.workflows.correct(person.id, id, name, None if same else wording, now)
        )

    async def dismiss(self, person: Person, id: str, dismissed: bool) -> None:
        self._changed(person, await self.workflows.dismiss(person.id, id, dismissed))

    async def _known(self, person: str) -> list[Workflow]:
        return [each for each in await self.workflows.latest(person, MAX_WORKFLOWS) if each.task]

    async def _cosines(self, known: Sequence[Workflow], query: Query) -> list[float]:
        if query.vector is None:
            return [0.0] * len(known)
        vectors = {each.task: self._vectors.get(each.task) for each in known}
        if missing := [task for task in vectors if task not in self._vectors]:
            vectors |= zip(missing, await self.embedder.embed(missing), strict=True)
            if len(self._vectors) > _MAX_VECTORS:
                self._vectors.clear()
            self._vectors.update(vectors)
        return [0.0 if (v := vectors[each.task]) is None else float(v @ query.vector) for each in known]

    async def _written(
        self, person: str, workflow: Workflow, reason: str, now: datetime, room: float
    ) -> Written:
        form = workflow.form
        staleness = await load_staleness(
            self.journal, self.memories, person, (part.span.message for part in form), now
        )
        steps: list[Item] = []
        example = None
        if workflow.correction and workflow.corrected_at:
            sources = tuple(dict.fromkeys(part.span.message for part in workflow.parts))
            at, mark = workflow.corrected_at.astimezone(now.tzinfo), "replaces every earlier version"
            steps.append(
                Item("workflow", workflow.correction, reason, sources=sources, said_at=at, mark=mark)
            )
        for part in form:
            message = staleness.known.messages[part.span.message]
            if part.role == "example":
                example = staleness.quote("workflow", message, ends(message, room), reason)
            elif step := staleness.quote("workflow", message, [part.span], reason):
                steps.append(step)
        if steps and workflow.name:
            steps[0] = replace(
                steps[0], mark="; ".join(filter(None, [f"called {workflow.name}", steps[0].mark]))
            )
        if example and not example.needs:
            return Written(
                workflow, steps, replace(example, mark="accepted then: copy its shape, not its facts")
            )
        return Written(workflow, steps, None)

    def _changed(self, person: Person, found: bool) -> None:
        if not found:
            raise NotFound("That workflow no longer exists.")
        self.broadcast.publish(person.id)
