"""Holding a model to the person's words: a proposal stands only on a whole statement made in earnest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..language import words
from ..language.patterns import one_of, pattern
from ..language.reading.clauses import clauses
from ..language.reading.critical import is_critical
from ..language.reading.statements import is_request, is_unreal, sort_of
from ..language.sentences import Range
from ..model.journal import ERASED, Span
from ..model.reading import MessageInContext, Proposal
from .rules import belongs_to_a_plan

_MODELS_WORD = 0.5
"""What "critical" from a model counts for as a likelihood: enough only if the words give some sign too."""

_PLEASANTRY = one_of(r"""
    h+m+, u+[hm]+, a+h+, o+h+, (?:ha)+h?, lol, wow, oops, ok(?:ay)?, yes, yeah, yep, no, nope, sure, right,
    alright, hi, hello, hey, bye, goodbye, see you, talk, later, soon, take care, morning, afternoon,
    evening, night, day, thanks?, thx, ty, cheers, a lot, a million, much, appreciated?, sorry, welcome,
    worries, problem, never ?mind, good, great, nice, cool, fine, lovely, perfect, awesome, amazing,
    brilliant, interesting, funny, help(?:s|ful)?, sounds?, makes sense, got it, will do, fair enough,
    agreed?, understand, guess, think, idea, tired, bored, (?:like|love) (?:it|that|this), muchas, gracias,
    hola, merci, beaucoup, bonjour, vielen, danke?, grazie, mille, ciao, obrigad[oa], спасибо
""")
_SMALL_TALK = pattern(rf"\b{_PLEASANTRY}\b|谢谢|你好|好的|ありがとう\w*|こんにちは|(?:ขอบคุณ|สวัสดี)\S*")
_ORDER = one_of("""
    please, pls, fix, tidy, rewrite, reword, proofread, edit, shorten, sort, convert, calculate, try, go on,
    continue, ignore, forget, delete, answer, reply, say, thanks for, thank you for
""")
_TO_THE_ENTITY = pattern(rf"""
    ^(?:{_ORDER}|you|your)\b|:$
    |\b(?:this time|this once|just for now|for (?:this|that) (?:one|answer|reply))\b
""")
_CONDITION = pattern(r"\b(?:if|unless|whether)\b")
_FIRST_PERSON = pattern(r"\b(?:i|im|ive|me|my|we|our)\b")
_HAS_SUBJECT = pattern(r"(?:i|im|ive|we|my|our|the)\b")
_JOINED = pattern(r",? (?:and|but) ")


def statements(said: MessageInContext) -> list[Span]:
    """The clauses of a message that a model may make memories of."""
    text, id = said.message.text, said.message.id
    return [
        Span(id, start, end)
        for sentence in said.earnest
        for start, end in _unconditional(text, _with_subjects(text, clauses(text, *sentence)))
        if _states_something(text[start:end])
        and not belongs_to_a_plan(said.message, Span(id, *sentence), Span(id, start, end))
    ]


def grounded(said: MessageInContext, proposals: Sequence[Proposal]) -> list[Proposal]:
    """Each proposal, widened to each statement that it quotes from, so that no "not" or subject is lost."""
    text, earnest, stated = said.message.text, said.earnest, statements(said)
    return [
        _restated(proposal, span, text[span.start : span.end])
        for proposal in proposals
        if _lies_within(text, proposal.span, earnest)
        for span in stated
        if span.overlaps(proposal.span)
    ]


def _restated(proposal: Proposal, span: Span, statement: str) -> Proposal:
    critical = proposal.critical and is_critical(statement, _MODELS_WORD)
    return replace(proposal, span=span, kind=sort_of(statement) or proposal.kind, critical=critical)


def _lies_within(text: str, quote: Span, ranges: Sequence[Range]) -> bool:
    letters = (at for at in range(quote.start, quote.end) if text[at].isalnum())
    return all(any(start <= at < end for start, end in ranges) for at in letters)


def _with_subjects(text: str, parts: Sequence[Range]) -> list[Range]:
    """Keep "and live in Leeds" with the clause that says who does."""
    whole: list[Range] = []
    for start, end in parts:
        joined = whole and _JOINED.fullmatch(text, whole[-1][1], start)
        carries_on = joined and not (_HAS_SUBJECT.match(text, start) or is_request(text[start:end]))
        whole.append((whole.pop()[0] if carries_on else start, end))
    return whole


def _unconditional(text: str, parts: Sequence[Range]) -> Iterator[Range]:
    """An "if" hangs over the rest of its sentence."""
    for part in parts:
        if _CONDITION.search(text, *part):
            return
        yield part


def _states_something(clause: str) -> bool:
    if ERASED in clause or is_request(clause) or is_unreal(clause) or _TO_THE_ENTITY.search(clause):
        return False
    return len(words.terms(_SMALL_TALK.sub(" ", clause))) >= (1 if _FIRST_PERSON.search(clause) else 2)
