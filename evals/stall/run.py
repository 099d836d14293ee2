"""One person pastes while another chats, on a real server."""

import asyncio
import time
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import median

from ..crowd.findings import Findings
from ..crowd.gathering import browser, let_in
from ..crowd.server import Server
from ..crowd.talk import sayings, secret_words
from ..crowd.visitor import Visitor
from .model import ASKING, MODEL, model_server
from .pastes import paste

TABLE_REPLY = "table reply"
MAX_STALL_MS, MAX_SLOWING = 100, 2
_TURNS, _PAUSE, _PATIENCE = 5, 0.1, 300
HEADING = (
    f"{'ms':12}{'Stall':>7}{'by clock':>10}{'Other, usual':>14}{'meanwhile':>11}{'worst':>7}"
    f"{'Paste':>8}{'Later turns':>13}"
)


@dataclass(frozen=True)
class Row:
    """In milliseconds."""

    kind: str
    stall: float
    """The longest that the loop was late, counting only the time in which the server had a core."""
    by_clock: float
    usual: float
    meanwhile: Sequence[float]
    own: float
    later: float

    @property
    def met(self) -> bool:
        return self.stall <= MAX_STALL_MS and median(self.meanwhile) < MAX_SLOWING * self.usual

    def __str__(self) -> str:
        return (
            f"{self.kind:12}{self.stall:7.0f}{self.by_clock:10.0f}{self.usual:14.0f}"
            f"{median(self.meanwhile):11.0f}{max(self.meanwhile):7.0f}{self.own:8.0f}{self.later:13.0f}"
            f"{'' if self.met else '  missed'}"
        )


async def rows(server: Server, kinds: Sequence[str], chars: int, seed: int) -> AsyncGenerator[Row]:
    """The usual time is taken just before each paste, so that both meet the same load."""
    random = Random(seed)
    findings = Findings(dict(zip(("paster", "other"), secret_words(2, random), strict=True)))
    talk = sayings(findings.words["other"], ["paster"], random)
    async with browser(server.url) as first, browser(server.url) as second:
        paster, other = Visitor("paster", first, findings), Visitor("other", second, findings)
        await let_in([paster, other])

        async def chat(visitor: Visitor) -> list[float]:
            times: list[float] = []
            for _ in range(_TURNS):
                times.append(await visitor.turn(next(talk)))
                await asyncio.sleep(_PAUSE)
            return times

        async def send(text: str) -> float:
            taken = await paster.turn(text, _PATIENCE)
            await paster.turn("Thanks!", _PATIENCE)  # This reply waits until the paste has been learnt from.
            await paster.ask("/")
            return taken

        listening = [asyncio.create_task(each.listen()) for each in (paster, other)]
        try:
            with model_server() as url:
                await asyncio.gather(chat(paster), chat(other))
                await paster.ask("/")
                for kind in sorted(kinds, key=lambda kind: kind == TABLE_REPLY):
                    if kind == TABLE_REPLY:
                        await paster.ask("/providers/connect", {"kind": "openai", "name": MODEL, "url": url})
                        await paster.ask("/models/choose", {"connection": MODEL, "model": MODEL})
                    text = ASKING if kind == TABLE_REPLY else paste(kind, chars, seed)
                    usual, meanwhile = median(await chat(other)), list[float]()
                    started, sending = time.time(), asyncio.create_task(send(text))
                    while not sending.done():
                        meanwhile.append(await other.turn(next(talk)))
                        await asyncio.sleep(_PAUSE)
                    later = median(await chat(paster))
                    yield Row(kind, *_worst(server, started), usual, meanwhile, await sending, later)
        finally:
            for task in listening:
                task.cancel()
            await asyncio.wait(listening)


def _worst(server: Server, since: float) -> tuple[float, float]:
    lines = server.log.read_text("utf-8", "replace").splitlines()
    beats = [[float(each) for each in line.split()[1:4]] for line in lines if line.startswith("late ")]
    late = [(cpu, wall) for at, wall, cpu in beats if at >= since] or [(0, 0)]
    return 1000 * max(cpu for cpu, _ in late), 1000 * max(wall for _, wall in late)
