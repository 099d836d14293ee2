"""One answer: compose the context, keep its receipt, and have the chosen model or recall mode speak."""

import math
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from . import recall_mode
from .context.briefing import NO_BRIEFING, Briefing
from .context.circumstances import Circumstances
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
from .privacy.local_only import LocalOnly
from .privacy.masking import masked
from .settings import MIN_BUDGET, ModelChoice, Settings

NOT_SENT = "Your message touches something local-only, so no hosted model saw it. Recall mode answered."
REACHED_LIMIT = "The reply reached its limit"

_MAX_SCALE = 4.0
_SMALLEST_WINDOW = 1_024
_TELLING_TOKENS = 300
"""In a smaller prompt, a chat template's own preamble would pass for a way of counting."""


@dataclass
class Draft:
    """A reply in progress. On the record, open pages see each change."""

    reply: Message
    broadcast: Broadcast
    unrecorded: Sequence[Message] | None = None
    """Off the record, the turns so far."""
    receipt: Receipt | None = None
    briefing: Briefing = NO_BRIEFING

    @property
    def on_record(self) -> bool:
        return self.unrecorded is None

    def update(self, **changes: object) -> None:
        self.reply = replace(self.reply, **changes)
        if self.on_record:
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
            receipt = await self._by_recall(person, message, draft, settings)
        else:
            receipt = await self._by_model(settings.chat_model, person, message, draft, settings)
        if draft.on_record:
            await self.plans.note_reply(draft.reply, receipt)

    async def _by_recall(self, person: Person, message: Message, draft: Draft, settings: Settings) -> Receipt:
        context = await self._compose(person, message, draft, settings, settings.budget)
        text = recall_mode.answer(message.text, context, person, settings.name)
        if draft.unrecorded is not None:
            text = recall_mode.off_record(text, message.text, context, draft.unrecorded)
        draft.update(recall_mode=True, model="", text=text)
        return context.receipt

    async def _may_leave(self, message: Message) -> bool:
        clearance = await LocalOnly(self.store).clearance(message.person, [message.id])
        return clearance.allows([message.id], message.text)

    async def _by_model(
        self, choice: ModelChoice, person: Person, message: Message, draft: Draft, settings: Settings
    ) -> Receipt:
        draft.update(model=choice.model)
        model = await self.models.ready(settings, choice)
        if model.info.hosted and not await self._may_leave(message):
            receipt = await self._by_recall(person, message, draft, settings)
            draft.note(NOT_SENT)
            return receipt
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
        briefing = await self._briefing(person, draft, int(model.budget / scale))
        context = await self._compose(person, message, draft, settings, model.budget, scale, briefing)
        receipt, limit = draft.receipt or context.receipt, briefing.limit(model.reply_tokens)
        request = ChatRequest(model.info.name, briefing.added_to(context.receipt.prompt), limit, model.window)
        finish = await _stream(model, request, draft)
        if finish.hit_limit:
            draft.note(f"{REACHED_LIMIT} of {limit:,} tokens. Ask it to go on.")
        if (
            draft.on_record
            and (corrected := next_scale(scale, receipt.tokens, finish.prompt_tokens)) != scale
        ):
            await self.store.settings.set_token_scale(model.info.name, corrected)
        return receipt

    async def _briefing(self, person: Person, draft: Draft, budget: int) -> Briefing:
        """Up to half the budget, and for a hosted model without keys or lines on what is local-only."""
        briefing = draft.briefing
        if draft.reply.hosted and briefing.tokens:
            clearance = await LocalOnly(self.store).clearance(person.id, [])
            briefing = briefing.screened(
                lambda text: "\n".join(s for s in masked(text).split("\n") if clearance.allows([], s))
            )
        return briefing.within(min(budget // 2, budget - MIN_BUDGET))

    async def _compose(
        self,
        person: Person,
        message: Message,
        draft: Draft,
        settings: Settings,
        budget: int,
        scale: float = 1,
        briefing: Briefing = NO_BRIEFING,
    ) -> Context:
        """The context, without the briefing. The draft gets the receipt for the two together."""
        ours = max(MIN_BUDGET, int(budget / scale))
        stored = message if draft.on_record else None
        circumstances = Circumstances(draft.reply.hosted, draft.unrecorded)
        context = await self.composer.compose(
            person, message.text, self.clock.now(), settings, ours - briefing.tokens, stored, circumstances
        )
        receipt = briefing.noted_in(context.receipt).scaled(scale, max(budget, math.ceil(ours * scale)))
        draft.receipt = receipt
        if draft.on_record:
            await self.store.receipts.save(person.id, draft.reply.id, receipt)
        size = ContextSize(receipt.tokens, receipt.history_tokens)
        draft.update(text="", size=size, notice=" ".join(receipt.notices))
        if words_to_forget(message.text) is not None:
            draft.note(NOT_ERASED)
        return context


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
