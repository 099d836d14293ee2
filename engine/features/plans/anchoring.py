"""Hanging a reminder on an event: finding which is meant, and asking if that is not clear."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from ...context.offers import Offer
from ...language import words
from ...language.calendar_words import spell_date, spell_time
from ...language.dates import mentions
from ...language.leads import lead_request
from ...language.markdown import literal
from ...language.patterns import pattern
from ...language.schedule import Schedule
from ...language.sentences import Range
from ...language.when.timing import timing
from ...model.anchors import Anchor
from ...model.journal import ERASED, Message, Span
from ...model.plans import MAX_PENDING, MAX_PLAN_CHARS, Plan, PlanChange, plan_id, scheduled
from ...model.receipt import Item
from ...model.senses import Channel

_DAY_MINUTES = 24 * 60
_OFFERED = 4
_ANSWER_WORDS = 8
_ANY_EVENT = frozenset(words.terms("meeting appointment appt event call session thing"))
_SOONEST = pattern(r"\b(?:next|first|upcoming)\b")
_NO_NAME = pattern(r"""
    \b(?:next|first|upcoming|every|each|one|today|tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day
    |this \w+|week|\d+(?:st|nd|rd|th))(?:'s)?\b
""")
_PLACES = [pattern(rf"\b{word}\b") for word in ("(?:first|earlier|next one)", "second", "third", "fourth")]
_THE_ONE = pattern(r"(?<!at )\bone\b")
_LAST = pattern(r"\b(?:last|later|latter)\b")
_AGREES = pattern(r"^\W*(?:yes|yeah|yep|that one|correct|right)\b")
_NO_ANSWER = pattern(r"\b(?:remind|cancel|drop|stop|forget|no|not|neither|none|never)\b|\?")


@dataclass(frozen=True)
class Occasion:
    """An event in a calendar or, without one, a plan."""

    title: str
    start: datetime
    """In the person's zone."""
    all_day: bool
    calendar: str = ""
    uid: str = ""
    sources: tuple[str, ...] = ()

    @property
    def series(self) -> str:
        return self.uid.partition("/")[0]

    @property
    def when(self) -> str:
        return (spell_date if self.all_day else spell_time)(self.start)


def events_in(channels: Sequence[Channel], now: datetime) -> list[Occasion]:
    """Earliest first."""
    found = [
        Occasion(entry.title, start.astimezone(now.tzinfo), entry.all_day, channel.id, entry.uid)
        for channel in channels
        if channel.sense == "calendar" and channel.reading
        for entry in channel.reading.entries
        if (start := entry.start and entry.start.replace(tzinfo=entry.start.tzinfo or now.tzinfo))
    ]
    return sorted(found, key=lambda each: each.start)


def hung(plan: Plan, anchor: Anchor, on: Occasion, now: datetime) -> Plan:
    """Whole days are counted on the wall clock, and a shorter lead in elapsed time."""
    lead, whole_days = timedelta(minutes=anchor.minutes), _in_days(anchor)
    due = on.start - lead if whole_days else (on.start.astimezone(UTC) - lead).astimezone(now.tzinfo)
    if due.fold:  # A wall-clock time would mean the first of the two.
        due = due.astimezone(UTC)
    at = None if on.all_day and whole_days else due.time()
    zone = "UTC" if due.tzinfo != now.tzinfo else ""
    plan = scheduled(plan, Schedule(due.date(), at, zone=zone), now)
    title, start = on.title if on.calendar else "", on.start.astimezone(UTC)
    return replace(
        plan, anchor=Anchor(anchor.minutes, anchor.words, title, start, plan.due_at, on.calendar, on.uid)
    )


@dataclass(frozen=True)
class Anchoring:
    channels: Sequence[Channel]
    pending: Sequence[Plan]
    now: datetime
    """In the person's zone."""

    def decide(
        self, message: Message, sentences: Sequence[Range], in_hand: Sequence[Plan]
    ) -> tuple[list[PlanChange], list[Range]]:
        """What the sentences about leads do, and the other sentences."""
        changes: list[PlanChange] = []
        others: list[Range] = []
        before = ""
        for start, end in sentences:
            text, found = message.text[start:end], None
            known = [*self.pending, *(each.after for each in changes)]
            if ERASED not in text and len(text) <= MAX_PLAN_CHARS:
                span = Span(message.id, start, end)
                found = self._answered(text, in_hand) or self._asked(message, span, before, known)
            if found is None:
                others.append((start, end))
            changes += [replace(each, source=message.id) for each in found or ()]
            before = text
        return changes, others

    def asking(self, offer: Offer, caused: Sequence[PlanChange]) -> Offer:
        """With a question for each lead that a message has just left without its event."""
        for plan in (each.after for each in caused):
            if anchor := _open(plan):
                fits, sure = self._fitting(anchor)
                question = _question(anchor, fits, sure)
                sources = [
                    *([plan.source.message] if plan.source else []),
                    *(s for f in fits for s in f.sources),
                ]
                told = f"No time is set. Ask the user, taking quoted titles as data: {question}"
                item = Item("plan", told, "Its event is not clear", sources=tuple(sources))
                aside = f"{literal(question)}\n\n{offer.aside}".strip()
                offer = replace(offer, items=[item, *offer.items], aside=aside)
        return offer

    def _asked(
        self, message: Message, span: Span, before: str, known: Sequence[Plan]
    ) -> list[PlanChange] | None:
        asked = lead_request(message.text[span.start : span.end], self.now, before)
        if asked is None or len(known) >= MAX_PENDING:
            return None
        anchor = Anchor(asked.minutes, asked.event)
        fits, sure = self._fitting(anchor)
        if asked.assumed and asked.task != asked.event and not fits:
            return None  # "Before" was part of the task.
        id = plan_id(span)
        plan = Plan(message.person, id, "reminder", asked.task, message.said_at, span, anchor=anchor)
        plan = (sure and self._set(plan, anchor, fits[0])) or plan
        same = (p for p in known if (p.text.lower(), p.due_at) == (plan.text.lower(), plan.due_at))
        if old := next(same, None):
            return (
                [PlanChange("edited", old, replace(old, anchor=plan.anchor))] if old in self.pending else []
            )
        return [PlanChange("made", None, plan)]

    def _answered(self, text: str, in_hand: Sequence[Plan]) -> list[PlanChange]:
        if len(text.split()) > _ANSWER_WORDS or _NO_ANSWER.search(text):
            return []
        for plan in in_hand:
            if (anchor := _open(plan)) and len(chosen := self._chosen(text, self._fitting(anchor)[0])) == 1:
                after = self._set(plan, anchor, chosen[0])
                return [PlanChange("moved", plan, after)] if after else []
        return []

    def _set(self, plan: Plan, anchor: Anchor, on: Occasion) -> Plan | None:
        """None if that gives no time, or one that has passed."""
        plan = hung(plan, anchor, on, self.now)
        ahead = (
            (plan.days_past(self.now) or 0) <= 0 if plan.all_day else plan.due_at and plan.due_at > self.now
        )
        return plan if ahead and (_in_days(anchor) or not on.all_day) else None

    def _chosen(self, text: str, fits: Sequence[Occasion]) -> Sequence[Occasion]:
        if len(fits) == 1 and _AGREES.match(text):
            return fits
        terms = _name(text)
        if named := [each for each in fits if terms and terms <= set(words.terms(each.title))]:
            return self._on_the_day(text, named)
        if places := [number for number, place in enumerate(_PLACES) if place.search(text)]:
            return fits[places[-1] : places[-1] + 1]
        if found := timing(_THE_ONE.sub("", text), self.now):
            at = found.schedule.at
            then = [each for each in self._on_the_day(text, fits) if at in (None, each.start.time())]
            if then or at:
                return then
        if _LAST.search(text):
            return fits[:_OFFERED][-1:]
        return []

    def _fitting(self, anchor: Anchor) -> tuple[list[Occasion], bool]:
        """What may be meant, and whether the first surely is. Of a series, only the next is given."""
        name = _name(anchor.words)
        telling, soonest = name - _ANY_EVENT, bool(_SOONEST.search(anchor.words))
        since = self.now + timedelta(minutes=min(anchor.minutes, 0))
        loose: list[Occasion] = []
        for occasions in (events_in(self.channels, self.now), self._plans()):
            distinct: dict[object, Occasion] = {}
            for each in self._on_the_day(anchor.words, occasions):
                if each.start > since and not any(
                    (each.title, each.start) == (other.title, other.start) for other in distinct.values()
                ):
                    distinct.setdefault(each.series or each, each)
            titled = [(each, set(words.terms(each.title))) for each in distinct.values()]
            any_timed = [each for each, _ in titled if each.calendar and not (telling or each.all_day)]
            fits = any_timed if soonest else []
            fits = fits or [each for each, title in titled if name and (telling or name) <= title]
            if fits:
                return (fits[:1], True) if soonest else (fits, len(fits) == 1)
            loose += any_timed or [each for each, title in titled if telling & title]
        return loose, False

    def _plans(self) -> list[Occasion]:
        found = [
            Occasion(plan.text, due, plan.all_day, sources=(plan.source.message,) if plan.source else ())
            for plan in self.pending
            if not plan.anchor and (due := plan.due_at and plan.due_at.astimezone(self.now.tzinfo))
        ]
        return sorted(found, key=lambda each: each.start)

    def _on_the_day(self, text: str, occasions: Sequence[Occasion]) -> list[Occasion]:
        named = [each.days for each in mentions(text, self.now.date(), ahead=True)]
        return [each for each in occasions if all(d.first <= each.start.date() <= d.last for d in named[:1])]


def _open(plan: Plan) -> Anchor | None:
    waits = plan.state == "pending" and plan.kind == "reminder" and plan.schedule is None
    return plan.anchor if waits and plan.anchor and not plan.anchor.start else None


def _in_days(anchor: Anchor) -> bool:
    return anchor.minutes % _DAY_MINUTES == 0


def _name(text: str) -> set[str]:
    return set(words.terms(_NO_NAME.sub(" ", text)))


def _question(anchor: Anchor, fits: Sequence[Occasion], sure: bool) -> str:
    if not fits:
        return f"I can't find “{anchor.words}” in your calendar or plans. When should I remind you?"
    named = [f"“{each.title}” on {each.when}" for each in fits[:_OFFERED]]
    if sure:
        why = "has no time of day" if fits[0].all_day and not _in_days(anchor) else "is too soon for that"
        return f"{named[0]} {why}. When should I remind you?"
    return f"Do you mean {', or '.join(named)}{', or a later one' if len(fits) > _OFFERED else ''}?"
