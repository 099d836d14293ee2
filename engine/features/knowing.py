"""Summaries, the profile, insights and workflows, put together."""

import asyncio
from collections.abc import Sequence

from ..context.offers import Contributor
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.embedder import Embedder
from ..ports.store import Store
from ..runtime.background_model import BackgroundModel
from ..runtime.worker import JobHandler, Work, in_turn
from .insights.insights import Insights
from .insights.reflection import Reflector
from .profile import Profile
from .summaries.folding import Folder
from .summaries.prose import Summariser
from .summaries.story import Story
from .workflows.learning import WorkflowLearner
from .workflows.workflows import Workflows


class Knowing:
    def __init__(
        self,
        store: Store,
        embedder: Embedder,
        clock: Clock,
        broadcast: Broadcast,
        background_model: BackgroundModel,
    ) -> None:
        self._store, self._clock, self._broadcast, self._background_model = (
            store,
            clock,
            broadcast,
            background_model,
        )
        self.profile = Profile(store, broadcast)
        self.insights = Insights(store, clock, broadcast)
        self.workflows = Workflows(store, embedder, clock, broadcast)
        self.story = Story(store, clock)

    @property
    def contributors(self) -> Sequence[Contributor]:
        return self.profile, self.workflows, self.insights, self.story

    def by_rule(self, background_model: BackgroundModel | None = None) -> Work:
        """Without a meter nothing is queued for a model, which suits an import."""
        workflows, folder = (
            WorkflowLearner(self._store, self._broadcast),
            Folder(self._store, self._clock, background_model),
        )
        return in_turn(self.profile.learn, self.insights.learn, workflows.learn, folder.fold)

    def work(self, busy: asyncio.Event) -> tuple[Work, Sequence[JobHandler]]:
        """What follows learning from a batch of messages, and the duties that need a language model."""
        store, clock, background_model = self._store, self._clock, self._background_model
        reflector = Reflector(store, clock, background_model, busy)
        learn = in_turn(self.by_rule(background_model), reflector.queue)
        return learn, [Summariser(store, clock, background_model, busy).handler(), reflector.handler()]
