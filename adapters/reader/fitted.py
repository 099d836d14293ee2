"""The `Reader` that Perdure uses. It needs no download, and is the same with any embedder or none."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from ...engine.language.reading.judgement import Comparison, Judgement, Passage

if TYPE_CHECKING:
    from .network import Network


class FittedReader:
    async def judge(self, passages: Sequence[Passage]) -> list[list[Judgement]]:
        return await asyncio.to_thread(_judge, passages) if passages else []

    async def compare(self, pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
        return await asyncio.to_thread(_compare, pairs) if pairs else []


def _judge(passages: Sequence[Passage]) -> list[list[Judgement]]:
    network, spread = _loaded()
    return list((spread if len(passages) > 1 else map)(network.judge, passages))


def _compare(pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
    network, spread = _loaded()
    return list((spread if len(pairs) > 1 else map)(network.compare, pairs))


@lru_cache(maxsize=1)
def _loaded() -> "tuple[Network, Callable[..., Iterator[Any]]]":
    # Imported here because they are slow to import, and the page should not wait for them.
    from ..embedders.runtime import shared_map, thread_per_core
    from .network import Network

    return Network(), partial(shared_map, thread_per_core("reader"))
