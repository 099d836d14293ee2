"""Folding the journal into blocks as it grows, and again wherever it changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from ...model.journal import Message
from ...model.summaries import FAN, Block, Position, exchanges, in_tens, position
from ...ports.clock import Clock
from ...ports.store import Store
from ...runtime.background_model import BackgroundModel
from ...tick.step import Event
from .extraction import candidates, choose

LOOSE = 5
"""The latest exchanges stay unfolded: they are the tail, and the likeliest to be edited."""

_FIRST_LINES, _HIGHER_LINES = 6, 16
_PAGE = 400
_LIVE_PAGE = 120
"""The most messages folded after one turn, so that a long unfolded history cannot hold up a reply."""
_PAUSE = timedelta(seconds=15)


@dataclass(frozen=True)
class Folder:
    store: Store
    clock: Clock
    background_model: BackgroundModel | None
    """None for the folding that an import does, which queues nothing for a model."""

    async def fold(self, event: Event) -> None:
        """For messages just learnt from, whether new, edited, erased from or stored late."""
        person, summaries = event.person, self.store.summaries
        positions = [position(message) for message in event.messages]
        if not positions:
            return
        folded = await summaries.end_before(person, 1, None)
        if inside := [each for each in positions if folded and each <= folded]:
            await summaries.mark(person, inside)
        if self.background_model and await self.store.imports.is_learning(person):
            return  # The import folds as it goes. Doing its work here would hold up the next reply.
        while block := await summaries.stale(person):
            await self._refold(person, block)
            await self._climb(person)
        page = _LIVE_PAGE if self.background_model else _PAGE
        while True:
            loose = exchanges(await summaries.messages(person, folded, max(positions), page))
            ready = (len(loose) - LOOSE) // FAN * FAN
            if ready <= 0:
                return
            for group in in_tens(loose[:ready]):
                folded = position(group[-1][-1])
                await self._from_exchanges(person, group, folded)
            await self._climb(person)
            if self.background_model:
                return

    async def _climb(self, person: str) -> None:
        summaries, level, grew = self.store.summaries, 1, True
        while grew:
            loose = await summaries.blocks(
                person, level, await summaries.end_before(person, level + 1, None), _PAGE
            )
            if grew := len(loose) >= FAN:
                for group in in_tens(loose[: len(loose) // FAN * FAN]):
                    await self._from_blocks(person, group, group[-1].end)
            level += 1

    async def _refold(self, person: str, block: Block) -> None:
        """A block that has doubled splits. One swollen by a large import does so a page at a time."""
        summaries = self.store.summaries
        start = await summaries.end_before(person, block.level, block.end)
        if block.level == 1:
            messages = await summaries.messages(person, start, block.end, _PAGE)
            *early, last = in_tens(exchanges(messages))
            for group in early:
                await self._from_exchanges(person, group, position(group[-1][-1]))
            if len(messages) < _PAGE:
                await self._from_exchanges(person, last, block.end)
        else:
            below = await summaries.blocks(person, block.level - 1, start, _PAGE, block.end)
            *first, final = in_tens(below)
            for blocks in first:
                await self._from_blocks(person, blocks, blocks[-1].end)
            if len(below) < _PAGE:
                await self._from_blocks(person, final, block.end)

    async def _from_exchanges(self, person: str, group: Sequence[Sequence[Message]], end: Position) -> None:
        messages = {message.id: message for exchange in group for message in exchange}
        memories = await self.store.memories.citing(person, list(messages))
        read = await self.store.readings.of(person, list(messages.values()))
        lines = choose(candidates(read, memories), messages, _FIRST_LINES)
        block = Block(1, end, group[0][0].said_at if group else end[0], len(group), tuple(lines))
        await self.store.summaries.save(person, block, list(messages))
        if lines and self.background_model and await self.background_model.has_model():
            await self.store.jobs.add(person, [group[0][0].id], "summarise", self.clock.now() + _PAUSE)

    async def _from_blocks(self, person: str, blocks: Sequence[Block], end: Position) -> None:
        below = [line for block in blocks for line in block.lines]
        messages = await self.store.journal.get(person, [line.span.message for line in below])
        lines = tuple(choose(below, messages, _HIGHER_LINES))
        block = Block(blocks[0].level + 1, end, blocks[0].first_at, sum(b.exchanges for b in blocks), lines)
        await self.store.summaries.save(person, block, [line.span.message for line in lines])
