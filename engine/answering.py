"""One answer: compose the context, keep its receipt, and have the chosen model or recall mode speak."""

import math
from contextlib import aclosing
from dataclasses import dataclass, replace

from . import recall_mode
from .context.composer import Composer, Context
from .errors import ContextOverflow, ProviderError
from .journal import MAX_MESSAGE_CHARS, ContextSize, Message, Person, storable
from .models import Models, ReadyModel
from .ports.broadcast import Broadcast
from .ports.clock import Clock
from .ports.providers import ChatRequest, Finish
from .ports.store import Store
from .settings import MIN_BUDGET, Settings

_MAX_SCALE = 4.0
_TEMPLATE_TOKENS = 40
"""Chat templates add a preamble that says nothing about how the model counts text."""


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
    if not reported:
        return scale
    if reported - _TEMPLATE_TOKENS > estimated:
        return min(_MAX_SCALE, math.ceil(scale * (reported - _TEMPLATE_TOKENS / 2) / estimated * 20) / 20)
    return max(1.0, round(scale - 0.05, 2)) if reported < 0.8 * estimated else scale


@dataclass(frozen=True)
class Answering:
    store: Store
    clock: Clock
    composer: Composer
    models: Models

    async def answer(self, person: Person, message: Message, draft: Draft) -> None:
        settings = await self.store.settings.load()
        if settings.chat_model is None:
            context = await self._compose(person, message, draft, settings, settings.budget)
            draft.update(recall_mode=True, text=recall_mode.answer(message.text, context, person))
            return
        draft.update(model=settings.chat_model.model)
        model = await self.models.ready(settings, settings.chat_model)
        draft.update(hosted=model.info.hosted)
        try:
            await self._ask(model, person, message, draft, settings)
        except ContextOverflow:
            sent = draft.reply.size.tokens if draft.reply.size else model.budget
            await self._ask(replace(model, budget=sent // 2), person, message, draft, settings)
            draft.note("The model refused the first context as too long, so it was given half as much.")

    async def _ask(
        self, model: ReadyModel, person: Person, message: Message, draft: Draft, settings: Settings
    ) -> None:
        scale = await self.store.settings.token_scale(model.info.name)
        receipt = (await self._compose(person, message, draft, settings, model.budget, scale)).receipt
        request = ChatRequest(model.info.name, receipt.prompt, model.reply_tokens, model.window)
        finish = await _stream(model, request, draft)
        if finish.hit_limit:
            draft.note(f"The reply reached its limit of {model.reply_tokens:,} tokens. Ask it to go on.")
        if (corrected := next_scale(scale, receipt.tokens, finish.prompt_tokens)) != scale:
            await self.store.settings.set_token_scale(model.info.name, corrected)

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
        return replace(context, receipt=receipt)


async def _stream(model: ReadyModel, request: ChatRequest, draft: Draft) -> Finish:
    async with aclosing(model.provider.chat(request)) as events:
        async for event in events:
            if isinstance(event, Finish):
                return event
            if len(draft.reply.text) + len(event) > MAX_MESSAGE_CHARS:
                return Finish(hit_limit=True)
            draft.update(text=draft.reply.text + storable(event))
    raise ProviderError("The model's answer was cut off. Retry.")
