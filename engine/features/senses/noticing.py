"""Keeping what matters of a reading: its place's history, an observation, and in time a facet."""

from dataclasses import dataclass

from ...model.entity_facets import crystallize
from ...model.observations import HISTORY, baseline, observe, quarter
from ...model.senses import Extreme, Nature, Place, Reading
from ...ports.sensed import Sensed


@dataclass(frozen=True)
class Noticer:
    sensed: Sensed

    async def notice(self, nature: Nature, place: Place, reading: Reading) -> None:
        """Doing this twice for one reading is harmless."""
        watched = [extreme for extreme in nature.extremes if extreme.measure in reading.measures]
        if not watched:
            return
        local = place.local(reading.at)
        today, values = local.date(), {each.measure: reading.measures[each.measure] for each in watched}
        history = await self.sensed.extend_history(place.key, today, quarter(local), values, today - HISTORY)
        earlier = await self.sensed.observations(reading.at - HISTORY, place=place.key)
        for extreme in watched:
            observed = {each.at.date() for each in earlier if each.extreme == extreme.name}
            peaks = baseline(extreme, history, observed, today)
            if observation := observe(nature.name, extreme, values[extreme.measure], peaks, place, local):
                await self.sensed.add_observation(observation)
                await self._crystallize(nature, extreme, place)

    async def _crystallize(self, nature: Nature, extreme: Extreme, place: Place) -> None:
        subject = place.key, nature.name, extreme.name
        everything = await self.sensed.observations(place=place.key)
        observed = [each for each in everything if (each.place, each.sense, each.extreme) == subject]
        known = {(each.place, each.sense, each.extreme): each for each in await self.sensed.facets()}
        if facet := crystallize(extreme, place, observed, known.get(subject)):
            await self.sensed.save_facet(facet)
