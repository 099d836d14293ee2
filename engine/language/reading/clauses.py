"""Cutting a sentence where a new statement, request or remark begins, so that each fact stands alone."""

from collections.abc import Iterator

from ..patterns import one_of, pattern
from ..sentences import Range, trimmed
from ..vocabulary import STOP_WORDS

_JOINER = one_of("""
    and, but, so, because, cos, cause, since, as, though, although, plus, also, given, given that, now that,
    seeing as, considering, btw, by the way, and also, and now, but now, anyway, bearing in mind, fyi
""")
_OWN_STATEMENT = r"""
    (?:i|im|ive|we)\b
    |(?:my|our|the) (?:[\w'-]+ ){1,3}(?:is|are|was|has|have|had|can'?t|takes|lives|works|needs|gets|just
    |cost)\b
    |(?:my|our) \w+'s (?:an?|got|allergic|on|been)\b
"""
_REQUEST = r"""
    (?:what|whats|how|where|any|please|pls|suggest|recommend|help|give|tell|find|show|remind|got any)\b
    |why (?:is|are|do|does|did|would|won'?t|can'?t)\b
    |(?:which|who|when) (?:\w+ ){0,2}(?:should|can|do|would) (?:i|you)\b
    |(?:can|could|would|will|do|should|is|are|have) (?:you|u|i|we|there|it|that)\b
"""
_SECOND_VERB = r"(?:live|work|drive|am|take|own|prefer|hate|love|allergic|want|need|it|its|she|he|they)\b"
_CARRIES_ON = one_of(r"""
    \d\S*, [$£€]\S*, which, who, whose, that, where, when, including, like, especially, particularly, not,
    such,
    and, or, with, without, at, in, on, for, from, to, by, until, till, only, once, twice, every, each, about,
    called, named, mostly, usually, unless, except, rather, instead, valid, starting, up, down, as, an?, the
""")

_BOUNDARY = pattern(rf"""
    (?:[,;:] | ?[–—] ?| - | \(| (?={_JOINER}\b))(?:{_JOINER},? ){{0,2}}(?={_OWN_STATEMENT}|{_REQUEST})
    |,? (?:and|but) (?={_SECOND_VERB})
    |, (?!(?:or|and|but|right|correct|\w+n'?t)\b)(?=[\w']+ (?!(?:i|it|he|she|we|they)\?)[^,]{{1,80}}\?$)
    |, (?=(?:it|he|she)(?:'s| is| weighs) (?:an? )?(?:\d|(?-i:[a-z]?[A-Z])))
    |; | (?:btw|by the way),? |(?<!\bis)(?<!\bam)(?<!'[sm]),? so (?!(?:far|much|many|that|long|good)\b)
    (?=\w+ \w+ \w)
    |(?<!have)(?<!there)(?<!\bgot)(?<!\bme) (?=(?:can|could) (?:you|u)\s
    |any (?:ideas|tips|suggestions|advice|recs)\b|what (?:should|can) i )
    |(?:,| ?[–—]| -) (?!{_CARRIES_ON} )(?:but )?(?=[\w']+ (?!(?:and|or) )[\w']+ \w)
""")
_CANNOT_STAND_ALONE = pattern(r"""
    ^(?:(?:my|our) (?:\w+ ){0,2})?\w+$|^(?:when(?:ever)?|while|after|before|until|for|on|in|at|from|as of
    |this|next)\b
    |\b(?:been|type \d|ever|as \w+|such|especially|just)$
""")
_PLAIN_FACT = pattern(r"""
    \b(?:i (?:live in|work (?:at|for|as)|(?:have|own|drive) (?:an?|two|three|four|\d+)|take(?= \d)|prefer)\s
    (?!(?:now|and|but|these|feeling|hunch|suspicion)\b)(?=\w)
    |(?:i'?m|i am) (?:an?|\d+|allergic|from|vegan|vegetarian|married|single)\b)
""")
_FILLER = one_of(r"""
    oh, ok, okay, so, also, and, but, plus, anyway, btw, by the way, fyi, hey, yeah, yep,
    nah, um, ugh, hm+, lol,
    honestly, personally, frankly, basically, just so you know, for context, for the record, for reference,
    heads up, ps, p\.s\., guess what, as you know, like i said, as i said, turns out, it turns out,
    apparently,
    sadly, unfortunately, actually, seriously, to be honest, tbh, wait, oops, quick one, one more thing,
    (?:i(?:'ve| have)? )?changed my mind
""")
_ASIDE = one_of(
    "well, hi, yes, no, right, thanks, sorry, good news, big news, news, quick update, update, correction"
)
_OPENING = pattern(
    rf"(?:[\W_]*(?:{_FILLER}\b[,:!.;-]* +|{_ASIDE}(?:[,:!.;-]+ *| +(?=(?:i|im|we|my)\b))))*[\s*•(-]*"
)


def clauses(text: str, start: int, end: int) -> list[Range]:
    """The clauses of the sentence `text[start:end]`, without words such as "oh, by the way"."""
    found: list[Range] = []
    start = _past_opening(text, start, end)
    for boundary in _BOUNDARY.finditer(text, start, end):
        if start < boundary.start() and _stands_alone(
            text[start : boundary.start()], text[boundary.end() : end]
        ):
            found.append((start, boundary.start()))
            start = _past_opening(text, boundary.end(), end)
    parts = (trimmed(text, *part) for clause in [*found, (start, end)] for part in _run_on(text, *clause))
    return [(a, b) for a, b in parts if a < b]


def _run_on(text: str, start: int, end: int) -> Iterator[Range]:
    """Plain facts with nothing between them: "i live in leeds i work at acme"."""
    if first := _PLAIN_FACT.match(text, start, end):
        for fact in _PLAIN_FACT.finditer(text, first.end(), end):
            if text[start : fact.start()].split()[-1].lower() not in STOP_WORDS:
                yield start, fact.start()
                start = fact.start()
    yield start, end


def _stands_alone(clause: str, following: str) -> bool:
    """ "My wife" waits for "and I"."""
    return bool(_BEGINS_REQUEST.match(following)) or not _CANNOT_STAND_ALONE.search(clause)


def _past_opening(text: str, start: int, end: int) -> int:
    opening = _OPENING.match(text, start, end)
    return opening.end() if opening else start


_BEGINS_REQUEST = pattern(_REQUEST)
