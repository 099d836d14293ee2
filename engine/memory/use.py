"""Noticing that a memory is in use: a reply repeats it, or the person confirms what a reply repeated."""

from dataclasses import dataclass

from ..language import words
from ..language.patterns import pattern
from ..model.memory import Change, Memory, change
from ..model.reading import MessageInContext
from ..ports.memories import Memories
from ..ports.store import Journal, Receipts
from ..tick.reinforcement import reinforce
from ..tick.step import Event
from .echoes import copied_sums, echoes, sums_in
from .in_context import each_in_context

_TURNS_AFTER = 40
_ECHO_TERMS, _ECHO_MEMORIES = 120, 30
_CONFIRMS = pattern(r"""
    ^\W*(?:(?:yes|yep|yeah)\W+)?
    (?:that's (?:right|correct|still true)|correct|exactly|still (?:true|do|am))\b|^\W*yes\W*$
""")


@dataclass(frozen=True)
class Use:
    journal: Journal
    memories: Memories
    receipts: Receipts

    async def reinforce(self, event: Event) -> list[Change]:
        [said] = event.said
        message = said.message
        if message.role == "user":
            return await self._confirmed(said)
        reason = "A reply made use of it"
        return [
            c for m in await self._echoed(said) for c in reinforce(m, message.said_at, reason, message.id)
        ]

    async def find_later_echoes(self, event: Event) -> None:
        """For memories that were made late: the replies since were read before they existed."""
        for message in event.messages:
            later = await self.journal.after(event.person, message, _TURNS_AFTER)
            for said in await each_in_context(
                self.journal, [m for m in later if m.role != "user" and m.recallable]
            ):
                await self._echoed(said)

    async def _echoed(self, said: MessageInContext) -> list[Memory]:
        """Note a reply's echoes, and return their memories."""
        reply, memories = said.message, self.memories
        answered = next((m.id for m in reversed(said.earlier) if m.role == "user"), None)
        near = await memories.related(reply.person, words.terms(reply.text)[:_ECHO_TERMS], _ECHO_MEMORIES)
        near += await memories.citing(reply.person, [answered] if answered else [])
        known = {memory.id: memory for memory in near if memory.said_at <= reply.said_at}
        found = list(echoes(reply, list(known.values()), answered))
        if sums_in(reply.text):
            receipt = await self.receipts.get(reply.person, reply.id)
            sources = {id for item in (receipt.used if receipt else ()) for id in item.sources}
            given = await memories.citing(reply.person, [*sources, *filter(None, [answered])])
            known |= {memory.id: memory for memory in given}
            found += copied_sums(reply, given)
        await memories.add_echoes(reply, found)
        return [known[id] for id in dict.fromkeys(echo.memory for echo in found)]

    async def _confirmed(self, said: MessageInContext) -> list[Change]:
        message = said.message
        if not (said.earlier and _CONFIRMS.match(message.text)):
            return []
        echoed = [e.memory for e in await self.memories.echoes_in(message.person, [said.earlier[-1].id])]
        found = await self.memories.get(message.person, echoed)
        return [
            change(
                "reinforced",
                memory,
                "You confirmed it",
                source=message.id,
                strength=memory.strength + 1,
                last_said_at=message.said_at,
                undated=False,
            )
            for memory in found.values()
            if memory.id in echoed and memory.holds and memory.last_said_at.date() < message.said_at.date()
        ]
