"""The peers by name."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from ....engine.ports.embedder import Embedder
from .environment import WORKERS, python_with
from .interface import Peer
from .plain import BM25, Cosine, Fusion, Latest, PlainPeer, Ranker
from .worker import open_worker

FULL_HISTORY = "full-history"

PLAIN: Mapping[str, Callable[[Embedder], Ranker]] = {
    FULL_HISTORY: lambda _: Latest(),
    "bm25": lambda _: BM25(),
    "fusion": lambda embedder: Fusion(BM25(), Cosine(embedder)),
}
PUBLISHED = ("mem0", "mempalace")

DESCRIPTIONS = {
    FULL_HISTORY: "every message; at a budget, the latest that fit",
    "bm25": "BM25 over whole messages",
    "fusion": "reciprocal rank fusion of BM25 and one vector for each message",
    "mem0": "mem0ai 2.2.1 with infer=False, on local Qdrant; vectors only, without its keyword model",
    "mempalace": 'mempalace 3.11.0 with candidate_strategy="union"',
}
CAVEAT = (
    "mem0 and mempalace run here without a language model, which is not the mode of their headline scores."
)


@asynccontextmanager
async def open_peer(name: str, embedder: Embedder, cache: Path) -> AsyncGenerator[Peer]:
    """An empty peer that takes its vectors from a ready `embedder`. To time one, pass it no cached vectors.

    A published peer is installed under `cache` the first time.
    """
    if name in PLAIN:
        yield PlainPeer(lambda: PLAIN[name](embedder))
        return
    python = await asyncio.to_thread(python_with, WORKERS / f"{name}.txt", cache / "peers" / name)
    async with open_worker(name, python, WORKERS / f"{name}_worker.py", embedder) as peer:
        yield peer
