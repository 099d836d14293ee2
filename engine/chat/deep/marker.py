"""The marker with which the answering model asks for a search, and keeping it out of the reply."""

import re
from dataclasses import dataclass

from .asking import plain

INVITATION = (
    "If you need a memory that is not here, reply with only <search_memory>a few words</search_memory>. "
    "You can do that once."
)

_LONGEST, _LONGEST_NAME = 400, 20
_NAME = r"search[\s_-]?memory"
_START = re.compile(rf"<[\s/]{{0,4}}{_NAME}", re.IGNORECASE)
_WHOLE = re.compile(
    r"<\s*/[^>]*>"
    r"|<[^>]*/\s*>"
    r"|<[^>]*>\s*+[^<\n]*+(?:\s*</[^>]*>|(?=\s*+(?:<[^/]|[^<])))"
)
_BETWEEN = re.compile(r"[\s/_<-]")
_FRAME = re.compile(rf"</?\s*{_NAME}(?:\s+\w+=)?|</.*|[>/]", re.IGNORECASE | re.DOTALL)


@dataclass
class Sifter:
    """Passes a stream on without its markers, wherever its pieces happen to end."""

    stops: bool
    """Whether nothing after the first search is wanted."""
    phrase: str = ""
    """What the first marker with any words in it asks for."""
    _held: str = ""

    def feed(self, piece: str) -> str:
        self._held += piece
        shown = ""
        while start := _START.search(self._held):
            shown, self._held = shown + self._held[: start.start()], self._held[start.start() :]
            marker = _WHOLE.match(self._held)
            if marker is None and len(self._held) < _LONGEST:
                return shown
            self._take(marker.end() if marker else _LONGEST)
        before, bracket, rest = self._held.rpartition("<")
        may_be_one = bracket and len(rest) < _LONGEST_NAME and "searchmemory".startswith(_letters(rest))
        more, self._held = (before, bracket + rest) if may_be_one else (self._held, "")
        return shown + more

    def close(self) -> str:
        """What was held back and proved to be no marker. One that was never finished counts as one."""
        if _START.match(self._held):
            self._take(len(self._held))
        return "" if _letters(self._held).startswith("search") else self._held

    def _take(self, length: int) -> None:
        self.phrase = self.phrase or plain(_FRAME.sub(" ", self._held[:length]))
        self._held = "" if self.stops and self.phrase else self._held[length:]


def _letters(text: str) -> str:
    return _BETWEEN.sub("", text).lower()
