"""Naming a topic by the phrases in its own sentences."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ...language import words
from ...language.reading.topics import Phrase, phrases, unlisted_terms
from ...model.embedding import Vector

KEYWORDS = 8
_CANDIDATES = 14
_UNRELATED = 0.05
_PHRASE_BONUS, _PASSING_PAIR, _NO_NOUN = 1.4, 0.9, 0.2


class Keyword(NamedTuple):
    spelling: str
    terms: tuple[str, ...]
    score: float
    is_noun: bool
    has_article: bool
    """Whether it is mostly said with one: "the allotment", but "chess"."""


def candidates(sittings: Sequence[Sequence[str]], speakers: Collection[str] = ()) -> list[Keyword]:
    """Given the sentences of each of a topic's sittings, its likeliest names, best first."""
    barred = set(words.terms(" ".join(speakers)))
    uses: defaultdict[tuple[str, ...], list[tuple[int, Phrase]]] = defaultdict(list)
    for number, sentences in enumerate(sittings):
        for sentence in sentences:
            pieces = [Phrase((0, 0), term, (term,)) for term in unlisted_terms(sentence)]
            for use in (*phrases(sentence), *pieces):
                if barred.isdisjoint(use.terms):
                    uses[use.terms].append((number, use))
    found = (_keyword([use for _, use in each], len({n for n, _ in each})) for each in uses.values())
    return sorted((each for each in found if each.score), key=lambda each: -each.score)[:_CANDIDATES]


def by_meaning(
    found: Sequence[Keyword], centre: Vector, vectors: Mapping[str, Vector | None]
) -> list[Keyword]:
    """Reordered so that a word for what the topic is about beats one that only happens to be rare."""

    def worth(keyword: Keyword) -> float:
        vector = vectors.get(keyword.spelling)
        return keyword.score**0.5 * max(_UNRELATED, 0 if vector is None else float(vector @ centre))

    return sorted(found, key=worth, reverse=True)


def described(found: Sequence[Keyword], taken: Collection[str]) -> tuple[str, str]:
    """A name that no other topic has, and further keywords that share no word with it or each other."""
    best, used = list[str](), set[str]()
    for each in found:
        if used.isdisjoint(each.terms) and (best or words.fold(each.spelling) not in taken):
            used.update(each.terms)
            best.append(each.spelling)
    name = best[0] if best else ""
    return name[0].upper() + name[1:] if name.islower() else name, ", ".join(best[1:KEYWORDS])


def _keyword(uses: Sequence[Phrase], sittings: int) -> Keyword:
    nouns = [use for use in uses if use.is_noun]
    clearest = nouns or [use for use in uses if not use.opens]
    spelt = Counter(use.text for use in clearest) or Counter(use.text.lower() for use in uses)
    spelling, terms = spelt.most_common(1)[0][0], uses[0].terms
    score = sittings + 0.3 * min(len(uses) - sittings, 3)
    if len(terms) > 1:
        settled = len(uses) > 1 or uses[0].is_name
        score *= _PHRASE_BONUS if settled else _PASSING_PAIR * any(use.has_article for use in nouns)
    articles = [use.has_article for use in uses if use.text == spelling]
    return Keyword(
        spelling, terms, score * (1 if nouns else _NO_NOUN), bool(nouns), 2 * sum(articles) > len(articles)
    )
