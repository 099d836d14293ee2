"""Reading a sentence beside the ones before it: a request may lean on them, or be completed by an answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ...language import words
from ...language.patterns import pattern
from ...language.reading.passages import unquoted_sentences
from ...language.schedule import Schedule
from ...language.sentences import Range, asks
from ...language.when.intentions import Intention, intention
from ...language.when.reminders import reminder
from ...language.when.requests import request
from ...language.when.spelling import respelt
from ...language.when.timing import PASSED, Timing, timing
from ...model.journal import ERASED, Message, Span
from ...model.plans import MAX_PLAN_CHARS, Plan

_JUST_BEFORE = timedelta(minutes=30)
_SHORT_FORM = pattern(r"""
    (?:\b\d\d?\. ?\d\d?|\b\d\d?(?:st|nd|rd|th)|(?<![a-z])[ap]\.m|\b(?:mon|tues?|wed|thur?s?|fri|sat|sun
    |jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mins?|hrs?))\.$
""")
_GOES_ON = pattern(r"""
    \d|(?:(?-i:to|at|on|in|for|about|that|and|until|except|before|remind|each|every|daily|next|this)\b
    |(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to)day|tomorrow|[ecmp][sd]?t|gmt|utc|cet|bst)\b(?!'| is\b))
""")
_AROUND_AN_ANSWER = pattern(r"""
    \b(?:no|nope|yes|yeah|ok|okay|oh|oops|ah|um+|sorry|then|please|thanks|i|meant?|actually|instead|make|it
    |that|let'?s|say|do|how|what|about|around|maybe|just|at|for|the|one|is|fine|works|would|be|great|try
    |remind|me|in)\b|\W
""")
_THE_OTHER = pattern(r"other|second|latter|alternative")
_EARLY, _LATE = pattern(r"morning|a ?m"), pattern(r"afternoon|evening|(?:to)?night|p ?m")
_NEXT = pattern(r"(?:next|following)(?: week(?: s)?)?")
_AGREES = pattern(r"\W*(?:yes|yeah|yep|ok|okay|sure)(?:\W+please)?\W*")
_A_TASK = pattern(r"\b(?:need|have|got|want|supposed|meant|ought) to\b|\b(?:must|gotta|should)\b")
_OPENS_A_TASK = pattern(r"^\W*(?:to|that|about|of) ")


@dataclass(frozen=True)
class Sentence:
    span: Span
    text: str


@dataclass(frozen=True)
class Hearing:
    now: datetime
    """When it was said, in the person's zone."""
    month_first: bool = False

    def meant(self, sentence: Sentence, before: Sequence[Sentence]) -> tuple[Intention, Sentence] | None:
        """The plan that it asks for, and the sentence that gave the task."""
        alone = self.alone(sentence.text)
        if (
            before
            and (alone is None or alone.lead)
            and (leaning := self._leaning(sentence, before[-1], alone))
        ):
            return leaning, before[-1] if leaning.leans else sentence
        return (alone, sentence) if alone else self._second_try(sentence, before)

    def alone(self, text: str) -> Intention | None:
        return intention(text, self.now, month_first=self.month_first)

    def answer(self, text: str, like: Schedule | None = None) -> Timing | None:
        """Of a sentence that gives a time and nothing else."""
        for each in (text, f"at {text}"):
            found = timing(each, self.now, month_first=self.month_first, like=like)
            if found and not _bare(found.rest):
                return found
        return None

    def settles(self, text: str, plan: Plan) -> Timing | None:
        """The answer to what a confirmation left open: the time of day, or which reading was meant."""
        old, other = plan.schedule, plan.doubt.other
        if plan.kind != "reminder" or plan.reminded_at or (old and old.at and not plan.doubt):
            return None
        if old and other and _picks(text, old, other):
            return Timing(other)
        found = self.answer(text, old)
        if found is None or old is None:
            return found
        new, plain = found.schedule, self.answer(text) or found
        if other and (plain.schedule == other or (new.day == old.day and new.at == other.at != old.at)):
            return Timing(other)
        return found if new.at or plan.doubt else None

    def _leaning(self, sentence: Sentence, on: Sentence, alone: Intention | None) -> Intention | None:
        """Not on a question: "What was the code? Can you remind me?" asks for no plan."""
        asked = request(on.text)
        said = _OPENS_A_TASK.sub("", on.text[asked.end() :]) if asked else on.text
        terms = set(words.terms(said))
        unrelated = (
            alone and on.span.message != sentence.span.message and terms.isdisjoint(words.terms(alone.text))
        )
        if unrelated or not terms or (asks(on.text) and not asked) or self.answer(on.text):
            return None
        found = intention(sentence.text, self.now, before=said, month_first=self.month_first)
        timed = found and (found.schedule or found.lead or found.doubt.unusable)
        return found if timed or _A_TASK.search(said) else None

    def _second_try(
        self, sentence: Sentence, before: Sequence[Sentence]
    ) -> tuple[Intention, Sentence] | None:
        """A new time for the last request, if its own could not be set."""
        earlier = list(before)
        while earlier and (tried := self.answer(earlier[-1].text)) and tried.doubt.unusable:
            earlier.pop()
        asked = request(respelt(earlier[-1].text)) if earlier else None
        if asked is None:
            return None
        leant_on = earlier[-2].text if len(earlier) > 1 else ""
        first = reminder(asked, self.now, respelt(leant_on), self.month_first)
        if not (first and first.timing and first.timing.doubt.unusable):
            return None
        old, doubt = first.timing.schedule, first.timing.doubt
        if doubt.other and (_AGREES.fullmatch(sentence.text) or _picks(sentence.text, old, doubt.other)):
            found = Timing(doubt.other)
        else:
            found = self.answer(sentence.text, old if doubt.unusable == PASSED else None)
        if found is None:
            return None
        schedule = None if found.doubt.unusable else found.schedule
        meant = Intention("reminder", first.task, schedule, further=found.further, doubt=found.doubt)
        return replace(meant, leans=True), earlier[-2 if first.leans else -1]


def sentences_of(message: Message, ranges: Iterable[Range] | None = None) -> list[Sentence]:
    """With those joined again that the dot of a date or of a short form cut in two."""
    text, whole = message.text, list[Range]()
    for start, end in unquoted_sentences(text) if ranges is None else ranges:
        if whole and end - whole[-1][0] <= MAX_PLAN_CHARS and _runs_on(text, whole[-1], (start, end)):
            start = whole.pop()[0]
        whole.append((start, end))
    found = (Sentence(Span(message.id, start, end), text[start:end]) for start, end in whole)
    return [each for each in found if ERASED not in each.text and len(each.text) <= MAX_PLAN_CHARS]


def just_before(message: Message, earlier: Sequence[Message]) -> list[Sentence]:
    """The last few sentences that the person said a short while before this message."""
    own = [
        each
        for each in earlier
        if each.role == "user"
        and not (each.speaker or each.file or each.id == message.id)
        and timedelta(0) <= message.said_at - each.said_at <= _JUST_BEFORE
    ]
    return [sentence for each in own[-3:] for sentence in sentences_of(each)[-2:]]


def _runs_on(text: str, first: Range, second: Range) -> bool:
    if text[first[1] : second[0]] != " " or not _SHORT_FORM.search(text, max(0, first[1] - 12), first[1]):
        return False
    one, two = text[slice(*first)], text[slice(*second)]
    return bool(_GOES_ON.match(two)) and not (request(one) and request(two))


def _bare(text: str) -> str:
    return " ".join(_AROUND_AN_ANSWER.sub(" ", text).split())


def _picks(text: str, chosen: Schedule, other: Schedule) -> bool:
    """Whether these words name the other reading, by what sets it apart."""
    said = _bare(text)
    if chosen.at and other.at and (chosen.at.hour < 12) != (other.at.hour < 12):
        return bool(_THE_OTHER.fullmatch(said) or (_EARLY if other.at.hour < 12 else _LATE).fullmatch(said))
    return bool(_THE_OTHER.fullmatch(said) or (other.day > chosen.day and _NEXT.fullmatch(said)))
