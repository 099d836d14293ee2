"""Seeded choices. They rest on `random()` alone, the one method that every Python keeps the same."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, *seed: object) -> None:
        self._random = Random(repr(seed))

    def between(self, low: int, high: int) -> int:
        """From `low` up to, but not including, `high`."""
        return low + int(self._random.random() * (high - low))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random.random())


def listed(text: str) -> list[str]:
    """The comma-separated phrases of a text, whatever its line breaks."""
    return [" ".join(phrase.split()) for phrase in text.split(",")]
