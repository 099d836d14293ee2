"""Reading one message with the shipped reader, and no store."""

from datetime import UTC, datetime

import pytest

from perdure.adapters.reader.fitted import FittedReader
from perdure.engine.memory.statements import cut, passage, statements
from perdure.engine.model.journal import Message
from perdure.engine.model.reading import MessageInContext

_AT = datetime(2026, 3, 2, 9, tzinfo=UTC)
MISJUDGED = pytest.mark.xfail(strict=True, reason="The reader misjudges it")
"""For a hard case that the shipped network gets wrong. It stays, so that a better fit is noticed."""


async def read(text, after=""):
    """Its statements. `after` is the reply before it."""
    earlier = [Message("me", "reply", "assistant", after, _AT, _AT)] if after else []
    said = MessageInContext(Message("me", "message", "user", text, _AT, _AT), earlier)
    clauses = cut(said)
    [judged] = await FittedReader().judge([passage(said, clauses)])
    return statements(said, clauses, judged)


async def kept(text, after=""):
    return [each.text for each in await read(text, after) if each.kept]
