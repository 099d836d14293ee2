"""The map: reading it, loading from it by name, and correcting it. A correction returns its undo's key."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Unpack

from ...context.offers import Pick
from ...language import words
from ...memory.corrections import Correctable
from ...model.amendments import Amendment, Edit
from ...model.corrections import Author, Which
from ...model.errors import BadInput, NotFound
from ...model.journal import Person, checked_name, storable
from ...model.memory import Memory
from ...model.topics import FIXED, HOT, LEDGER, Outline, Topic
from ...ports.broadcast import Broadcast
from ...ports.clock import Clock
from ...ports.store import Store
from ...runtime.local_only import LocalOnly
from ..subjects.subjects import Subjects
from .filer import Filer
from .namer import Namer
from .outlining import Survey, surveyed
from .rendering import folded
from .view import View, for_egress, line_for

MAX_DESCRIPTION_CHARS = 160
_PICKED_MEMORIES = 20


@dataclass(frozen=True)
class Map(Correctable[Amendment]):
    """Its log holds the corrections to subjects too."""

    store: Store
    clock: Clock
    broadcast: Broadcast
    filer: Filer
    subjects: Subjects
    local_only: LocalOnly

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self.store.index, self.filer.embedder)

    async def topics(self, person: Person) -> list[Outline]:
        """The open topics, most active first, and then the cold ones."""
        return await self._outlined(person, await self._survey(person))

    async def view(self, person: Person, *, leaving: bool = False, imports: bool = True) -> View:
        """For a reader off this machine, `leaving` takes out what is local-only, keys, and maybe imports."""
        survey = await self._survey(person)
        cards = [card for card in await self.subjects.cards(person) if card.current]
        if leaving:
            survey, cards = await for_egress(
                self.local_only, self.store.journal, person.id, survey, cards, imports
            )
        read = [*survey.messages.values(), *(memory for filed in survey.facts.values() for memory in filed)]
        return View(await self._outlined(person, survey), [line_for(card) for card in cards], read)

    async def _survey(self, person: Person) -> Survey:
        found = await surveyed(self.store, person, await self.store.topics.all(person.id), self.clock, LEDGER)
        silent = [topic.id for topic in found.topics if not found.filings[topic.id]]
        facts = {id: await self.memories(person, id, LEDGER) for id in silent}
        return replace(found, sizes=await self.store.topics.sizes(person.id), facts=facts)

    async def _outlined(self, person: Person, survey: Survey) -> list[Outline]:
        best = await self._namer.keywords(person.id, survey)
        return folded(await asyncio.to_thread(survey.outlines, best), survey.now)

    async def text(self, person: Person, *, cold: bool = False) -> str:
        """The whole map, for a model on this machine. Its quotations are no instructions."""
        return (await self.view(person)).text(cold=cold)

    async def picks(self, person: Person, *names: str, among: Sequence[Outline] | None = None) -> list[Pick]:
        """What to load for topics or subjects, by their names on the map. An unknown name gives nothing."""
        outlines = await self.topics(person) if among is None else among
        picks: list[Pick] = []
        for name in names:
            cards = await self.subjects.find(person, name)
            for card in cards:
                picks += await self.subjects.picks(person, card)
            if outline := _called(outlines, name, exactly=bool(cards)):
                picks += await self._picks(person, outline)
        return list(dict.fromkeys(picks))

    async def memories(self, person: Person, id: str, limit: int = HOT, *, hot: bool = True) -> list[Memory]:
        """A topic's live memories or its cold ones, newest first."""
        ids = await self.store.topics.memories(person.id, id, limit, hot=hot)
        found, now = await self.store.memories.get(person.id, ids), self.clock.now()
        filed = (found[id] for id in ids if id in found)
        return [memory for memory in filed if memory.state_at(now) in ("live", "cold") and not memory.muted]

    async def topic(self, person: Person, id: str) -> Topic:
        """For one that was merged, the topic that it went into."""
        topic = await self.store.topics.get(person.id, id)
        if topic is None:
            raise NotFound("That topic no longer exists.")
        return await self.topic(person, topic.merged_into) if topic.merged_into else topic

    async def rename(self, person: Person, id: str, name: str, description: str = "") -> int:
        """An empty name or description goes back to being drawn from the topic's words."""
        topic, name = await self.topic(person, id), checked_name(name, "A topic's name")
        description = " ".join(storable(description).split())
        if len(description) > MAX_DESCRIPTION_CHARS:
            raise BadInput(f"A description can have at most {MAX_DESCRIPTION_CHARS} characters.")
        others = (each for each in await self.store.topics.all(person.id) if each.id != topic.id)
        if name and any(words.fold(name) == words.fold(t.title or FIXED.get(t.id, ("",))[0]) for t in others):
            raise BadInput("Another topic has that name. Choose another, or merge the two.")
        edits = [
            Edit("topic", topic.id, "title", topic.title, name),
            Edit("topic", topic.id, "description", topic.description, description),
        ]
        return await self._amend(person, topic.id, "Renamed", edits, "person")

    async def refile(
        self,
        person: Person,
        id: str,
        to: str,
        *,
        reason: str = "Had something refiled",
        by: Author = "person",
    ) -> int:
        """Move a memory, or a ledger entry's `filing`, to another topic."""
        topic = await self.topic(person, to)
        filing = next(iter(await self.store.topics.filings(person.id, ids=[id])), None)
        if filing is None:
            raise NotFound("That is no longer filed under any topic.")
        if filing.topic == topic.id:
            raise BadInput("It is under that topic already.")
        edits = [Edit("filing", id, "topic", filing.topic, topic.id)]
        return await self._amend(person, topic.id, reason, edits, by, filing.topic)

    async def merge(
        self,
        person: Person,
        id: str,
        into: str,
        *,
        reason: str = "Merged with another",
        by: Author = "person",
    ) -> int:
        old, new = (await self.topic(person, id)).id, (await self.topic(person, into)).id
        if old == new:
            raise BadInput("Choose two different topics to merge.")
        if old in FIXED:
            raise BadInput(f"“{FIXED[old][0]}” cannot be merged away. Move its memories one by one.")
        edits = [Edit("topic", old, "merged_into", None, new)]
        edits += [
            Edit("filing", f, "topic", old, new) for f in await self.store.topics.contents(person.id, old)
        ]
        return await self._amend(person, new, reason, edits, by, old)

    async def log(self, person: Person, **which: Unpack[Which]) -> list[Amendment]:
        return await self.store.amendments.log(person.id, **which)

    async def _revert(self, person: Person, amendment: Amendment) -> None:
        await self.store.amendments.revert(person.id, amendment.key)

    async def _amend(
        self, person: Person, id: str, reason: str, edits: list[Edit], by: Author, other: str = ""
    ) -> int:
        amendment = Amendment(about=id, reason=reason, edits=edits, at=self.clock.now(), by=by, other=other)
        key = await self.store.amendments.apply(person.id, amendment)
        await self.filer.cap(person.id, [id])
        self.broadcast.publish(person.id)
        return key

    async def _picks(self, person: Person, outline: Outline) -> list[Pick]:
        reason = "Filed under a topic that was looked up"
        id = outline.topic.id
        memories = await self.memories(person, id, _PICKED_MEMORIES)
        memories = memories or await self.memories(person, id, _PICKED_MEMORIES, hot=False)
        entries = [e for e in outline.ledger if not any(e.span.overlaps(m.spans[0]) for m in memories)]
        return [
            *(Pick("memory", reason, memory.id) for memory in memories),
            *(Pick("message", reason, spans=(entry.span,)) for entry in entries),
        ]


def _called(outlines: Sequence[Outline], name: str, *, exactly: bool) -> Outline | None:
    """A model seldom copies a name whole, so failing that, the topic with most of its words will do."""
    plain = " ".join(words.fold(name).split())
    same = next((each for each in outlines if plain in (words.fold(each.name), each.topic.id)), None)
    if same or exactly:
        return same
    asked = set(words.terms(name))

    def likeness(each: Outline) -> float:
        named, described = (asked.intersection(words.terms(text)) for text in (each.name, each.description))
        return len(named) + 0.5 * len(described - named)

    best = max(outlines, key=likeness, default=None)
    return best if best and asked and 2 * likeness(best) >= len(asked) else None
