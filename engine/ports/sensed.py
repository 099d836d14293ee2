"""What is kept of the senses: channels, each place's history, observations and the entity's facets."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Protocol

from ..model.entity_facets import EntityFacet
from ..model.observations import Observation, Range
from ..model.senses import Channel, Place, Units


class Sensed(Protocol):
    async def channels(self, person: str) -> list[Channel]:
        """The entity's and this person's own, in the order they were added."""
        ...

    async def add(self, channel: Channel, due_at: datetime | None) -> None:
        """Store a channel, to be polled then or else at once. One that exists takes the new label."""
        ...

    async def remove(self, id: str) -> None: ...

    async def claim(self, senses: Sequence[str], now: datetime, until: datetime) -> list[Channel]:
        """Lease anybody's channels of these senses that are due. No two callers get the same one."""
        ...

    async def record(self, channel: Channel, due_at: datetime) -> bool:
        """Save how a poll went. Returns False, and saves nothing, if the channel has been removed."""
        ...

    async def home(self) -> Place | None: ...

    async def move(self, home: Place, channels: Sequence[Channel]) -> None:
        """Set the home, and put these channels in the stead of all that read another place."""
        ...

    async def units(self, person: str) -> Units: ...

    async def set_units(self, person: str, units: Units) -> None: ...

    async def extend_history(
        self, place: str, day: date, quarter: int, values: Mapping[str, float], keep_from: date
    ) -> list[Range]:
        """Widen one quarter-day's ranges, drop the days too old, and return that quarter of every day."""
        ...

    async def add_observation(self, observation: Observation) -> None:
        """One that exists keeps its time, and takes the new text only if that is more severe."""
        ...

    async def observations(
        self, since: datetime | None = None, until: datetime | None = None, *, place: str | None = None
    ) -> list[Observation]:
        """Oldest first. Both ends are included."""
        ...

    async def facets(self) -> list[EntityFacet]: ...

    async def save_facet(self, facet: EntityFacet) -> None: ...

    async def last_tick(self) -> datetime | None: ...

    async def set_last_tick(self, at: datetime) -> None: ...
