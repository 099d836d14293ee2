"""Sharing a memory, and the lane that brings other people's to a context.

A share is only ever quoted. It never becomes a memory of the listener's, so it can supersede nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..context.offers import ContextRequest, Offer
from ..context.search.query import Query
from ..context.search.relevance import SURE, relevance
from ..language import words
from ..language.calendar_words import spell_date
from ..language.markdown import literal
from ..language.reading.subjects import SELF
from ..model.errors import BadInput, NotFound
from ..model.journal import Person
from ..model.receipt import Item
from ..model.shares import Share
from ..ports.clock import Clock
from ..ports.memories import Memories
from ..ports.shares import Shares
from ..runtime.local_only import LocalOnly
from ..runtime.worker import MESSAGE_JOBS

MAX_SHARES = 100
"""For one person."""
_CONSIDERED, _OFFERED = 500, 4
_NAMED_BONUS = 0.2


@dataclass(frozen=True)
class Sharing:
    memories: Memories
    shares: Shares
    local_only: LocalOnly
    clock: Clock

    async def share(self, person: Person, id: str) -> None:
        memory = (await self.memories.get(person.id, [id])).get(id)
        if memory is None:
            raise NotFound("That memory no longer exists.")
        if (
            memory.kind == "facet"
            or memory.muted
            or memory.state_at(self.clock.now()) not in ("live", "cold")
        ):
            raise BadInput("Only something you said, which still holds and is not muted, can be shared.")
        if await self.local_only.covers(memory, memory.text):
            raise BadInput("That is local-only, and others may use a hosted model, so it cannot be shared.")
        mine = {each.memory.id: each for each in await self.mine(person)}
        if id not in mine and len(mine) >= MAX_SHARES:
            raise BadInput(f"You can share {MAX_SHARES} memories at once. Stop sharing one first.")
        if id in mine and mine[id].text != memory.text:
            await self.unshare(person, id)
        await self.shares.add(memory, self.clock.now())

    async def unshare(self, person: Person, id: str) -> None:
        await self.shares.withdraw(person.id, id, MESSAGE_JOBS)

    async def mine(self, person: Person) -> list[Share]:
        return await self.shares.by(person.id)

    async def from_others(self, person: Person) -> list[Share]:
        shares, now = await self.shares.for_viewer(person.id, _CONSIDERED), self.clock.now()
        return [share for share in shares if not share.paused(now)]

    async def offer(self, request: ContextRequest) -> Offer:
        query = request.query
        if query.small_talk or not (shares := await self.from_others(request.person)):
            return Offer()
        scored = sorted(((_bearing(share, query), share) for share in shares), key=lambda pair: -pair[0])
        chosen = [
            (score, share)
            for score, share in scored[:_OFFERED]
            if score >= SURE and not await self.local_only.covers(share.memory, share.text)
        ]
        return Offer(
            [replace(share_item(share), score=round(score, 2)) for score, share in chosen],
            clue=_quoted([share for _, share in chosen]) if query.asks or query.requests else "",
        )


def share_item(share: Share) -> Item:
    return Item(
        "memory",
        share.text,
        "Shared with everyone",
        said_at=share.memory.said_at,
        speaker=share.memory.speaker or share.author,
        mark=f"shared by {share.author}, another person",
        share=share.id,
    )


def _bearing(share: Share, query: Query) -> float:
    """In a share, "I" is its author. What could harm them comes up whenever they are named."""
    memory = share.memory
    named = not set(words.terms(share.author)).isdisjoint(query.terms)
    theirs = replace(memory, subject=share.author) if memory.subject == SELF else memory
    score = relevance(theirs, replace(query, speakers=()) if query.speakers else query)
    return max(score + _NAMED_BONUS, SURE * memory.critical) if named else score


def _quoted(shares: Sequence[Share]) -> str:
    return "\n\n".join(
        f"{literal(share.author)} shared this, from {spell_date(share.memory.said_at)}:\n\n"
        + "\n".join(f"> {literal(line.strip())}" for line in share.text.splitlines())
        for share in shares
    )
