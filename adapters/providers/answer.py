"""Putting one answer together from its chunks, and judging whether it is complete."""

from collections.abc import Callable
from dataclasses import dataclass

from ...engine.model.connection import Connection
from ...engine.model.passing import ToolCall
from ...engine.ports.providers import Finish
from . import failures
from .payload import is_object, list_at, parse
from .thinking import ThinkFilter, after_unopened_block


@dataclass(frozen=True)
class Chunk:
    """One event of a stream, in no dialect."""

    text: str = ""
    reasoning: str = ""
    finish_reason: str = ""
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    cost: float | None = None
    last: bool = False
    """Nothing follows. A finish reason alone does not say so, because usage comes after it."""


class Answer:
    """Prose is passed on as it comes. JSON is of no use in part, so it is held and cleaned whole."""

    def __init__(
        self, connection: Connection, *, wants_json: bool, hear_thinking: Callable[[str], None] | None = None
    ) -> None:
        self._hear_thinking = hear_thinking
        self.complete = False
        self._connection = connection
        self._wants_json = wants_json
        self._filter = ThinkFilter()
        self._text = self._reasoning = self._finish_reason = ""
        self._prompt_tokens: int | None = None
        self._reply_tokens: int | None = None
        self._cost: float | None = None

    def add(self, chunk: Chunk) -> str:
        """The text to show now."""
        text = self._filter.feed(chunk.text)
        if self._hear_thinking and (thinking := chunk.reasoning + self._filter.take_thinking()):
            self._hear_thinking(thinking)
        self._text += text
        self._reasoning += chunk.reasoning
        self._finish_reason = chunk.finish_reason or self._finish_reason
        self._prompt_tokens = chunk.prompt_tokens or self._prompt_tokens
        self._reply_tokens = chunk.reply_tokens or self._reply_tokens
        self._cost = self._cost if chunk.cost is None else chunk.cost
        self.complete = chunk.last or bool(self._finish_reason)
        return "" if self._wants_json else text

    def end(self, calls: tuple[ToolCall, ...]) -> list[str | Finish]:
        """The last events. Raises unless the answer is complete and has something in it."""
        if not self.complete or self._finish_reason == "error":
            raise failures.cut_off(self._connection)
        if self._finish_reason == "content_filter":
            raise failures.filtered(self._connection)
        rest = self._json() if self._wants_json else self._filter.flush()
        if not rest and not calls and (self._wants_json or not self._text):
            reasoned = bool(self._reasoning) or self._filter.saw_reasoning
            raise failures.empty(self._connection, reasoned=reasoned)
        finish = Finish(
            self._prompt_tokens, self._reply_tokens, self._finish_reason == "length", self._cost, calls=calls
        )
        return [rest, finish] if rest else [finish]

    def _json(self) -> str:
        return after_unopened_block(self._text + self._filter.flush()) or self._misfiled_json()

    def _misfiled_json(self) -> str:
        """Some servers file a schema's output under reasoning. Real thoughts are never JSON throughout."""
        value = parse(self._reasoning)
        is_json = is_object(value) or list_at(value) is not None
        return self._reasoning.strip() if is_json and self._finish_reason != "length" else ""
