"""Which readings a message gets: those it asks for, those that bear on it, and those that are unusual."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from ...context.offers import ContextRequest, Offer
from ...language import dates
from ...language.patterns import pattern
from ...model.observations import Observation
from ...model.receipt import Item
from ...model.senses import Nature, Units, Viewpoint
from .reports import ChannelReport

_ASKED, _MATCHES, _BEARS, _UNUSUAL = 1.0, 0.7, 0.5, 0.3
_FRAGMENT_WORDS = 3
_PAST_TENSE = pattern(r"\b(?:was|were|did|been|ever|ago|yesterday|last (?:night|week|month|year))\b")
_UNMARKED_QUESTION = pattern(r"^\W*(?:is|will|was) (?:it|the)\b")
_ABOUT_WHAT_WAS_SAID = pattern(r"\b(?:i|we|you) (?:say|said|tell|told|mention(?:ed)?)\b|\bfavou?rite\b")


@dataclass(frozen=True)
class _Weighed:
    report: ChannelReport
    relevance: float
    unusualness: float
    reason: str

    @property
    def score(self) -> float:
        return self.relevance + self.unusualness


def viewpoint_of(request: ContextRequest, units: Units) -> Viewpoint:
    query = request.query
    today, month_first = request.now.date(), request.person.month_first
    found = dates.mentions(query.text, today, ahead=not looks_back(request), month_first=month_first)
    named = [each.covers for each in found]
    days = dates.Days(min(each.first for each in named), max(each.last for each in named)) if named else None
    return Viewpoint(request.now, units, query.text, query.terms, days)


def looks_back(request: ContextRequest) -> bool:
    """By its tense, since "on Friday" alone could lie either way."""
    return bool(_PAST_TENSE.search(request.query.text))


def enquires(request: ContextRequest) -> bool:
    """Whether a message wants something of the world, and not of the conversation."""
    query, text = request.query, request.text
    fragment = len(text.split()) <= _FRAGMENT_WORDS and not query.tells
    wants = query.asks or query.requests or fragment or bool(_UNMARKED_QUESTION.match(text))
    return wants and not _ABOUT_WHAT_WAS_SAID.search(query.text)


def asks_for(nature: Nature, request: ContextRequest) -> bool:
    past = looks_back(request) and nature.needs == "place"
    return (
        not past
        and bool(nature.question and nature.question.search(request.query.text))
        and enquires(request)
    )


def offer_readings(
    reports: Sequence[ChannelReport], recent: Sequence[Observation], request: ContextRequest
) -> Offer:
    weighed = sorted((_weigh(each, recent, request) for each in reports), key=lambda each: -each.score)
    asked = [each.report for each in weighed if each.relevance == _ASKED]
    related = [each.report for each in weighed if _MATCHES <= each.relevance < _ASKED and enquires(request)]
    return Offer(
        items=[_item(each) for each in weighed if each.score],
        passed_over=[_item(each) for each in weighed if not each.score],
        answer="\n\n".join(report.for_reply() for report in asked),
        clue="\n\n".join(report.for_reply() for report in related),
    )


def offer_absences(off: Iterable[Nature], request: ContextRequest) -> Offer:
    """For a question that only a sense which is off could answer."""
    missing = [nature for nature in off if asks_for(nature, request)]
    if not missing:
        return Offer()
    titles = " and ".join(nature.title.lower() for nature in missing)
    subject = f"{titles} {'sense is' if len(missing) == 1 else 'senses are'}"
    note = Item("sense", f"Your {subject} off. Say so rather than guess.", "You asked, and it is off")
    where = "Senses are turned on in Settings."
    if not request.person.is_owner:
        where = " ".join(
            f"You can add your {each.title.lower()} in Settings, under Senses."
            if each.for_anyone
            else f"The owner can turn on the {each.title.lower()} sense."
            for each in missing
        )
    return Offer([note], answer=f"I don't know: my {subject} off. {where}")


def _weigh(report: ChannelReport, recent: Sequence[Observation], request: ContextRequest) -> _Weighed:
    if report.nature.dated and request.query.asks_agenda:
        return _Weighed(report, 0, 0, "The agenda speaks for it")
    relevance, why_relevant = _relevance(report, request)
    unusualness, why_unusual = max(_unusual(report, recent, request.now), default=(0.0, ""))
    reason = "; ".join(filter(None, [why_relevant, why_unusual])) or "nothing in the message calls for it"
    return _Weighed(report, relevance, unusualness, reason[0].upper() + reason[1:])


def _relevance(report: ChannelReport, request: ContextRequest) -> tuple[float, str]:
    nature, description = report.nature, report.description
    if asks_for(nature, request):
        return _ASKED, "you asked for it"
    if description and description.matches and not looks_back(request):
        return _MATCHES, "it has something you mentioned"
    if nature.topic and nature.topic.search(request.query.text) and not looks_back(request):
        return _BEARS, "it may bear on this"
    return 0.0, ""


def _unusual(
    report: ChannelReport, recent: Sequence[Observation], now: datetime
) -> Iterator[tuple[float, str]]:
    """Only a fresh reading is volunteered."""
    if report.freshness != "fresh" or report.description is None:
        return
    if report.description.pressing:
        yield _UNUSUAL, report.description.pressing
    if place := report.channel.place:
        here_today = place.key, report.nature.name, place.local(now).date()
        for each in recent:
            if (each.place, each.sense, each.at.date()) == here_today:
                yield _UNUSUAL * min(2, each.severity), f"unusually {each.extreme} today"


def _item(weighed: _Weighed) -> Item:
    report = weighed.report
    return Item(
        "sense",
        report.for_prompt(),
        weighed.reason,
        score=round(weighed.score, 2),
        freshness=report.freshness,
        credit=report.nature.credit if report.description else "",
    )
