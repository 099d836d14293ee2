"""Perdure on a benchmark: each history replayed once, and each question asked at every budget."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import asdict, dataclass, field

from ...engine.context.search.ranking import Ranker
from ...engine.model.mechanisms import Mechanism
from ...engine.model.settings import Settings
from ...engine.ports.embedder import Embedder
from ...engine.ports.reranker import Reranker
from ..caching import CachingReranker
from ..replay import throwaway
from ..script import Event
from .evidence import inspect
from .model import BUDGETS, TOPS, Context, History, Outcome, Standard


@dataclass(frozen=True)
class Product:
    embedder: Embedder
    settings: Settings = field(default_factory=Settings)
    without: frozenset[Mechanism] = frozenset()
    budgets: tuple[int, ...] = BUDGETS
    reranker: Reranker | None = None
    """Needed when the settings ask for thorough recall."""
    database_url: str = field(default="", repr=False)
    rankers: Sequence[Ranker] = ()
    """One for each fold, in place of the ranker that was fitted to them all."""

    @property
    def description(self) -> str:
        usual = asdict(Settings())
        changes = [f"{name}={value}" for name, value in asdict(self.settings).items() if value != usual[name]]
        changes += [f"without {mechanism}" for mechanism in sorted(self.without)]
        changes += ["on PostgreSQL"] if self.database_url else []
        changes += ["ranked as if never seen"] if self.rankers else []
        return ", ".join(changes) or "default settings"

    async def answer(self, history: History, standard: Standard) -> AsyncGenerator[Outcome]:
        reranker = self.reranker and CachingReranker(self.reranker)
        async with throwaway(self.embedder, self.without, reranker, self.database_url) as player:
            await player.entity.store.settings.save(await player.entity.settings(), self.settings)
            if self.rankers:
                player.entity.history.recall.ranker = self.rankers[history.place % len(self.rankers)]
            for message in history.messages:
                await player.play(message)
            for question in history.questions:
                contexts: dict[int, Context] = {}
                ranked: tuple[str, ...] = ()
                for budget in self.budgets:
                    asked = await player.play(
                        Event("ask", question.id, question.at, question.text, budget=budget)
                    )
                    assert asked
                    cited = {source for item in asked.receipt.used for source in item.sources}
                    contexts[budget] = inspect(asked.receipt.prompt, cited, history, question, standard)
                    ranked = asked.receipt.ranked
                yield Outcome(history, question, ranked[: max(TOPS)], contexts)
