"""The opening sentence: which one may be shown, and joining it to the answer that follows."""

import re
from dataclasses import dataclass

from ...language import words
from ...language.sentences import sentences

_MAX_CHARS = 140
_LOOKING = frozenset(words.terms("let think look check back moment see find recall remember talk time last"))
_VERDICT = re.compile(r"\W*(?:yes|no|yeah|nope)\b", re.IGNORECASE)
_PARTICULAR = re.compile(r"(?<=\s)[A-Z]\w+|\b\w*\d\w*")
_MARKUP = re.compile(r"[<>‹›\[\]*_#|\\]|://")


def vetted(opening: str, message: str, map: str) -> str:
    """One sentence, or nothing. It is written before anything is recalled, so it may not tell anything."""
    if len(opening) > _MAX_CHARS or len(sentences(opening)) != 1 or opening.endswith("?"):
        return ""
    telling = {*words.terms(map), *words.terms(" ".join(_PARTICULAR.findall(opening)))} - _LOOKING
    new = set(words.terms(opening)) - set(words.index_terms(message))
    if new & telling or _VERDICT.match(opening) or _MARKUP.search(opening):
        return ""
    opening = opening.rstrip(",;:—– ")
    return opening + "." * opening[-1:].isalnum()


@dataclass
class Seam:
    """Holds back the start of an answer until it is clear how that follows on from what is `said`."""

    said: str
    _held: str = ""
    _joined: bool = False
    """Whether any of the answer has been let through."""

    def feed(self, piece: str) -> str:
        if self._joined:
            return piece
        self._held += piece
        start = self._held.lstrip()
        if self.said.strip().startswith(start) or not any(map(str.isalnum, self._unrepeated())):
            return ""
        return self.close()

    def close(self) -> str:
        rest = "" if self._joined else self._unrepeated()
        self._joined = self._joined or bool(rest)
        if not (rest and self.said):
            return rest
        # A list, a heading or a fence is one only at the start of a line.
        return ("\n\n" if not rest[0].isalpha() else "" if self.said[-1].isspace() else " ") + rest

    def _unrepeated(self) -> str:
        return self._held.lstrip().removeprefix(self.said.strip()).lstrip()
