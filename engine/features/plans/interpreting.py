"""Having a model read the requests for reminders that the grammar could not, before the reply is composed."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from ...context.offers import BRIEF_TOKENS, ContextRequest, Offer
from ...language.tokens import shorten
from ...language.unread_requests import asks_in_another_language, may_name_a_time
from ...language.when.intentions import Intention, intention
from ...language.when.timing import Doubt
from ...model.errors import ProviderError
from ...model.journal import Message, Person, Span
from ...model.plans import MAX_PENDING, MAX_PLAN_CHARS, Plan, PlanChange, scheduled
from ...model.receipt import Item
from ...model.turns import size
from ...ports.broadcast import Broadcast
from ...ports.clock import Clock
from ...ports.plans import Plans
from ...runtime.background_model import BackgroundModel, CapReached
from . import model_rules
from .deciding import new_plan, same
from .hearing import sentences_of
from .model_rules import MOST_RULES, Fields, Refused, Request, Rule

_LONGEST_MESSAGE = 8_000
_PROMPT_TOKENS, _TOKENS_EACH = 3_000, 250
_NO_MODEL = "Without a model, I can read reminders only in English."
_TOO_LONG = "If that asked for a reminder, it was not set. Send the request by itself."
_TOO_MUCH = "There were too many to read at once."


@dataclass(frozen=True)
class _Unread(Request):
    plan: Plan | None = None
    """What the grammar made of it, and the reply confirms unless the model does better."""


@dataclass
class Interpreter:
    plans: Plans
    models: BackgroundModel
    clock: Clock
    broadcast: Broadcast
    patience: float = 30
    """The seconds for which a reply may be held up."""
    _notices: dict[tuple[str, str], str] = field(default_factory=dict[tuple[str, str], str])
    """For the replies being written, by person and message."""

    @asynccontextmanager
    async def interpreted(self, person: Person, message: Message, *, on_record: bool) -> AsyncGenerator[None]:
        """Sets what it can. Within the block, the context for this message says what was not set."""
        key = person.id, shorten(message.text, BRIEF_TOKENS)
        if notice := await self._interpret(person, message, on_record):
            self._notices[key] = notice
        try:
            yield
        finally:
            self._notices.pop(key, None)

    async def offer(self, request: ContextRequest) -> Offer:
        if notice := self._notices.get((request.person.id, request.text)):
            return Offer([Item("sense", f"Tell the user: {notice}", "A reminder was not set")], notice=notice)
        return Offer()

    async def _interpret(self, person: Person, message: Message, on_record: bool) -> str:
        if message.is_erase_request or message.speaker:
            return ""
        if len(message.text) > _LONGEST_MESSAGE:
            ends = f"{message.text[:MAX_PLAN_CHARS]} {message.text[-MAX_PLAN_CHARS:]}"
            return _TOO_LONG if asks_in_another_language(ends) else ""
        log = await self.plans.log(person.id, sources=[message.id], limit=MAX_PENDING) if on_record else {}
        now = message.said_at.astimezone(person.tz)
        unread = _unread(message, list(log.values()), now, person.month_first)
        if not unread:
            return ""
        asked, outcomes = unread[:MOST_RULES], list[tuple[_Unread, str]]()
        try:
            if not on_record:
                raise Refused("This is off the record.")
            for request, found in zip(asked, await self._ask(message, asked, now), strict=True):
                outcomes += [(request, why) for why in await self._keep(message, request, found, now)]
        except Refused as refused:
            outcomes = [(request, str(refused)) for request in asked]
        return _notice([*outcomes, *((request, _TOO_MUCH) for request in unread[MOST_RULES:])])

    async def _ask(self, message: Message, requests: Sequence[Request], now: datetime) -> list[list[Fields]]:
        turns = model_rules.question(message.text, requests, now)
        try:
            async with asyncio.timeout(self.patience):
                model = await self.models.model_for_a_turn("reminders")
                if model is None:
                    raise Refused(_NO_MODEL)
                if not await model.may_see([message]):
                    raise Refused("It touches something local-only, so no hosted model could read it.")
                if size(turns) > model.room(_PROMPT_TOKENS):
                    raise Refused(_TOO_MUCH)
                tokens = _TOKENS_EACH * (len(requests) + 1)
                answer = await model.ask(turns, tokens, model_rules.SCHEMA, drawn_from=[message])
        except CapReached:
            raise Refused("Today's cap on calls to the model has been reached.") from None
        except TimeoutError:
            raise Refused("The model took too long to read it.") from None
        except ProviderError:
            raise Refused("The model could not read it.") from None
        return model_rules.answers(answer, len(requests))

    async def _keep(
        self, message: Message, request: _Unread, found: Sequence[Fields], now: datetime
    ) -> list[str]:
        """For each rule, why it was not kept, or "" if it was."""
        today = self.clock.now().astimezone(now.tzinfo)
        if request.plan:
            with suppress(Refused):
                rules = [model_rules.checked(each, message.text, request, today) for each in found]
                if rules and rules[0].schedule != request.plan.schedule:
                    await self._amend(message, request.plan, rules[0], today)
                    for number, rule in enumerate(rules[1:], 1):
                        await self._make(message, request, rule, number, today)
            return [""]
        outcomes = list[str]()
        for number, fields in enumerate(found):
            try:
                rule = model_rules.checked(fields, message.text, request, today)
                await self._make(message, request, rule, number, today)
                outcomes.append("")
            except Refused as refused:
                outcomes.append(str(refused))
        return outcomes or ["The model found no request for one."]

    async def _make(self, message: Message, request: Request, rule: Rule, number: int, now: datetime) -> None:
        pending = await self.plans.pending(message.person)
        if len(pending) >= MAX_PENDING:
            raise Refused(f"You have {MAX_PENDING} pending plans, which is the limit.")
        ends = (*request.sentence, *rule.task)
        meant = Intention("reminder", rule.text, rule.schedule, doubt=Doubt(unused=rule.unused))
        asked, source = Span(message.id, *request.sentence), Span(message.id, min(ends), max(ends))
        plan = new_plan(message, asked, source, meant, number, now)
        if any(same(plan, other) for other in pending):
            raise Refused("You have that one already.")
        await self._apply(PlanChange("made", None, plan, message.id))

    async def _amend(self, message: Message, plan: Plan, rule: Rule, now: datetime) -> None:
        """The grammar's reading, if it had one, is offered as the other."""
        amended = scheduled(replace(plan, text=rule.text), rule.schedule, now)
        amended = replace(amended, doubt=Doubt(plan.schedule, rule.unused))
        await self._apply(PlanChange("edited", plan, amended, message.id))

    async def _apply(self, change: PlanChange) -> None:
        await self.plans.apply(change)
        self.broadcast.publish(change.after.person)


def _unread(
    message: Message, caused: Sequence[PlanChange], now: datetime, month_first: bool
) -> list[_Unread]:
    """A sentence that a model has read already, as before a reply is written again, is not among them."""
    text, found = message.text, list[_Unread]()
    sentences = [(each.span.start, each.span.end) for each in sentences_of(message)]
    reminders = [each for each in caused if each.after.kind != "thread"]
    for number, (start, end) in enumerate(sentences):
        sentence, here = text[start:end], Span(message.id, start, end)
        around = [
            each
            for each in sentences[max(0, number - 1) : number + 2]
            if not (text[each[1] : start] + text[end : each[0]]).strip()
        ]
        request = _Unread((start, end), (around[0][0], around[-1][1]))
        made = [each for each in reminders if each.after.source and each.after.source.overlaps(here)]
        if not made and asks_in_another_language(sentence):
            found.append(request)
        elif len(made) == 1 and made[0].action == "made" and made[0].after.kind == "reminder":
            plan, meant = made[0].after, intention(sentence, now, month_first=month_first)
            untimed = plan.schedule is None and not (meant and meant.lead) and may_name_a_time(sentence)
            if (untimed and not plan.anchor) or plan.doubt.unused:
                found.append(replace(request, plan=plan))
    return found


def _notice(outcomes: Sequence[tuple[_Unread, str]]) -> str:
    """Nothing is said of a request for which the grammar has made a plan."""
    unset = [why for request, why in outcomes if why and not request.plan]
    if not unset:
        return ""
    what = "A reminder was" if len(unset) == 1 else f"{len(unset)} reminders were"
    return f"{what} not set. {' '.join(dict.fromkeys(unset))} See the Plans page to add or check one."
