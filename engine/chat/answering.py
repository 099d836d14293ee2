"""One answer: compose the context, keep its receipt, and have the chosen model or recall mode speak."""

import asyncio
import math
from collections.abc import AsyncGenerator
from contextlib import AbstractContextManager, aclosing, nullcontext
from dataclasses import dataclass, field, replace
from datetime import datetime

from ..context.briefing import NO_BRIEFING, Briefing
from ..context.composer import Composer, Context
from ..context.offers import BRIEF_TOKENS, ContextRequest
from ..context.outside import UNREAD, Outside
from ..features.erase_requests.requests import EraseRequests
from ..features.plans.interpreting import Interpreter
from ..features.plans.planner import Planner
from ..language.reading.erase_requests import erase_request
from ..language.tokens import count, shorten
from ..model.errors import BadInput, ContextOverflow
from ..model.journal import ContextSize, Message, Person
from ..model.receipt import Receipt
from ..model.settings import MIN_BUDGET, ModelChoice, Settings
from ..model.turns import Turn, size
from ..ports.clock import Clock
from ..ports.memories import Memories
from ..ports.providers import ChatRequest, Finish
from ..ports.store import Receipts, SettingsStore
from ..runtime.budgeting import PLAIN_REPLY_TOKENS
from ..runtime.language_models import Models, ReadyModel
from ..runtime.local_only import LocalOnly
from ..runtime.outgoing import Outgoing
from ..runtime.reading_speed import ReadingSpeed
from ..runtime.sizing import next_scale, smaller
from ..runtime.window_check import RECOMPOSINGS, WindowCheck, tightened
from . import recall_mode, tool_loop
from .deep.dive import DeepRecall, Dive
from .draft import Draft
from .joining import joined
from .seeing import Seeing, pictures_in

NOT_SENT = "Your message touches something local-only, so no hosted model saw it. Recall mode answered."
REACHED_LIMIT = "The reply reached its limit"

_SMALLEST_WINDOW = 1_024
_PICTURE_TOKENS = 1_500


@dataclass(frozen=True)
class Answering:
    settings: SettingsStore
    receipts: Receipts
    memories: Memories
    local_only: LocalOnly
    clock: Clock
    composer: Composer
    models: Models
    plans: Planner
    deep: DeepRecall
    speed: ReadingSpeed
    seeing: Seeing
    outgoing: Outgoing
    erase_requests: EraseRequests
    interpreter: Interpreter
    _refused: dict[ModelChoice, int] = field(default_factory=dict[ModelChoice, int])
    """The size of prompt that each model has refused, which some providers reveal in no other way."""
    _window_check: WindowCheck = field(default_factory=WindowCheck)

    async def answer(self, person: Person, message: Message, draft: Draft) -> None:
        if cut := draft.briefing.cut:
            draft.update(text=cut.text, thinking=cut.thinking and cut.thinking.rstrip() + "\n\n")
        if draft.briefing.resumes:  # The loop's first step has acted on the message.
            draft.update(text=draft.briefing.said)
            await self._answer(person, message, draft)
            return
        await self.erase_requests.honour(person, message)
        async with self.interpreter.interpreted(person, message, on_record=draft.on_record):
            await self._answer(person, message, draft)

    async def _answer(self, person: Person, message: Message, draft: Draft) -> None:
        settings, cut = await self.settings.load(), draft.briefing.cut
        if settings.chat_model is None or _only_asks_to_forget(message):
            receipt = await self._by_recall(person, message, draft, settings)
        else:
            try:
                receipt = await self._by_model(settings.chat_model, person, message, draft, settings)
            except BaseException:
                left = draft.sent or cut or (draft.briefing.resumes and draft.briefing.resumes.hosted)
                if draft.reply.hosted and not left:  # It failed or was stopped before it left.
                    draft.update(hosted=False)
                raise
        if draft.on_record:
            await self.plans.note_reply(draft.reply, receipt)

    async def _by_recall(self, person: Person, message: Message, draft: Draft, settings: Settings) -> Receipt:
        context = await self._compose(person, message, draft, settings, settings.budget)
        await self._keep_receipt(draft)
        taught = bool(await self.memories.citing(person.id, [message.id]))
        said = shorten(message.text, BRIEF_TOKENS)
        text = recall_mode.answer(said, context, person, settings.name, taught=taught)
        if draft.unrecorded is not None:
            text = recall_mode.off_record(text, said, context, draft.unrecorded)
        draft.update(recall_mode=True, model="", text=text)
        return context.receipt

    async def _sitting(self, message: Message, draft: Draft, settings: Settings) -> float | None:
        """Its tokens, as far as they decide the budget. None for a program, whose sizes are fixed."""
        if draft.briefing.program:
            return None
        if not settings.automatic:
            return 0
        return count(draft.briefing.begun) + await self.composer.sitting_tokens(
            message, draft.unrecorded or ()
        )

    async def _by_model(
        self, choice: ModelChoice, person: Person, message: Message, draft: Draft, settings: Settings
    ) -> Receipt:
        draft.update(model=choice.model)
        model = await self.models.ready(settings, choice, await self._sitting(message, draft, settings))
        if model.info.hosted and draft.briefing.cut and not draft.briefing.cut.hosted:
            raise BadInput("A model on this machine began that reply, so a hosted one cannot continue it.")
        if model.info.hosted and not await self._may_leave(choice, message, draft):
            receipt = await self._by_recall(person, message, draft, settings)
            draft.note(NOT_SENT)
            return receipt
        draft.update(hosted=model.info.hosted)
        theirs = await self._take_in(model, message, draft)
        model = self.models.widened(choice, model, theirs + _longer_by(model, draft.briefing, settings))
        if refused := self._refused.get(choice):
            model = smaller(model, refused * 3 // 4)
        under_way = draft.briefing.begun or draft.briefing.passed.steps
        dive = None if under_way else await self.deep.begin(person, message, draft, settings)
        if dive and not refused:
            spare = model.window - min(model.reply_tokens, PLAIN_REPLY_TOKENS) - model.budget - theirs
            dive.extra = min(settings.deep_tokens, max(0, spare))
        receipt, model = await self._ask_or_halve(choice, model, person, message, draft, settings, dive)
        if dive and await dive.search_further():
            receipt, _ = await self._ask_or_halve(choice, model, person, message, draft, settings, dive)
        return receipt

    async def _may_leave(self, choice: ModelChoice, message: Message, draft: Draft) -> bool:
        """The calls of a model on this machine may put something local-only in other words."""
        last = draft.briefing.resumes
        began_here = last and not last.hosted and last.model != choice.model
        if began_here and (await self.local_only.egress(message.person)).has_marks:
            return False
        return await self.local_only.lets_go(message, draft.unrecorded)

    async def _take_in(self, model: ReadyModel, message: Message, draft: Draft) -> int:
        """Give the draft what its client sent and its loop's context. Returns the tokens past the budget."""
        briefing, last = draft.briefing, draft.briefing.resumes
        outside = Outside(briefing.instructions, briefing.passed, (UNREAD,) * briefing.unread)
        if model.info.uses_tools is False:
            outside = outside.without_tools()
        composed = None
        if last and not briefing.afresh and (last.hosted or not model.info.hosted):
            composed = tool_loop.own_part(await self.receipts.get(message.person, last.id))
        if model.info.hosted and (outside.tokens or composed):
            given = composed.given if composed else set[str]()
            egress = await self.local_only.egress(message.person, given)
            outside = await asyncio.to_thread(outside.redacted, egress.redact)
            if composed and not egress.allows(given, "\n".join(turn.content for turn in composed.prompt)):
                composed = None
        draft.outside, draft.composed = outside, composed
        scale = await self.settings.token_scale(model.info.name)
        over = max(0, size(composed.prompt) * scale - model.budget) if composed else 0
        return math.ceil(outside.tokens * scale + over) + _PICTURE_TOKENS * len(briefing.pictures)

    async def _ask_or_halve(
        self,
        choice: ModelChoice,
        model: ReadyModel,
        person: Person,
        message: Message,
        draft: Draft,
        settings: Settings,
        dive: Dive | None,
    ) -> tuple[Receipt, ReadyModel]:
        """The receipt, and the model with the sizes that it accepted."""
        said = draft.reply.text
        try:
            return await self._ask(model, person, message, draft, settings, dive), model
        except ContextOverflow:
            sent = draft.reply.size.tokens if draft.reply.size else model.budget
            model = smaller(model, sent // 2)
            draft.update(text=said)
            if dive:
                dive.extra = 0
            receipt = await self._ask(model, person, message, draft, settings, dive)
            self._refused[choice] = max(sent, _SMALLEST_WINDOW)
            draft.note("The model refused the first context as too long, so it was given half as much.")
            return receipt, model

    async def _ask(
        self,
        model: ReadyModel,
        person: Person,
        message: Message,
        draft: Draft,
        settings: Settings,
        dive: Dive | None,
    ) -> Receipt:
        scale = await self.settings.token_scale(model.info.name)
        request, receipt = await self._request(model, person, message, draft, settings, dive, scale)
        fit = await self._window_check.fit(model, request, receipt.tokens)
        for _ in range(RECOMPOSINGS):
            if not fit or (share := fit.share(request.max_tokens)) == 1:
                break
            wider = model
            if draft.outside.tokens and settings.chat_model:  # What a client sent is cut only if it must be.
                wider = self.models.widened(settings.chat_model, model, fit.tokens - model.budget)
            model = wider if wider.window > model.window else tightened(model, receipt.tokens, share)
            if dive:
                dive.extra = int(dive.extra * share)
            request, receipt = await self._request(model, person, message, draft, settings, dive, scale)
            fit = await self._window_check.fit(model, request, receipt.tokens)
        request = fit.limited(request) if fit else request
        limit = request.max_tokens
        events = self._timed(model, request, receipt, draft)
        if draft.briefing.begun:
            events = joined(draft.briefing.begun, events)
        with self._errand(message, receipt, draft):
            finish = await draft.stream(dive.relay(events) if dive else events)
        draft.count(finish)
        if finish.hit_limit:
            has_button = draft.on_record and not draft.briefing.program
            draft.note(f"{REACHED_LIMIT} of {limit:,} tokens." + ("" if has_button else " Ask it to go on."))
        if finish.calls and draft.briefing.hear_calls:
            draft.briefing.hear_calls(finish.calls)
            draft.note(tool_loop.waiting_notice(finish.calls))
        more_than_words = pictures_in(receipt) or draft.briefing.pictures or draft.outside.parts
        if draft.on_record and not more_than_words:  # Their tokens say nothing of how it counts words.
            self._window_check.note(model, request, finish.prompt_tokens)
            if (corrected := next_scale(scale, receipt.tokens, finish.prompt_tokens)) != scale:
                await self.settings.set_token_scale(model.info.name, corrected)
        return receipt

    async def _request(
        self,
        model: ReadyModel,
        person: Person,
        message: Message,
        draft: Draft,
        settings: Settings,
        dive: Dive | None,
        scale: float,
    ) -> tuple[ChatRequest, Receipt]:
        turns, outside, receipt = await self._prompt(model, person, message, draft, settings, dive, scale)
        limit = draft.briefing.limit(model.reply_tokens)
        limit = min(limit, max(model.window - receipt.tokens, PLAIN_REPLY_TOKENS))  # Deep recall may add.
        if longer := _longer_by(model, draft.briefing, settings):  # It takes only what the prompt has left.
            left = model.window - receipt.tokens - _PICTURE_TOKENS * len(draft.briefing.pictures)
            limit = max(limit, min(model.reply_tokens + longer, left))
        think = settings.think and not draft.briefing.program
        request = ChatRequest(
            model.info.name, turns, limit, model.window, think=think, passed=outside.to_pass
        )
        return request, receipt

    async def _prompt(
        self,
        model: ReadyModel,
        person: Person,
        message: Message,
        draft: Draft,
        settings: Settings,
        dive: Dive | None,
        scale: float,
    ) -> tuple[tuple[Turn, ...], Outside, Receipt]:
        """The turns to send, as much of the client's own as fits the window, and the receipt of both."""
        outside, kept = draft.outside, draft.composed
        theirs = math.ceil(outside.tokens * scale)
        budget = tool_loop.own_budget(model, theirs, message.text, may_loop=bool(outside.passed.tools))
        briefing = await self._briefing(person, draft, int(budget / scale))
        if kept and tool_loop.still_fits(kept, model, theirs, scale):
            own = kept.prompt
            added = briefing.noted_in(replace(kept, tokens=size(own), used=())).scaled(scale, kept.budget)
            receipt = replace(added, used=(*kept.used, *added.used), unused=kept.unused)
        else:
            context = await self._compose(
                person, message, draft, settings, budget, scale, briefing, dive, to_send=True
            )
            own, receipt = context.receipt.prompt, draft.receipt or context.receipt
        turns = briefing.added_to(own)
        if outside.tokens:
            outside = await asyncio.to_thread(outside.within, max(0, int(model.room / scale) - size(turns)))
        draft.receipt = receipt = outside.noted_in(receipt, own, scale)
        await self._keep_receipt(draft)
        return outside.added_to(turns), outside, receipt

    async def _keep_receipt(self, draft: Draft) -> None:
        if receipt := draft.receipt:
            if draft.on_record:
                await self.receipts.save(draft.reply.person, draft.reply.id, receipt)
            draft.update(
                size=ContextSize(receipt.tokens, receipt.history_tokens), notice=" ".join(receipt.notices)
            )

    def _errand(self, message: Message, receipt: Receipt, draft: Draft) -> AbstractContextManager[None]:
        """Off the record a request is counted, but what it drew on would show what it was about."""
        if not draft.reply.hosted:
            return nullcontext()
        quoted, reply = ([message.id, *receipt.given], draft.reply.id) if draft.on_record else ([], "")
        return self.outgoing.errand(message.person, "chat", quoted, reply, draft.mark_sent)

    async def _timed(
        self, model: ReadyModel, request: ChatRequest, receipt: Receipt, draft: Draft
    ) -> AsyncGenerator[str | Finish]:
        """The model's answer. Its thinking goes to the draft, and the wait for its first word is noted."""
        asked = self.clock.now()
        first: datetime | None = None

        def hear(thinking: str) -> None:
            nonlocal first
            first = first or self.clock.now()
            draft.think(thinking)

        async with aclosing(
            self.seeing.chat(model, replace(request, hear_thinking=hear), receipt, draft)
        ) as events:
            async for event in events:
                first = first or self.clock.now()
                if (
                    isinstance(event, Finish)
                    and draft.on_record
                    and not (model.info.hosted or draft.outside.parts)
                ):
                    await self.speed.note(draft.reply.person, request, (first - asked).total_seconds())
                yield event

    async def _briefing(self, person: Person, draft: Draft, budget: int) -> Briefing:
        """Up to half the budget, and for a hosted model without keys or lines on what is local-only."""
        briefing = draft.briefing
        if draft.reply.hosted and briefing.tokens:
            briefing = briefing.redacted((await self.local_only.egress(person.id)).redact)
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
        dive: Dive | None = None,
        *,
        to_send: bool = False,
    ) -> Context:
        """The context, without the briefing. The draft gets the receipt for the two together."""
        ours = max(MIN_BUDGET, int(budget / scale))
        request = ContextRequest(
            person,
            message.text,
            self.clock.now(),
            settings,
            ours - briefing.tokens,
            stored=message if draft.on_record else None,
            hosted=draft.reply.hosted,
            unrecorded=draft.unrecorded,
        )
        context = await self.composer.compose(request, dive and dive.additions(scale))
        if to_send and (context.message_lost or (draft.briefing.begun and not briefing.begun)):
            advice = "Raise it in Settings." if request.person.is_owner else "The owner can raise it."
            raise BadInput(f"A budget of {budget:,} tokens has no room for your message. {advice}")
        ceiling = max(budget, math.ceil(ours * scale)) + (dive.extra if dive else 0)
        receipt = briefing.noted_in(dive.noted_in(context) if dive else context.receipt).scaled(
            scale, ceiling
        )
        draft.receipt = receipt
        return context


def _longer_by(model: ReadyModel, briefing: Briefing, settings: Settings) -> int:
    """How far past its usual limit a program asks for the reply to go, within the limit in Settings."""
    if not briefing.reply_tokens or model.accepts:
        return 0
    return max(0, briefing.limit(settings.reply_tokens(hosted=model.info.hosted)) - model.reply_tokens)


def _only_asks_to_forget(message: Message) -> bool:
    """No model need see such a message, and none can then claim to have erased anything."""
    request = erase_request(message.text) if message.is_erase_request else None
    return request is not None and not request.asks_more
