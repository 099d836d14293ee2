"""Unrelated talk to bury a scenario's facts in, drawn from one pool and the same on every run."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice

from ..engine.model.errors import BadInput
from .replay import START
from .script import Event

Exchange = tuple[Event, Event]

_EXCHANGES_PER_SITTING = 4


def with_filler(events: Sequence[Event], pool: Sequence[Event], seed: str) -> Iterator[Event]:
    """The events, each preceded by as many exchanges as its `filler` asks for. None is used twice."""
    supply = iter(_shuffled(pool, seed))
    since = START
    for event in events:
        if wanted := event.extra.get("filler"):
            exchanges = list(islice(supply, wanted))
            if len(exchanges) < wanted:
                raise BadInput(f"{seed} asks for more filler than the pool's {len(pool) // 2} exchanges.")
            if event.at is None:
                raise BadInput(f'{seed} asks for filler on an event with no "at".')
            yield from (replace(each, person=event.person) for each in _spread(exchanges, since, event.at))
        since = event.at or since
        yield event


def _shuffled(pool: Sequence[Event], seed: str) -> list[Exchange]:
    """Ordered by a hash, because `random.shuffle` may change from one Python to the next."""
    exchanges = zip(pool[::2], pool[1::2], strict=True)
    return sorted(exchanges, key=lambda each: hashlib.sha256((seed + each[0].text).encode()).digest())


def _spread(exchanges: Sequence[Exchange], since: datetime, until: datetime) -> Iterator[Event]:
    """The exchanges in short sittings, evenly spaced between two times."""
    openings = range(0, len(exchanges), _EXCHANGES_PER_SITTING)
    gap = (until - since) / (len(openings) + 1)
    times = {opening: since + gap * number for number, opening in enumerate(openings, 1)}
    for index, (message, reply) in enumerate(exchanges):
        yield replace(message, at=times.get(index))
        yield reply
