"""Finding where a reply repeats a memory, since "Noted, a window seat" can bring a dead fact back."""

from collections.abc import Iterator, Sequence

from ..journal import Message, Span
from ..text import words
from ..text.common_words import COMMON_WORDS
from ..text.patterns import pattern
from ..text.sentences import sentences
from .model import Echo, Memory

_ADDRESSED = pattern(r"\byou(?:r|rs)?\b")
_OPENING_SENTENCES = 2


def echoes(reply: Message, memories: Sequence[Memory], answered: str | None) -> Iterator[Echo]:
    """`answered` is the message just before the reply, whose memories one word is enough to echo."""
    for number, (start, end) in enumerate(sentences(reply.text)):
        sentence = reply.text[start:end]
        said = set(words.index_terms(sentence))
        personal = number < _OPENING_SENTENCES or bool(_ADDRESSED.search(sentence))
        for memory in memories:
            if memory.kind != "facet" and _repeats(memory, said, personal, answered in memory.sources):
                yield Echo(memory.id, Span(reply.id, start, end))


def _repeats(memory: Memory, said: set[str], personal: bool, just_told: bool) -> bool:
    claim = memory.claim
    if not (shared := claim.terms & said):
        return False
    if just_told and personal:
        return True
    values = {term for term in claim.terms if _is_code(term) or term in claim.names}
    values |= {
        term for slot in claim.slots for term in slot.value if term not in COMMON_WORDS and len(term) > 2
    }
    telling = len(shared) > 1 or (personal and not shared <= COMMON_WORDS)
    most = len(shared) >= 0.6 * len(claim.terms) and telling
    return most or bool(values & shared and (personal or len(shared) > 1)) or any(map(_is_code, shared))


def _is_code(term: str) -> bool:
    return len(term) >= 4 and any(map(str.isdigit, term)) and not term.startswith(("19", "20"))
