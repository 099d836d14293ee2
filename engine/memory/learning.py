"""Learning from each message: memories from the person's, echoes from the entity's."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..language import words
from ..language.patterns import pattern
from ..language.reading.topics import topics
from ..model.journal import Message, Span
from ..model.mechanisms import Mechanism
from ..model.memory import Change, Memory, change
from ..ports.clock import Clock
from ..ports.embedder import Embedder
from ..ports.extractor import MessageInContext, Proposal
from ..ports.store import Store
from ..runtime.masking import secrets_in
from ..tick.reinforcement import reinforce
from ..tick.upkeep import Upkeep
from .drafting import draft
from .echoes import echoes
from .rules import RuleExtractor, earnest_sentences
from .subject_learning import learn_subjects

_TURNS_BEFORE, _TURNS_AFTER = 16, 40
_ECHO_TERMS, _ECHO_MEMORIES = 120, 30
_CONFIRMS = pattern(r"""
    ^\W*(?:(?:yes|yep|yeah)\W+)?
    (?:that's (?:right|correct|still true)|correct|exactly|still (?:true|do|am))\b|^\W*yes\W*$
""")


async def in_context(store: Store, message: Message) -> MessageInContext:
    before = await store.journal.before(message.person, message, _TURNS_BEFORE)
    return _lesson(message, before)


async def each_in_context(store: Store, messages: Sequence[Message]) -> list[MessageInContext]:
    """As `in_context` for each, with one read for those that lie close together in the journal."""
    if len(messages) < 2:
        return [await in_context(store, message) for message in messages]
    last, reach = messages[-1], 2 * len(messages) + _TURNS_BEFORE
    stretch = [*await store.journal.before(last.person, last, reach), last]
    whole_from = _TURNS_BEFORE if len(stretch) > reach else 0
    earlier = {
        m.id: stretch[max(0, at - _TURNS_BEFORE) : at] for at, m in enumerate(stretch) if at >= whole_from
    }
    return [_lesson(m, earlier[m.id]) if m.id in earlier else await in_context(store, m) for m in messages]


def _lesson(message: Message, before: Sequence[Message]) -> MessageInContext:
    return MessageInContext(message, [m for m in before if m.sitting == message.sitting and m.recallable])


@dataclass(frozen=True)
class Learner:
    store: Store
    embedder: Embedder
    clock: Clock
    extractor: RuleExtractor
    upkeep: Upkeep
    without: frozenset[Mechanism] = frozenset()
    running: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while one message's memories are written and settled."""

    async def learn(self, person: str, messages: Sequence[Message]) -> None:
        """Each message is settled before the next, so the result does not depend on batching."""
        recallable = [message for message in messages if message.recallable]
        lessons = {each.message.id: each for each in await each_in_context(self.store, recallable)}
        theirs = {id: lesson for id, lesson in lessons.items() if lesson.message.role == "user"}
        proposals = dict(zip(theirs, await self.extractor.propose_each(list(theirs.values())), strict=True))
        for message in messages:
            async with self.running:
                if message.id in theirs:
                    await self._from_person(lessons[message.id], proposals[message.id])
                elif message.id in lessons:
                    await self._from_reply(lessons[message.id])
                await self.upkeep.consolidate(person)

    def drafts(self, message: Message, proposals: Sequence[Proposal]) -> list[Change]:
        """The memories that these proposals would make, whatever is known already."""
        secrets = [Span(message.id, *each) for each in secrets_in(message.text)] if proposals else []
        safe = [each for each in proposals if each.critical or not any(map(each.span.overlaps, secrets))]
        made = ((self._without_mechanisms(draft(message, each, self.embedder.name)), each) for each in safe)
        return [Change("remembered", None, memory, each.reason, message.id, "rules") for memory, each in made]

    async def with_vectors(self, message: Message, proposals: Sequence[Proposal]) -> Sequence[Proposal]:
        if not (proposals and self.embedder.status.ready):
            return proposals
        vectors = await self.embedder.embed([message.text[p.span.start : p.span.end] for p in proposals])
        return [replace(proposal, vector=vector) for proposal, vector in zip(proposals, vectors, strict=True)]

    async def find_later_echoes(self, message: Message) -> None:
        """For memories that were made late: the replies since were read before they existed."""
        later = await self.store.journal.after(message.person, message, _TURNS_AFTER)
        for lesson in await each_in_context(
            self.store, [m for m in later if m.role != "user" and m.recallable]
        ):
            await self._echoed(lesson)

    async def _from_person(self, lesson: MessageInContext, proposals: Sequence[Proposal]) -> None:
        message = lesson.message
        known = await self.store.memories.citing(message.person, [message.id]) if proposals else []
        changes: dict[str, Change] = {}
        for new in self.drafts(message, proposals):
            memory = new.after
            same = next((old for old in known if old.spans[0].overlaps(memory.spans[0])), None)
            if same is None:
                changes.setdefault(memory.id, new)
            elif same.id == memory.id and not same.edited and same.vector_model != memory.vector_model != "":
                changes[memory.id] = _with_vector(same, memory, new.reason)
        await self._apply(message, [*changes.values(), *await self._confirmed(lesson)])
        earnest = earnest_sentences(lesson)
        await learn_subjects(self.store, message, earnest, self.clock.now())
        if not message.speaker:
            found = topics(message.text, earnest)
            await self.upkeep.notice(message, {term: Span(message.id, *at) for term, at in found.items()})

    async def _from_reply(self, lesson: MessageInContext) -> None:
        reply, reason = lesson.message, "A reply made use of it"
        used = await self._echoed(lesson)
        await self._apply(
            reply, [c for each in used for c in reinforce(each, reply.said_at, reason, reply.id)]
        )

    async def _echoed(self, lesson: MessageInContext) -> list[Memory]:
        """Note a reply's echoes, and return their memories."""
        reply, memories = lesson.message, self.store.memories
        answered = next((m.id for m in reversed(lesson.earlier) if m.role == "user"), None)
        near = await memories.related(reply.person, words.terms(reply.text)[:_ECHO_TERMS], _ECHO_MEMORIES)
        near += await memories.citing(reply.person, [answered] if answered else [])
        known = {memory.id: memory for memory in near if memory.said_at <= reply.said_at}
        found = list(echoes(reply, list(known.values()), answered))
        await memories.add_echoes(reply, found)
        return [known[id] for id in dict.fromkeys(echo.memory for echo in found)]

    async def _confirmed(self, lesson: MessageInContext) -> list[Change]:
        message = lesson.message
        if not (lesson.earlier and _CONFIRMS.match(message.text)):
            return []
        echoed = [
            e.memory for e in await self.store.memories.echoes_in(message.person, [lesson.earlier[-1].id])
        ]
        found = await self.store.memories.get(message.person, echoed)
        return [
            change(
                "reinforced",
                memory,
                "You confirmed it",
                source=message.id,
                strength=memory.strength + 1,
                last_said_at=message.said_at,
            )
            for memory in found.values()
            if memory.id in echoed and memory.holds and memory.last_said_at.date() < message.said_at.date()
        ]

    async def _apply(self, message: Message, changes: Sequence[Change]) -> None:
        await self.store.memories.apply(message.person, changes, self.clock.now(), message)

    def _without_mechanisms(self, memory: Memory) -> Memory:
        return replace(
            memory,
            critical=memory.critical and "critical" not in self.without,
            expires_at=None if "expiry" in self.without else memory.expires_at,
        )


def _with_vector(old: Memory, new: Memory, reason: str) -> Change:
    """A memory learnt while the embedder was missing gets its vector, and a second look."""
    flagged = new.critical and not old.critical
    vector = {"vector": new.vector, "vector_model": new.vector_model, "critical": old.critical or flagged}
    return change("flagged" if flagged else None, old, reason, source=old.sources[0], by="rules", **vector)
