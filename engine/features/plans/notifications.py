"""Speaking first, exactly once.

A remark's message id comes from its occasion, and the message is committed before the plan moves on.
So after a crash between the two, or in a race between two processes, the journal refuses the repeat.
"""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ...language.markdown import plain
from ...language.tokens import count
from ...model.errors import BadInput
from ...model.journal import Message, Person
from ...model.plans import PlanChange, finished
from ...model.reach import Reach, checked_reach
from ...model.receipt import Item, Receipt
from ...ports.broadcast import Broadcast
from ...ports.clock import Clock
from ...ports.outreach import Notifier
from ...ports.store import Store
from ...runtime.outgoing import Outgoing
from ...runtime.worker import JobHandler, Worker
from . import remarks
from .remarks import Remark

News = Callable[[datetime], Awaitable[Sequence[tuple[str, Item]]]]
"""The id and the account of each unusual reading since a time."""

_BATCH = 200
_LOOK_BACK = 60


@dataclass(frozen=True)
class Notifications:
    store: Store
    clock: Clock
    broadcast: Broadcast
    notifier: Notifier
    courier: Worker
    """Sends the webhooks, apart from all other work."""
    news: News
    outgoing: Outgoing
    brief: Callable[[Person, datetime], Awaitable[Remark]]

    def handler(self) -> JobHandler:
        return JobHandler("notify", self._notify, batch=1, lease=timedelta(minutes=1))

    async def speak(self) -> None:
        """Say whatever is due."""
        for plan in await self.store.plans.waking(self.clock.now(), _BATCH):
            if person := await self.store.people.get(plan.person):
                now = self.clock.now().astimezone(person.tz)
                if plan.kind == "thread":
                    await self.store.plans.apply(PlanChange("finished", plan, finished(plan, now)))
                else:
                    await self._say(person, remarks.reminder(plan, now))
        for reach in await self.store.reaches.wanting_remarks():
            if person := await self.store.people.get(reach.person):
                await self._give_brief(person, reach)
                await self._check_in(person, reach)

    async def announce(self, person: Person, remark: Remark) -> None:
        """Say what the clock did not set off."""
        await self._say(person, remark)

    async def reach(self, person: Person) -> Reach:
        return await self.store.reaches.get(person.id)

    async def save_reach(self, reach: Reach) -> None:
        await self.store.reaches.save(checked_reach(reach))

    async def try_webhook(self, person: Person) -> None:
        if not await self._send(person.id, "This is a test. Reminders will reach you here."):
            raise BadInput("Save a webhook's address first.")

    async def _give_brief(self, person: Person, reach: Reach) -> None:
        now = self.clock.now().astimezone(person.tz)
        due = remarks.brief_is_due(reach, now)
        if due and not await self.store.journal.get(person.id, [remarks.brief_id(now)]):
            await self._say(person, await self.brief(person, now))

    async def _check_in(self, person: Person, reach: Reach) -> None:
        now = self.clock.now().astimezone(person.tz)
        if not remarks.may_check_in(reach, now):
            return
        earlier = await self.store.journal.before(person.id, now, _LOOK_BACK)
        last = next((message for message in reversed(earlier) if message.role == "user"), None)
        if last is None:
            return
        pending, news = await self.store.plans.pending(person.id), await self.news(now - remarks.NEWS_FOR)
        for remark in remarks.check_ins(person, last, pending, news, now):
            if await self._say(person, remark):
                await self.store.reaches.save(replace(await self.reach(person), checked_in_at=now))
                return

    async def _say(self, person: Person, remark: Remark) -> bool:
        """Whether it had not been said before."""
        store, now, said = self.store, self.clock.now(), False
        if not await store.journal.get(person.id, [remark.id]):
            grounds = replace(remark.grounds, tokens=count(remark.grounds.text))
            history, settings = await store.journal.totals(person.id), await store.settings.load()
            receipt = Receipt((), grounds.tokens, history.tokens, settings.budget, (grounds,), ())
            await store.receipts.save(person.id, remark.id, receipt)
            message = Message(person.id, remark.id, "assistant", remark.text, now.astimezone(person.tz), now)
            message = message.following(await self.store.journal.before(person.id, None, 1))
            with contextlib.suppress(BadInput):
                # It is in the recent turns but not in the index, where a daily reminder would drown the rest.
                said = bool(
                    await store.journal.append(
                        [message], ["notify"] if (await self.reach(person)).webhook else []
                    )
                )
        if remark.change:
            await store.plans.apply(remark.change)
        if said or remark.change:
            self.broadcast.publish(person.id)
            self.courier.wake()
        return said

    async def _notify(self, person: str, messages: Sequence[Message]) -> None:
        for message in messages:
            receipt = await self.store.receipts.get(person, message.id)
            quoted = [message.id, *(receipt.given if receipt else ())]
            await self._send(person, plain(message.text), quoted, message.id)

    async def _send(self, person: str, text: str, quoted: Sequence[str] = (), remark: str = "") -> bool:
        if url := (await self.store.reaches.get(person)).webhook:
            with self.outgoing.errand(person, "webhook", quoted, remark):
                await self.notifier.send(url, (await self.store.settings.load()).name, text)
        return bool(url)
