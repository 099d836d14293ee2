"""The product and its peers, each given the same messages and the same uncached embedder."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from ...engine.ports.embedder import Embedder
from ..benchmarks.peers.interface import Document, Peer
from ..replay import throwaway
from ..script import Event
from .timing import percentile, timed, watching_the_loop

_RESULTS_WANTED = 20


@dataclass(frozen=True)
class Lap:
    system: str
    messages: int
    messages_a_second: float
    search_ms: float
    search_p95_ms: float
    stall_ms: float | None = None
    """The longest wait for the event loop during indexing."""


async def product_lap(name: str, embedder: Embedder, said: Sequence[Event], asked: Sequence[str]) -> Lap:
    """Indexing includes learning and a tick. Searching is composing the whole prompt."""
    async with throwaway(embedder) as player:

        async def take_in() -> None:
            for event in said:
                await player.play(event)
            await player.entity.tick()

        async with watching_the_loop() as stall:
            ms = await timed(take_in())
        person = await player.entity.person()
        times = [await timed(player.entity.recall(person, text)) for text in asked]
    return Lap(name, len(said), len(said) * 1000 / ms, median(times), percentile(times, 95), stall.ms)


async def peer_lap(name: str, peer: Peer, said: Sequence[Event], asked: Sequence[str]) -> Lap:
    await peer.reset()
    seconds = await peer.add([Document(str(event.id), event.text, event.role) for event in said])
    times = [(await peer.search(text, _RESULTS_WANTED)).ms for text in asked]
    return Lap(name, len(said), len(said) / seconds, median(times), percentile(times, 95))
