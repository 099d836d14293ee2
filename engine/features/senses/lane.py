"""What the senses put to the composer: readings, observations, the self-state and the entity's facets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from ...context.offers import ContextRequest, Offer
from ...language.markdown import literal
from ...model.receipt import Item
from . import attention, looking_back, self_state
from .reports import ChannelReport
from .senses import Senses

_GREETING_WORDS = 3
_TODAY_ANYWHERE = timedelta(hours=25)


@dataclass(frozen=True)
class SenseOffers:
    senses: Senses

    async def offer(self, request: ContextRequest) -> Offer:
        reports = await self.senses.reports(request.person, request)
        on = {report.nature.name for report in reports}
        off = [nature for nature in self.senses.natures if nature.name not in on]
        recent = await self.senses.observations(request.now - _TODAY_ANYWHERE) if reports else []
        return _together(
            await self._self_state(reports, request),
            await self._observations(on, request),
            attention.offer_absences(off, request),
            attention.offer_readings(reports, recent, request),
            await self._facets(on, request),
        )

    async def _self_state(self, reports: Sequence[ChannelReport], request: ContextRequest) -> Offer:
        if not self_state.ASKED.search(request.query.text):
            return Offer()
        told = (await self.senses.introspection.state(request.person, reports)).told(request.now)
        item = Item("sense", f"Your own state, in your words: {told}", "You asked how it is")
        # Beside anything else, "how are you?" is a greeting, and must not crowd out the answer to the rest.
        alone = len(self_state.ASKED.sub("", request.query.text).split()) <= _GREETING_WORDS
        return Offer([item], answer=literal(told) if alone else "")

    async def _observations(self, on: set[str], request: ContextRequest) -> Offer:
        asked = looking_back.asked_about(self.senses.natures, request)
        if not asked:
            return Offer()
        since, until = request.query.period or (None, request.now)
        found = await self.senses.sensed.observations(since, min(until, request.now))
        watched = on | {each.sense for each in found}
        asked = [(nature, extreme) for nature, extreme in asked if nature.name in watched]
        return looking_back.offer_observations(asked, found, request) if asked else Offer()

    async def _facets(self, on: set[str], request: ContextRequest) -> Offer:
        live = await self.senses.live_facets(on, request.now) if on else []
        return Offer(
            [
                Item("facet", each.text, f"Observed on {each.days} days", standing=True, section="self")
                for each in live
            ]
        )


def _together(*offers: Offer) -> Offer:
    return Offer(
        items=[item for offer in offers for item in offer.items],
        passed_over=[item for offer in offers for item in offer.passed_over],
        answer="\n\n".join(offer.answer for offer in offers if offer.answer),
        clue="\n\n".join(offer.clue for offer in offers if offer.clue),
    )
