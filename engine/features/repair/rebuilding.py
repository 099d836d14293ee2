"""A rebuild: having a person's whole history read again, by the jobs that do so after an upgrade."""

from collections import Counter
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...model.journal import ERASED, Message, Person
from ...model.memory import LogEntry
from ...ports.clock import Clock
from ...ports.jobs import JobKind, Jobs
from ...ports.memories import Memories
from ...ports.store import Journal
from ...runtime.background_model import BackgroundModel
from ...runtime.worker import Worker

Outcome = Literal["added", "dropped", "revised"]

_PAGE = 500


@dataclass(frozen=True)
class Rebuilder:
    journal: Journal
    memories: Memories
    jobs: Jobs
    clock: Clock
    background_model: BackgroundModel
    worker: Worker
    refining: Worker

    async def rebuild(self, person: Person, *, restart: bool = False) -> AsyncGenerator[int]:
        """Carries on with one that is under way. Yields how many messages are left, first and as it goes."""
        if restart or not await self.left(person):
            ids = [message.id async for message in self._theirs(person)]
            await self.jobs.add(person.id, ids, "reread", self.clock.now())
        async for left in self.carry_on(person):
            yield left

    async def carry_on(self, person: Person) -> AsyncGenerator[int]:
        yield await self.left(person)
        while await self.worker.step("reread", person.id):
            yield await self.left(person)

    async def with_a_model(self, person: Person, messages: Sequence[Message]) -> AsyncGenerator[int]:
        """Likewise for these messages and any that the model has left, until it fails or reaches its cap."""
        await self.jobs.add(person.id, [message.id for message in messages], "refine", self.clock.now())
        await self.jobs.hasten(person.id, "refine")
        yield (left := await self.left(person, "refine"))
        while await self.refining.step("refine", person.id) and left > (
            left := await self.left(person, "refine")
        ):
            yield left

    async def left(self, person: Person, kind: JobKind = "reread") -> int:
        return (await self.jobs.backlog(person.id)).waiting.get(kind, 0)

    async def for_a_model(self, person: Person) -> list[Message]:
        """The messages that the model for memory would be asked about."""
        imports = await self.background_model.may_read_imports(person.id)
        return [m async for m in self._theirs(person) if ERASED not in m.text and (imports or not m.imported)]

    async def outcomes(self, person: Person, since: int) -> Counter[Outcome]:
        """What reading again has done to memories since the log had this key."""
        counts, before = Counter[Outcome](), None
        while page := [
            e for e in await self.memories.log(person.id, before=before, limit=_PAGE) if e.key > since
        ]:
            counts.update(_outcome(entry) for entry in page if entry.by in ("rebuild", "model"))
            before = page[-1].key
        return counts

    async def _theirs(self, person: Person) -> AsyncGenerator[Message]:
        last: Message | None = None
        while messages := await self.journal.after(person.id, last, _PAGE):
            for last in messages:
                if last.role == "user" and last.recallable:
                    yield last


def _outcome(entry: LogEntry) -> Outcome:
    return "added" if entry.action == "remembered" else "dropped" if entry.action == "cooled" else "revised"
