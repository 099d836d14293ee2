"""Questions about how a subject went over time, and the subject that is left without the words that ask."""

import re
from collections.abc import Sequence

from .. import words
from ..patterns import pattern

_IN_ORDER = r"""
    chronolog\w+|in (?:(?:what|which) )?(?:order|sequence)(?! to\b| for\b)|what order(?= did)
    |(?:order|sequence) (?:in which|of events)
"""
_ORDER = pattern(rf"\b(?:{_IN_ORDER})\b")
_COURSE = pattern(rf"""
    \b(?:summar(?:y|i[sz]e)|recap|overview|rundown|timeline|history of|story of|{_IN_ORDER}
    |(?:walk|take|talk) me (?:back )?through|catch me up|look back
    |over (?:time|the (?:\w+ )?(?:weeks|months|years))|how (?:has|have|did) [\w' ]{{1,60}} (?:gone|been going)
    |evolved?|progressed|unfolded|(?:come|coming) along)\b
""")
_THEIR_OWN = pattern(r"""
    \b(?:my|our|(?:i|we)(?:'ve| have| had| did|'d)|(?:did|have|had) (?:i|we)|(?:i|we) (?:\w+ed|went|made|took
    |said|told|brought|got|met))\b
""")
_HANDS_OVER_A_TEXT = pattern(r"\b(?:this(?! (?:week|month|year))|these|following|below|attached)\b|:\s|\n\S")
_TALK = frozenset(
    words.terms("""
    summary summarise summarize recap overview rundown timeline chronology chronological history story
    sequence order list walk take talk catch look back give provide tell say mention discuss discussion
    conversation chat session message bring raise cover describe explain go went time evolve progress unfold
    develop change come along throughout across far since start full whole complete brief quick short clear
    detailed thorough main key major different various several thing topic subject point part step stage
    aspect item detail include way please one two three four five six seven eight nine ten first last
    finish end happen
    """)
)
_WORD = re.compile(r"\S+")


def asks_for_a_course(message: str) -> bool:
    """It may be of a public matter, such as a war, unless it also `is_their_own`."""
    return bool(_COURSE.search(message)) and not _HANDS_OVER_A_TEXT.search(message)


def is_their_own(message: str) -> bool:
    return bool(_THEIR_OWN.search(message))


def asks_for_an_order(message: str) -> bool:
    return bool(_ORDER.search(message))


def without_talk(terms: Sequence[str]) -> list[str]:
    return [term for term in terms if term not in _TALK]


def subject_of(message: str) -> str:
    """From the first word that is not about the telling to the last."""
    telling = [word for word in _WORD.finditer(message) if without_talk(words.terms(word[0]))]
    return message[telling[0].start() : telling[-1].end()] if telling else ""
