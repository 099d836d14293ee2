"""What another program can do for one person. Python, JSON, MCP and chat clients all come through here.

The JSON API takes its parameters and descriptions from these methods, so their signatures are public.
"""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from datetime import date, datetime

from ..engine.context.briefing import FROM_A_PROGRAM
from ..engine.entity import Entity
from ..engine.language.reading.requests import DICTATED, asked_to_remember
from ..engine.language.schedule import Schedule
from ..engine.language.sentences import sentences
from ..engine.language.tokens import shorten
from ..engine.model import erasure as erasing
from ..engine.model import journal
from ..engine.model import memory as memory_model
from ..engine.model import plans as plan_model
from ..engine.model.errors import BadInput, ProviderError
from ..engine.model.journal import Person, checked_id, checked_text, checked_time, new_id, storable
from ..engine.model.receipt import Item
from ..engine.ports.memories import Selection
from ..engine.runtime.masking import masked
from .records import Erasure, Memories, Memory, Message, Plan, Quote, Recall, Reply

RECALL_BUDGET = 600

_MAX_REMEMBER_CHARS = 2_000
_LAST_PAGE = 1_000_000
_SAMPLE, _SAMPLE_TOKENS = 20, 60
_LOCAL_ONLY = "[local-only]"
_LEARNING_PAUSES = (0, 0.05, 0.2, 0.5, 1)
"""Seconds. Another process may have claimed the job."""

_Sourced = tuple[str, Sequence[str]]
"""Words, and the messages that they come from."""


@dataclass(frozen=True)
class Service:
    entity: Entity
    person: Person
    for_a_model: bool = False
    """Whether every answer is read by a model, which may be hosted. `recall` always assumes so."""

    async def say(self, text: str, id: str | None = None) -> Reply:
        """Take one turn in the conversation. The same `id` and text again returns the same reply."""
        exchange = await self.entity.conversation.send(self.person, text, id, briefing=FROM_A_PROGRAM)
        [reply] = [each async for each in self.follow(exchange.reply) if each.status != "writing"]
        size = reply.size or journal.ContextSize(0, 0)
        return Reply(
            id=reply.id,
            text=reply.text,
            notice=reply.notice,
            tokens=size.tokens,
            history_tokens=size.history_tokens,
        )

    async def recall(self, text: str, budget: int = RECALL_BUDGET) -> Recall:
        """What bears on a message or question, within `budget` tokens. Nothing is stored."""
        await self.entity.worker.catch_up(self.person.id)
        digest = await self.entity.digest(self.person, text, budget)
        return Recall(
            text=digest.text,
            tokens=digest.tokens,
            history_tokens=digest.history_tokens,
            quotes=tuple(map(_quote, digest.items)),
        )

    async def remember(self, text: str) -> list[Memory]:
        """Keep something in the person's own words, and return the memories that now hold it."""
        message = await self.entity.conversation.record(
            self.person, _as_request(checked_text(text)), live=True
        )
        store, learnt = self.entity.store.memories, list[memory_model.Memory]()
        for pause in _LEARNING_PAUSES:
            await asyncio.sleep(pause)
            await self.entity.worker.catch_up(self.person.id)
            if learnt := await store.citing(self.person.id, [message.id]):
                break
        # A repeat is merged into the memory that said it first.
        holders = await store.get(self.person.id, [memory.id for memory in learnt])
        return [self._memory(memory) for memory in holders.values() if memory.holds]

    async def record(self, user: str, assistant: str = "", id: str | None = None) -> list[Message]:
        """Store an exchange that took place elsewhere. The same `id` again stores nothing."""
        id = new_id() if id is None else checked_id(id, "A message's id")
        said: dict[str, tuple[journal.Role, str]] = {id: ("user", checked_text(user))}
        if assistant.strip():
            said[_digest("reply to", id)] = ("assistant", checked_text(assistant))
        stored = await self.entity.store.journal.get(self.person.id, list(said))
        # What was erased cannot be compared, and a retry must not bring it back.
        if id in stored and stored[id].text != said[id][1] and journal.ERASED not in stored[id].text:
            raise BadInput(f"There is already another message with the id {id!r}. Give this one its own.")
        for each, (role, text) in said.items():
            if each not in stored:
                stored[each] = await self.entity.conversation.record(
                    self.person, text, role=role, id=each, live=True
                )
        await self.entity.worker.catch_up(self.person.id)
        return [Message(id=m.id, role=m.role, text=m.text, said_at=m.said_at) for m in map(stored.pop, said)]

    async def memories(self, search: str = "", page: int = 0) -> Memories:
        """A page of the memories that still hold, newest first. `search` is matched literally."""
        if not 0 <= page <= _LAST_PAGE:
            raise BadInput(f"The page must be from 0 to {_LAST_PAGE:,}.")
        await self.entity.worker.catch_up(self.person.id)
        selection = Selection(storable(search.strip()), states=["live", "cold"])
        found, more = await self.entity.memories.browse(self.person, selection, page)
        now = self.entity.clock.now()
        memories = Memories(self._memory(memory) for memory in found if memory.state_at(now) != "expired")
        memories.more = more
        return memories

    async def plans(self) -> list[Plan]:
        """The pending plans."""
        await self.entity.worker.catch_up(self.person.id)
        pending = await self.entity.plans.pending(self.person)
        shown = await self._shown([_plan_words(plan) for plan in pending])
        return [replace(self._plan(plan), text=text) for plan, text in zip(pending, shown, strict=True)]

    async def add_plan(self, text: str, due: str = "", cue: str = "") -> Plan:
        """Make a plan that is `due` at an ISO 8601 date or time, or comes up when `cue` is mentioned."""
        schedule = _schedule(due, self.person) if due else None
        return self._plan(await self.entity.plans.make(self.person, text, schedule, cue))

    async def close_plan(self, id: str, drop: bool = False) -> Plan:
        """Mark a plan as done (one that repeats moves on to its next time), or `drop` it."""
        close = self.entity.plans.drop if drop else self.entity.plans.finish
        plan = await close(self.person, checked_id(id, "A plan's id"))
        [text] = await self._shown([_plan_words(plan)])
        return replace(self._plan(plan), text=text)

    async def forget(self, text: str, confirmation: str = "", trail: bool = False) -> Erasure:
        """Preview erasing all that holds `text`. With that preview's `confirmation`, erase it for good.

        With `trail`, the replies that answered it, lean on it or repeat it go whole too.
        """
        erasure = await self.entity.forgetting.preview_text(self.person, text)
        preview = await self.entity.erasing.around(self.person, erasure)
        if trail:
            erasure = await self.entity.erasing.chosen(self.person, preview, preview.with_echoes)
        taken = _taken(erasure) + [(upload.name, ()) for upload in preview.uploads if trail]
        expected = (
            _digest(self.person.id, erasure.text, *sorted(words for words, _ in taken)) if taken else ""
        )
        erased = bool(taken) and confirmation == expected
        if erased and trail:
            await self.entity.erasing.erase(self.person, preview, preview.with_echoes)
        elif erased:
            await self.entity.forgetting.erase(self.person, erasure)
        sample = [] if erased else list(dict.fromkeys(await self._shown(taken[: 3 * _SAMPLE])))[:_SAMPLE]
        return Erasure(
            erased=erased,
            count=len(taken),
            sample=tuple(shorten(each, _SAMPLE_TOKENS) for each in sample),
            confirmation="" if erased else expected,
            trail=0 if trail else len(preview.beyond),
            related=len(preview.of("related")),
        )

    async def follow(self, reply: journal.Message) -> AsyncGenerator[journal.Message]:
        """A stored reply as it grows, whichever process writes it. The last is the reply as it ended."""
        async with aclosing(self.entity.history.watch(self.person, reply.revision)) as changes:
            while reply.status == "writing" and not reply.replaced_by:
                yield reply
                reply = next((each for each in await anext(changes) if each.id == reply.id), reply)
        if reply.status == "failed":
            raise ProviderError(f"{reply.error} Your message is stored.")
        if reply.status == "writing":
            raise BadInput("That reply was replaced by another while it was being written.")
        yield await self.entity.history.message(self.person, reply.id)

    async def _shown(self, texts: Sequence[_Sourced]) -> list[str]:
        if not self.for_a_model:
            return [text for text, _ in texts]
        cited = [source for _, sources in texts for source in sources]
        egress = await self.entity.local_only.egress(self.person.id, cited)
        return [
            masked(text, egress.secrets) if egress.allows(sources, text) else _LOCAL_ONLY
            for text, sources in texts
        ]

    def _memory(self, memory: memory_model.Memory) -> Memory:
        said_at = memory.said_at.astimezone(self.person.tz)
        return Memory(
            id=memory.id,
            kind=memory.kind,
            text=memory.text,
            said_at=said_at,
            critical=memory.critical,
            unsure=memory.unsure,
            label=memory.label,
        )

    def _plan(self, plan: plan_model.Plan) -> Plan:
        return Plan(
            id=plan.id,
            text=plan.text,
            state=plan.state,
            due_at=plan.due_at and plan.due_at.astimezone(self.person.tz),
            all_day=plan.all_day,
            repeats=plan.repeats,
            cue=plan.cue,
        )


def _quote(item: Item) -> Quote:
    return Quote(
        kind=item.lane,
        role=item.role,
        text=item.text,
        note="; ".join(filter(None, [item.file and f"from the attached file {item.file}", item.mark])),
        said_at=item.said_at,
        sources=item.sources,
    )


def _as_request(text: str) -> str:
    """Each sentence as a request to remember it, which is learnt whatever it says."""
    if len(text) > _MAX_REMEMBER_CHARS:
        raise BadInput(f"Give at most {_MAX_REMEMBER_CHARS:,} characters to remember. Record longer text.")
    each = [text[start:end] for start, end in sentences(text)] or [text]
    return "\n".join(line if _asks_already(line) else DICTATED + line for line in each)


def _asks_already(sentence: str) -> bool:
    request = asked_to_remember(sentence)
    return request is not None and request[0] == 0 and request[1][0] > 0


def _schedule(due: str, person: Person) -> Schedule:
    try:
        return Schedule(date.fromisoformat(due))
    except ValueError:
        pass
    try:
        moment = checked_time(datetime.fromisoformat(due))
    except ValueError:
        raise BadInput("Give the due date like 2026-03-01, or the time like 2026-03-01T17:30.") from None
    moment = moment.astimezone(person.tz) if moment.tzinfo else moment
    return Schedule(moment.date(), moment.time().replace(microsecond=0))


def _taken(erasure: erasing.Erasure) -> list[_Sourced]:
    """A wording has no sources to be judged by, so where there is nothing else the text stands for each."""
    taken: list[_Sourced] = [
        *((piece, [each.message.id]) for each in erasure.redactions for piece in each.pieces),
        *((memory.text, memory.sources) for memory in erasure.memories),
        *map(_plan_words, erasure.plans),
    ]
    return taken or [(erasure.text, ()) for _ in erasure.wordings]


def _plan_words(plan: plan_model.Plan) -> _Sourced:
    return plan.text, [plan.source.message] if plan.source else []


def _digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()
