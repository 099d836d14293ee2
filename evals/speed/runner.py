"""One build of Perdure in a race, answering lines of JSON.

Another build's Python runs this same file as if it were its own, so it imports only what every release has.
"""

import asyncio
import json
import sys
import time
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from ...adapters.embedders.lexical import LexicalEmbedder
from ...adapters.embedders.minilm import MiniLM
from ..replay import Player, throwaway
from ..script import Event


class _Watched:
    """An embedder that adds up its CPU time."""

    def __init__(self, inner: Any) -> None:
        self._inner, self.seconds = inner, 0.0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    async def embed(self, texts: Sequence[str]) -> Any:
        started = time.process_time()
        vectors = await self._inner.embed(texts)
        self.seconds += time.process_time() - started
        return vectors


async def _take_in(player: Player, said: Sequence[Any]) -> None:
    for id, at, text, role in said:
        await player.play(Event("say", id, at and datetime.fromisoformat(at), text, role=role))
    await player.entity.tick()


async def _serve(embedder_name: str) -> None:
    embedder: Any = _Watched(LexicalEmbedder() if embedder_name == LexicalEmbedder().name else MiniLM())
    await embedder.prepare()
    if not embedder.status.ready:
        sys.exit(embedder.status.detail)
    async with throwaway(embedder) as player:
        while line := await asyncio.to_thread(sys.stdin.readline):
            asked, entity = json.loads(line), player.entity
            if "said" in asked:
                work = _take_in(player, asked["said"])
            else:
                player.clock.set(datetime.fromisoformat(asked["at"]))
                work = entity.recall(await entity.person(), asked["text"])
            began, cpu, embedder.seconds = time.perf_counter(), time.process_time(), 0.0
            await work
            spent = [time.perf_counter() - began, time.process_time() - cpu, embedder.seconds]
            print(json.dumps(spent), flush=True)


if __name__ == "__main__":
    asyncio.run(_serve(sys.argv[1]))
