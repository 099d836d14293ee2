"""Summaries, the profile, insights and workflows, put together."""

from collections.abc import Sequence

from .context.offers import Contributor
from .insights.insights import Insights
from .insights.reflection import Reflector
from .metering.meter import Meter
from .ports.broadcast import Broadcast
from .ports.clock import Clock
from .ports.embedder import Embedder
from .ports.store import Store
from .profile.profile import Profile
from .replies import Replies
from .summaries.folding import Folder
from .summaries.prose import Summariser
from .summaries.story import Story
from .worker import Duty, Work, in_turn
from .workflows.learning import WorkflowLearner
from .workflows.workflows import Workflows


class Knowing:
    def __init__(
        self, store: Store, embedder: Embedder, clock: Clock, broadcast: Broadcast, meter: Meter
    ) -> None:
        self._store, self._clock, self._broadcast, self._meter = store, clock, broadcast, meter
        self.profile = Profile(store, broadcast)
        self.insights = Insights(store, clock, broadcast)
        self.workflows = Workflows(store, embedder, clock, broadcast)
        self.story = Story(store, clock)

    @property
    def contributors(self) -> Sequence[Contributor]:
        return self.profile, self.workflows, self.insights, self.story

    def by_rule(self, meter: Meter | None = None) -> Work:
        """Without a meter nothing is queued for a model, which suits an import."""
        workflows, folder = (
            WorkflowLearner(self._store, self._broadcast),
            Folder(self._store, self._clock, meter),
        )
        return in_turn(self.profile.learn, self.insights.learn, workflows.learn, folder.fold)

    def work(self, replies: Replies) -> tuple[Work, Sequence[Duty]]:
        """What follows learning from a batch of messages, and the duties that need a language model."""
        store, clock, meter = self._store, self._clock, self._meter
        reflector = Reflector(store, clock, meter, replies)
        learn = in_turn(self.by_rule(meter), reflector.queue)
        return learn, [Summariser(store, clock, meter, replies).duty(), reflector.duty()]
