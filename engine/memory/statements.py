"""From a message's clauses, and the reader's judgement of each, to statements that stand alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..language.english import is_english
from ..language.patterns import pattern
from ..language.reading.claims import is_negated
from ..language.reading.critical_languages import names_a_danger
from ..language.reading.judgement import Judgement, Passage, StatedKind
from ..language.reading.lists import items
from ..language.reading.passages import last_question, unread_part, worded_clauses
from ..language.reading.requests import DICTATED, asked_to_remember, only_asks_to_be_told
from ..language.reading.role_play import sentences_played, still_playing
from ..language.reading.shelf_life import expiry
from ..language.reading.subjects import SOMEONE, other_person
from ..language.sentences import Range, asks, sentences
from ..language.tokens import GAP
from ..language.when.intentions import request_start
from ..model.journal import ERASED, Span
from ..model.memory import as_answer
from ..model.plans import MAX_PLAN_CHARS
from ..model.reading import MessageInContext, Statement

WORTH, MAYBE_CRITICAL, SURELY_CRITICAL = 0.6, 0.2, 0.85
"""The probabilities from which a clause is kept, is asked about, and is always kept without asking."""
_SURELY_WORTHLESS, _FAINTLY_WORTH, _SURELY_A_CHANGE = 0.1, 0.005, 0.9

_FAINTLY_CRITICAL = 0.02
"""Enough to ask about a lasting fact of the person's own. Few clauses in a thousand reach it."""

_CRITICAL_IN_ANY_VOICE = 0.5
"""Nothing pasted or made up is critical. So where the reader finds both, it is unsure, and asks."""

HARM = "Forgetting it could do harm"
_ASKED = "You asked for it to be remembered"
_REASONS: dict[StatedKind, str] = {
    "fact": "You stated it",
    "preference": "You said what you prefer",
    "instruction": "You gave a standing instruction",
    "episode": "You said that it happened",
}
_LISTED = ("allergy", "medicine", "health", "diet")
_POINTS_BACK = pattern(r"(?:it|its|that|thats|they|them|those|only|just|valid|expires|lasts|otherwise)\b")
_JOINED_CHARS, _HEADLINE_WORDS, _LOOK_BACK_CHARS = 320, 3, 400


@dataclass(frozen=True)
class Clause:
    at: Range
    sentence: Range
    played: bool = False
    asked: Range | None = None
    """The words around it that the person asked to have remembered."""


def cut(said: MessageInContext) -> list[Clause]:
    message, text, found = said.message, said.message.text, list[Clause]()
    mine = (m.text for m in said.earlier if m.role == "user" and m.speaker == message.speaker)
    ends, taken = dict(sentences(text)), 0
    dictated = [(at, False) for at in ends.items() if text.startswith(DICTATED, at[0])]
    unread = unread_part(text)
    whole = len(dictated) == len(ends)
    for (start, end), played in dictated if whole else sentences_played(text, playing=still_playing(mine)):
        if start < taken or start in unread:
            continue
        sentence = start, max(end, ends.get(start, end))
        request = asked_to_remember(text[slice(*sentence)])
        if request and start + request[0] < end:  # What follows is taken with any quotation in it.
            asked, taken = (start + request[1][0], start + request[1][1]), sentence[1]
            found += [
                Clause(at, sentence, played) for at in worded_clauses(text, (start, start + request[0]))
            ]
            wanted = worded_clauses(text, asked) or [asked] * (len(ends) == 1)
            found += [Clause(at, sentence, asked=asked) for at in wanted]
        else:
            found += [Clause(at, (start, end), played) for at in worded_clauses(text, (start, end))]
    return [each for each in found if ERASED not in text[slice(*each.at)]]


def passage(said: MessageInContext, clauses: Sequence[Clause]) -> Passage:
    return Passage(said.message.text, [each.at for each in clauses], _question(said))


def statements(
    said: MessageInContext, clauses: Sequence[Clause], judged: Sequence[Judgement]
) -> list[Statement]:
    found: list[Statement] = []
    for asked, group in groupby(zip(clauses, judged, strict=True), key=lambda pair: pair[0].asked):
        in_a_paste = bool(found) and found[-1].voice == "quoted"
        for clause, judgement in _as_asked(said, list(group)) if asked and not in_a_paste else group:
            clause = replace(clause, asked=None) if in_a_paste else clause
            if found and judgement.voice == "quoted" and _opens_alike(said, found[-1], clause):
                judgement = replace(judgement, voice=found[-1].voice)
            new = _statement(said, clause, judgement)
            if found and _carries_on(said, found[-1], new, clause):
                found.append(_joined(said, found.pop(), new))
            else:
                found.append(_standing_alone(said, new, judgement, clause))
    return [item for each in found for item in _item_by_item(said, each)]


def _question(said: MessageInContext) -> str:
    last, message = said.earlier[-1] if said.earlier else None, said.message
    answers = last and (last.role, last.speaker) != (message.role, message.speaker)
    return last_question(last.text) if last and answers and ERASED not in last.text else ""


def _opens_alike(said: MessageInContext, last: Statement, clause: Clause) -> bool:
    """The lines of a list share one voice, however much a long list looks like a paste."""
    before, after = _words(said, last.span), said.message.text[slice(*clause.at)]
    return before.lower().split()[:2] == after.lower().split()[:2]


def _as_asked(
    said: MessageInContext, parts: list[tuple[Clause, Judgement]]
) -> Sequence[tuple[Clause, Judgement]]:
    """Clause by clause where each is worth keeping, so that one can change without the others. Else whole."""
    if all(judgement.worth >= WORTH for _, judgement in parts):
        return parts
    clause, best = max(parts, key=lambda part: (part[1].critical >= MAYBE_CRITICAL, part[1].worth))
    return [(replace(clause, at=clause.asked or clause.at), best)]


def _statement(said: MessageInContext, clause: Clause, judged: Judgement) -> Statement:
    span = Span(said.message.id, *clause.at)
    words = _words(said, span)
    if only_asks_to_be_told(words) and not clause.asked:
        return Statement(span, "request", ruled_out=True)
    voice = "own" if clause.asked else "imagined" if clause.played else judged.voice
    if judged == Judgement() and not clause.asked and asks(words):
        voice = "request"
    passing = Statement(span, voice)
    abroad = names_a_danger(words) if voice == "own" else None
    chance = judged.critical if abroad is None else float(abroad)
    critical = chance >= _worth_asking(passing, judged, words) and not clause.played
    wanted = clause.asked or (voice == "own" and judged.worth >= _worth_needed(said, words))
    changes = voice in ("own", "request") and _tells_of_a_change(judged) and not asks(words)
    if not (critical or ((wanted or changes) and not _is_a_plan(said, clause))):
        return replace(passing, ruled_out=_ruled_out(said, clause, judged))
    if words.endswith("?") and clause.at[0] > clause.sentence[0] and not clause.asked:
        # The mark belongs to the question around it.
        span, words = replace(span, end=span.end - 1), words[:-1]
    kind = "fact" if critical else judged.kind
    return Statement(
        span,
        voice if not (critical or wanted) else "own",
        kept=bool(critical or wanted),
        tentative=not (critical or wanted),
        text=words,
        reason=HARM if critical else _ASKED if clause.asked else _REASONS[kind],
        kind=kind,
        attribute=judged.attribute,
        critical=critical,
        unsure=critical and (chance < SURELY_CRITICAL or passing.borrowed),
        change=judged.change >= 0.5,
    )


def _worth_needed(said: MessageInContext, words: str) -> float:
    """Less for what names its own end: kept, it expires, and otherwise it would be recalled for ever."""
    return _SURELY_WORTHLESS / 2 if expiry(words, said.message.said_at, stated_only=True) else WORTH


def _tells_of_a_change(judged: Judgement) -> bool:
    return judged.change >= _SURELY_A_CHANGE and judged.worth >= _FAINTLY_WORTH


def _worth_asking(statement: Statement, judged: Judgement, words: str) -> float:
    """How likely it must be to be critical."""
    if statement.borrowed or (judged.attribute in ("allergy", "medicine") and is_negated(words)):
        return _CRITICAL_IN_ANY_VOICE
    if statement.voice == "request" or judged.about_another >= 0.5:
        return MAYBE_CRITICAL
    if judged.attribute == "allergy" and judged.worth >= WORTH:
        return _FAINTLY_CRITICAL / 4
    telling = judged.attribute in _LISTED or judged.worth >= WORTH
    return _FAINTLY_CRITICAL if telling and judged.kind != "episode" else MAYBE_CRITICAL


def _ruled_out(said: MessageInContext, clause: Clause, judged: Judgement) -> bool:
    """What code can tell counts in any language, and the reader's "no" only in English."""
    text, words = said.message.text, said.message.text[slice(*clause.at)]
    if clause.played or asks(words) or _is_a_plan(said, clause):
        return True
    refused = judged.voice != "own" or judged.worth < _SURELY_WORTHLESS
    return refused and judged != Judgement() and (is_english(words) or is_english(text))


def _is_a_plan(said: MessageInContext, clause: Clause) -> bool:
    """Whether it is part of a request for a reminder."""
    message, sentence = said.message, said.message.text[slice(*clause.sentence)]
    if message.speaker or len(sentence) > MAX_PLAN_CHARS or sentence.startswith(DICTATED):
        return False
    start = request_start(sentence, message.said_at)
    return start is not None and clause.at[1] > clause.sentence[0] + start


def _carries_on(said: MessageInContext, last: Statement, new: Statement, clause: Clause) -> bool:
    """Whether two are one claim: "it" and what it is, a fact and its shelf life, a headline and its news."""
    if last.borrowed or new.borrowed or new.span.end - last.span.start > _JOINED_CHARS:
        return False
    words = _words(said, new.span)
    if _POINTS_BACK.match(words) and not (clause.asked and last.span.start < clause.asked[0]):
        return new.kept or (last.kept and expiry(words, said.message.said_at) is not None)
    headline = last.kept and last.change and len(last.text.split()) <= _HEADLINE_WORDS
    return headline and new.kept and last.span.start >= clause.sentence[0]


def _joined(said: MessageInContext, first: Statement, second: Statement) -> Statement:
    main = max((second, first), key=lambda each: (each.kept, each.critical, not each.unsure))
    rest = said.message.text[first.span.end : second.span.end]
    return replace(
        main,
        span=replace(first.span, end=second.span.end),
        text=(first.text or _words(said, first.span)) + rest,
        subject=first.subject,
        change=first.change or second.change,
    )


def _standing_alone(said: MessageInContext, new: Statement, judged: Judgement, clause: Clause) -> Statement:
    """With the question that it answers or the person that it means. Lacking those, it is seldom kept."""
    if not new.text:
        return new
    question, needed = _question(said), bool(new.critical or new.change or clause.asked)
    if judged.about_another >= 0.5:
        subject, naming = other_person(new.text, _said_before(said, new.span, question))
        if subject == SOMEONE and naming is None and not needed:
            return Statement(new.span)
        new = replace(new, subject=subject, text=f"{naming}{GAP}{new.text}" if naming else new.text)
    if judged.leans >= 0.5 and question:
        return replace(new, text=as_answer(question, _words(said, new.span)))
    return new


def _said_before(said: MessageInContext, span: Span, question: str) -> str:
    message = said.message
    mine = [m.text for m in said.earlier[-2:] if (m.role, m.speaker) == (message.role, message.speaker)]
    near = message.text[max(0, span.start - _LOOK_BACK_CHARS) : span.start]
    return "\n".join([*(text[-_LOOK_BACK_CHARS:] for text in mine), question, near])


def _item_by_item(said: MessageInContext, whole: Statement) -> Iterator[Statement]:
    words, start = _words(said, whole.span), whole.span.start
    splits = whole.kept and whole.attribute in _LISTED and not (whole.change or whole.unsure)
    listed = items(words) if splits else []
    if not listed:
        yield whole
        return
    before, lead = whole.text.removesuffix(words), words[slice(*listed[0])]
    yield replace(
        whole, span=replace(whole.span, end=start + listed[1][1]), text=before + words[: listed[1][1]]
    )
    for a, b in listed[2:]:
        span = replace(whole.span, start=start + a, end=start + b)
        yield replace(whole, span=span, text=f"{before}{lead}{GAP}{words[a:b]}")


def _words(said: MessageInContext, span: Span) -> str:
    return said.message.text[span.start : span.end]
