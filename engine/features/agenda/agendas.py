"""Fetching a person's calendars and plans, for the page, the context and the brief."""

from dataclasses import dataclass
from datetime import datetime

from ...context.offers import ContextRequest, Offer
from ...model.agenda import Stretch
from ...model.journal import Person
from ...ports.plans import Plans
from ..plans.agenda_question import COMING_DAYS, asking
from ..plans.remarks import Remark
from ..senses.senses import Senses
from . import lane
from .brief import brief
from .outlook import Outlook, outlook


@dataclass(frozen=True)
class Agendas:
    plans: Plans
    senses: Senses

    async def coming(self, person: Person, now: datetime) -> Outlook:
        reports, pending = await self.senses.reports(person), await self.plans.pending(person.id)
        return outlook(reports, pending, Stretch.days_from(now, COMING_DAYS))

    async def brief(self, person: Person, now: datetime) -> Remark:
        return brief(await self.senses.reports(person), await self.plans.pending(person.id), now)

    async def offer(self, request: ContextRequest) -> Offer:
        """A message that changed a plan was an order, however like a question it looks."""
        person, stored, wanted = request.person, request.stored, asking(request)
        if wanted is None or (stored and await self.plans.log(person.id, sources=[stored.id])):
            return Offer()
        pending = [plan for plan in await self.plans.pending(person.id) if plan.made_at <= request.now]
        return lane.offer(wanted, await self.senses.reports(person), pending, request.now)
