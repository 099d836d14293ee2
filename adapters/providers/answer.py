"""Putting one answer together from its chunks, and judging whether it is complete."""

from collections.abc import Callable
from dataclasses import dataclass

from ...engine.language.thinking import split_unopened
from ...engine.model.connection import Connection
from ...engine.model.passing import ToolCall
from ...engine.ports.providers import Finish
from . import failures
from .payload import is_object, list_at, parse
from .thinking import Habit, ThinkFilter


@dataclass(frozen=True)
class Chunk:
    """One event of a stream, in no dialect."""

    text: str = ""
    reasoning: str = ""
    finish_reason: str = ""
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    cost: float | None = None
    reasoned: bool = False
    """The usage counts reasoning, which may never have been shown."""
    last: bool = False
    """Nothing follows. A finish reason alone does not say so, because usage comes after it."""


class Answer:
    """Prose is passed on as it comes. JSON is of no use in part, so it is held and cleaned whole."""

    def __init__(
        self,
        connection: Connection,
        habit: Habit,
        *,
        wants_json: bool,
        unopened: bool = False,
        hear_thinking: Callable[[str], None] | None = None,
    ) -> None:
        self._hear_thinking = hear_thinking
        self.complete = False
        self._connection = connection
        self._wants_json = wants_json
        self._habit = habit
        self._filter = ThinkFilter(unopened=unopened and not wants_json)
        self._reasoned = False
        self._text = self._reasoning = self._finish_reason = ""
        self._prompt_tokens: int | None = None
        self._reply_tokens: int | None = None
        self._cost: float | None = None

    def add(self, chunk: Chunk) -> str:
        """The text to show now."""
        if chunk.reasoning:  # The server keeps it apart.
            self._filter.unopened = False
        text = self._filter.feed(chunk.text)
        thinking = chunk.reasoning + self._filter.take_thinking()
        if self._hear_thinking and (thinking or (chunk.text and self._filter.unopened)):
            self._hear_thinking(thinking)
        if chunk.reasoning or chunk.reasoned or self._filter.saw_reasoning:
            self._reasoned = self._habit.thinks = True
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
        finish = Finish(
            self._prompt_tokens, self._reply_tokens, self._finish_reason == "length", self._cost, calls=calls
        )
        still_thinking = self._filter.unopened and finish.hit_limit
        rest = self._json() if self._wants_json else self._filter.flush()
        empty = not rest and not calls and (self._wants_json or not self._text)
        if still_thinking or (finish.hit_limit and (empty or (self._wants_json and self._reasoned))):
            raise failures.OutOfRoom(self._connection, finish)
        if empty:
            raise failures.empty(self._connection, reasoned=self._reasoned)
        self._learn(rest, finish)
        return [rest, finish] if rest else [finish]

    def _learn(self, rest: str, finish: Finish) -> None:
        if self._wants_json:  # A schema can keep a model from thinking, so this shows nothing.
            return
        if self._filter.closed_unopened or split_unopened(self._text + rest):
            self._habit.thinks = self._habit.unopened = True
        elif not (self._reasoned and self._habit.unopened) and not finish.hit_limit:
            self._habit.unopened = False

    def _json(self) -> str:
        text = self._text + self._filter.flush()
        if parse(text) is None and (parts := split_unopened(text)):
            self._reasoned = self._habit.thinks = True
            text = parts[1]
        return text or self._misfiled_json()

    def _misfiled_json(self) -> str:
        """Some servers file a schema's output under reasoning. Real thoughts are never JSON throughout."""
        value = parse(self._reasoning)
        is_json = is_object(value) or list_at(value) is not None
        return self._reasoning.strip() if is_json and self._finish_reason != "length" else ""
