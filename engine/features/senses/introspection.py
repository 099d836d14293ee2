"""Gathering the self-state, and keeping the one part of it that nothing else records."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from ...model.journal import Person
from ...ports.embedder import Embedder
from ...ports.memories import Memories
from ...ports.sensed import Sensed
from ...ports.store import Journal, SettingsStore
from ...runtime.language_models import Models
from .reports import ChannelReport
from .self_state import SelfState

_TICK_SAVED_EVERY = timedelta(minutes=5)
"""Other processes learn of a tick this late at most, so that an idle server seldom writes."""


class Introspection:
    def __init__(
        self,
        journal: Journal,
        memories: Memories,
        sensed: Sensed,
        settings: SettingsStore,
        embedder: Embedder,
        models: Models,
    ) -> None:
        self._journal, self._memories, self._sensed, self._settings = journal, memories, sensed, settings
        self._embedder = embedder
        self._models = models
        self._ticked: datetime | None = None
        self._saved: datetime | None = None

    async def note_tick(self, now: datetime) -> None:
        self._ticked = now
        if self._saved is None or abs(now - self._saved) >= _TICK_SAVED_EVERY:
            await self._sensed.set_last_tick(now)
            self._saved = now

    async def state(self, person: Person, reports: Sequence[ChannelReport]) -> SelfState:
        settings = await self._settings.load()
        counts = await self._memories.count(person.id)
        return SelfState(
            model=settings.chat_model.model if settings.chat_model else None,
            hosted=self._models.chat_is_hosted(settings),
            embeddings=self._embedder.status.ready,
            history=await self._journal.totals(person.id),
            memories=counts.get("live", 0) + counts.get("cold", 0),
            last_tick=max(filter(None, [self._ticked, await self._sensed.last_tick()]), default=None),
            reports=reports,
        )
