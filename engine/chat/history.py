"""Reading the conversation: pages, search, receipts, and changes as they happen."""

import re
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from ..context.search.search import Recall
from ..language.typed_words import starting, typed_words
from ..model.errors import NotFound
from ..model.journal import ContextSize, Message, Person, Totals, checked_text, checked_time
from ..model.receipt import Receipt
from ..model.versions import Versions, versions_of
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.store import Journal, Receipts

PAGE = 30
_CHART_POINTS = 60
_CANDIDATES = 300
_POLL_SECONDS = 1.0
"""How soon a watcher notices what another process has written."""


@dataclass(frozen=True)
class Page:
    messages: list[Message]
    """Oldest first."""
    more_before: bool
    more_after: bool


@dataclass(frozen=True)
class Matches:
    """What a search found, best first."""

    direct: list[Message]
    """By its words, or the date that it names."""
    related: list[Message]
    """By meaning alone."""
    close: bool
    """Whether any of the related ones surely bears on it."""


@dataclass(frozen=True)
class Explanation:
    """All that "Why this answer" shows."""

    reply: Message
    receipt: Receipt
    sizes: list[tuple[datetime, ContextSize]]
    """Context and history at replies from the first to this one. What was said unasked had no context."""


@dataclass(frozen=True)
class History:
    journal: Journal
    receipts: Receipts
    clock: Clock
    broadcast: Broadcast
    recall: Recall

    async def totals(self, person: Person) -> Totals:
        return await self.journal.totals(person.id)

    async def message(self, person: Person, id: str) -> Message:
        if message := (await self.journal.get(person.id, [id])).get(id):
            return message
        raise NotFound("That message is not in the conversation.")

    async def latest(self, person: Person) -> Page:
        found = await self.journal.before(person.id, None, PAGE + 1, parts="first")
        return Page(found[-PAGE:], len(found) > PAGE, False)

    async def before(self, person: Person, id: str) -> Page:
        found = await self.journal.before(person.id, await self.message(person, id), PAGE + 1, parts="first")
        return Page(found[-PAGE:], len(found) > PAGE, True)

    async def after(self, person: Person, id: str) -> Page:
        found = await self.journal.after(person.id, await self.message(person, id), PAGE + 1, parts="first")
        return Page(found[:PAGE], True, len(found) > PAGE)

    async def around(self, person: Person, id: str) -> Page:
        """A message, or whatever stands in its place now, among its neighbours."""
        half = PAGE // 2
        message = await self.message(person, id)
        earlier = await self.journal.before(person.id, message, half + 1, parts="first")
        while message.replaced_by:
            message = await self.message(person, message.replaced_by)
        later = await self.journal.after(person.id, message, half + 1, parts="first")
        return Page([*earlier[-half:], message, *later[:half]], len(earlier) > half, len(later) > half)

    async def versions(self, person: Person, messages: Sequence[Message]) -> dict[str, Versions]:
        """By id, for those of these messages that are current and have ended."""
        ids = [each.id for each in messages if each.status != "writing" and not each.replaced_by]
        found = await self.journal.versions(person.id, ids)
        return {each.id: versions_of(each, found) for each in found if each.id in ids}

    async def first_on(self, person: Person, day: date) -> Message | None:
        """The first message on or after a day, or else the last of all."""
        midnight = checked_time(datetime.combine(day, time.min, person.tz))
        found = await self.journal.after(person.id, midnight, 1) or await self.journal.before(
            person.id, None, 1
        )
        return found[0] if found else None

    async def search(self, person: Person, text: str) -> list[Message]:
        """The messages that match by word or meaning, best first."""
        matches = await self.find(person, text)
        return [*matches.direct, *matches.related]

    async def find(self, person: Person, text: str) -> Matches:
        text = checked_text(text)
        query = await self.recall.query(person, text, self.clock.now().astimezone(person.tz))
        hits = [hit for hit in (await self.recall.search(person, query)).hits if hit.matches][:PAGE]
        found = await self.journal.get(person.id, [hit.id for hit in hits])
        hits = [hit for hit in hits if hit.id in found]
        spelt = {message.id: message for message in await self._spelling(person, text)}
        ranked = {hit.id: found[hit.id] for hit in hits if hit.id in spelt}
        partly = {hit.id: found[hit.id] for hit in hits if hit.by_words or hit.by_date}
        direct = list((ranked | spelt | partly).values())[:PAGE]
        others = [hit for hit in hits if hit.id not in spelt and hit.id not in partly][: PAGE - len(direct)]
        return Matches(direct, [found[hit.id] for hit in others], any(hit.sure for hit in others))

    async def _spelling(self, person: Person, text: str) -> list[Message]:
        """The index holds whole stems, so the start of a word is looked for in the journal itself."""
        words = typed_words(text)
        patterns = [re.compile(starting(word), re.IGNORECASE) for word in words]
        candidates = await self.journal.containing(person.id, words, _CANDIDATES) if words else []
        return [m for m in candidates if m.recallable and all(each.search(m.text) for each in patterns)]

    async def explain(self, person: Person, reply: str) -> Explanation:
        receipt = await self.receipts.get(person.id, reply)
        if receipt is None:
            raise NotFound("That message has no receipt, because no context was composed for it.")
        sizes = await self.receipts.sizes(person.id, reply, _CHART_POINTS)
        return Explanation(await self.message(person, reply), receipt, sizes)

    async def watch(self, person: Person, revision: int) -> AsyncGenerator[list[Message]]:
        """For ever, the messages that are new, changed or replaced since a revision.

        Each comes whole, so watching again from any revision only repeats and never loses. An
        empty list comes about once a second while nothing happens.
        """
        with self.broadcast.listen(person.id) as listener:
            drafts: list[Message] = []
            ended: set[str] = set()
            while True:
                changed, revision = await self.journal.news(person.id, revision, PAGE)
                ended -= {m.id for m in changed}  # A tool's result opens a reply again.
                ended |= {m.id for m in changed if m.status != "writing" or m.replaced_by}
                news = {m.id: m for m in changed if m.opens_file or not m.file}
                news |= {draft.id: draft for draft in drafts if draft.id not in ended}
                yield list(news.values())
                drafts = await listener.next(0 if len(changed) == PAGE else _POLL_SECONDS)
