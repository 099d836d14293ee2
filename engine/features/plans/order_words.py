"""The words with which a person orders a change to a plan."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from ...language.calendar_words import WEEKDAY
from ...language.patterns import pattern
from ...language.when.spelling import respelt

Verb = Literal["finish", "drop", "skip", "pause", "resume", "snooze", "remind", "move", "change"]


class Force(IntEnum):
    """How surely the words are about a reminder, and so what is done if they name no plan in hand."""

    FAINT = 0
    """A plan that they name is asked about."""
    PASSING = 1
    """It is changed."""
    LIKELY = 2
    """And if there is none, the reply may say so."""
    SURE = 3


@dataclass(frozen=True)
class Order:
    verb: Verb
    rest: str
    """What names the plan and says when."""
    force: Force
    reason: str = ""
    """The clause before it, as in "I'm away on Friday, so skip the gym"."""


OPENING = r"""^\W*+(?:(?:ok(?:ay)?|k|yes|yep|yeah|thanks|actually|oh|ah|no|nah|sorry|please|just|hey|hm+
    |um+|ugh
    |oops|wait|so|and|also|now|then|right|(?:can|could|would|will) (?:you|u|we)|(?:you|u) can|let'?s
    |go ahead and
    |i(?:'d like| want| need) (?:you )?to(?= \w+ .*\b(?:reminder|alarm))
    |i (?:want|need) you to|i(?: wanna|'?ll|'?m(?: gonna| going to)?| want to)(?= skip| paus))\W++){0,8}"""
_NOUN = r"(?:reminder|alarm|alert|nudge|notification)s?"
_NAG = r"(?:remind|nag|ping|bug|nudge|pester|wake|wak|nagg|bugg|nudg)(?:ing)? me(?: up)?"
_NAMED = rf"(?P<a>(?:the |my )?(?:\w+ ){{1,3}}(?:{_NOUN}|one))"
_WHILE = r"(?:half an hour|\w+ (?:more )?(?:min(?:ute)?|h(?:ou)?r)s?)"
_REST = r"\b(?P<a>.*)"
_FORMS: tuple[tuple[Verb, Force, str], ...] = (
    (
        "finish",
        Force.PASSING,
        r"""(?:(?:it|that)(?:'?s| is) |all |already |i(?:'?ve| have)? (?:already )?)?(?:done|did
        |finished|sorted)
        (?: it| that)?(?P<a> (?:for )?(?:today|tonight)(?:'?s)?)?(?:\W+(?:now|already|thanks|thank you
        |thx|ty|ta|cheers))*\W*$""",
    ),
    ("finish", Force.LIKELY, r"""
        (?:mark|tick|check|cross)(?: off)? (?P<a>.+?) (?:as )?(?:done|off|finished|completed?)\b
        (?P<b>.*)
    """),
    ("finish", Force.LIKELY, rf"(?:tick|check|cross) off{_REST}"),
    ("finish", Force.PASSING, r"(?:done|finished)(?: with|:) (?P<a>.+)"),
    ("resume", Force.LIKELY, rf"(?:resume|un-?pause|re-?enable|reactivate|unmute){_REST}"),
    ("resume", Force.PASSING, r"(?:turn|switch|put)(?P<a>.*) (?:back on|on again)\b(?P<b>.*)"),
    ("resume", Force.SURE, rf"(?:start|keep|carry on|go back to) {_NAG}(?P<a>.*)\bagain\b(?P<b>.*)"),
    ("resume", Force.PASSING, r"(?:restart|start(?=.* again))\b(?P<a>.*)"),
    ("pause", Force.LIKELY, rf"(?:paus(?:e|ing)|suspend|mute|silence|freeze){_REST}"),
    ("pause", Force.PASSING, r"put (?P<a>.+) on (?:hold|pause|ice)\b(?P<b>.*)"),
    ("pause", Force.PASSING, rf"hold(?: off(?: on| with)?|(?= (?:the|my|all)\b)){_REST}"),
    ("skip", Force.LIKELY, rf"(?:skip(?:ping)?|leave out|miss out){_REST}"),
    ("skip", Force.PASSING, rf"""
        not (?P<a>(?:on |this )?(?:today|tonight|tomorrow|week|{WEEKDAY})(?: though| please)?)\W*$
    """),
    ("drop", Force.SURE, rf"""
        (?:stop|quit|don'?t|do not|(?:no|(?:you )?don'?t) (?:need|have) to) {_NAG}{_REST}
    """),
    ("drop", Force.SURE, rf"""
        (?:i |we )?(?:don'?t|do not|no longer|won'?t) (?:need|want)(?! (?:to(?! be)|an?) )(?P<a>.*\b(?:{_NOUN}
        |remind(?:ing|ed))\b.*)
    """),
    ("drop", Force.SURE, rf"""
        (?:no more|enough with|no need for|no(?= (?:\w+ )?{_NOUN} (?:for|on|to\w+|this|next|until)\b)
        |forget) (?P<a>.*\b(?:{_NOUN}|plans?)\b.*)
    """),
    ("drop", Force.PASSING, r"(?:never ?mind|nvm)(?: please| (?P<a>(?:about )?the .*))?\W*$"),
    ("drop", Force.LIKELY, rf"(?:cancel+|cancle|call off){_REST}"),
    ("drop", Force.FAINT, r"(?:turn|switch|shut) (?P<a>.*?)\boff\b(?P<b>.*)"),
    ("drop", Force.FAINT, rf"""
        (?:stop|end|drop|delete|remove|scrap|clear|kill|ditch|bin|wipe|disable|get rid of){_REST}
    """),
    ("snooze", Force.SURE, rf"snooze{_REST}"),
    ("snooze", Force.PASSING, r"(?:(?:remind|ask|ping) me (?:again|later)\b|(?:later|not now)\W*$)(?P<a>.*)"),
    ("remind", Force.PASSING, rf"(?:remind|ask|ping) me{_REST}"),
    ("move", Force.LIKELY, rf"(?:move|postpone|reschedule|delay){_REST}"),
    ("move", Force.PASSING, rf"(?:push|shift|bump|bring|put(?=.* (?:back|off|forward)\b)){_REST}"),
    ("change", Force.PASSING, r"make(?= (?:it|that|the|my|\w+'s)\b)(?P<a>.*)"),
    ("change", Force.PASSING, rf"(?:change|switch|update){_REST}"),
    ("snooze", Force.PASSING, rf"""
        (?:in|another|give me|gimme|(?=\w+ more))(?P<a>(?: another)? ?{_WHILE})\W*$
    """),
    ("pause", Force.PASSING, r"give (?P<a>.+) a (?:rest|break)\b(?P<b>.*)"),
    ("skip", Force.PASSING, r"(?:don'?t bother|no need to bother) with(?P<a>.*)"),
    ("drop", Force.LIKELY, r"take (?P<a>.+) off (?:my|the) (?:list|reminders|plans)\b"),
    ("change", Force.PASSING, r"do (?P<a>the .*) instead\W*$"),
    ("finish", Force.PASSING, r"(?:i(?:'?ve)? )?(?:did|done|sorted) (?P<a>(?:the|my) .*)"),
    # With the plan named first.
    ("change", Force.PASSING, rf"""
        (?:(?:can|could) )?{_NAMED} (?:should |needs to )?be (?P<b>(?:at|on|for) .*)
    """),
    ("drop", Force.PASSING, rf"{_NAMED} (?:can go|can stop|off)(?: now| please)*\W*$"),
    ("finish", Force.PASSING, r"""
        (?!.*(?:\bnot|n't|nearly|almost))(?P<a>(?:\S+ ){1,4}?)(?:is |are )?done[.!]*$
    """),
)  # fmt: skip
_READERS: list[tuple[Verb, Force, re.Pattern[str]]] = [
    (verb, force, pattern(f"{OPENING}(?:{form})")) for verb, force, form in _FORMS
]
_OF_REMINDERS = pattern(rf"\b{_NOUN}\b|\bmy plans\b|\bthe \w+ plan\b")
_OF_ONE = pattern(rf"\bones?\b|\b(?:today|tonight|tomorrow|{WEEKDAY})'s")
_CLAUSE = pattern(r"[,;] | [-–] | (?=(?:so|but|can you|could you) )")
_WHY = pattern(r"""
    (?:[,;]| [-–]) (?:it|he|she|they|there|the|my|no)\b.*| (?:because|cos|coz|cause|(?:as |since )?(?:i
    |im|we))\b.*
""")
_ASKS_FOR_ONE = pattern(r"(?<!that )(?<!to )\bremind me\b")
_CLAUSES_READ = 4


def read_order(sentence: str) -> Order | None:
    text = respelt(sentence.replace("’", "'"))
    for start in [0, *(clause.end() for clause in _CLAUSE.finditer(text))][:_CLAUSES_READ]:
        for verb, force, reader in _READERS:
            if match := reader.match(text[start:]):
                rest = " ".join(filter(None, match.groupdict().values()))
                rest = rest if verb == "remind" else _WHY.sub("", rest)
                if verb != "remind" and _OF_REMINDERS.search(rest):
                    force = Force.SURE
                elif _OF_ONE.search(rest):
                    force = max(force, Force.PASSING)
                if _ASKS_FOR_ONE.search(rest):
                    return None
                if not start or force == Force.SURE or verb in ("skip", "pause") or _OF_ONE.search(rest):
                    return Order(verb, re.sub(r"\s+", " ", f" {rest}"), force, text[:start])
    return None
