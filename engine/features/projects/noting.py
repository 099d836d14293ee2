"""Which sentences are part of a project's state, and what a short answer chose from."""

import re
from collections.abc import Sequence

from ...language.dates import mentions
from ...language.patterns import pattern
from ...language.sentences import asks, sentences
from ...model.journal import Message, Span
from ...model.projects import NoteKind
from ...model.reading import Statement

THIS_PROJECT = pattern(r"""
    \b(?:this|the current) (?:project|app|book|novel|repo|repository|codebase|manuscript|thesis|site|job
    |client|game|paper|campaign)\b|\b(?:in|for) the (?:project|repo|codebase|manuscript|book)\b
""")
_HERE = pattern(r"^\W*(?:and )?(?:in )?here\b|\bhere\W*$|\bfor this one\b")
_WITHIN = pattern(r"\W*(?:(?:and|also),? )?(?:for|in|on|when|whenever|throughout)\b")
_RULE = pattern(r"""
    \b(?:always|never|from now on|going forward|make sure|must|stick to|(?:don't|do not) (?:use|write|put))\b
    |(?:^|[,:] |\bplease |\b(?:project|repo|codebase|book) )(?:use|write|keep|avoid|spell|cite
    |format|prefer)\b
""")
_EVERYWHERE = pattern(
    r"\b(?:(?:every|all|any)(?: of)?(?: my| our)? projects?|not (?:just|only) (?:in|for))\b"
)
_DUE = pattern(r"""
    \b(?:deadline|due|launch\w*|ship\w*|releas\w+|deliver\w*|submi\w+|go(?:es|ing)? live|hand\w* in|opens
    |(?:done|ready|finished|it|them|draft) (?:by|before))\b
""")
_OPEN = pattern(r"""
    \b(?:(?:need|have|yet) to (?:decide|choose|pick|figure out|work out|settle)|undecided|open question|tbd
    |(?:haven't|not|can't) (?:yet )?(?:decided?|chosen|settled)|(?:not sure|unsure|don't know) (?:yet )?(?:
    whether|if|which|how|what|about)|torn between|up in the air|still open)\b
""")
_WEIGHS = pattern(r"(?m:^)(?>.*?\b(?:should|shall|do) (?:i|we)\b).* or \b")
_DECIDES = pattern(r"""
    \b(?:decided|decision|agreed|settled on|chose|chosen|opted|picked|go(?:ing)? (?:with|for)|went with
    |instead|after all|switch(?:ing|ed)? (?:back )?to|mov(?:ing|ed) (?:it )?to|stick(?:ing)? with
    |scrap\w*|ditch\w*|let's (?:use|do|go|make|keep|drop|cut|call|take|set|move|switch)
    |(?:i|we)(?:'m|'re|'ll| am| are| will)? (?:now )?(?:us(?:e|ing)|drop\w*|cut\w*|keep\w*))\b
""")
_ASSENTS = pattern(r"""
    ^\W*(?:(?:ok(?:ay)?|fine|yes|yeah|yep|sure|right|great|good|agreed)\W+)*(?:(?:let's |we'll |i'll )?(?:do
    |go with|go for|use|take) (?:that|it|this)|go ahead|sounds good|that works|agreed)\b(?: one| then)?\W*$
""")
_LABEL = re.compile(
    r"\b(?i:option|plan|choice|approach|number) ([A-H1-9])\b"
    r"|(?:\b(?i:with|for|take|pick|choose|do)|^\W*+(?:(?i:ok|okay|yes)\W*+)?) ?\b([A-H1-9])"
    r"(?: then| it is| please)?\W*$"
)
_ORDINAL = pattern(r"\bthe (?:first|second|third|fourth|last|former|latter)(?: one| option|\W*$)")
_LISTED = re.compile(r"^[ \t>*#-]*(?:Option )?\(?([A-H1-9])[.):].+$|^ *[-*•] .+$", re.MULTILINE)
_SHORT_WORDS, _OPTION_CHARS, _MAX_OPTIONS, _PROPOSAL_SENTENCES = 12, 160, 8, 2


def kind_of(sentence: str, said: Message, statements: Sequence[Statement], *, names: bool) -> NoteKind | None:
    """`statements` are the reader's, of this sentence. `names` is whether it names the project."""
    if any(each.critical for each in statements):
        return None
    if _OPEN.search(sentence) or (asks(sentence) and _WEIGHS.search(sentence)):
        return "question"
    if asks(sentence):
        return None
    instructs = any(each.kind == "instruction" for each in statements if each.kept)
    scoped = THIS_PROJECT.search(sentence) or _HERE.search(sentence) or (names and _WITHIN.match(sentence))
    if (scoped and _RULE.search(sentence)) or (instructs and (scoped or names)):
        return None if _EVERYWHERE.search(sentence) else "instruction"
    if instructs:
        return None
    if _DUE.search(sentence) and mentions(sentence, said.said_at.date(), ahead=True):
        return "deadline"
    changes = any(each.change and each.attribute in ("project", "plan", "other") for each in statements)
    if _DECIDES.search(sentence) or changes or assents(sentence) or chooses(sentence):
        return "decision"
    kept = [each for each in statements if each.kept]
    return "about" if (kept and names) or any(each.attribute == "project" for each in kept) else None


def assents(sentence: str) -> bool:
    return bool(_ASSENTS.search(sentence))


def label_in(text: str) -> str:
    """The letter or number of the option that it picks, if any."""
    found = _LABEL.search(text)
    return found[1] or found[2] if found else ""


def chooses(sentence: str) -> bool:
    return bool(label_in(sentence) or (_ORDINAL.search(sentence) and len(sentence.split()) <= _SHORT_WORDS))


def options_in(reply: Message, label: str = "") -> list[Span]:
    """The start of each line of its list, if it has a list with that label."""
    lines = list(_LISTED.finditer(reply.text))
    labelled = [line for line in lines if line[1]]
    if len(lines) < 2 or (label and label not in (line[1] for line in labelled)):
        return []
    starts = (labelled or lines)[:_MAX_OPTIONS]
    return [Span(reply.id, each.start(), min(each.end(), each.start() + _OPTION_CHARS)) for each in starts]


def proposal_in(reply: Message) -> list[Span]:
    """A reply ends with what it proposes."""
    prose = sentences(reply.text) if "```" not in reply.text else sentences(reply.text.partition("```")[0])
    return [Span(reply.id, *each) for each in prose[-_PROPOSAL_SENTENCES:]]
