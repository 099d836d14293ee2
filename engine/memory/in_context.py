"""Fetching the turns that came just before a message."""

from collections.abc import Sequence

from ..model.journal import Message
from ..model.reading import MessageInContext
from ..ports.store import Journal

_TURNS_BEFORE = 16


async def in_context(journal: Journal, message: Message) -> MessageInContext:
    return _after(await journal.before(message.person, message, _TURNS_BEFORE), message)


async def each_in_context(journal: Journal, messages: Sequence[Message]) -> list[MessageInContext]:
    """As `in_context` for each, with one read for those that lie close together in the journal."""
    if len(messages) < 2:
        return [await in_context(journal, message) for message in messages]
    last, reach = messages[-1], 2 * len(messages) + _TURNS_BEFORE
    stretch = [*await journal.before(last.person, last, reach), last]
    whole_from = _TURNS_BEFORE if len(stretch) > reach else 0
    earlier = {
        m.id: stretch[max(0, at - _TURNS_BEFORE) : at] for at, m in enumerate(stretch) if at >= whole_from
    }
    return [_after(earlier[m.id], m) if m.id in earlier else await in_context(journal, m) for m in messages]


def _after(before: Sequence[Message], message: Message) -> MessageInContext:
    return MessageInContext(message, [m for m in before if m.sitting == message.sitting and m.recallable])
