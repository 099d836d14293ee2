"""Learning from messages: each is read once, and the tick's steps take it from there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..model.journal import Message, Span
from ..model.mechanisms import Mechanism
from ..model.memory import Change, Memory, change
from ..model.reading import MessageInContext, Proposal
from ..ports.embedder import Embedder
from ..ports.memories import Memories
from ..ports.store import Journal
from ..runtime.masking import secrets_in
from ..tick.step import Event, Trigger
from ..tick.tick import Tick
from .drafting import draft
from .in_context import each_in_context
from .rules import RuleExtractor


@dataclass(frozen=True)
class Learner:
    journal: Journal
    memories: Memories
    embedder: Embedder
    extractor: RuleExtractor
    tick: Tick
    without: frozenset[Mechanism] = frozenset()

    async def learn(self, person: str, messages: Sequence[Message], *, then: Trigger) -> None:
        """Each message is settled before the next, so the result does not depend on batching."""
        read = await self.read(messages)
        for said in read:
            async with self.tick.writing:
                if said.message.recallable:
                    await self.tick.run(Event(Trigger.MESSAGE, person, [said]))
                await self.tick.consolidate(person)
        await self.tick.run(Event(then, person, read))

    async def read(self, messages: Sequence[Message]) -> list[MessageInContext]:
        read = {each.id: MessageInContext(each) for each in messages}
        recallable = await each_in_context(self.journal, [each for each in messages if each.recallable])
        theirs = await self.extractor.read([each for each in recallable if each.message.role == "user"])
        return list((read | {each.message.id: each for each in (*recallable, *theirs)}).values())

    async def remember(self, event: Event) -> list[Change]:
        [said] = event.said
        known = await self.memories.citing(event.person, [said.message.id]) if said.proposals else []
        changes: dict[str, Change] = {}
        for new in self.drafts(said.message, said.proposals):
            memory = new.after
            same = next((old for old in known if old.spans[0].overlaps(memory.spans[0])), None)
            if same is None:
                changes.setdefault(memory.id, new)
            elif same.id == memory.id and not same.edited and same.vector_model != memory.vector_model != "":
                changes[memory.id] = _with_vector(same, memory, new.reason)
        return list(changes.values())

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
