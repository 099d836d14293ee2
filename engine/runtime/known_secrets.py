"""The passwords that each person has given, so that they are masked where nothing labels them."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..model.journal import Message
from ..ports.store import Journal
from .masking import NO_SECRETS, Secrets, values_in

_AT_ONCE = 200


@dataclass
class _Seen:
    revision: int = 0
    last: str = ""
    """The id of the last message read. If it has gone, the person's history has begun again."""
    values: dict[str, set[str]] = field(default_factory=dict[str, set[str]])
    secrets: Secrets = NO_SECRETS


class KnownSecrets:
    """Read from the journal and held only in this process, so that the store has no second copy."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._seen: dict[str, _Seen] = {}
        self._reading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def of(self, person: str) -> Secrets:
        async with self._reading[person]:
            seen = self._seen.get(person)
            if not (seen and await self._journal.get(person, [seen.last])):
                seen = self._seen[person] = _Seen()
            while changed := await self._journal.changed(person, seen.revision, _AT_ONCE):
                await asyncio.to_thread(_read, seen, changed)
                seen.revision, seen.last = changed[-1].revision, changed[-1].id
            return seen.secrets


def _read(seen: _Seen, messages: Sequence[Message]) -> None:
    """A reply's own passwords are mostly examples, and are masked only where they are labelled."""
    found = {each.id: values_in(each.text) for each in messages if each.role == "user"}
    if any(values or id in seen.values for id, values in found.items()):
        seen.values = {id: values for id, values in (seen.values | found).items() if values}
        seen.secrets = Secrets(frozenset[str]().union(*seen.values.values()))
