"""Taking inline reasoning, such as `<think>…</think>`, out of an answer as it streams."""

import re
from dataclasses import dataclass

from ...engine.language.thinking import split_unopened

_TAGS = {"<think>": "</think>", "<thinking>": "</thinking>", "[THINK]": "[/THINK]"}
_OPENING = re.compile("|".join(map(re.escape, _TAGS)))


class ThinkFilter:
    """Holds back only what may yet turn out to be reasoning, wherever the pieces were split.

    An answer may also talk about these tags. So one inside backticks is kept, and so is one that
    comes after the answer has begun and is never closed.

    Some chat templates open the block themselves. If it may be `unopened`, everything is held until its
    closing tag comes, or until the end shows that there was none.
    """

    def __init__(self, *, unopened: bool = False) -> None:
        self.unopened = unopened
        self.closed_unopened = False
        self.saw_reasoning = False
        self._held = self._thinking = ""
        self._told = 0
        """How much of the open block has been taken as thinking already."""
        self._closing_tag = ""
        self._begun = False
        self._in_code = False

    def feed(self, piece: str) -> str:
        """The text that is now known to be part of the answer."""
        self._held += piece
        if self.unopened and not self._leave_unopened():
            return ""
        shown = ""
        while self._leave_block() and (opening := _OPENING.search(self._held)):
            shown += self._release(opening.start())
            if self._in_code:
                shown += self._release(len(opening[0]))
            else:
                self._closing_tag, self.saw_reasoning = _TAGS[opening[0]], True
        return shown if self._closing_tag else shown + self._release(self._start_of_partial_tag())

    def take_thinking(self) -> str:
        """The reasoning that has come since this was last asked."""
        if self._closing_tag and not self._begun:
            self._tell(len(self._held) - len(self._closing_tag))
        thinking, self._thinking = self._thinking, ""
        return thinking

    def _tell(self, end: int) -> None:
        start = max(self._told, len(self._closing_tag) - 1)  # The opening tag is shorter by its slash.
        self._thinking += self._held[start : max(start, end)]
        self._told = max(start, end)

    def flush(self) -> str:
        """What was still held back when the answer ended."""
        self.unopened = False
        shown = self.feed("")
        return shown if self._closing_tag and not self._begun else shown + self._release(len(self._held))

    def _leave_unopened(self) -> bool:
        if _OPENING.match(self._held.lstrip()):
            self.unopened = False
        elif parts := split_unopened(self._held):
            self._thinking, self._held = parts
            self.unopened, self.closed_unopened, self.saw_reasoning = False, True, True
        return not self.unopened

    def _leave_block(self) -> bool:
        """Drop the open block if its end has come. True when no block is open."""
        if self._closing_tag and self._closing_tag in self._held:
            self._tell(self._held.index(self._closing_tag))
            self._held, self._closing_tag, self._told = self._held.partition(self._closing_tag)[2], "", 0
        return not self._closing_tag

    def _start_of_partial_tag(self) -> int:
        end = len(self._held)
        starts = range(max(0, end - max(map(len, _TAGS))), end)
        return next((i for i in starts if any(tag.startswith(self._held[i:]) for tag in _TAGS)), end)

    def _release(self, length: int) -> str:
        text, self._held = self._held[:length], self._held[length:]
        text = text if self._begun else text.lstrip()
        self._begun = self._begun or bool(text)
        self._in_code ^= text.count("`") % 2 == 1
        return text


@dataclass
class Habit:
    """What one model's answers have shown of how it reasons."""

    thinks: bool = False
    unopened: bool | None = None
    """Whether its reasoning comes in the answer with only a closing tag. None until that has been seen."""
