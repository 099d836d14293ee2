"""Whether a clause is worth remembering, and as what."""

import re
from typing import Literal

from ..patterns import one_of, pattern
from ..sentences import asks
from .claims import IS_BETTER, read_claim
from .cues import Cue, change_cue
from .lexicon import FAMILY
from .shelf_life import is_short_lived
from .subjects import SELF, read_subject

Sort = Literal["fact", "preference", "instruction", "episode"]

_ADVERB = one_of(r"""
    really, just, also, still, now, actually, finally, recently, always, usually, normally, often, only,
    never, currently, mostly, absolutely, definitely, strongly, generally, much, even, already, totally,
    kinda, do, particularly, simply, officially, both, all, honestly, strictly, typically, greatly,
    completely, no longer
""")
_ADVERBS = rf"""(?:{_ADVERB} ){{0,3}}"""
_I = rf"(?:i|we|im|ive)(?:'(?:m|ve|re|d))? {_ADVERBS}(?:(?:am|are|have|had|been) {_ADVERBS}){{0,2}}"

REMEMBER = pattern(r"""
    (?:^|(?<=[,.;] ))\W*(?:(?:please|pls|hey|oh|also|and|ok|can you|could you|will you|i want you to
    |i need you to|just),? )*
    (?:remember|don'?t forget|do not forget|never forget|keep in mind|bear in mind|make a note|note(?= that
    |:))
    (?! (?:when|how|what|where|who|the time|to)\b| (?:me|us)\W*$)(?: that| this)?\b[\s,:-]*
""")

_COMMAND = one_of(r"""
    write, make(?! (?:that|it)), give, show, find, list, help, explain, suggest, recommend, book, draft,
    tell, remind, let, compare, describe, create, send, check, plan, summari[sz]e, translate, add, put,
    any, order, pick, choose, search, proofread, rewrite, edit, fix, review, read, improve, shorten, correct,
    forget(?= (?:that|about|what|my|i)), erase, delete, ignore, recap, catch(?= me up), sum(?= up)
""")
_REQUEST = pattern(rf"""
    ^(?:please |pls |just )?{_COMMAND}\b(?! (?:\w+ )?(?:is|are|was|has|starts|meets|moved)\b)
""")
_UNREAL = pattern(r"""
    ^(?:if|unless|maybe|perhaps|hopefully)\b|\b(?:i|we) wish\b|\b(?:might|would(?! (?:rather|prefer|never))
    |could)\b
    |\b(?:i|we)'d (?!(?:much |really )?(?:rather|prefer|never|been))
""")
_OF_THE_MOMENT = one_of(r"""
    think, thinking, thought, guess, wonder, wondering, hope, hoping, mean, see, know, understand, agree,
    appreciate, suppose, believe, looking (?:for|to|into|forward), trying to,
    need(?= (?:help|some|a|an|to|you)), want(?= (?:to|you|some|a|an)), wanted, sure, curious, glad, sorry,
    asking, considering, feel like, wait, happy to, excited, confused, tired, bored, hungry,
    back(?! up| to \w+ing),
    here(?! on),
    fine, good, ok, okay, done(?! with), forgot, heard, a (?:quick )?question, no idea, get it,
    like (?:that|this|it|the idea|your|how|the sound), love (?:that|this|it|the idea|your|how|you), said,
    told you, asked
""")
_PASSING = pattern(rf"""
    ^(?:i|we)(?:'ll| will| should| shall| can(?! (?:only|never|no|not))\b(?!')| must| bet)\b
    |^{_I}(?:was |were )?(?:not |don'?t |didn'?t |can'?t )?{_ADVERBS}{_OF_THE_MOMENT}\b
    |^(?:you|u) (?:just |keep )?(?:got|getting|said|saying|told|mentioned|asked|think|thought|spel\w+)\b
""")
_ONE_OFF = pattern(
    r"\b(?:this time|this once|for (?:this|that) (?:one|answer|reply|question)|just for now)\b"
)
_HEADING = pattern(r"\w+(?: \w+)?:")
_STANDING = pattern(rf"""
    ^(?:please |pls )?(?:(?:always|never)(?! (?:mind|been|had|heard|seen|thought|again|a|the|\w+ed)\b)
    |call me|(?:don'?t|do not) (?:ever|call me|use)|stop (?:using|calling|saying|adding|asking)
    |keep (?:your |all |the )?(?:answers|replies|responses)|when(?:ever)? (?:i ask|you))\b
    |^(?:from now on|going forward|in (?:the )?future),? (?!(?:i|we|my|it)\b)
    |^(?:please )?(?:answer|reply|respond|use|give|write|keep|be|talk|speak)\b.*\b(?:from now on
    |going forward|always)\b
    |^{_I}(?:want|need|like) you to (?:always|never)\b
""")
_LIKING = one_of(r"""
    like, love, enjoy, adore, prefer, hate, dislike, detest, loathe, despise, stand, avoid, refuse,
    rather, into, keen, fond, interested in, care for,
    (?:a |an )(?:\w+ ){0,2}(?:fan|aversion|dislike|preference), gone off, steer clear, averse, opposed,
    vegan, vegetarian, pescatarian, learn (?:best|better), value,
    find (?:\w+ ){1,6}(?:boring|annoying|too|overwhelming|distracting|stressful|tedious|un\w+), insist,
    favou?r
""")
_TASTE = pattern(rf"""
    \b{_I}(?:(?:don'?t|do not|can'?t|cannot|not|won'?t|will not) {_ADVERBS})?{_LIKING}\b
    |\b(?:i|we) (?:always|never|only|exclusively|strictly|don'?t|do not|won'?t|will not)\s
    (?!(?:have|had|know|think|need|remember|get|got|see|manage|seem|\w+ed)\b)
    |\b(?:my (?:\w+ )?(?:favou?rite|go-to|preference)|not my thing|not for me|works? best for me)\b
    |^(?:love|hate|prefer|can'?t stand|not a fan|big fan|not keen)\b(?! (?:it|that|this|you)\b)
""")
_FIRST_PERSON = pattern(rf"\b(?:{_I}\w|(?:my|our) \w|mine (?:is|are) \S|they\S* \w+ (?:me|us) \w)")
_OPENS_A_FACT = one_of(r"""
    allergic, live, living, doing(?! (?:so|it|that|this)),
    work(?:ing)? (?:at|for|as|in|from|on), moved, moving, relocated, started,
    starting, quit, stopped, gave up, sold, bought,
    got (?:\d+|a|an|my|the|rid|promoted|married|engaged|divorced), adopted, switched, swapped, changed,
    joined, left, finished, cancell?ed, signed, booked, been, went, took, taking, drive, driving, own,
    have (?:a|an|two|three), staying, parked, turned, broke, sprained, lost, dropped, based, born,
    studying, learning, training, using, back (?:on|to|in|at), no more, off the, down to, up to, traded,
    replaced, upgraded, came off, new \w+, am, flying, renting, retired, passed, ran, baked, made,
    wake up, get up, aiming for, hosting
""")
_DID = r"(?:[a-z]{2,}[^e]ed|(?:re)?(?:built|did|set|made)|got|had to \w+|put|hit|cut|dug|gave|found)"
_NO_SUBJECT = pattern(rf"""
    ^{_ADVERBS}(?:{_OPENS_A_FACT}\b|{_DID} (?:(?:my|our|the|an?|up|down|in|off|out|over) \w|\d))
""")
_HAS_VALUE = pattern(r"""
    ^(?!(?:here|let|what)'s)
    (?:(?:[\w-]+ ){0,2}\w+'s|(?:[\w'-]+ ){1,6}?(?:is|are|was|has|have|will be|moved|changed|got|went|starts?
    |ends?|expires?|runs?|now|meets?|go(?:es)? out|comes?|costs?|opens?|closes?|leaves?))\b.*
    (?:\d|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day|\btomorrow|(?-i:[a-z] [A-Z][a-z]))
    |^(?:[\w'-]+ ){0,5}(?:password|passcode|code|combo|pin|key|address|deadline|number)\b.{0,40}?(?: is\b|:
    |'s)
""")
_ELSEWHERE = pattern(r"""
    \b(?:mi|mis|mia|mio|yo|soy|tengo|vivo|je|j'\w+|mon|ma|mes|ich|meine?
    |eu|minha|meu|sou|moro|ho|sono|ik)\b \w
""")
_OTHER_SCRIPT = re.compile(r"^(?!请|帮|ช่วย|ขอ|谢谢|ありがと|спасибо)(?:\W*[^\W\d_a-zà-ɏ]){5}", re.IGNORECASE)
_TRAIT = pattern(rf"""
    (?:vegan|vegetarian|pesc[ae]tarian|teetotal|(?:gluten|dairy)[- ]free|married|single|divorced|widowed
    |retired|\d\d ?(?:years old|y/?o)|(?:\d|one|two|three|four|five|no) {one_of(",".join(FAMILY))}s?)
    (?:,? \(?(?:aged?|since|for|with|and|\d)\b.*)?\W*
""")
_A_REMARK = pattern(r"(?:it|that|this|there)(?:'s| is| was)\b(?!.*\b(?:i|we|my|our|me|us|now|instead)\b)")
"""Such as "it was the blue one", which means nothing away from its conversation."""
_POINTS_BACK = pattern(r"\b(?:it|them|that|this|those)\W*$")
_HAPPENED = pattern(rf"""
    ^(?:[\w' ]{{0,30}}, |(?:yesterday|today|last \w+) )?(?:{_I}|{_ADVERBS})
    (?:(?:accidentally|almost|nearly) )?
    (?:[a-z]+[^e]ed|went|had|was|were|did|didn'?t|saw|met|made|took|ran|ate|came|gave|won|lost|left|sold|quit|broke
    |spent|found|flew|drove|wrote|fell|got back|swam|slept|paid|sent|rode)\b
""")
_LASTS = pattern(rf"""
    ^(?:{_I}|{_ADVERBS})(?:was |were )?(?:moved|relocated|started|joined|adopted|switched|swapped|changed
    |based
    |married|engaged|divorced|retired|promoted|diagnosed|born|turned|signed up|upgraded|named|called|scared
    |settled|unemployed|(?:registered|enrolled|employed|insured|stationed) (?:at|with|in|as|by)
    |went (?:\w+ )?(?:vegan|vegetarian)|took up|replaced|traded|raised|increased|lowered|upped|parked)\b
""")


def is_trait(item: str) -> bool:
    """Whether an item of a list says something of its writer, though it has no verb: "vegan", "2 kids"."""
    return bool(_TRAIT.fullmatch(item))


def is_request(clause: str) -> bool:
    return asks(clause) or bool(_REQUEST.match(clause))


def is_unreal(clause: str) -> bool:
    return bool(_UNREAL.search(clause))


def sort_of(clause: str) -> Sort | None:
    """What kind of memory a clause makes, or None if it is passing talk."""
    if _ONE_OFF.search(clause) or _HEADING.fullmatch(clause):
        return None
    if _STANDING.search(clause) and not asks(clause):
        return "instruction"
    if is_request(clause) or is_unreal(clause) or _PASSING.match(clause):
        return None
    reading = read_subject(clause)
    if reading.subject == SELF and (_TASTE.search(clause) or IS_BETTER.match(clause)):
        return "preference"
    if not _is_personal(clause, reading.subject):
        return None
    rest = reading.rest.strip()
    return "episode" if _HAPPENED.match(rest) and not _LASTS.match(rest) else "fact"


def _is_personal(clause: str, subject: str) -> bool:
    """Whether it is about the speaker's own life, and not the world at large."""
    if subject not in (SELF, "someone") or any(rule.search(clause) for rule in (_ELSEWHERE, _OTHER_SCRIPT)):
        return True
    claim = read_claim(clause)
    if not (claim.terms or claim.ended or claim.verb) or (_A_REMARK.match(clause) and not claim.slots):
        return False
    changes = (
        change_cue(clause) == Cue.CHANGED
        or claim.ended
        or (change_cue(clause) and (claim.choices or claim.names))
    )
    if not (claim.terms or changes) and _POINTS_BACK.search(clause):
        return False
    worded = any(rule.search(clause) for rule in (_FIRST_PERSON, _NO_SUBJECT, _HAS_VALUE))
    return bool(worded or changes or claim.slots or (claim.terms and is_short_lived(clause)))
