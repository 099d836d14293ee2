"""Results kept in this process's memory. They hold people's words, so an erasure empties them all."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_emptiers: list[Callable[[], None]] = []


def cached(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a pure function's latest results. Whatever has changed is another key, so none goes stale."""

    def keeping(function: Callable[P, T]) -> Callable[P, T]:
        kept = lru_cache(maxsize=most)(function)
        _emptiers.append(kept.cache_clear)
        return cast("Callable[P, T]", kept)

    return keeping


def empty_caches() -> None:
    for empty in _emptiers:
        empty()
