"""Finding where a reply repeats a memory, since "Noted, a window seat" can bring a dead fact back."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..language import words
from ..language.common_words import COMMON_WORDS
from ..language.patterns import pattern
from ..language.reading.subjects import name_of
from ..language.sentences import sentences
from ..model.journal import Message, Span
from ..model.memory import Echo, Memory
from ..model.trail import terms_of

_ADDRESSED = pattern(r"\byou(?:r|rs)?\b")
_SUM = pattern(r"(?!(?:19|20)\d\d$|[15]0+$)\d{3,}")
_MONEY = pattern(r"[£$€¥₹฿]|\b(?:pound|dollar|euro|gbp|usd|eur)s?\b")
_OPENING_SENTENCES = 2
_MAX_ALIKE = 2
_ONE_VALUE = ("name", "home", "work", "study", "diet", "medicine", "vehicle", "detail")


def echoes(reply: Message, memories: Sequence[Memory], answered: str | None) -> Iterator[Echo]:
    """`answered` is the message just before the reply, whose memories one word is enough to echo."""
    candidates = [(memory, _terms(memory, answered)) for memory in memories if memory.kind != "facet"]
    for number, (start, end) in enumerate(sentences(reply.text) if candidates else ()):
        sentence = reply.text[start:end]
        said = set(words.index_terms(sentence))
        touched = [memory for memory, terms in candidates if not terms.isdisjoint(said)]
        addressed = bool(touched and _ADDRESSED.search(sentence))
        personal = number < _OPENING_SENTENCES or addressed
        repeated = [
            each
            for each in touched
            if _repeats(each, said, personal, answered in each.sources)
            or (addressed and _alludes(each, said))
        ]
        for memory in repeated if addressed else _singled_out(repeated, said, answered):
            yield Echo(memory.id, Span(reply.id, start, end))


def sums_in(text: str) -> set[str]:
    """Amounts of money that are seldom met by chance."""
    return {term for term in terms_of(text) if _SUM.fullmatch(term)} if _MONEY.search(text) else set()


def copied_sums(reply: Message, given: Sequence[Memory]) -> Iterator[Echo]:
    """A line of a table or a list repeats a memory that its writer was `given` by the figure alone."""
    figures = [(memory, sums) for memory in given if (sums := sums_in(memory.text))]
    for start, end in sentences(reply.text) if figures else ():
        said = sums_in(reply.text[start:end])
        yield from (Echo(memory.id, Span(reply.id, start, end)) for memory, sums in figures if sums & said)


def _terms(memory: Memory, answered: str | None) -> frozenset[str]:
    """Straight after "Odile is covering for my boss", her name alone repeats it."""
    return memory.claim.terms.union(
        words.terms(name_of(memory.subject)) if answered in memory.sources else ()
    )


def _singled_out(repeated: Sequence[Memory], said: set[str], answered: str | None) -> Iterator[Memory]:
    """Words that several episodes have in common name a subject, and retell none of them."""
    alike = Counter(memory.claim.terms & said for memory in repeated if memory.kind == "episode")
    for memory in repeated:
        guarded = memory.kind != "episode" or memory.muted or memory.critical or answered in memory.sources
        if guarded or alike[memory.claim.terms & said] <= _MAX_ALIKE:
            yield memory


def _repeats(memory: Memory, said: set[str], personal: bool, just_told: bool) -> bool:
    claim = memory.claim
    shared = claim.terms & said
    if just_told and personal:
        return True
    telling = len(shared) > 1 or (personal and not shared <= COMMON_WORDS)
    most = len(shared) >= 0.6 * len(claim.terms) and telling
    names_a_value = (personal or len(shared) > 1) and any(_is_value(term, memory) for term in shared)
    return most or names_a_value or any(map(_is_code, shared))


def _alludes(memory: Memory, said: set[str]) -> bool:
    """Said to the person, two of its words are enough, unless both are everyday ones."""
    shared = memory.claim.terms & said
    return len(shared) > 1 and not shared <= COMMON_WORDS


def _is_value(term: str, memory: Memory) -> bool:
    distinctive = term not in COMMON_WORDS and len(term) > 2
    return term in memory.claim.names or (distinctive and memory.attribute in _ONE_VALUE)


def _is_code(term: str) -> bool:
    return len(term) >= 4 and any(map(str.isdigit, term)) and not term.startswith(("19", "20"))
