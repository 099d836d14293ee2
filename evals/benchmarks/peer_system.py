"""A peer on a benchmark: its search, then the shared packing."""

import json
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack
from dataclasses import astuple, replace
from pathlib import Path

from ...engine.ports.embedder import Embedder
from .evidence import inspect
from .hashing import digest_sources, digest_value
from .model import BUDGETS, TOPS, UNLIMITED, Context, History, Outcome, Question, Standard
from .packing import Packer
from .peers.catalogue import DESCRIPTIONS, FULL_HISTORY, PUBLISHED, open_peer
from .peers.environment import WORKERS
from .peers.interface import Document, Peer

_DEPTH = 200
"""Enough messages to fill the largest budget."""


class PeerSystem:
    def __init__(
        self,
        name: str,
        embedder: Embedder,
        cache: Path,
        stack: AsyncExitStack,
        budgets: tuple[int, ...] = BUDGETS,
    ) -> None:
        """The peer is started when first needed, and lasts as long as `stack`."""
        self.description = DESCRIPTIONS[name]
        self._name = name
        self._embedder = embedder
        self._cache = cache
        self._stack = stack
        self._budgets = budgets
        self._peer: Peer | None = None

    async def answer(self, history: History, standard: Standard) -> AsyncGenerator[Outcome]:
        packer = Packer(history)

        def context(ids: list[str], question: Question) -> Context:
            return inspect(packer.render(ids, question), ids, history, question, standard)

        for question, ranked in zip(history.questions, await self._rankings(history), strict=True):
            contexts = {
                each: context(packer.fitting(ranked, question, each), question) for each in self._budgets
            }
            if self._name == FULL_HISTORY:
                contexts[UNLIMITED] = replace(context(list(history.texts), question), prompt=())
            yield Outcome(history, question, tuple(ranked[: max(TOPS)]), contexts)

    async def _rankings(self, history: History) -> list[list[str]]:
        """A published peer is slow and owes nothing to the engine, so its rankings outlast the run."""
        documents = [
            Document(str(said.id), f"{said.speaker}: {said.text}" if said.speaker else said.text, said.role)
            for said in history.messages
        ]
        questions = [question.text for question in history.questions]
        if self._name not in PUBLISHED:
            return await self._search(documents, questions)
        code = digest_sources([Path(__file__), *WORKERS.iterdir()])
        key = digest_value([code, self._embedder.name, list(map(astuple, documents)), questions])
        file = self._cache / "rankings" / f"{self._name}-{key[:32]}.json"
        if not file.exists():
            await self._embedder.embed([document.text for document in documents])  # Quicker all at once.
            file.parent.mkdir(exist_ok=True)
            draft = file.with_suffix(".part")
            draft.write_text(json.dumps(await self._search(documents, questions)), "utf-8")
            draft.replace(file)
        return json.loads(file.read_text("utf-8"))

    async def _search(self, documents: list[Document], questions: list[str]) -> list[list[str]]:
        if self._peer is None:
            self._peer = await self._stack.enter_async_context(
                open_peer(self._name, self._embedder, self._cache)
            )
        else:
            await self._peer.reset()
        await self._peer.add(documents)
        return [(await self._peer.search(text, _DEPTH)).ids for text in questions]
