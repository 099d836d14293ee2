"""One answer: compose the context, keep its receipt, and have the chosen model or recall mode speak."""

import math
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from . import recall_mode
from .context.composer import Composer, Context
from .context.receipt import Receipt
from .errors import ContextOverflow, ProviderError
from .journal import MAX_MESSAGE_CHARS, ContextSize, Message, Person, storable
from .memory.erase_requests import NOT_ERASED, words_to_forget
from .models import Models, ReadyModel
from .plans.planner import Planner
from .ports.broadcast import Broadcast
from .ports.clock import Clock
from .ports.providers import ChatRequest, Finish
from .ports.store import Store
from .settings import MIN_BUDGET, ModelChoice, Settings

_MAX_SCALE = 4.0
_SMALLEST_WINDOW = 1_024
_TELLING_TOKENS = 300
"""In a smaller prompt, a chat template's own preamble would pass for a way of counting."""


@dataclass
class Draft:
    """A reply in progress. Open pages see each change."""

    reply: Message
    broadcast: Broadcast

    def update(self, **changes: object) -> None:
        self.reply = replace(self.reply, **changes)
        self.broadcast.publish(self.reply.person, self.reply)

    def note(self, notice: str) -> None:
        self.update(notice=f"{self.reply.notice} {notice}".strip())


def next_scale(scale: float, estimated: int, reported: int | None) -> float:
    """Raise our counts at once when a provider shows them low, and lower them only on clear evidence."""
    if not reported or estimated < _TELLING_TOKENS:
        return scale
    true = math.ceil(scale * reported / estimated * 20) / 20
    if reported > estimated:
        return min(_MAX_SCALE, true)
    return max(1.0, round((scale + true) / 2, 2)) if reported < 0.8 * estimated else scale


@dataclass(frozen=True)
class Answering:
    store: Store
    clock: Clock
    composer: Composer
    models: Models
    plans: Planner
    _refused: dict[ModelChoice, int] = field(default_factory=dict[ModelChoice, int])
    """The size of prompt that each model has refused, which some providers reveal in no other way."""

    async def answer(self, person: Person, message: Message, draft: Draft) -> None:
        settings = await self.store.settings.load()
        if settings.chat_model is None:
            context = await self._compose(person, message, draft, settings, settings.budget)
            draft.update(
                recall_mode=True, text=recall_mode.answer(message.text, context, person, settings.name)
            )
            receipt = context.receipt
        else:
            receipt = await self._by_model(settings.chat_model, person, message, draft, settings)
        await self.plans.note_reply(draft.reply, receipt)

    async def _by_model(
        self, choice: ModelChoice, person: Person, message: Message, draft: Draft, settings: Settings
    ) -> Receipt:
        draft.update(model=choice.model)
        model = await self.models.ready(settings, choice)
        draft.update(hosted=model.info.hosted)
        if refused := self._refused.get(choice):
            model = _smaller(model, refused * 3 // 4)
        try:
            return await self._ask(model, person, message, draft, settings)
        except ContextOverflow:
            sent = draft.reply.size.tokens if draft.reply.size else model.budget
            receipt = await self._ask(_smaller(model, sent // 2), person, message, draft, settings)
            self._refused[choice] = max(sent, _SMALLEST_WINDOW)
            draft.note("The model refused the first context as too long, so it was given half as much.")
            return receipt

    async def _ask(
        self, model: ReadyModel, person: Person, message: Message, draft: Draft, settings: Settings
    ) -> Receipt:
        scale = await self.store.settings.token_scale(model.info.name)
        receipt = (await self._compose(person, message, draft, settings, model.budget, scale)).receipt
        request = ChatRequest(model.info.name, receipt.prompt, model.reply_tokens, model.window)
        finish = await _stream(model, request, draft)
        if finish.hit_limit:
            draft.note(f"The reply reached its limit of {model.reply_tokens:,} tokens. Ask it to go on.")
        if (corrected := next_scale(scale, receipt.tokens, finish.prompt_tokens)) != scale:
            await self.store.settings.set_token_scale(model.info.name, corrected)
        return receipt

    async def _compose(
        self,
        person: Person,
        message: Message,
        draft: Draft,
        settings: Settings,
        budget: int,
        scale: float = 1,
    ) -> Context:
        ours = max(MIN_BUDGET, int(budget / scale))
        context = await self.composer.compose(person, message.text, self.clock.now(), settings, ours, message)
        receipt = context.receipt.scaled(scale, max(budget, math.ceil(ours * scale)))
        await self.store.receipts.save(person.id, draft.reply.id, receipt)
        size = ContextSize(receipt.tokens, receipt.history_tokens)
        draft.update(text="", size=size, notice=" ".join(receipt.notices))
        if words_to_forget(message.text) is not None:
            draft.note(NOT_ERASED)
        return replace(context, receipt=receipt)


def _smaller(model: ReadyModel, budget: int) -> ReadyModel:
    """The reply shrinks too, since some servers count the room for it against the window."""
    return replace(
        model, budget=min(model.budget, budget), reply_tokens=min(model.reply_tokens, max(256, budget // 2))
    )


async def _stream(model: ReadyModel, request: ChatRequest, draft: Draft) -> Finish:
    async with aclosing(model.provider.chat(request)) as events:
        async for event in events:
            if isinstance(event, Finish):
                return event
            if len(draft.reply.text) + len(event) > MAX_MESSAGE_CHARS:
                return Finish(hit_limit=True)
            draft.update(text=draft.reply.text + storable(event))
    raise ProviderError("The model's answer was cut off. Retry.")
