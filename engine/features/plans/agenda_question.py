"""Which part of the agenda a question is after."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, datetime

from ...context.offers import ContextRequest
from ...language.dates import Days, mentions
from ...language.patterns import pattern
from ...language.when import lexicon
from ...language.when.terms import Clock, Part
from ...model.agenda import Stretch, agenda, left_open
from ...model.plans import Plan
from ...model.senses import EVENTS_AHEAD

COMING_DAYS = 7

_GREETING = pattern(r"\bgood (?:morning|afternoon|evening)\b|^\W*(?:morning|afternoon|evening) ?[,.!]")
_LOOKS_BACK = pattern(r"\b(?:was|were)\b")
_ONLY_PLANS = pattern(r"\b(?:remind(?:ers?)?|to-?dos?|to.do list|overdue)\b")
_NEXT = pattern(r"\bnext\b(?! (?:few|couple|\w+ (?:days|weeks)))")
_TODAY = pattern(r"\b(?:day|now|later)\b")


@dataclass(frozen=True)
class Asked:
    stretch: Stretch | None
    """None for the plans alone, whenever they are."""
    events: bool = True
    only_next: bool = False
    open_ended: bool = False
    """Whether no time was named, so that later plans and those with no time belong too."""

    def besides(self, pending: Sequence[Plan], now: datetime) -> list[Plan]:
        """The plans that belong in the answer, though they do not fall in the stretch."""
        stretch = self.stretch
        if self.open_ended:
            wanted = [plan for plan in pending if plan.kind != "thread" or (plan.days_past(now) or 0) <= 0]
        elif stretch and stretch == Stretch.days_from(now, 1):
            wanted = left_open(pending, stretch.start)
        else:
            return []
        within = self._within(pending)
        wanted.sort(key=lambda plan: (plan.due_at is not None, plan.due_at or plan.made_at))
        return [plan for plan in wanted if plan.id not in within]

    def lists(self, pending: Sequence[Plan], now: datetime) -> set[str]:
        """The ids of the plans that the agenda speaks for."""
        if self.only_next:
            return set()
        return self._within(pending) | {plan.id for plan in self.besides(pending, now)}

    def _within(self, pending: Sequence[Plan]) -> set[str]:
        entries = agenda((), pending, self.stretch) if self.stretch else ()
        return {entry.plan.id for entry in entries if entry.plan}


def asking(request: ContextRequest) -> Asked | None:
    if not request.query.asks_agenda:
        return None
    text, now = _GREETING.sub("", request.text), request.now
    today, events = now.date(), not _ONLY_PLANS.search(text)
    ahead, month_first = not _LOOKS_BACK.search(text), request.person.month_first
    named = [each.days for each in mentions(text, today, ahead=ahead, month_first=month_first)]
    times = [term.value for term in lexicon.terms(text, today, month_first)]
    parts = [_hours(each) for each in times if isinstance(each, Part)]
    if not named and _NEXT.search(text):
        return Asked(Stretch(now, Stretch.days_from(now, EVENTS_AHEAD.days - 1).end), events, only_next=True)
    if not (named or parts or _TODAY.search(text) or any(isinstance(each, Clock) for each in times)):
        return Asked(Stretch.days_from(now, COMING_DAYS) if events else None, events, open_ended=True)
    first, last = min((d.first for d in named), default=today), max((d.last for d in named), default=today)
    if last.year >= MAXYEAR or first.year <= MINYEAR:
        return None
    hours = (min(parts)[0], max(parts)[1]) if parts and first == last else (0, 24)
    return Asked(Stretch.of(Days(first, last), now.tzinfo, hours), events)


def _hours(part: Part) -> tuple[int, int]:
    if part.hour < 12:
        return 0, 12
    if part.hour == 12:
        return 11, 15
    return (12, 18) if part.hour <= 17 else (17, 24)
