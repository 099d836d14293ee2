"""Erasing on request: first a preview of all that would go, then the deed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..language.reading.erase_requests import words_to_forget
from ..model.erasure import Erasure, literal, redaction, sentences_holding, sentences_quoting
from ..model.errors import BadInput, NotFound
from ..model.journal import ERASED, Person, Span, storable
from ..model.memory import Memory
from ..model.spans import own_part
from ..ports.backups import Backup
from ..ports.broadcast import Broadcast
from ..ports.store import Store
from ..runtime.worker import MESSAGE_JOBS, Worker

_MAX_CHARS = 2_000


@dataclass(frozen=True)
class Forgetting:
    store: Store
    broadcast: Broadcast
    worker: Worker

    async def asked_in(self, person: Person, message: str) -> str:
        """The words that a message asked to have forgotten, if any."""
        said = (await self.store.journal.get(person.id, [message])).get(message)
        return (said and words_to_forget(said.text)) or ""

    async def preview_text(self, person: Person, text: str, *, whole_words: bool = False) -> Erasure:
        """Every sentence that holds this text, in any case, and all that came of those sentences."""
        text = storable(text.strip())
        if not 0 < len(literal(text)) <= _MAX_CHARS:
            raise BadInput(f"Give the words to forget, in at most {_MAX_CHARS:,} characters.")
        await self.worker.drain(MESSAGE_JOBS)
        sought = Erasure([], [], text, whole_words=whole_words)
        messages, memories = await self.store.eraser.containing(person.id, text)
        cuts = [span for message in messages for span in sentences_holding(message, sought)]
        memories = [memory for memory in memories if sought.holds(f"{memory.text} {memory.label}")]
        erasure = await self.cascade(person.id, cuts, memories, text, whole_words=whole_words)
        wordings = await self.store.eraser.wordings_holding(person.id, text)
        return replace(erasure, wordings=list(filter(sought.holds, wordings)))

    async def preview_memory(self, person: Person, id: str) -> Erasure:
        """A memory, its rewordings, the words that they came from, and every echo of them."""
        await self.worker.drain(MESSAGE_JOBS)
        memory = (await self.store.memories.get(person.id, [id])).get(id)
        if memory is None:
            raise NotFound("That memory no longer exists.")
        return await self.cascade(person.id, [], [memory], "")

    async def preview_file(self, person: Person, attachment: str) -> Erasure:
        """Every part of an attached file, and whatever quotes it."""
        await self.worker.drain(MESSAGE_JOBS)
        parts = await self.store.journal.parts_of(person.id, attachment)
        cuts = [Span(part.id, 0, len(part.text)) for part in parts if part.text != ERASED]
        return await self.cascade(person.id, cuts, [], "")

    async def erase(self, person: Person, erasure: Erasure) -> None:
        """There is no undo."""
        await self.store.eraser.erase(person.id, erasure, MESSAGE_JOBS)
        self.broadcast.publish(person.id)
        await self.worker.drain(MESSAGE_JOBS)

    async def backups_holding(self, person: Person, erasure: Erasure) -> list[Backup]:
        """Erasing leaves backups as they are."""
        return await self.store.backups.holding(person.id, erasure)

    async def cascade(
        self, person: str, cuts: list[Span], named: Sequence[Memory], text: str, *, whole_words: bool = False
    ) -> Erasure:
        """These words and memories, with what was made of them and what quotes them."""
        store, sought = self.store.memories, Erasure([], [], text, whole_words=whole_words)
        cited = await store.citing(person, [cut.message for cut in cuts])
        doomed = {m.id: m for m in [*named, *(m for m in cited if any(map(m.spans[0].overlaps, cuts)))]}
        doomed |= await self._rewordings(person, doomed)
        cuts += await self._own_words(person, [m for m in doomed.values() if m.kind != "facet"])
        cuts += [echo.span for echo in await store.echoes_of(person, list(doomed))]

        by_message: defaultdict[str, list[Span]] = defaultdict(list)
        for cut in cuts:
            by_message[cut.message].append(cut)
        messages = await self.store.journal.get(person, list(by_message))
        pieces = [messages[cut.message].text[cut.start : cut.end] for cut in cuts]
        pieces += {message.file for message in messages.values() if message.file}
        pieces += [memory.text for memory in doomed.values()]
        plans = await self.store.eraser.plans_holding(person, cuts, sought.pattern)
        pieces += [plan.text for plan in plans]
        pieces += await self.store.eraser.wordings_drawn_from(person, cuts)
        for reply in await self.store.eraser.quoting(person, list(messages)):
            messages[reply.id] = reply
            by_message[reply.id] += sentences_quoting(reply, pieces)
        facets = await self.store.eraser.facets_citing(person, list(messages))
        doomed |= {m.id: m for m in facets if any(span.overlaps(cut) for span in m.spans for cut in cuts)}
        redactions = [redaction(messages[id], spans) for id, spans in by_message.items() if spans]
        redactions.sort(key=lambda each: each.message.said_at)
        return replace(sought, redactions=redactions, memories=list(doomed.values()), plans=plans)

    async def _rewordings(self, person: str, doomed: dict[str, Memory]) -> dict[str, Memory]:
        """What was merged with these memories says the same, so it goes with them."""
        store = self.store.memories
        pool = await store.get(person, list(doomed))
        pool |= {memory.id: memory for memory in await store.preceding(person, list(pool))}

        def keeper(memory: Memory) -> str:
            merged = memory.state == "merged" and memory.successor in pool
            return keeper(pool[memory.successor]) if merged and memory.successor else memory.id

        kept = {keeper(memory) for memory in doomed.values()}
        return {id: memory for id, memory in pool.items() if keeper(memory) in kept}

    async def _own_words(self, person: str, doomed: Sequence[Memory]) -> list[Span]:
        ids = [memory.spans[0].message for memory in doomed]
        messages = await self.store.journal.get(person, ids)
        others = [m.spans[0] for m in await self.store.memories.citing(person, ids) if m not in doomed]
        return [cut for m in doomed for cut in own_part(messages[m.spans[0].message], m.spans[0], others)]
