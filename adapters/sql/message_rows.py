"""Messages to and from rows."""

from typing import Any

from ...engine.language.caches import cached
from ...engine.language.tokens import TURN_TOKENS, count
from ...engine.model.journal import ContextSize, Message
from .database import Names, Parameters, Queries, Values, decoded, from_micros, offset_seconds, to_micros

_AS_THEY_ARE = (
    *("person", "id", "role", "text", "speaker", "status", "reply_to", "replaced_by"),
    *("model", "error", "notice", "sitting", "place", "revision"),
    *("file", "page", "thinking", "withheld_by"),
    *("prompt_tokens", "reply_tokens", "cost"),
)


async def select_messages(queries: Queries, where: str, parameters: Parameters) -> list[Message]:
    rows = await queries.all(
        f"""SELECT m.*, r.tokens AS context_tokens, r.history_tokens FROM messages AS m
        LEFT JOIN receipts AS r ON r.person = m.person AND r.reply = m.id WHERE {where}""",
        parameters,
    )
    return decoded(rows, _message)


def message_row(message: Message) -> dict[str, Any]:
    return {
        **{name: getattr(message, name) for name in _AS_THEY_ARE},
        "said_at": to_micros(message.said_at),
        "utc_offset": offset_seconds(message.said_at),
        "stored_at": to_micros(message.stored_at),
        "sorts_at": message.sorts_at and to_micros(message.sorts_at),
        "hosted": message.hosted,
        "recall_mode": message.recall_mode,
        "token_offset": message.offset,
        "tokens": history_tokens(message),
    }


def history_tokens(message: Message) -> int:
    """What a message would take in a prompt that replayed the full history."""
    return count(message.text) + TURN_TOKENS if message.text and message.status != "writing" else 0


@cached(1_024)
def _message(names: Names, values: Values) -> Message:
    """The recent turns are read for every reply. A row that has changed in any way is another key."""
    row = dict(zip(names, values, strict=True))
    return Message(
        **{name: row[name] for name in _AS_THEY_ARE},
        said_at=from_micros(row["said_at"], row["utc_offset"]),
        stored_at=from_micros(row["stored_at"]),
        sorts_at=None if row["sorts_at"] is None else from_micros(row["sorts_at"]),
        hosted=bool(row["hosted"]),
        recall_mode=bool(row["recall_mode"]),
        offset=row["token_offset"],
        size=ContextSize(row["context_tokens"], row["history_tokens"]) if row["context_tokens"] else None,
    )
