"""The words that ask to be reminded, as against those that only speak of reminding."""

import re

from ..patterns import pattern

_REQUEST = pattern(r"""
    \b(?:(?:remind|ping|nudge|alert|buzz|poke|nag|bug|prompt|notify|pester|chase|prod) (?:me|us|em)
    |(?:(?<=mind )|(?<=kindly be )|(?<=keep ))reminding me|(?:(?<=need )|(?<=with ))reminding|(?:like|want
    |need) to be reminded
    |(?:(?<=please )|(?<=you )|^)remember me(?= (?:to|at|on|in|tomorrow|every|today) )
    |(?:give|send|shoot|drop|need|want|like|get|have) (?:me |us )?(?:an? |(?=(?:\w+ly )?reminder\b))
    (?:\w+ )?(?:reminder|nudge|ping|buzz
    |shout|poke|prod|heads.up|notification)
    |(?:set|add|make|create|put|schedule|pop|chuck|stick|keep)(?: me)?(?: up| in)?
    \s(?:an? |another )?(?:\w+ )?reminders?
    |(?P<alarm>set (?:me )?(?:an? |my |the )?(?:alarm|timer)|wake me(?: up)?|get me up)
    |(?:don'?t|do not) let me forget|make sure (?:that )?i (?:don'?t forget|remember)
    |help me remember(?= to )
    |(?P<if_timed>(?:tell|message|text|warn|ask) me|let me know|hit me up))\b
    |^\W*(?:please |new |quick |(?:daily|weekly|monthly) )?(?:reminder|remind(?! \w+ of)|(?P<named>alarm
    |timer)(?= for| at| \d))\b(?! (?:me|us|apps?|emails?|is|was|that|you|him|her|them)\b)
    |(?<!\bthe )(?<!\bmy )(?<!\ba )(?<!\bthat )\breminder(?= (?:every|each|daily|tomorrow|tonight|\d))
    |(?<=[,.;] )(?:remind|reminder)(?= (?:please|at|for|\d|an?|the))
""")
_NOT_A_REQUEST = pattern(r"""
    (?:n't|'ll|\b(?:dont|didnt|wont|doesnt|not|never|they|these|those|which|who|will|would|should|might|to|did
    |does|always|usually|often|gonna|he|she|and then|ill|already|even)|\b(?:did|do|why|if|when|how
    |cant) (?:you|u|i)
    |\b(?:she|he|they|it|we|i) (?:can|could|must)|\bhow (?:can|do|would) (?:i|you)|\bstop
    |\b(?:said|says|told (?:me|us)),?)\s$
""")
_ASKED_OF_YOU = pattern(r"""
    \b(?:(?:like|want|need) (?:you|u) to|(?:remember|forget|sure|able|enough|ok) to|i(?:'d| would| should)
    |(?:can
    |could) i
    |if (?:you|u) (?:could|would)|i (?:want|need|would like) to(?= set))\s$
""")
_THEIR_OWN_DOING = pattern(r"\b(?:i|we|ive|i've|she|he)(?: just| have)? $")
_WISH = pattern(r"need|want|like")
_STRETCH, _OVERLAP = 4_000, 200


def request(sentence: str) -> re.Match[str] | None:
    """Its `alarm` needs no task, and its `if_timed` is a request only with a time straight after it."""
    for match in _REQUEST.finditer(sentence):
        window = (sentence, max(0, match.start() - 30), match.start())
        theirs = _THEIR_OWN_DOING.search(*window) and not _WISH.match(match[0])
        if _ASKED_OF_YOU.search(*window) or not (theirs or _NOT_A_REQUEST.search(*window)):
            return match
    return None


def may_ask_for_reminders(text: str) -> bool:
    """Searched in overlapping stretches, as one long search would hold the GIL."""
    starts = range(0, len(text), _STRETCH)
    found = (
        match for start in starts for match in _REQUEST.finditer(text, start, start + _STRETCH + _OVERLAP)
    )
    return any(not match["if_timed"] for match in found)
