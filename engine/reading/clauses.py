"""Cutting a sentence where a new statement or request begins, so that each fact stands alone."""

from ..text.patterns import one_of, pattern
from ..text.sentences import Range, trimmed

_JOINER = one_of("""
    and, but, so, because, cos, cause, since, as, though, although, plus, also, given, given that, now that,
    seeing as, considering, btw, by the way, and also, and now, but now, anyway, bearing in mind, fyi
""")
_OWN_STATEMENT = r"""
    (?:i|im|ive|we)\b
    |(?:my|our|the) (?:[\w'-]+ ){1,3}(?:is|are|was|has|have|had|can'?t|takes|lives|works|needs|gets|just)\b
    |(?:my|our) \w+'s (?:an?|got|allergic|on|been)\b
"""
_REQUEST = r"""
    (?:what|how|where|which|any|please|pls|suggest|recommend|help|give|tell|find|show|remind|got any)\b
    |(?:can|could|would|will|do|should|is|are|have) (?:you|u|i|we|there|it|that)\b
"""
_SECOND_VERB = r"(?:live|work|drive|am|take|own|prefer|hate|love|allergic)\b"

_BOUNDARY = pattern(rf"""
    (?:[,;:] | ?[–—] ?| - | \(| (?={_JOINER}\b))(?:{_JOINER},? ){{0,2}}(?={_OWN_STATEMENT}|{_REQUEST})
    |,? (?:and|but) (?={_SECOND_VERB})
    |(?:; | (?:btw|by the way),? )
    | (?=(?:can|could) (?:you|u) |any (?:ideas|tips|suggestions|advice|recs)\b|what (?:should|can) i )
    |(?<!\bas)(?<=\w),? (?=(?:for|with|to) (?:my|our) (?:\w+,? ){{1,3}}who)
""")
_NO_VERB_YET = pattern(r"^(?:(?:my|our) (?:\w+ ){0,2})?\w+$")
_LEAD_IN = one_of("""
    oh, ok, okay, so, well, also, and, but, plus, anyway, btw, by the way, fyi, hey, hi, yeah, yes, yep, um,
    ugh, hm+, lol, honestly, personally, frankly, basically, just so you know, for context, for the record,
    for reference, heads up, good news, big news, news, quick update, update, correction, ps, p\\.s\\., sorry,
    guess what, as you know, like i said, as i said, turns out, it turns out, apparently, sadly, unfortunately,
    actually, seriously, to be honest, tbh, thanks, quick one, one more thing, right, for, with, to
""")
_OPENING = pattern(
    rf"(?:[\W_]*{_LEAD_IN}\b(?:[,:!.;-]+ *| +(?=(?:i|im|ive|we|my|our|the|{_LEAD_IN})\b)))*[\s*•(-]*"
)


def clauses(text: str, start: int, end: int) -> list[Range]:
    """The clauses of the sentence `text[start:end]`, without words such as "oh, by the way"."""
    found: list[Range] = []
    for boundary in _BOUNDARY.finditer(text, start, end):
        before = text[start : boundary.start()]
        if boundary[0] != " and " or not _NO_VERB_YET.match(before):  # "My wife and I" is one subject.
            found.append((start, boundary.start()))
            start = boundary.end()
    bare = (_without_opening(text, *clause) for clause in [*found, (start, end)])
    return [(a, b) for a, b in bare if a < b]


def _without_opening(text: str, start: int, end: int) -> Range:
    opening = _OPENING.match(text, start, end)
    return trimmed(text, opening.end() if opening else start, end)
