"""A person's projects: their state for a prompt or a page, and changing them by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ...context.offers import ContextRequest, Offer
from ...context.staleness import load_staleness
from ...language import words
from ...model.errors import BadInput, NotFound
from ...model.journal import SITTING_GAP, Message, Person, checked_name, new_id
from ...model.projects import Belonging, Choice, Project
from ...ports.broadcast import Broadcast
from ...ports.clock import Clock
from ...ports.memories import Memories
from ...ports.projects import ProjectStore
from ...ports.store import Journal
from .naming import called
from .placing import Placer, Turn, is_for
from .state import Entry, entries, picks

_TURNS_BEFORE, _IN_A_PROMPT, _ON_A_PAGE, _MESSAGES = 16, 30, 200, 2_000


@dataclass(frozen=True)
class Current:
    """Where the person's next message will be, unless it says otherwise."""

    projects: Sequence[Project]
    project: Project | None = None
    chosen: bool = False
    """Whether that is by a choice which can still be undone."""


@dataclass(frozen=True)
class Projects:
    store: ProjectStore
    journal: Journal
    memories: Memories
    placer: Placer
    clock: Clock
    broadcast: Broadcast

    async def all(self, person: Person) -> list[Project]:
        return await self.store.all(person.id)

    async def get(self, person: Person, id: str) -> Project:
        for project in await self.all(person):
            if project.id == id:
                return project
        raise NotFound("There is no such project. It may have been removed or erased.")

    async def of(self, person: Person, messages: Sequence[str]) -> dict[str, Project]:
        """By message, for those that are in exactly one."""
        if not (known := {each.id: each for each in await self.all(person)}):
            return {}
        placings = (await self.store.scopes(person.id, messages)).placings
        alone = {id: found[0].project for id, found in placings.items() if len(found) == 1}
        return {id: known[project] for id, project in alone.items() if project in known}

    async def messages(self, person: Person, project: Project) -> list[str]:
        return await self.store.messages(person.id, project.id, _MESSAGES)

    async def state(self, person: Person, project: Project) -> list[tuple[Entry, bool]]:
        """Each entry, and whether it still stands."""
        found = await self._entries(person.id, project, _ON_A_PAGE)
        ids = (each.message.id for each in found)
        staleness = await load_staleness(self.journal, self.memories, person.id, ids, self.clock.now())
        return [(each, staleness.stands(each.note.own[0], recurring=True)) for each in found]

    async def place(self, request: ContextRequest) -> Belonging:
        person, at = request.person.id, request.said_at
        if not (known := await self.store.all(person)):
            return Belonging()
        earlier = [*await self._sitting(person, request.stored or at, at), *(request.unrecorded or ())]
        turn = Turn(person, request.text, at, earlier, request.query.vector, request.stored)
        return await self.placer.place(turn, known)

    async def offer(self, request: ContextRequest) -> Offer:
        if not request.belonging.projects or request.query.small_talk:
            return Offer()
        here = [each for each in await self.all(request.person) if each.id in request.belonging.projects]
        state = [each for one in here for each in await self._entries(request.person.id, one, _IN_A_PROMPT)]
        state = [each for each in state if not (request.stored and each.message.id == request.stored.id)]
        terms = set(request.query.terms).difference(*(words.terms(each.name) for each in here))
        state.sort(key=lambda each: each.message.order)
        return Offer(picks=picks(state, terms), sufficient=request.belonging.how == "named")

    async def current(self, person: Person) -> Current:
        if not (known := await self.all(person)):
            return Current(known)
        now = self.clock.now()
        turn = Turn(person.id, "", now, await self._sitting(person.id, None, now))
        choice = await self.store.choice(person.id)
        if choice and is_for(choice, turn):
            return Current(known, next((each for each in known if each.id == choice.project), None), True)
        last = (await self.placer.carried(turn, known))[-1:]
        return Current(known, next((p for p in known for each in last if p.id in each.projects), None))

    async def choose(self, person: Person, id: str | None) -> None:
        """For what the person says next. With None they leave the project that they are in."""
        project = (await self.get(person, id)).id if id else None
        revision = (await self.journal.totals(person.id)).revision
        await self.store.choose(person.id, Choice(project, self.clock.now(), revision))
        self.broadcast.publish(person.id)

    async def undo_choice(self, person: Person) -> None:
        await self.store.choose(person.id, None)
        self.broadcast.publish(person.id)

    async def found(self, person: Person, name: str) -> Project:
        project = Project(new_id(), await self._free(person, name), self.clock.now(), by_hand=True)
        await self.store.save(person.id, project)
        self.broadcast.publish(person.id)
        return project

    async def rename(self, person: Person, id: str, name: str) -> None:
        old, name = await self.get(person, id), await self._free(person, name, id)
        former = old.former or old.name
        await self.store.save(person.id, replace(old, name=name, former="" if former == name else former))
        self.broadcast.publish(person.id)

    async def remove(self, person: Person, id: str) -> None:
        """What was said in it stays, in no project."""
        await self.store.remove(person.id, (await self.get(person, id)).id)
        self.broadcast.publish(person.id)

    async def _free(self, person: Person, name: str, own: str = "") -> str:
        if not (name := checked_name(name, "A project's name")):
            raise BadInput("Give the project a name.")
        if other := called(name, [each for each in await self.all(person) if each.id != own]):
            raise BadInput(f"That name already means the project “{other.name}”. Choose another.")
        return name

    async def _entries(self, person: str, project: Project, limit: int) -> list[Entry]:
        notes = await self.store.notes(person, project.id, limit)
        ids = list({span.message for note in notes for span in note.spans})
        return entries(notes, await self.journal.get(person, ids), project.name)

    async def _sitting(self, person: str, end: Message | datetime | None, at: datetime) -> list[Message]:
        last = await self.journal.before(person, end, _TURNS_BEFORE)
        if not last or at - last[-1].said_at > SITTING_GAP:
            return []
        return [each for each in last if each.sitting == last[-1].sitting and each.recallable]
