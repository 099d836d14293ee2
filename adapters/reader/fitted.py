"""The `Reader` that Perdure uses. It needs no download, and is the same with any embedder or none."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

from ...engine.language.reading.judgement import Comparison, Judgement, Passage

if TYPE_CHECKING:
    from .network import Network


class FittedReader:
    async def judge(self, passages: Sequence[Passage]) -> list[list[Judgement]]:
        return await asyncio.to_thread(_judge, passages) if passages else []

    async def compare(self, pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
        return await asyncio.to_thread(_compare, pairs) if pairs else []


def _judge(passages: Sequence[Passage]) -> list[list[Judgement]]:
    network, threads = _loaded()
    return list((threads.map if len(passages) > 1 else map)(network.judge, passages))


def _compare(pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
    network, threads = _loaded()
    return list((threads.map if len(pairs) > 1 else map)(network.compare, pairs))


@lru_cache(maxsize=1)
def _loaded() -> "tuple[Network, ThreadPoolExecutor]":
    # Imported here because they are slow to import, and the page should not wait for them.
    from ..embedders.runtime import thread_per_core
    from .network import Network

    return Network(), thread_per_core("reader")
