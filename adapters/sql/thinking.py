"""Erasing a model's thinking. It can put anything that it saw in other words, so it goes whole."""

from collections.abc import Sequence

from ...engine.model.erasure import Erasure, literal
from .database import IN_LIST, Queries, as_json
from .people import touch
from .sources import resting_on


async def thinking_holding(read: Queries, person: str, text: str) -> list[str]:
    """The lines of it that hold a text."""
    needle, sql = (
        literal(text),
        "SELECT thinking FROM messages WHERE person = ? AND instr(literal(thinking), ?)",
    )
    found: list[str] = []
    for (thinking,) in await read.all(sql, [person, needle]):
        found += [line for line in thinking.splitlines() if needle in literal(line)] or [text]
    return found


async def erase_thinking(tx: Queries, person: str, erasure: Erasure) -> None:
    """Of each reply that holds what is erased, answered it or was shown it."""
    cited = [*erasure.messages, *(source for memory in erasure.memories for source in memory.sources)]
    rows = await tx.all(
        f"""SELECT id FROM messages WHERE person = ? AND thinking != ''
        AND (reply_to {IN_LIST} OR holds(literal(thinking), ?))""",
        [person, as_json(cited), erasure.pattern],
    )
    shown = await resting_on(tx, person, "receipt", cited)
    await drop_thinking(tx, person, [*cited, *shown, *(row["id"] for row in rows)])


async def drop_thinking(tx: Queries, person: str, replies: Sequence[str]) -> None:
    rows = await tx.all(
        f"""UPDATE messages SET thinking = ''
        WHERE person = ? AND id {IN_LIST} AND thinking != '' RETURNING id""",
        [person, as_json(list(replies))],
    )
    await touch(tx, person, [row["id"] for row in rows])
