"""Whether a phrase is what its statement asserts. "A friend who lives in Paris" gives no one a new home."""

from ..patterns import one_of, pattern

_SPEAKER = pattern(r"\b(?:i|we|im|ive)\b|^\W*me\b")
_DOUBTED = pattern(r"""
    \b(?:if|whether|wish|(?<!\bi )(?:thinks?|believes?|reckons?)|thought|assum\w+|pretend\w*|claim\w*|lied)\s
    (?:that )?$
""")
_NOT_DONE = pattern(r"\b(?:almost|nearly|never) $")
_RELATIVE = pattern(r"\b(?:who|whose|which|where|that(?= $))")
_DESCRIBES_SUBJECT = pattern(r"\W*(?:m|am|is|s|re|are)? an? (?:[\w-]+ ){1,3}(?:who|that)\b")
_INFINITIVE = pattern(r"\bto (?:live|settle|work|go|drive|bank|eat|commute|cycle|walk)\b")
_NOT_NOW = pattern(r"""
    \b(?:dream\w* (?:of|about)|plan\w* on|idea of|fancy|miss|missed|imagine|remember|grew up)\s$
""")
_BEFORE_A_VERB = one_of(r"""
    my, our, the, an?, new, first, current, day, main, home, whole, just, now, still, also, all, \w+ly, am,
    is, are, has, have, been, 's, and, but, so
""")
_NO_OTHER_WORDS = pattern(rf"\s*(?:{_BEFORE_A_VERB} )*$")
_NOUN_PHRASE = pattern(r"\s*(?:my|our|the|his|her|their|most|some|half|people|every\w+|they|you)\b")
_THIRD_PERSON = pattern(r"(?:lives|works|goes|drives|banks|commutes|eats)\b")
_PAUSE = pattern(r".*[,:]")


def asserted(statement: str, at: int) -> bool:
    """Whether the phrase that starts `at` is said to hold of the subject, whose words may be left out."""
    lead_in = statement[:at]
    if _NOT_DONE.search(lead_in) or _NOT_NOW.search(lead_in) or _INFINITIVE.match(statement, at - 3):
        return False
    if speaker := next(reversed(list(_SPEAKER.finditer(statement, 0, at + 2))), None):
        between = lead_in[speaker.end() :]
        about_another = _RELATIVE.search(between) and not _DESCRIBES_SUBJECT.match(between)
        return not (about_another or _DOUBTED.search(lead_in[: speaker.start()]))
    lead_in = _PAUSE.sub("", lead_in, count=1)
    if _NO_OTHER_WORDS.match(lead_in) or _DESCRIBES_SUBJECT.match(lead_in):
        return True
    return not (_NOUN_PHRASE.match(lead_in) or _THIRD_PERSON.match(statement, at))
