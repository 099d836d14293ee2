"""Joining the rest of a reply to where it was cut."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing

from ..ports.providers import Finish

_HELD_CHARS = 240
_SHORTEST_REPEAT = 4
_FENCE = re.compile(r"^ {0,3}```", re.MULTILINE)
_REOPENED = re.compile(r"\A```[\w+#-]*\n")


def rest_of(begun: str, more: str) -> str:
    """What `more` adds. The model is asked to repeat its last words, which shows the exact join."""
    in_code = len(_FENCE.findall(begun)) % 2 == 1
    if in_code and not _FENCE.fullmatch(more.partition("\n")[0]):  # A bare fence may be the block's end.
        more = _REOPENED.sub("", more)
    start = more.lstrip()
    for length in range(min(len(begun), len(start)), _SHORTEST_REPEAT - 1, -1):
        if begun.endswith(start[:length]):
            return start[length:]
    if not start or start[0] in ",.;:!?)":
        return start
    return "\n" + more if in_code else (" " if start[0].isalpha() else "\n\n") + start


async def joined(begun: str, events: AsyncGenerator[str | Finish]) -> AsyncGenerator[str | Finish]:
    held: str | None = ""
    async with aclosing(events):
        async for event in events:
            if held is None:
                yield event
            elif isinstance(event, Finish):
                yield rest_of(begun, held)
                yield event
            elif len(held := held + event) >= _HELD_CHARS:
                yield rest_of(begun, held)
                held = None
