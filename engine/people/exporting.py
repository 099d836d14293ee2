"""Reading out one person's history, each record after those that it cites."""

from collections.abc import AsyncGenerator
from dataclasses import replace
from itertools import count

from ..model.export import Character, Holder, Record
from ..model.journal import Person
from ..model.memory import Memory
from ..ports.memories import Memories, Selection
from ..ports.store import Journal, Store

_PAGE = 500


async def records(store: Store, person: Person) -> AsyncGenerator[Record]:
    """The store must be a snapshot, or a record could cite what has changed since it was read."""
    for part in (
        _holder(store, person),
        _messages(store.journal, person.id),
        store.archive.derived(person.id),
    ):
        async for record in part:
            yield record


async def all_memories(memories: Memories, person: str) -> list[Memory]:
    """Oldest first."""
    found: list[Memory] = []
    for offset in count(0, 10 * _PAGE):
        if not (page := await memories.browse(person, Selection(), 10 * _PAGE, offset)):
            break
        found += [replace(memory, vector=None, vector_model="") for memory in page]
    return found[::-1]


async def _holder(store: Store, person: Person) -> AsyncGenerator[Record]:
    reach, units = await store.reaches.get(person.id), await store.sensed.units(person.id)
    yield Holder(
        person.name,
        person.zone,
        units,
        reach.check_ins,
        reach.quiet_from,
        reach.quiet_until,
        reach.brief_at,
        person.locale,
    )
    if person.is_owner:
        settings = await store.settings.load()
        yield Character(settings.name, settings.persona, settings.budget, await store.sensed.home())
        for record in (*await store.sensed.observations(), *await store.sensed.facets()):
            yield record


async def _messages(journal: Journal, person: str) -> AsyncGenerator[Record]:
    revision = 0
    while page := await journal.changed(person, revision, _PAGE):
        revision = page[-1].revision
        for message in page:
            yield message
