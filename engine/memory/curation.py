"""A person's own hand on their memory: looking, editing, pinning, muting and undoing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Unpack

from ..language.reading.subjects import SOMEONE
from ..model.corrections import Which
from ..model.errors import BadInput, NotFound
from ..model.journal import Message, Person, Span, checked_text
from ..model.memory import Action, Change, LogEntry, Memory, State, change
from ..model.reading import MessageInContext
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.jobs import Jobs
from ..ports.memories import Memories, Selection
from ..ports.store import Journal
from ..tick.tick import Tick
from .corrections import Correctable
from .following import Following
from .reading import Reading
from .subject_learning import SubjectLearner

PAGE = 40
MAX_MEMORY_CHARS = 1_000

_NOTED: tuple[Action, ...] = ("remembered", "superseded", "crystallized")
_CLEARED = "You answered no to it and the rest of the list, which are undone together"


@dataclass(frozen=True)
class MemoryHistory:
    """One memory with all that bears on it."""

    memory: Memory
    sources: list[tuple[Message, Span]]
    """Every place where it was said, rewordings included, oldest first."""
    replaced: list[Memory]
    """The earlier values, latest first."""
    successor: Memory | None
    log: list[LogEntry]


@dataclass(frozen=True)
class Curation(Correctable[LogEntry]):
    memories: Memories
    journal: Journal
    jobs: Jobs
    reading: Reading
    subject_learner: SubjectLearner
    clock: Clock
    broadcast: Broadcast
    tick: Tick
    following: Following

    async def browse(self, person: Person, selection: Selection, page: int = 0) -> tuple[list[Memory], bool]:
        """A page of memories, newest first, and whether there are more."""
        found = await self.memories.browse(person.id, selection, PAGE + 1, max(0, page) * PAGE)
        return found[:PAGE], len(found) > PAGE

    async def get(self, person: Person, ids: Sequence[str]) -> dict[str, Memory]:
        """Those of these memories that still exist, and their successors."""
        return await self.memories.get(person.id, ids)

    async def count(self, person: Person) -> dict[State, int]:
        return await self.memories.count(person.id)

    async def story(self, person: Person, id: str) -> MemoryHistory:
        memory = await self._memory(person, id)
        before = await self.memories.preceding(person.id, [id])
        spans = [span for each in _with_rewordings(memory, before) for span in each.spans]
        messages = await self.journal.get(person.id, [span.message for span in spans])
        return MemoryHistory(
            memory=memory,
            sources=sorted(((messages[s.message], s) for s in spans), key=lambda pair: pair[0].said_at),
            replaced=sorted(
                (m for m in before if m.state == "superseded"), key=lambda m: m.order, reverse=True
            ),
            successor=(await self.memories.get(person.id, [id])).get(memory.successor or ""),
            log=await self.log(person, about=id),
        )

    async def notes(self, person: Person, messages: Sequence[str]) -> dict[str, list[LogEntry]]:
        """What each of these messages made the entity remember or replace, from committed rows."""
        notes: dict[str, list[LogEntry]] = {}
        for entry in reversed(await self.log(person, sources=messages, limit=2_000)):
            if entry.source and entry.action in _NOTED:
                notes.setdefault(entry.source, []).append(entry)
        return notes

    async def unsure(self, person: Person) -> list[Memory]:
        """What is always kept only until the person says whether it should be, newest first."""
        standing, now = await self.memories.standing(person.id), self.clock.now()
        return [m for m in reversed(standing) if m.unsure and not m.muted and m.state_at(now) == "live"]

    async def answers(self, person: Person, **which: Unpack[Which]) -> list[LogEntry]:
        """Of these changes, the person's answers about unsure memories that still stand."""
        standing = [e for e in await self.log(person, **which) if e.action == "flagged" and not e.undone]
        latest = {entry.memory.id: entry.key for entry in reversed(standing)}
        return [
            entry
            for entry in standing
            if entry.by == "person" and entry.key == latest[entry.memory.id]
            if entry.reverted.unsure and not entry.memory.unsure and entry.memory.holds
        ]

    async def log(self, person: Person, **which: Unpack[Which]) -> list[LogEntry]:
        return await self.memories.log(person.id, **which)

    async def edit(self, person: Person, id: str, text: str) -> None:
        """The new wording stands in for the words that the memory came from, and is read as they were."""
        text = " ".join(checked_text(text).split())
        if len(text) > MAX_MEMORY_CHARS:
            raise BadInput(f"A memory can have at most {MAX_MEMORY_CHARS:,} characters.")
        memory = await self._memory(person, id)
        if text == memory.text:
            return
        embedder = self.reading.embedder
        [vector] = await embedder.embed([text]) if embedder.status.ready else [None]
        message = Message(person.id, memory.sources[0], "user", text, memory.said_at, memory.said_at)
        [said] = await self.reading.judged([MessageInContext(replace(message, speaker=memory.speaker))])
        facet, space = memory.kind == "facet", "" if vector is None else embedder.name
        after = replace(
            memory, text=text, edited=True, label="", settled=facet, vector=vector, vector_model=space
        )
        after = after if facet else _as_read(after, said)
        await self._apply(
            person.id, [Change("edited", memory, after, "You reworded it", message.id, "person")]
        )
        if not facet:
            await self.tick.commit(person.id, await self.subject_learner.learn_from(said, after))
        await self.tick.consolidate(person.id)
        if not facet:
            await self.tick.revised(
                person.id, list((await self.journal.get(person.id, [message.id])).values())
            )
        if vector is None:
            await self.jobs.add(person.id, [message.id], "reindex", self.clock.now())

    async def pin(self, person: Person, id: str, pinned: bool) -> None:
        """A pinned memory is in every context, and outlives any shelf life."""
        memory = await self._memory(person, id)
        if pinned and not (memory.holds or memory.state == "expired"):
            raise BadInput("Only a memory that still holds can be pinned. Undo its replacement first.")
        kept = {"state": "live", "muted": False, "expires_at": None} if pinned else {}
        reason = "You pinned it" if pinned else "You unpinned it"
        await self._change("pinned", memory, reason, pinned=pinned, touched_at=self.clock.now(), **kept)

    async def mute(self, person: Person, id: str, muted: bool) -> None:
        """A muted memory is kept, but neither it nor the replies that rest on it enter a context."""
        memory = await self._memory(person, id)
        await self._change("muted", memory, "You muted it" if muted else "You unmuted it", muted=muted)

    async def flag(self, person: Person, id: str, critical: bool) -> None:
        memory = await self._memory(person, id)
        reason = "You marked it as critical" if critical else "You marked it as not critical"
        state = "live" if critical and memory.state == "cold" else memory.state
        await self._change("flagged", memory, reason, critical=critical, unsure=False, state=state)

    async def clear(self, person: Person, ids: Collection[str]) -> None:
        """Say, as one act, that none of these is critical. Any that was answered meanwhile is left."""
        changes = [
            change("flagged", m, _CLEARED, source=m.sources[0], by="person", critical=False, unsure=False)
            for m in await self.unsure(person)
            if m.id in ids
        ]
        await self._apply(person.id, changes)
        await self.tick.consolidate(person.id)

    async def _revert(self, person: Person, entry: LogEntry) -> None:
        entries = [entry, *await self._other_half(entry), *await self._cleared_with(entry)]
        changes = [
            Change("undone", each.memory, self._reverted(each), "You undid a change", each.source, "person")
            for each in entries
        ]
        if entry.reverted.state == "retracted":
            # What it had retired or absorbed stands on its own again.
            freed = await self.memories.preceding(person.id, [entry.memory.id])
            back = {"state": "live", "successor": None, "ended_at": None, "settled": False}
            reason = "What replaced it was taken back"
            changes += [
                change("undone", m, reason, source=entry.source, by="person", **back)
                for m in freed
                if m.successor == entry.memory.id
            ]
        await self._apply(person.id, changes)
        for each in entries:
            await self.memories.mark_undone(person.id, each.key)
        await self.tick.consolidate(person.id)

    async def _other_half(self, entry: LogEntry) -> list[LogEntry]:
        """Choosing one of two memories changes both, and is undone as a whole."""
        if entry.action != "settled" or entry.source is None:
            return []
        this = entry.memory
        return [
            each
            for each in await self.memories.log(this.person, sources=[entry.source])
            if (each.action, each.at, each.undone) == ("settled", entry.at, False)
            and (each.memory.successor == this.id or this.successor == each.memory.id)
        ]

    async def _cleared_with(self, entry: LogEntry) -> list[LogEntry]:
        """The rest of a list that was cleared at once, less those that have been marked again since."""
        if entry.reason != _CLEARED:
            return []
        later = await self.memories.log(entry.memory.person)
        while later[-1].key > entry.key or later[-1].at == entry.at:
            if not (page := await self.memories.log(entry.memory.person, before=later[-1].key)):
                break
            later += page
        return [
            each
            for each in later
            if (each.reason, each.at, each.undone) == (_CLEARED, entry.at, False)
            if each.key != entry.key and not each.memory.critical
        ]

    def _reverted(self, entry: LogEntry) -> Memory:
        """An undone decay must not simply happen again at the next tick, and nothing critical is cold."""
        if entry.action == "flagged" and entry.reverted.critical and entry.reverted.state == "cold":
            return replace(entry.reverted, state="live")
        if entry.action == "expired":
            return replace(entry.reverted, expires_at=None, touched_at=self.clock.now())
        return (
            replace(entry.reverted, touched_at=self.clock.now())
            if entry.action == "cooled"
            else entry.reverted
        )

    async def _memory(self, person: Person, id: str) -> Memory:
        if memory := (await self.memories.get(person.id, [id])).get(id):
            return memory
        raise NotFound("That memory no longer exists.")

    async def _change(self, action: Action, memory: Memory, reason: str, **fields: object) -> None:
        after = replace(memory, **fields)
        await self._apply(memory.person, [Change(action, memory, after, reason, memory.sources[0], "person")])
        await self.tick.consolidate(memory.person)

    async def _apply(self, person: str, changes: Sequence[Change]) -> None:
        if not await self.tick.commit(person, changes):
            raise NotFound("That memory no longer exists.")
        await self.following.after(changes)


def _as_read(memory: Memory, said: MessageInContext) -> Memory:
    """What the reader makes of a new wording. Nothing stops being critical by being reworded."""
    main = max(said.kept, key=lambda each: (each.critical, not each.unsure), default=None)
    if main is None:
        return memory
    if not memory.critical:
        memory = replace(memory, critical=main.critical, unsure=main.unsure)
    subject = memory.subject if main.subject == SOMEONE else main.subject
    return replace(memory, subject=subject, attribute=main.attribute)


def _with_rewordings(memory: Memory, preceding: Sequence[Memory]) -> list[Memory]:
    merged = [each for each in preceding if each.state == "merged" and each.successor == memory.id]
    return [memory, *(found for each in merged for found in _with_rewordings(each, preceding))]
