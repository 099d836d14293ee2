"""The shelves that a process holds: those of the people who searched last, within a bound."""

import asyncio
from collections import OrderedDict
from weakref import WeakValueDictionary

from .index_cache import IndexCache

MOST_BYTES = 256 * 2**20


class IndexCaches:
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.most_bytes = most_bytes
        self.size = 0
        self._kept: OrderedDict[str, tuple[IndexCache, int]] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def lock(self, person: str) -> asyncio.Lock:
        """Hold it while reading or changing this person's shelf."""
        return self._locks.get(person) or self._locks.setdefault(person, asyncio.Lock())

    def of(self, person: str, model: str, history: int) -> IndexCache:
        """The one that is kept, if it fits, or else an empty one."""
        shelf, _ = self._kept.get(person, (None, 0))
        if shelf is None or (shelf.model, shelf.history) != (model, history):
            self.keep(person, shelf := IndexCache(model, history))
        return shelf

    def keep(self, person: str, shelf: IndexCache) -> None:
        """The latest stays, whatever its size."""
        self.release(person)
        self._kept[person] = shelf, (size := shelf.size)
        self.size += size
        while self.size > self.most_bytes and len(self._kept) > 1:
            self.release(next(iter(self._kept)))

    def release(self, person: str) -> None:
        self.size -= self._kept.pop(person, (None, 0))[1]
