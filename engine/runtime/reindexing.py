"""Changing the embedder, and giving every message and memory a vector in its space."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..model.embedding import EmbedderChoice
from ..model.errors import BadInput, NotFound, WouldLeaveTheMachine
from ..model.journal import Message, checked_id
from ..model.memory import Memory, change
from ..ports.clock import Clock
from ..ports.embedder import Embedders
from ..ports.store import Store
from .chosen_embedder import ChosenEmbedder
from .indexing import Indexer
from .worker import GaveWay, JobHandler, Worker


@dataclass(frozen=True)
class Reindexing:
    store: Store
    clock: Clock
    embedder: ChosenEmbedder
    embedders: Embedders
    worker: Worker
    """One of its own, so that a new message never waits behind the old ones."""

    def handler(self) -> JobHandler:
        steadily = self.embedder.steady(self._reindex)

        async def work(person: str, messages: Sequence[Message]) -> None:
            await self.embedder.follow()  # These jobs may come of another process's choice.
            if not self.embedder.status.ready:
                raise GaveWay
            # A file goes a part at a time, so that no new message queues behind it at the embedder.
            for part in (each for each in messages if each.file):
                await Indexer(self.store.index, self.embedder).index(person, [part])
                await steadily(person, [part])
            if said := [each for each in messages if not each.file]:
                await steadily(person, said)

        return JobHandler("reindex", work, ready=lambda: self.embedder.status.ready)

    async def choose(self, choice: EmbedderChoice | None) -> None:
        """None is the default embedder. The work is queued with the choice, and survives a restart."""
        if choice != (await self.store.settings.load()).embedder:
            await self.store.settings.change_embedder(choice)
            await self.embedder.follow()
            self.worker.wake()

    async def choose_from_provider(self, name: str, model: str, *, may_leave: bool = False) -> None:
        """The model is tried on set phrases first. A hosted one needs `may_leave`."""
        settings = await self.store.settings.load()
        if (connection := settings.connection(name)) is None:
            raise NotFound(f"No provider called {name!r} is connected.")
        if not model.strip():
            raise BadInput("Give the name of the provider's embedding model.")
        model = checked_id(model.strip(), "A model's name")
        choice = await self.embedders.examine(connection, model, settings.embedder)
        if choice.hosted and not may_leave:
            raise WouldLeaveTheMachine(
                f"{model} is hosted, so what everyone has said would be sent to {name}."
            )
        await self.choose(choice)

    async def _reindex(self, person: str, messages: Sequence[Message]) -> None:
        """Nothing is learnt again: a memory changes in its vector alone."""
        vectors = await Indexer(self.store.index, self.embedder).vectors(person, messages)
        ids, space = [message.id for message in messages], self.embedder.name
        await self.store.index.replace_vectors(person, space, ids, vectors)

        said = {message.id: message for message in messages}
        memories = await self.store.memories.citing(person, ids)
        memories += await self.store.eraser.facets_citing(person, ids)
        stale = [m for m in memories if m.vector_model != space and m.spans[0].message in said]
        found = await self.embedder.embed([_meaning(m, said[m.spans[0].message]) for m in stale])
        changes = [
            change(None, memory, vector=vector, vector_model="" if vector is None else space)
            for memory, vector in zip(stale, found, strict=True)
        ]
        if not await self.store.memories.apply(person, changes, self.clock.now()):
            raise GaveWay  # One was erased meanwhile, and the rest are still to do.


def _meaning(memory: Memory, source: Message) -> str:
    """A facet stands for its topic, not for the sentence that is built around it."""
    span = memory.spans[0]
    return source.text[span.start : span.end] if memory.kind == "facet" and not memory.edited else memory.text
