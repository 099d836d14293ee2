"""The one way in which background work asks the memory model."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import chain
from typing import TypeVar

from ..language.thinking import split_unopened
from ..language.tokens import count
from ..model.errors import BadInput, ProviderError
from ..model.journal import OWNER, Message, storable
from ..model.memory import Memory
from ..model.sent import Purpose
from ..model.turns import Turn, size
from ..ports.clock import Clock
from ..ports.providers import ChatRequest, Finish
from ..ports.store import Store
from ..ports.usage import Use
from .language_models import Models, ReadyModel
from .local_only import LocalOnly
from .masking import masked
from .outgoing import Outgoing
from .worker import GaveWay

Shown = TypeVar("Shown", bound=Message | Memory)

Hear = Callable[[str], None]
"""Given an answer so far: empty as the call is made, and again each time it grows."""

MAX_DAILY_CALLS = 100_000
REPORTED_DAYS = 30

_PATIENCE = timedelta(minutes=10)
LEASE = 2 * _PATIENCE + timedelta(minutes=2)
"""Long enough for a job that makes a call, and one more with a smaller prompt."""

_REST = timedelta(minutes=1)
"""How soon a new day, or a cap raised by another process, is noticed."""
_MAX_ANSWER_CHARS = 20_000
"""For a server that ignores `max_tokens`."""


class CapReached(GaveWay):
    """Today's calls are used up. A job that lets this through waits, with no attempt counted."""


@dataclass(frozen=True)
class UsageReport:
    cap: int
    today: Mapping[str, Use]
    lately: Mapping[str, Use]
    """Over the last `REPORTED_DAYS`."""

    @property
    def calls_today(self) -> int:
        return sum(use.calls for use in self.today.values())

    @property
    def capped(self) -> bool:
        return self.calls_today >= self.cap


class BackgroundModel:
    def __init__(
        self, store: Store, clock: Clock, models: Models, local_only: LocalOnly, outgoing: Outgoing
    ) -> None:
        self._store, self._clock, self._models = store, clock, models
        self.local_only, self.outgoing = local_only, outgoing
        self._refused_at: datetime | None = None

    def has_room(self) -> bool:
        """False for a while after a call was refused. A job that asks the model is ready only if this is."""
        return self._refused_at is None or abs(self._clock.now() - self._refused_at) >= _REST

    async def has_model(self) -> bool:
        """Whether work for a model is worth queueing, as far as can be told without a request."""
        return self._models.for_memory(await self._store.settings.load()) is not None

    async def model_name(self) -> str:
        """The name under which the memory model can be allowed to read imports, or "" if there is none."""
        choice = self._models.for_memory(await self._store.settings.load())
        return f"{choice.model} at {choice.connection}" if choice else ""

    async def may_read_imports(self, person: str) -> bool:
        name = await self.model_name()
        return bool(name) and await self._store.imports.allows(person, name)

    async def model(self, purpose: str) -> "MemoryModel | None":
        """The memory model, if there is one. `purpose` is what Settings lists its calls under."""
        ready = await self._models.ready_for_memory(await self._store.settings.load())
        if ready is None:
            return None
        return MemoryModel(self, purpose, ready, await self._store.settings.token_scale(ready.info.name))

    async def model_for_a_turn(self, purpose: str) -> "MemoryModel | None":
        """For work on a message being answered: the chat model, which sees it anyway, or else the other."""
        settings = await self._store.settings.load()
        if settings.chat_model is None:
            return await self.model(purpose)
        ready = await self._models.ready(settings, settings.chat_model)
        scale = await self._store.settings.token_scale(ready.info.name)
        return MemoryModel(self, purpose, ready, scale, errand="chat")

    async def report(self) -> UsageReport:
        today, usage = await self._today(), self._store.usage
        cap = (await self._store.settings.load()).daily_calls
        return UsageReport(
            cap, await usage.since(today), await usage.since(today - timedelta(REPORTED_DAYS - 1))
        )

    async def set_cap(self, calls: int) -> None:
        if not 0 <= calls <= MAX_DAILY_CALLS:
            raise BadInput(f"The daily cap must be from 0 to {MAX_DAILY_CALLS:,} calls, not {calls:,}.")
        old = await self._store.settings.load()
        await self._store.settings.save(old, replace(old, daily_calls=calls))
        self._refused_at = None

    async def call(
        self,
        purpose: str,
        model: ReadyModel,
        request: ChatRequest,
        hear: Hear | None = None,
        *,
        counted: bool = True,
    ) -> str:
        """A call that fails or is interrupted counts too, since a provider may charge for it.

        One that is not `counted` writes nothing, and is refused at the cap all the same.
        """
        day, usage = await self._today(), self._store.usage
        if not counted and (await self.report()).capped:
            raise CapReached
        if counted and not await usage.reserve(day, purpose, (await self._store.settings.load()).daily_calls):
            self._refused_at = self._clock.now()
            raise CapReached
        heard = _Heard(hear)
        try:
            await asyncio.wait_for(heard.listen(model, request), _PATIENCE.total_seconds())
        except TimeoutError:
            raise ProviderError("The model for memory took too long. Choose a faster one.") from None
        finally:
            if counted:
                await usage.add(day, purpose, heard.use(request))
        if heard.finish is None or heard.finish.hit_limit:
            raise Unfinished("The model for memory did not finish its answer. Another model may do better.")
        return storable(heard.text)

    async def _today(self) -> date:
        """The day turns at the owner's midnight."""
        owner = await self._store.people.get(OWNER)
        return (self._clock.now().astimezone(owner.tz) if owner else self._clock.now()).date()


class Unfinished(ProviderError):
    """The model ran on past the length that it was allowed."""


@dataclass(frozen=True)
class MemoryModel:
    background_model: BackgroundModel
    purpose: str
    ready: ReadyModel
    scale: float
    """How far this model's token counts run above our estimate."""
    counted: bool = True
    reply: str = ""
    """The reply that it recalls for, if this is deep recall."""
    errand: Purpose = "memory"
    """Otherwise, what the log of what was sent lists it under."""

    def room(self, wanted: int) -> int:
        """The tokens, by our estimate, that a prompt may take."""
        return int(min(wanted, self.ready.window - self.ready.reply_tokens) / self.scale)

    async def may_see(self, material: Sequence[Shown]) -> list[Shown]:
        """One person's messages or memories, less, if it is hosted, the local-only and unallowed imports."""
        if not (material and self.ready.info.hosted):
            return list(material)
        sources = [[each.id] if isinstance(each, Message) else each.sources for each in material]
        person, background = material[0].person, self.background_model
        imports = await background.may_read_imports(person)
        egress = await background.local_only.egress(person, chain(*sources), imports=imports)
        return [each for each, ids in zip(material, sources, strict=True) if egress.allows(ids, each.text)]

    async def ask(
        self,
        turns: Sequence[Turn],
        tokens: int,
        schema: Mapping[str, object] | None = None,
        *,
        drawn_from: Sequence[Message | Memory],
        hear: Hear | None = None,
        on_sent: Callable[[], None] = lambda: None,
    ) -> str:
        """The whole answer, of at most so many tokens. Raises `CapReached` or a `ProviderError`.

        `drawn_from` is all that the turns quote. Nothing is sent unless the model `may_see` the whole of it.
        """
        if len(await self.may_see(drawn_from)) < len(drawn_from):
            raise ProviderError(
                "Nothing was sent, since the model for memory is hosted and this is local-only."
            )
        model = self.ready
        request = ChatRequest(model.info.name, turns, min(tokens, model.reply_tokens), model.window, schema)
        background = self.background_model
        if not (model.info.hosted and drawn_from):
            return await background.call(self.purpose, model, request, hear, counted=self.counted)
        person = drawn_from[0].person
        known = await background.local_only.secrets.of(person)
        hidden = await asyncio.to_thread(
            lambda: [replace(t, content=masked(t.content, known)) for t in turns]
        )
        quoted = {
            id for each in drawn_from for id in ([each.id] if isinstance(each, Message) else each.sources)
        }
        with background.outgoing.errand(
            person, "deep recall" if self.reply else self.errand, quoted, self.reply, on_sent
        ):
            return await background.call(
                self.purpose, model, replace(request, turns=hidden), hear, counted=self.counted
            )


@dataclass
class _Heard:
    hear: Hear | None = None
    text: str = ""
    finish: Finish | None = None

    async def listen(self, model: ReadyModel, request: ChatRequest) -> None:
        self._tell()
        async with aclosing(model.provider.chat(request)) as events:
            async for event in events:
                if isinstance(event, Finish):
                    self.finish = event
                    return
                self.text += event
                if request.schema is None and (parts := split_unopened(self.text)):
                    self.text = parts[1]
                self._tell()
                if len(self.text) > _MAX_ANSWER_CHARS:
                    return

    def _tell(self) -> None:
        if self.hear:
            self.hear(self.text)

    def use(self, request: ChatRequest) -> Use:
        """The provider's own counts where it gave them, and otherwise our estimate."""
        if not (self.finish or self.text):
            return Use()
        finish = self.finish or Finish()
        prompt, reply = finish.prompt_tokens or size(request.turns), finish.reply_tokens or count(self.text)
        return Use(0, prompt, reply, finish.cost)
