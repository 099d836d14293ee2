"""Measuring how fast a local model reads prompts, by the wait for its first word."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ..model.turns import Turn, size
from ..ports.providers import ChatRequest
from ..ports.store import SettingsStore

_TELLING_TOKENS = 300


def next_speed(known: float | None, measured: float) -> float:
    """Loading and queueing only ever make a model look slower, so a slow reading counts for little."""
    if known is None or measured > 1.2 * known:
        return round(measured, 1)
    return round(0.9 * known, 1) if measured < known / 2 else known


@dataclass(frozen=True)
class ReadingSpeed:
    settings: SettingsStore
    _last: dict[tuple[str, str], Sequence[int]] = field(default_factory=dict[tuple[str, str], Sequence[int]])
    """The hashes of the turns that each model last read for each person, which it may have cached."""

    async def note(self, person: str, request: ChatRequest, seconds: float) -> None:
        """Only what the last prompt did not begin with is counted as read."""
        last = self._last.get((request.model, person))
        self._last[request.model, person] = [hash(turn) for turn in request.turns]
        if last is None or seconds <= 0 or (read := size(_after(last, request.turns))) < _TELLING_TOKENS:
            return
        known = await self.settings.reading_speed(request.model)
        if (speed := next_speed(known, read / seconds)) != known:
            await self.settings.set_reading_speed(request.model, speed)


def _after(hashes: Sequence[int], turns: Sequence[Turn]) -> Sequence[Turn]:
    same = takewhile(lambda pair: pair[0] == hash(pair[1]), zip(hashes, turns, strict=False))
    return turns[len(list(same)) :]
