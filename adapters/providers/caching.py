"""Marking the part of a prompt that the next request will repeat, for caches that need a mark."""

from collections.abc import Sequence

from .base import Body
from .payload import list_at, text_at


def marked(messages: Sequence[Body], turns: int) -> list[Body]:
    """The first `turns` are the prompt, and the rest a tool loop. Four marks are allowed.

    The last turn holds the context, which is written anew for each message, so it comes again only in a tool
    loop. The system turn outlasts a trimmed history. The reply before last is where the previous request
    ended its mark, and outlasts the shortening of a long last exchange.
    """
    places = {0, turns - 4, turns - 2} | ({turns - 1} if len(messages) > turns else set[int]())
    return [_mark(message) if place in places else message for place, message in enumerate(messages)]


def _mark(message: Body) -> Body:
    text, parts = text_at(message, "content"), list_at(message, "content")
    if parts or not text.strip():  # An empty block may not be marked.
        return message
    return message | {"content": [{"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}]}
