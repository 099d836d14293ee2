"""The patterns that rules can find: a weekly rhythm, a reaction to something, and a way of being answered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from ...language import words
from ...language.calendar_words import WEEKDAY, WEEKDAYS
from ...language.patterns import one_of, pattern
from ...language.vocabulary import STOP_WORDS
from ...model.insights import EVIDENCE_NEEDED, Sign
from ...model.journal import Span
from ...model.reading import MessageInContext

_MOSTLY = 0.75
_MAX_CHARS = 240

_I = r"(?:^\W*|\b(?:i|we)(?:'ve)? )(?:just )?"
_PASTIME = one_of("""
    yoga, pilates, choir, band, pottery, tennis, squash, football, badminton, padel, chess, golf, netball,
    basketball, volleyball, karate, judo, boxing, ballet, salsa, therapy, physio, church, rehearsal
""")
_OUTINGS = [
    (pattern(rf"{_I}went (?!missing|looking)(\w{{3,}}ing)\b"), "go {}"),
    (
        pattern(rf"{_I}(?:went for|(?:got )?back from) an? (?:\w+ )?(run|swim|walk|ride|hike|jog)\b"),
        "go for a {}",
    ),
    (
        pattern(rf"{_I}(?:went to|(?:got )?back from) the (gym|pool|market|library|allotment|sauna)\b"),
        "go to the {}",
    ),
    (pattern(rf"{_I}(?:went to|did|played|had|(?:got )?back from) ({_PASTIME})\b"), "have {}"),
    (
        pattern(rf"{_I}(?:called|rang|phoned) (?:my )?(mum|mom|dad|mother|father|sister|brother|gran)\b"),
        "call their {}",
    ),
]
_ANOTHER_TIME = pattern(rf"\b(?:{WEEKDAY}|ago|last (?!night)|weekend|when i|used to|every|once|in \d{{4}})")
_YESTERDAY = pattern(r"\b(?:yesterday|last night)\b")
_DENIED = pattern(r"n't\b(?! sleep)|\b(?:not|no|never|less|without)\b")
_OF_ANOTHER = pattern(r"\b(?:he|she|they|you|is|gets|has|seems)\b|\bmy \w+ (?:was|felt|had|got|slept)\b")
_FEELINGS = {
    "feel anxious": pattern(r"\b(?:anxious|nervous|stressed|worried|on edge|jittery|panicky)\b"),
    "feel drained": pattern(r"\b(?:drained|exhausted|wiped out|shattered|knackered|worn out|tired)\b"),
    "feel low": pattern(r"\b(?:(?:feel\w*|felt) (?:\w+ )?(?:low|down|flat)|sad|lonely|miserable)\b"),
    "feel better": pattern(
        r"\b(?:feel\w*|felt) (?:\w+ ){0,2}(?:better|great|calm|calmer|happy|happier|good)\b"
    ),
    "sleep badly": pattern(
        r"\b(?:slept (?:\w+ )?(?:badly|terribly)|(?:barely|hardly) slept"
        r"|(?:couldn't|can't) sleep)\b"
    ),
    "get a headache": pattern(r"\b(?:headache|migraine)\b"),
}
_OCCASION = pattern(r"\b(before|after|about|ahead of) ((?:[\w'-]+ ?){1,5})")
_PHRASE_ENDS = pattern(rf"""
    \b(?:again|today|tonight|tomorrow|yesterday|last|next|on|at|in|with|for|and|but|so|as|i|{WEEKDAY})\b
    |(?<=\w )this\b
""")
_NO_OCCASION = frozenset(words.terms("thing things everything hour hours minutes day days week while bit"))
_STYLES = {
    "shorter answers": pattern(r"""
        ^\W*(?:(?:much|a bit|even|make (?:it|that)) )?shorter\b|\btoo (?:wordy|verbose)\b|\btl;?dr\b
        |^\W*(?:that's |that was |way |still )*too long\b|\b(?:be|more) (?:brief|concise)\b
        |\bkeep it (?:short|brief)\b
    """),
    "an example": pattern(r"\b(?:give|show) me an example\b|\bwith an example\b"),
    "plainer words": pattern(
        r"\bin (?:plain|simple|simpler) (?:english|words|terms)\b|\bless jargon\b|\beli5\b"
    ),
    "things step by step": pattern(
        r"\b(?:explain|show me|through it|tell me)\b.{0,120}\bstep[ -]by[ -]step\b"
    ),
    "sources": pattern(r"\bwhat's (?:your|the) source\b|\bcite (?:your |a )?sources?\b"),
}


def signs(said: MessageInContext) -> Iterator[Sign]:
    """A way of being answered is asked for. The rest must be asserted."""
    message, today = said.message, said.message.said_at.date()
    for start, end in said.earnest:
        text, span = message.text[start:end], Span(message.id, start, end)
        if len(text) > _MAX_CHARS:
            continue
        for style, form in _STYLES.items():
            if form.search(text):
                yield Sign("style", f"style {style}", f"Often asks for {style}.", span, today)
        for sign in (*_rhythms(text, span, today), *_reactions(text, span, today)):
            if said.asserts(start, end) and not _DENIED.search(text):
                yield sign


def infer(latest: Sign, seen: Sequence[tuple[date, Span]]) -> tuple[str, list[Span]] | None:
    """The wording and the evidence, if the days on which a pattern was seen bear it out."""
    wording = latest.wording
    if latest.kind == "rhythm" and seen:
        [(weekday, times)] = Counter(day.weekday() for day, _ in seen).most_common(1)
        if times < _MOSTLY * len(seen):
            return None
        wording = f"Tends to {wording} on {WEEKDAYS[weekday]}s."
        seen = [each for each in seen if each[0].weekday() == weekday]
    return (wording, [span for _, span in seen]) if len(seen) >= EVIDENCE_NEEDED else None


def _rhythms(text: str, span: Span, today: date) -> Iterator[Sign]:
    for form, wording in _OUTINGS:
        if (match := form.search(text)) and not _ANOTHER_TIME.search(text):
            day = today - timedelta(days=bool(_YESTERDAY.search(text)))
            what = match[1].lower()
            yield Sign("rhythm", f"rhythm {words.stem(what)}", wording.format(what), span, day)


def _reactions(text: str, span: Span, today: date) -> Iterator[Sign]:
    request = _OCCASION.search(text)
    if request is None or _OF_ANOTHER.search(text):
        return
    phrase = _PHRASE_ENDS.split(request[2])[0].split()
    if not phrase or phrase[-1].lower() in STOP_WORDS or words.stem(phrase[-1].lower()) in _NO_OCCASION:
        return
    noun, when = phrase[-1], "after" if request[1].lower() == "after" else "ahead of"
    counted = len(phrase) > 1 and phrase[0].lower() in ("a", "an", "the", "my", "another", "that")
    named = f"the {noun}" if counted else noun
    for feeling, form in _FEELINGS.items():
        if form.search(text):
            key = f"reaction {feeling} {when} {words.stem(words.fold(noun))}"
            said = "about" if request[1].lower() == "about" else when
            yield Sign("reaction", key, f"Tends to {feeling} {said} {named}.", span, today)
