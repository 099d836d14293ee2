"""Letting the forms of one word meet, outside English, without knowing the language.

A word has *stems*, itself less a short ending or a proclitic, and *pieces*: its shorter beginnings, and its
ends if it could be a compound. Two words meet when a stem of one is a stem or a piece of the other. Both are
filed as keys beside the word's term, so they are a stored format, and an exact lookup finds them.
"""

import re
from collections.abc import Iterable

from . import words
from .caches import cached
from .common_words import COMMON_WORDS
from .vocabulary import ENGLISH_STOP_WORDS, wordset

_STEM, _PIECE = "_", "__"
"""What a key ends with, so that it is never taken for a term."""
_LONGEST_ENDING, _LONG_STEM = 8, 6
"""After a long stem anything may follow, as in a compound."""
_SHORTEST_HEAD, _SHORTEST_TAIL = 4, 5
_VOWELS = frozenset("aeiouyаеиоуыэюяйьіїєαεηιουωاويهתהוי")
"""With the letters that begin a feminine ending in Arabic and Hebrew."""
_SPELLING = str.maketrans("ёأإآٱةىךםןףץ", "еااااهيכמנפצ")
_POINTS = re.compile("[\u0301\u0591-\u05c7\u0640\u064b-\u065f]")
_ARABIC_PROCLITICS = re.compile("([وف]?)([بكل]?)((?:ال|(?<=ل)ل)?)")
_HEBREW_PROCLITICS = re.compile("(ו?)((?:כ?ש)?)([בכלמ]?)(ה?)")
_WORD = re.compile(r"[^\W\d_]+")
_ONLY_ENGLISH = re.compile(r"\bi am\b|\w(?:['’](?:m|ll|ve|re)|n['’]t)\b")
_SAMPLE_CHARS = 400
_ALSO_FOREIGN = wordset(
    "a also am an as die do had hat he her i in man me no of on over s so son t war was will"
)
"""Frequent in other languages too, and so no sign of English."""


def is_english(text: str) -> bool:
    """By its opening: three English stop words, a contraction, or everyday words for a third of it."""
    opening = text[:_SAMPLE_CHARS].lower()
    said = [word for word in _WORD.findall(opening) if word not in _ALSO_FOREIGN]
    if len(ENGLISH_STOP_WORDS.intersection(said)) >= 3 or _ONLY_ENGLISH.search(opening):
        return True
    return 3 * sum(word in ENGLISH_STOP_WORDS or words.stem(word) in COMMON_WORDS for word in said) >= len(
        said
    )


def filed_forms(terms: Iterable[str], english: bool) -> list[str]:
    """The keys to file beside a text's terms."""
    keys: list[str] = []
    for stems, pieces in map(_parts, _inflected(terms, english)):
        keys += [*(stem + _STEM for stem in stems), *(piece + _PIECE for piece in pieces)]
    return keys


def sought_forms(terms: Iterable[str], english: bool) -> dict[str, list[str]]:
    """For each term that may have other forms, the keys that those are filed under."""
    sought: dict[str, list[str]] = {}
    for term in _inflected(terms, english):
        stems, pieces = _parts(term)
        if stems:
            sought[term] = [*(part + _STEM for part in (*stems, *pieces)), *(stem + _PIECE for stem in stems)]
    return sought


def _inflected(terms: Iterable[str], english: bool) -> list[str]:
    """English has its stemmer, but a word of another script in it has not."""
    return [term for term in terms if not (english and (term.isascii() or _is_latin(term)))]


def _is_latin(word: str) -> bool:
    return min(word) <= "ɏ"


@cached(20_000)
def _parts(term: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A term's stems and pieces. A number or a code has none."""
    word = _POINTS.sub("", term).translate(_SPELLING)
    if len(word) < 3 or words.is_unspaced(word) or any(map(str.isdigit, word)):
        return (), ()
    stems, pieces = set[str](), set[str]()
    for base in _without_proclitics(word):
        stems.add(base)
        if base.startswith("ال") and len(base) >= 5:  # The article and a letter or two are no stem.
            continue
        for cut in range(max(3, min(_LONG_STEM, len(base) - _LONGEST_ENDING)), len(base)):
            ending, at_vowel = len(base) - cut, base[cut] in _VOWELS
            if cut == 3 and not (at_vowel and ending <= 2):  # Three letters begin too many words.
                continue
            short = (
                ending == 1 or (ending == 2 and cut >= 5 - at_vowel) or (ending == 3 and cut >= _LONG_STEM)
            )
            (stems if short else pieces).add(base[:cut])
    if _is_latin(word):
        pieces.update(word[cut:] for cut in range(_SHORTEST_HEAD, len(word) - _SHORTEST_TAIL + 1))
    return tuple(sorted(stems)), tuple(sorted(pieces - stems))


def _without_proclitics(word: str) -> set[str]:
    """Each way to read the word, since the same letters also begin words of their own."""
    found = (_HEBREW_PROCLITICS if "א" <= word[0] <= "ת" else _ARABIC_PROCLITICS).match(word)
    cuts = [found.end(group + 1) for group in range(len(found.groups()))] if found else []
    return {word, *(word[cut:] for cut in cuts if len(word) - cut >= 3)}
