"""Naming topics by the words that set each apart from the others."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...language import words
from ...language.patterns import pattern
from ...language.reading.lexicon import stems
from ...language.reading.topics import opens_a_sentence
from ...model.embedding import Vector
from .gists import telling_terms

KEYWORDS = 8
_UNRELATED = 0.05
_WORD = re.compile(r"[A-Za-zÀ-ɏ]{4,30}(?![\w]|['’](?!s\b))")
_BEFORE_A_NOUN = pattern(r"\b(?:the|an?|my|our|his|her|this|some|of|for|about|in|\d+) $")
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Dr)\.? $")
_MEASURES = stems("""
    gram microgram milligram kilo metre meter litre mile inch degree percent dozen seven eight nine eleven
    twelve thirteen fifteen twenty thirty forty fifty sixty hundred thousand down gonna wanna guys whoa oops
""")
_PHRASE_BONUS, _OTHER_WORD = 1.6, 0.4


class _Use(NamedTuple):
    terms: tuple[str, ...]
    spelling: str
    is_noun: bool


class Keyword(NamedTuple):
    spelling: str
    recurs: bool
    """Whether it came up in more than one of the topic's sittings."""
    score: float


def keywords(said: Mapping[str, Sequence[str]], speakers: Collection[str] = ()) -> dict[str, list[Keyword]]:
    """For each topic, given a text for each of its sittings, its best words and phrases."""
    barred = _MEASURES.union(words.terms(" ".join(speakers)))
    read = {topic: [_uses(text) for text in texts] for topic, texts in said.items()}
    every = [use for each in read.values() for text in each for use in text]
    # A name that opens a sentence is known for one by its use elsewhere.
    names = {use.spelling.lower(): use for use in every if use.spelling.istitle()}
    for use in every:
        if use.is_noun and use.spelling.islower():
            names.pop(use.spelling, None)
    uses = {
        topic: [
            [names.get(use.spelling, use) for use in text if barred.isdisjoint(use.terms)] for text in each
        ]
        for topic, each in read.items()
    }
    spread = Counter(t for each in uses.values() for t in {use.terms for text in each for use in text})
    return {topic: list(_best(each, spread, len(said))) for topic, each in uses.items()}


def by_meaning(
    found: Sequence[Keyword], centre: Vector, vectors: Mapping[str, Vector | None]
) -> list[Keyword]:
    """Reordered so that a word for what the topic is about beats one that only happens to be rare."""

    def worth(keyword: Keyword) -> float:
        vector = vectors.get(keyword.spelling)
        return keyword.score**0.5 * max(_UNRELATED, 0 if vector is None else float(vector @ centre))

    return sorted(found, key=worth, reverse=True)


def _best(
    sittings: Sequence[Sequence[_Use]], spread: Counter[tuple[str, ...]], topics: int
) -> Iterator[Keyword]:
    found: defaultdict[tuple[str, ...], list[_Use]] = defaultdict(list)
    for use in (use for sitting in reversed(sittings) for use in sitting):
        found[use.terms].append(use)
    days = Counter(terms for sitting in sittings for terms in {use.terms for use in sitting})

    def score(terms: tuple[str, ...]) -> float:
        often = days[terms] + 0.3 * min(len(found[terms]) - days[terms], 3)
        is_name = all(word.istitle() for word in found[terms][0].spelling.split())
        phrase = 1 if len(terms) == 1 else _PHRASE_BONUS if len(found[terms]) > 1 or is_name else 0.9
        noun = 1 if any(use.is_noun for use in found[terms]) else _OTHER_WORD
        return often * phrase * noun * math.log(2 + topics / spread[terms])

    taken: set[str] = set()
    count = 0
    for terms in sorted(found, key=score, reverse=True):
        if count < KEYWORDS and taken.isdisjoint(terms):
            taken.update(terms)
            count += 1
            spelling = Counter(use.spelling for use in found[terms]).most_common(1)[0][0]
            yield Keyword(spelling, days[terms] > 1, score(terms))


@lru_cache(maxsize=4_096)
def _uses(text: str) -> Sequence[_Use]:
    telling = dict.fromkeys(term for line in text.splitlines() for term in telling_terms(line))
    stems = ((match, words.stem(words.fold(match[0]))) for match in _WORD.finditer(text))
    single = [(match, _use(match, stem)) for match, stem in stems if stem in telling]
    phrases = [
        _Use(a.terms + b.terms, f"{a.spelling} {b.spelling}", a.is_noun)
        for (first, a), (second, b) in pairwise(single)
        if text[first.end() : second.start()] == " " and a.spelling.istitle() == b.spelling.istitle()
    ]
    unlisted = [_Use((term,), term, True) for term in telling if min(term) > "ɏ"]
    return [*(use for _, use in single), *phrases, *unlisted]


def _use(match: re.Match[str], stem: str) -> _Use:
    text, start = match.string, match.start()
    is_name = match[0].istitle() and not opens_a_sentence(text, start)
    is_noun = is_name or bool(_BEFORE_A_NOUN.search(text, max(0, start - 8), start))
    if match[0].istitle() and (title := _TITLE.search(text, max(0, start - 6), start)):
        return _Use((stem,), title[0] + match[0], True)
    return _Use((stem,), match[0] if is_name else match[0].lower(), is_noun)
