"""Reading the blocks: the story of a period, for a broad question or for the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...context import prompt
from ...context.offers import ContextRequest, Offer, Pick
from ...context.staleness import load_staleness
from ...language.calendar_words import spell_date
from ...language.reading.broad_questions import read_broad
from ...model.journal import SITTING_GAP, Message, Person
from ...model.receipt import Item
from ...model.summaries import Block, Line, Position
from ...ports.clock import Clock
from ...ports.memories import Memories
from ...ports.readings import Readings
from ...ports.store import Journal
from ...ports.summaries import Summaries
from .extraction import candidates, choose, is_chatter
from .prose import standing_messages

_PROSE_SHARE = 0.4
_MAX_BLOCKS, _MAX_MESSAGES, _MAX_PROSE = 30, 120, 8
_MAX_LINES, _LATEST, _SHOWN = 48, 2, 24
_AFTER_ALL = 2**62


@dataclass(frozen=True)
class Story:
    summaries: Summaries
    journal: Journal
    memories: Memories
    readings: Readings
    clock: Clock

    async def offer(self, request: ContextRequest) -> Offer:
        broad = read_broad(request.text, request.now, month_first=request.person.month_first)
        if broad is None:
            return Offer()
        person = request.person
        start, end = broad.period or (None, request.now)
        end = min(end, request.now)
        if broad.last_sitting:
            earlier = await self.journal.before(person.id, request.said_at - SITTING_GAP, _MAX_MESSAGES)
            start = next((m.said_at for m in earlier if m.sitting == earlier[-1].sitting), None)
        blocks, loose = await self._cover(person.id, start, end)
        items = await self._prose(person, blocks, start, end, request.budget * _PROSE_SHARE)
        told = {id for item in items for id in item.sources}
        lines = await self._lines(person.id, blocks, loose, start, end)
        lines = [line for line in lines if line.span.message not in told]
        if start is None:
            latest = sorted(lines, key=lambda line: line.said_at)[-_LATEST:]
            lines = list(dict.fromkeys([*latest, *lines]))
        reason = "Sums up the time you asked about" if start else "Part of the story so far"
        return Offer(items, [Pick("summary", reason, spans=(line.span,)) for line in lines], sufficient=True)

    async def so_far(self, person: Person) -> list[Item]:
        """The whole story in a few quotations, oldest first, less whatever no longer holds."""
        now = self.clock.now()
        lines = await self._lines(person.id, *await self._cover(person.id, None, now), None, now)
        staleness = await load_staleness(
            self.journal, self.memories, person.id, (line.span.message for line in lines), now
        )
        picked = ((line, staleness.pick(Pick("summary", "", spans=(line.span,)))) for line in lines)
        shown = [(line, item) for line, item in picked if item and not item.needs][:_SHOWN]
        return [item for _, item in sorted(shown, key=lambda pair: pair[0].said_at)]

    async def _cover(
        self, person: str, start: datetime | None, end: datetime
    ) -> tuple[list[Block], list[Message]]:
        """A period in the finest blocks of which there are few enough, and the messages not yet folded."""
        summaries, level = self.summaries, 1
        after: Position | None = (start, -1) if start else None
        while len(found := await self._reaching(person, level, after, end)) > _MAX_BLOCKS:
            level += 1
        for lower in range(level - 1, 0, -1):
            found += await self._reaching(person, lower, found[-1].end if found else after, end)
        # A short period is read whole, since a block keeps only some of its sentences.
        loose = await summaries.messages(person, after, (end, _AFTER_ALL), _MAX_MESSAGES)
        if len(loose) == _MAX_MESSAGES and found:
            loose = await summaries.messages(person, found[-1].end, (end, _AFTER_ALL), _MAX_MESSAGES)
        return found, loose

    async def _reaching(self, person: str, level: int, after: Position | None, end: datetime) -> list[Block]:
        blocks = await self.summaries.blocks(person, level, after, _MAX_BLOCKS + 1)
        return [block for block in blocks if block.first_at <= end]

    async def _lines(
        self,
        person: str,
        blocks: Sequence[Block],
        loose: Sequence[Message],
        start: datetime | None,
        end: datetime,
    ) -> list[Line]:
        messages = {message.id: message for message in loose}
        stated = await self.memories.citing(person, list(messages))
        lines = candidates(await self.readings.of(person, loose), stated)
        folded = [line for block in blocks for line in block.lines if line.span.message not in messages]
        folded = [line for line in folded if (start or line.said_at) <= line.said_at <= end]
        older = await self.journal.get(person, [line.span.message for line in folded])
        # A block may have been folded before its messages were last read.
        read = {each.message.id: each for each in await self.readings.of(person, list(older.values()))}
        folded = [
            f for f in folded if f.span.message in read and not is_chatter(read[f.span.message], f.span)
        ]
        return choose([*folded, *lines], messages | older, _MAX_LINES)

    async def _prose(
        self, person: Person, blocks: Sequence[Block], start: datetime | None, end: datetime, room: float
    ) -> list[Item]:
        """A model's summaries of the latest blocks, as far as they still hold and leave room for the rest."""
        inside = [b for b in blocks if b.prose and (start or b.first_at) <= b.first_at and b.end[0] <= end]
        items: list[Item] = []
        for block in reversed(inside[-_MAX_PROSE:]):
            if read := await standing_messages(
                self.summaries, self.journal, self.memories, person.id, block, self.clock
            ):
                item = Item(
                    "summary",
                    block.prose,
                    "A model's summary, checked for numbers, names and dates",
                    sources=tuple(message.id for message in read),
                    said_at=read[0].dated,
                    role="assistant",
                    mark=f"a summary, up to {spell_date(last)}" if (last := read[-1].dated) else "a summary",
                )
                if (room := room - prompt.cost(item)) < 0:
                    break
                items.append(item)
        return items
