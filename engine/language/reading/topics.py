"""What a sentence is about: its names, and the uncommon words that stand where a noun would."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import words
from ..caches import cached
from ..common_words import COMMON_WORDS
from ..patterns import pattern
from ..sentences import Range
from ..vocabulary import PLEASANTRIES, STOP_WORDS, wordset
from .lexicon import RELATIONS, stems
from .role_words import PETS

_TOKEN = re.compile(r"\b(?:St|Mt|Dr|Mrs?|Ms|[A-Z]\.[A-Z])\.(?= )|\w+(?:[-'’.]\w+)*|\S")
_SPELT = re.compile(r"[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ.-]{1,29}")
_POSSESSIVE = re.compile(r"['’]s$")
_NOT_A_NOUN = pattern(r"(?:ly|[^e]ed|est|ful|ous|ive|able|less|ish)$")
_AN_ACTIVITY, _PLURAL = pattern(r"(?<!th)(?<!morn)(?<!even)ing$"), pattern(r"[^sui]s$")
_PAUSES = wordset(". , ! ? ; and or")
_ARTICLES = wordset("the a an my our his her their your el la los las mi mis le les mon ma der das mein")
_BEFORE_A_NOUN = wordset("of for about in on at with into from some this these those do")
_GRAMMAR = STOP_WORDS | wordset("""
    down among behind beside inside outside toward towards via per gonna wanna gotta kinda
    seven eight nine eleven twelve fifteen twenty thirty forty fifty sixty hundred thousand dozen
""")
_UNREMARKABLE = COMMON_WORDS | stems("""
    school college kitchen bedroom bathroom shop store supermarket street road train station traffic
    shift holiday birthday meal snack clothes laundry bill table window chair lesson guy hobby
    gram microgram milligram kilo metre meter litre mile inch degree percent
""")
"""What comes up in most lives, and so says nothing about this one."""
_PEOPLE = RELATIONS.difference(PETS)
_NAME_WORDS, _MAX_TERMS = 6, 16


class Phrase(NamedTuple):
    at: Range
    text: str
    terms: tuple[str, ...]
    """The same for every form of it."""
    is_name: bool = False
    is_noun: bool = False
    """Whether the words on both sides show it to be a whole noun phrase."""
    has_article: bool = False
    opens: bool = False
    """Whether it opens its sentence, where a capital says nothing."""


class _Token(NamedTuple):
    start: int
    end: int
    text: str
    word: str
    """Folded, without a possessive ending. Empty for grammar, numbers and punctuation."""

    @property
    def common(self) -> bool:
        stem = words.stem(self.word)
        return stem in _UNREMARKABLE or self.word in _PEOPLE or stem in _PEOPLE


@cached(8_192)
def phrases(sentence: str) -> Sequence[Phrase]:
    """Whole names, single words, and pairs of words. No part of a name is a phrase by itself."""
    tokens, found, place = [_token(match) for match in _TOKEN.finditer(sentence)], list[Phrase](), 0
    while place < len(tokens):
        if length := _name_length(tokens, place):
            at = tokens[place].start, tokens[place + length - 1].end
            name = sentence[slice(*at)]
            article = place > 0 and tokens[place - 1].text.lower() == "the"
            if length > 1 or not _is_addressed(tokens, place):
                found.append(Phrase(at, name, tuple(words.terms(name)), True, True, article))
        else:
            found += _starting_at(sentence, tokens, place)
        place += length or 1
    return [each for each in found if each.terms]


def telling_terms(text: str) -> list[str]:
    """Uncommon words, and in scripts that have no list of common ones, all terms."""
    listed = (
        term
        for each in phrases(text)
        if each.is_name or len(each.terms) == 1
        for term in each.terms
        if term not in _UNREMARKABLE or len(each.terms) == 1
    )
    return [*list(dict.fromkeys(listed))[:_MAX_TERMS], *unlisted_terms(text)]


def unlisted_terms(text: str) -> list[str]:
    return [] if text.isascii() else [t for t in words.terms(text) if len(t) > 1 and min(t) > "ɏ"]


def _token(match: re.Match[str]) -> _Token:
    bare = _POSSESSIVE.sub("", match[0])
    word = words.fold(bare) if _SPELT.fullmatch(bare) else ""
    return _Token(match.start(), match.start() + len(bare), match[0], "" if word in _GRAMMAR else word)


def _name_length(tokens: Sequence[_Token], place: int) -> int:
    def capitalised(at: int) -> bool:
        return at < len(tokens) and bool(tokens[at].word) and tokens[at].text[0].isupper()

    if not capitalised(place) or (_opens(tokens, place) and tokens[place].common):
        return 0
    end = place + 1
    while end - place < _NAME_WORDS:
        linked = end < len(tokens) and tokens[end].text in ("of", "de", "&")
        if not capitalised(end + linked):
            break
        end += 1 + linked
    return 0 if end == place + 1 and (_opens(tokens, place) or tokens[place].common) else end - place


def _is_addressed(tokens: Sequence[_Token], place: int) -> bool:
    """Whom one is talking to is not what the talk is about."""
    before, after = tokens[place - 1], tokens[place + 1 : place + 2]
    return (before.text == "," or before.word in PLEASANTRIES) and not (after and after[0].text[0].isalnum())


def _opens(tokens: Sequence[_Token], place: int) -> bool:
    return place == 0 or tokens[place - 1].text in ".!?:*•-"


def _starting_at(sentence: str, tokens: Sequence[_Token], place: int) -> Iterator[Phrase]:
    first, before = tokens[place], tokens[max(0, place - 2) : place]
    if not first.word:
        return
    last = before[-1].text.lower() if before else ""
    after_a_common_word = bool(before) and before[-1].common and not last.endswith("ly")
    article = last in _ARTICLES or (after_a_common_word and before[0].text.lower() in _ARTICLES)
    introduced = article or after_a_common_word or last in _BEFORE_A_NOUN or last.isdigit()
    for length in (1, 2):
        run, following = tokens[place : place + length], tokens[place + length : place + length + 1]
        head = run[-1]
        if len(run) < length or not head.word or (length == 2 and head.text[0].isupper()):
            return
        closed = not following or not following[0].word or following[0].word.endswith(("ed", "ly"))
        evident = article and closed and not head.word.endswith(("ly", "ed"))
        if len(head.word) < 4 - evident or (_NOT_A_NOUN.search(head.word) and not evident):
            continue
        if length == 1:
            stands_alone = introduced and not article and (not following or following[0].text in _PAUSES)
            telling = not head.common or (stands_alone and bool(_AN_ACTIVITY.search(head.word)))
        else:
            telling = not (first.common or _NOT_A_NOUN.search(first.word) or _PLURAL.search(first.text))
        if telling:
            at, terms = (first.start, head.end), tuple(words.stem(each.word) for each in run)
            doubtful = length == 2 and head.common and not _PLURAL.search(head.word)
            is_noun = introduced and closed and not doubtful
            yield Phrase(at, sentence[slice(*at)], terms, False, is_noun, article, _opens(tokens, place))
