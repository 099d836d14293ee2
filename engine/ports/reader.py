"""Judging a person's words, at once and on this machine."""

from collections.abc import Sequence
from typing import Protocol

from ..language.reading.judgement import Comparison, Judgement, Passage


class Reader(Protocol):
    """No answer depends on what else is in the call. A script that it cannot read gets the defaults."""

    async def judge(self, passages: Sequence[Passage]) -> list[list[Judgement]]:
        """One judgement for each clause of each passage, in time linear in its length."""
        ...

    async def compare(self, pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
        """What the second statement of each pair does to the first."""
        ...
