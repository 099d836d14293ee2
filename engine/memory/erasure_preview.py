"""Erasing along the trail: what is selected, what is offered, and what the person's choices come to."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..language.reading.erase_requests import words_to_forget
from ..model.erasure import Erasure, Redaction, literal, redaction, sentences_with
from ..model.erasure_choices import Choice, Preview, choices_for, joined
from ..model.errors import BadInput
from ..model.journal import Person, Span
from ..model.trail import Trail
from ..ports.attachments import Uploads
from ..ports.backups import Backup
from ..ports.sent import SentLog
from ..ports.store import Eraser, Journal, Receipts
from ..ports.withheld import Withheld
from ..runtime.trail import Trails
from .forgetting import Forgetting

_TELLING_CHARS = 20
"""A shorter piece of a message could stand in any file by chance."""


@dataclass(frozen=True)
class Remains:
    """Where something can still be found, once it is erased."""

    left: Sequence[Choice]
    backups: Sequence[Backup]
    hosts: Sequence[str]
    hosted: Mapping[str, int]
    """For each hosted model, how many of its replies were written with it in the prompt."""


@dataclass(frozen=True)
class Erasing:
    forgetting: Forgetting
    trails: Trails
    eraser: Eraser
    journal: Journal
    receipts: Receipts
    uploads: Uploads
    sent: SentLog
    withheld: Withheld

    async def of_words(self, person: Person, text: str) -> Preview:
        """Whole words are selected, and longer words that hold them are offered."""
        found = await self.forgetting.preview_text(person, text, whole_words=True)
        messages, _ = await self.eraser.containing(person.id, found.text)

        def parts() -> list[Redaction]:
            spans = ((m, sentences_with(m, found.text), found.cuts_in(m.id)) for m in messages)
            others = ((m, [s for s in held if not any(c.covers(s) for c in cuts)]) for m, held, cuts in spans)
            return [redaction(message, cuts) for message, cuts in others if cuts]

        return await self.around(person, found, await asyncio.to_thread(parts))

    async def of_memory(self, person: Person, id: str) -> Preview:
        return await self.around(person, await self.forgetting.preview_memory(person, id))

    async def of_file(self, person: Person, attachment: str) -> Preview:
        return await self.around(person, await self.forgetting.preview_file(person, attachment))

    async def of_request(self, person: Person, id: str) -> Preview:
        """What a request in the chat withheld, and the request. Nothing, if its words found nothing."""
        request, said = (
            (await self.journal.get(person.id, [id])).get(id),
            await self.withheld.said(person.id, id),
        )
        if not (request and request.is_erase_request and (said or words_to_forget(request.text) == "")):
            return Preview(Erasure([], []))
        cuts = [*said, Span(id, 0, len(request.text))]
        return await self.around(person, await self.forgetting.cascade(person.id, cuts, [], ""))

    async def around(self, person: Person, found: Erasure, parts: Sequence[Redaction] = ()) -> Preview:
        """An erasure, with its trail."""
        own = [each for each in found.redactions if each.message.role == "user"]
        trail = Trail()
        if own or found.memories:
            spans = [cut for each in own for cut in each.cuts]
            related = not (own and all(each.message.file for each in own))
            trail = await self.trails.follow(person.id, spans, found.memories, related=related)
        said = [literal(piece) for each in own for piece in each.pieces if len(piece) >= _TELLING_CHARS]

        def holds(text: str) -> bool:
            plain = literal(text)
            return found.holds(text) or any(piece in plain for piece in said)

        uploads = await self.uploads.holding(person.id, holds)
        return Preview(found, choices_for(found, trail, parts), uploads, trail.skimmed)

    async def chosen(self, person: Person, preview: Preview, ticks: Mapping[str, bool]) -> Erasure:
        """All that these choices take, with what came of the messages that were only offered."""
        found, (taken, left) = preview.found, preview.split(ticks)
        offered = [cut for each in taken if not each.by_default for cut in each.redaction.cuts]
        more = await self.forgetting.cascade(person.id, offered, [], "") if offered else Erasure([], [])
        spared = [cut for each in left if each.by_default for cut in each.redaction.cuts]

        def stays(span: Span | None) -> bool:
            return span is not None and any(map(span.overlaps, spared))

        kept = {cut.message for cut in spared}
        redactions = [r for each in taken for r in (each.redaction, *each.replies)]
        redactions += [each for each in more.redactions if each.message.id not in kept]
        # Words that stay keep what was learnt from them, unless a memory was the very thing to erase.
        memories = [m for m in found.memories if not (found.text and m.kind != "facet" and stays(m.spans[0]))]
        plans = [plan for plan in found.plans if not stays(plan.source)]
        parts = preview.of("part")
        return replace(
            found,
            redactions=joined(redactions),
            memories=list({each.id: each for each in (*memories, *more.memories)}.values()),
            plans=list({each.id: each for each in (*plans, *more.plans)}.values()),
            whole_words=found.whole_words and (not parts or any(each.sort == "part" for each in left)),
        )

    async def erase(self, person: Person, preview: Preview, ticks: Mapping[str, bool]) -> Remains:
        """There is no undo."""
        erasure = await self.chosen(person, preview, ticks)
        uploads = [each for each in preview.uploads if ticks.get(each.key, True)]
        if not (erasure or uploads):
            raise BadInput("Nothing is ticked, so nothing was erased.")
        hosts = await self.sent.hosts_given(person.id, erasure.messages)
        hosted = await self._hosted(person.id, erasure)
        await self.forgetting.erase(person, erasure)
        await self.uploads.drop(person.id, uploads)
        backups = await self.forgetting.backups_holding(person, erasure)
        return Remains(preview.split(ticks)[1], backups, hosts, hosted)

    async def _hosted(self, person: str, erasure: Erasure) -> dict[str, int]:
        ids = {
            *erasure.messages,
            *(reply for reply, _, _ in await self.receipts.given(person, [*erasure.messages])),
        }
        replies = await self.journal.get(person, list(ids))
        for each in erasure.redactions:
            if each.message.role == "user" and not each.message.file:
                replies |= {m.id: m for m in await self.journal.replies_to(person, each.message.id)}
        return dict(Counter(reply.model for reply in replies.values() if reply.hosted))
