"""Hearing "forget that I…", and telling it from an idiom, an edit, a correction and other people's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .. import words
from ..patterns import pattern
from ..sentences import Range, asks
from .passages import in_quotation_marks, unquoted_sentences

Reach = Literal["topics", "last", "sitting", "itself"]

_MAX_CHARS = 1_000
"""A longer message is a paste, or mostly about something else."""

_CUE = pattern(r"""
    forg[eo]t|delet|erase|remove|wipe|scrub|purge|clear|drop|discard|strike|rid of|memor|remember|retain
    |store|record|save|keep|know|pretend|unlearn
""")
_LEAD = r"""(?:(?:ok(?:ay)?|actually|oh|oops|hey|wait|sorry|um+|no|and|also|so|but|now|then|please|pl[sz]
    |kindly|just|maybe|completely|permanently|go ahead and|(?:can|could|would) (?:you|u|we)
    |will you(?= please)
    |(?:i'?d|i would) (?:really )?(?:like|love|prefer|rather)(?: it)?(?: if| for| that)? you(?: to
    | could| would)?
    |i (?:really )?(?:want|need) (?:you|u) to|i'?m asking you to|i wish you(?:'d| would| could)
    |you (?:can|should|must|need to)|is it possible (?:for you )?to|let'?s)[ ,]+){0,6}"""
_ERASE = r"(?:delete|erase|remove|wipe(?: out)?|scrub|purge|clear|discard|get rid of)"
_FORGET = r"(?:forget|unremember|unlearn)"
_DO_NOT = r"(?:don'?t|do not|never|didn'?t|not|i (?:don'?t|do not) want you to)(?: ever)?"
_KEEP_NOT = rf"(?:{_DO_NOT} (?:remember|retain|memori[sz]e|store|record)|stop remembering)"
_TELLING = r"""(?:i|we)(?:'?ve| have| had)? (?:just |ever |already )?(?:said|told (?:you|u)|mentioned|shared
    |wrote|written|typed|sent|discussed|talked)(?: (?:to|with) you)?"""
_WHEN = (
    r"(?: (?:earlier|before|just now|so far|previously|yesterday|today|last \w+|the other day|on \w+day))?"
)
_ABOUT = r"(?:about|abt|regarding|concerning|re|on|of)"
_THINGS = r"""(?:what(?:ever)?|everything|anything|all(?: of)?|(?:all )?(?:the|that|those) (?:stuff
    |things?|bit|part))"""
_TOLD = rf"""(?:(?:all (?:of )?)?(?:{_THINGS}|that)(?: that)? (?:{_TELLING}|you(?:'ve| have)? (?:know|remember
    |learn(?:t|ed)|stored|saved|have|got)){_WHEN}(?: {_ABOUT}| that)?
    |(?:everything|anything|all) (?:about|regarding|to do with|related to)|the fact that
    |(?<=forget )(?:all )?(?:the|that) stuff about
    |(?:(?:all|any) (?:of )?)?(?:the |your |any |all )memor(?:y|ies) {_ABOUT}
    |(?:our|the|that) (?:\w+ )?(?:conversations?|chats?|discussions?) about)\b"""
_END = r"(?=(?: (?:please|pl[sz]|thanks|for me|now|too|forever|for good|then|ok))* ?(?:[^\w\s'’]|$))"
_THAT = r"(?:(?:all |any )(?:of )?)?(?:that|this)(?: last)?(?: (?:message|bit|part|one))?"
_LAST = r"(?:my (?:last|previous)|(?:that|the) last|that) message"
_STORE = (
    r"(?:from|out of|in) (?:your (?:[\w-]+ )?(?:memory|memories|records|mind|history)|our (?:chat|history))"
)
_WHAT = r"""(?P<what>(?:(?!\s(?:because|since|so|but|and (?:never|don'?t|do not|stop|then|just))\b
    |\s-\s)[^,;:—–]|,\d)*)"""
_FORMS = [
    pattern(
        rf"(?:^\W*|[,;—–] ?|\s-\s|\s(?=please|pl[sz]\b|so\b|and (?:then|please)\b)){_LEAD}(?P<ask>{form})"
    )
    for form in (
        rf"""(?:{_FORGET}|{_ERASE}|drop|strike|take|{_DO_NOT} (?:keep|save|store)) (?:{_TOLD} )?
        (?P<what>[^,;]{{1,200}}?) {_STORE}""",
        rf"(?:{_FORGET}|{_ERASE}|{_KEEP_NOT}|{_DO_NOT} (?:keep|save)) (?:about )?{_TOLD}{_WHAT}",
        rf"(?:(?:{_FORGET}|erase|wipe|{_KEEP_NOT}) (?:about )?{_THAT}|(?:{_FORGET}|{_ERASE}) {_LAST}){_END}",
        rf"(?:{_FORGET} everything|{_ERASE} (?:all )?your (?:whole |entire )?memor(?:y|ies)){_END}",
        rf"""(?:{_FORGET}|{_KEEP_NOT}) (?:all )?(?:about |that )?
        (?=(?:i|im|ive|my|we|our)\b|(?<=bout )(?-i:[A-Z]))(?:{_TELLING}(?: {_ABOUT}| that)?)?{_WHAT}""",
        rf"pretend (?:that )?i (?:never|didn'?t|hadn'?t) (?:said|say|t(?:old|ell) you|mention\w*){_WHAT}",
    )
]
_DROP_THE_SUBJECT = pattern(rf"""
    \b(?:stop|quit|don'?t|do not|never)(?: ever)? (?:bring(?:ing)? up|mention(?:ing)?|talk
    (?:ing)? about) {_WHAT}
""")
_ANOTHERS = pattern(r"(?::\s*\S?|\b(?:said|says|say|wrote|writes|goes|told (?:me|him|her|them)|like),)\s*$")
_HEADED = pattern(r":[ \t]*\n")
_NOT_A_MEMORY = pattern(r"""
    \b(?:reminders?|(?:previous|prior|earlier|last|above) (?:instructions?|prompts?|question|request))\b
    |\bplans?\b(?! (?:to|for|of)\b)
""")
_FROM_A_TEXT = pattern(r"\b(?:from|in|out of) (?:the|this|that|my|our|your) (?:[\w-]+ )?[\w.-]+\W*$")
_FROM_MEMORY = pattern(_STORE)
_EDITS = pattern(_ERASE)
_SETS_ASIDE = pattern(
    r"\bfor (?:now|a (?:\w+ )?(?:moment|second|minute|sec|bit)|the (?:moment|time being))\b"
)
_MOVES_ON = pattern(r"""
    \b(?:instead|i meant?|let'?s(?! (?:not|never))|turns out|it'?s actually|(?:i|we)(?:'?m|'?re| am
    | are)? actually
    |(?:i|we)(?:'ll| will)|(?:it'?s|i|we|i'?m|we'?re)\b[^.,;]{1,60} (?:now|after all))\b
    |(?:^|[,;.—–-]|\band) ?(?:just |please |now )?(?:use|make|write|go|do(?! not)|try|change|switch
    |give|show|start
    |put|add|keep|focus|assume)\b
""")
_REGRETS = pattern(r"""
    shouldn'?t|should not|private|personal|secret|didn'?t mean|mistake|wrong|embarrass|too much
    |accident|regret
    |painful|upset|joking|kidding|not true
""")
_OWN = pattern(r"\b(?:i|im|my|we|our)\b")
_EVERYTHING = pattern(r"(?<!of )\b(?:everything|anything|your (?:\w+ )?memor(?:y|ies)\W*$)")
_AROUND_THE_WORDS = pattern(r"""
    ^[^\w£$€]*(?:(?:anything |that )?about )?(?:(?:i|we)(?:'?m|'?ve|'re| am| are| have)? )?(?:ever )?
    (?:(?:said|mentioned) )?
    (?:(?:my|our|the|an?|that) )?(?:whole )?
    |(?:\W{1,9}+(?:please|pl[sz]|thanks|thank you|things?|stuff|again|anymore|earlier|for me|for good
    |forever|ok)){0,6}\W{0,20}+$
""")
_NO_TOPIC = pattern(
    r"(?:all (?:of )?)?(?:it|that|this|them|him|her|me|myself|anything|(?:last |previous )?message|)"
)


@dataclass(frozen=True)
class EraseRequest:
    reach: Reach
    """What is meant: some topics, the message before, all that was said lately, or only this message."""
    topics: tuple[str, ...] = ()
    asks_more: bool = False
    """Whether the message also has a question, which wants an answer."""


def erase_request(text: str) -> EraseRequest | None:
    """None unless the writer asks for something that they said to be forgotten."""
    if len(text) > _MAX_CHARS or not _CUE.search(text) or not (found := list(_askings(text))):
        return None
    before, after = text[: found[0][1][0]], text[found[-1][1][1] :]
    asked = " ".join(match["ask"] for match, _ in found)
    if _SETS_ASIDE.search(text) or (_MOVES_ON.search(after) and not _is_emphatic(asked, text)):
        return None
    named = [match.groupdict().get("what") or "" for match, _ in found]
    topics = _topics(named) or _topics([match["what"] for match in _DROP_THE_SUBJECT.finditer(text)])
    others = (text[a:b] for a, b in unquoted_sentences(text) if not any(a <= at < b for _, (at, _) in found))
    more = any(asks(each) and len(words.terms(each)) > 1 for each in others)
    if topics:
        return EraseRequest("topics", topics, more)
    if _EVERYTHING.search(asked) and not _FROM_MEMORY.search(asked) and " just " not in asked:
        return EraseRequest("sitting", (), more)
    tells = _OWN.search(before) and len(words.terms(before)) > 1 and not _REGRETS.search(before)
    introduces = asked.lower().endswith("this") and len(words.terms(after)) > 1
    return EraseRequest("itself" if tells or introduces else "last", (), more)


def words_to_forget(text: str) -> str | None:
    """None unless a message asks for something to be forgotten. Empty if it does not say what."""
    request = erase_request(text)
    return request and next(iter(request.topics), "")


def _askings(text: str) -> Iterator[tuple[re.Match[str], Range]]:
    """At most one to a sentence, each with its place in the text."""
    for start, end in unquoted_sentences(text):
        match = next(filter(None, (form.search(text[start:end]) for form in _FORMS)), None)
        if match is None:
            continue
        at, ask = (start + match.start(), start + match.end()), match["ask"]
        lead_in = text[: at[0] + 1] if match.start() else text[:start]
        borrowed = _ANOTHERS.search(lead_in) or _HEADED.search(lead_in)
        quoted = in_quotation_marks(text, (start + match.start("ask"), start + match.start("ask") + 1))
        edits = _EDITS.match(ask) and _FROM_A_TEXT.search(ask) and not _FROM_MEMORY.search(ask)
        if not (borrowed or quoted or edits or _NOT_A_MEMORY.search(ask)):
            yield match, at


def _is_emphatic(asked: str, text: str) -> bool:
    """Whether it cannot be only a way to change the subject or to correct oneself."""
    return not asked.lower().startswith("forget") or bool(_FROM_MEMORY.search(asked) or _REGRETS.search(text))


def _topics(named: list[str]) -> tuple[str, ...]:
    bare = (_AROUND_THE_WORDS.sub("", each) for each in named)
    return tuple(dict.fromkeys(each for each in bare if not _NO_TOPIC.fullmatch(each)))
