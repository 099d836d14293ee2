"""Reading out one person's history, each record after those that it cites."""

from collections.abc import AsyncGenerator
from dataclasses import replace
from itertools import count

from ..model.export import Character, Holder, MemoryChange, Record, ReplyReceipt, Unlearnt
from ..model.journal import Person
from ..model.memory import LogEntry, Memory
from ..model.receipt import Item
from ..ports.memories import Selection
from ..ports.store import Store

_PAGE = 500
_ALL = 2**31


async def records(store: Store, person: Person) -> AsyncGenerator[Record]:
    """The store must be a snapshot, or a record could cite what has changed since it was read."""
    for part in (_holder, _journal, _memories, _plans, _receipts, _map, _knowledge):
        async for record in part(store, person):
            yield record


async def memories(store: Store, person: Person) -> list[Memory]:
    """Oldest first."""
    found: list[Memory] = []
    for offset in count(0, 10 * _PAGE):
        if not (page := await store.memories.browse(person.id, Selection(), 10 * _PAGE, offset)):
            break
        found += [replace(memory, vector=None, vector_model="") for memory in page]
    return found[::-1]


async def _holder(store: Store, person: Person) -> AsyncGenerator[Record]:
    reach, units = await store.reaches.get(person.id), await store.sensed.units(person.id)
    yield Holder(person.name, person.zone, units, reach.check_ins, reach.quiet_from, reach.quiet_until)
    if person.is_owner:
        settings = await store.settings.load()
        yield Character(settings.name, settings.persona, settings.budget, await store.sensed.home())
        for record in (*await store.sensed.observations(), *await store.sensed.facets()):
            yield record


async def _journal(store: Store, person: Person) -> AsyncGenerator[Record]:
    revision = 0
    while page := await store.journal.changed(person.id, revision, _PAGE):
        revision = page[-1].revision
        for message in page:
            yield message
    for id in await store.archive.unlearnt(person.id):
        yield Unlearnt(id)


async def _memories(store: Store, person: Person) -> AsyncGenerator[Record]:
    found = await memories(store, person)
    for memory in found:
        yield memory
    log: list[MemoryChange] = []
    before = None
    while page := await store.memories.log(person.id, before=before, limit=_PAGE):
        log += map(_change, page)
        before = page[-1].key
    for record in (*reversed(log), *await store.memories.echoes_of(person.id, [m.id for m in found])):
        yield record


def _change(entry: LogEntry) -> MemoryChange:
    before = {name: getattr(entry.reverted, name) for name in entry.fields}
    return MemoryChange(
        entry.memory.id, entry.at, entry.action, entry.by, entry.reason, entry.source, entry.undone, before
    )


async def _plans(store: Store, person: Person) -> AsyncGenerator[Record]:
    plans = [*await store.plans.pending(person.id), *await store.plans.closed(person.id, _ALL)]
    for record in (*plans, *await store.archive.plan_changes(person.id)):
        yield record


async def _receipts(store: Store, person: Person) -> AsyncGenerator[Record]:
    """Erasure and local-only follow these to the replies that quote a message."""
    for id in await store.archive.receipts(person.id):
        if receipt := await store.receipts.get(person.id, id):
            used, unused = (tuple(map(_own, items)) for items in (receipt.used, receipt.unused))
            sizes = receipt.tokens, receipt.history_tokens, receipt.budget
            yield ReplyReceipt(id, *sizes, used, unused, receipt.notices)


def _own(item: Item) -> Item:
    """Without another person's words, or a second copy of a quoted message."""
    if item.share:
        return Item(item.lane, "[shared by someone else]", "Not exported", tokens=item.tokens)
    return replace(item, text="", said_at=None, role="user", speaker="", place=0) if item.spans else item


async def _map(store: Store, person: Person) -> AsyncGenerator[Record]:
    for id in await store.archive.topic_ids(person.id):
        if topic := await store.topics.get(person.id, id):
            yield replace(topic, gist=None)
            for filing in await store.topics.filings(
                person.id, ids=await store.topics.contents(person.id, id)
            ):
                yield filing
    subjects = await store.subjects.get(person.id, await store.archive.subject_ids(person.id))
    amendments = reversed(await store.amendments.log(person.id, limit=_ALL))
    for record in (*subjects.values(), *await store.archive.relations(person.id), *amendments):
        yield record


async def _knowledge(store: Store, person: Person) -> AsyncGenerator[Record]:
    for record in (
        *await store.profiles.entries(person.id),
        *await store.insights.latest(person.id, _ALL),
        *await store.insights.latest(person.id, _ALL, dismissed=True),
        *await store.archive.workflows(person.id),
        *await store.archive.marks(person.id),
    ):
        yield record
