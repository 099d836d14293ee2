"""Honouring a request to forget, undoing that, and the lane that keeps what is withheld out of a context."""

from dataclasses import dataclass

from ...context.offers import ContextRequest, Offer
from ...language.reading.erase_requests import erase_request
from ...model.errors import NotFound
from ...model.journal import Message, Person
from ...model.memory import Memory, change
from ...model.receipt import Item
from ...ports.memories import Memories
from ...ports.store import Journal
from ...ports.withheld import Withheld
from ...runtime.worker import MESSAGE_JOBS, Worker
from ...tick.tick import Tick
from . import wording
from .finding import Finder

_MAX_MUTED = 10_000


@dataclass(frozen=True)
class EraseRequests:
    journal: Journal
    memories: Memories
    withheld: Withheld
    finder: Finder
    tick: Tick
    worker: Worker

    async def honour(self, person: Person, message: Message) -> None:
        """If the message is a request, mute and withhold what it is about. Doing so twice is harmless."""
        if not (message.is_erase_request and (request := erase_request(message.text))):
            return
        for kind in MESSAGE_JOBS:
            while await self.worker.step(kind, person.id):
                pass
        meant = await self.finder.find(person, request, message)
        async with self.tick.writing(person.id):
            await self._mute(message, [each for each in meant.memories if not each.muted], muted=True)
            await self.withheld.add(person.id, message.id, meant.said, meant.messages)
        self.tick.broadcast.publish(person.id)

    async def undo(self, person: Person, id: str) -> None:
        """The request itself stays unremembered."""
        message = (await self.journal.get(person.id, [id])).get(id)
        if message is None or not message.is_erase_request:
            raise NotFound("That request is no longer in the conversation.")
        async with self.tick.writing(person.id):
            await self._mute(message, await self._muted_by(message), muted=False)
            await self.withheld.release(person.id, id, wording.UNDONE, MESSAGE_JOBS)
        self.tick.broadcast.publish(person.id)
        self.worker.wake()

    async def offer(self, context: ContextRequest) -> Offer:
        person, stored = context.person, context.stored
        withheld = await self.withheld.all(person.id)
        request = erase_request(context.text) if stored is None or stored.is_erase_request else None
        if request is None:
            return Offer(withholds=frozenset(withheld))
        if stored is None:  # Nothing may be written, so it is left out of this context alone.
            meant = await self.finder.find(person, request, context.now)
            ids = frozenset([*withheld, *meant.messages, *(memory.id for memory in meant.memories)])
            return _offer(ids, wording.OFF_RECORD, "" if context.unrecorded is None else wording.OFF_RECORD)
        held = await self.journal.get(person.id, [id for id, by in withheld.items() if by == stored.id != id])
        count = sum(not each.replaced_by and each.reply_to != stored.id for each in held.values())
        muted = await self._muted_by(stored)
        outcome = wording.outcome(request, count, len(muted), vital=any(each.critical for each in muted))
        notice = [outcome * request.asks_more, wording.WITHHELD * bool(count or muted), wording.NOT_ERASED]
        return _offer(frozenset(withheld), wording.answer(outcome), " ".join(filter(None, notice)))

    async def _muted_by(self, request: Message) -> list[Memory]:
        log = await self.memories.log(request.person, sources=[request.id], limit=_MAX_MUTED)
        return list({e.memory.id: e.memory for e in log if e.action == "muted" and e.memory.muted}.values())

    async def _mute(self, request: Message, memories: list[Memory], *, muted: bool) -> None:
        reason = "You asked for it to be forgotten" if muted else "You took back asking to forget it"
        for memory in memories:
            made = change("muted", memory, reason, source=request.id, by="person", muted=muted)
            await self.tick.commit(request.person, [made])
        await self.tick.consolidate(request.person)


def _offer(withholds: frozenset[str], answer: str, notice: str) -> Offer:
    told = Item("sense", wording.TOLD, "You asked it to forget something")
    return Offer([told], sufficient=True, answer=answer, overrules=True, notice=notice, withholds=withholds)
