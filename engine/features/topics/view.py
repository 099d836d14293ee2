"""The map as one reader may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...model.journal import Message
from ...model.memory import Memory
from ...model.topics import Outline
from ...ports.store import Journal
from ...runtime.egress import EgressFilter
from ...runtime.local_only import LocalOnly
from ..subjects.subjects import Card
from .outlining import Survey
from .rendering import render


@dataclass(frozen=True)
class View:
    outlines: Sequence[Outline] = ()
    subjects: Sequence[str] = ()
    drawn_from: Sequence[Message | Memory] = ()
    """What the topics' names and entries were worked out from."""

    def text(self, *, cold: bool = False) -> str:
        return render(self.outlines, self.subjects, cold=cold)

    def cold_area(self) -> str:
        return render([each for each in self.outlines if each.cold], [], cold=True)


async def for_egress(
    local_only: LocalOnly, journal: Journal, person: str, survey: Survey, cards: Sequence[Card], imports: bool
) -> tuple[Survey, list[Card]]:
    """Takes out what may not leave the machine before anything is named or clipped.

    A subject stays behind if any saying of a name or of the relationship in its caption does.
    """
    cited = [id for filed in survey.facts.values() for memory in filed for id in memory.sources]
    cited += [id for card in cards for id in _sources(card)]
    messages = await journal.get(person, list({*survey.messages, *cited}))
    egress = await local_only.egress(person, messages, imports=imports)
    passed = {id for id, message in messages.items() if egress.allows_unmasked([id], message.text)}
    cards = [c for c in cards if passed.issuperset(_sources(c)) and egress.allows((), line_for(c))]
    return _within(survey, passed, egress), cards


def _within(survey: Survey, passed: set[str], egress: EgressFilter) -> Survey:
    ledgers = [
        replace(filing, spans=spans)
        for filing in survey.ledgers
        if (spans := tuple(span for span in filing.spans if span.message in passed))
    ]
    kept = {
        topic: [m for m in filed if passed.issuperset(m.sources) and egress.allows_unmasked((), m.text)]
        for topic, filed in survey.facts.items()
    }
    said = [(f.topic, f.said_at) for f in ledgers] + [(t, m.said_at) for t in kept for m in kept[t]]
    latest = dict(sorted(said, key=lambda pair: pair[1]))
    topics = [
        replace(topic, active_at=latest[topic.id].astimezone(topic.active_at.tzinfo))
        for topic in survey.topics
        if topic.id in latest and topic.id not in egress.topics
        if egress.allows_unmasked((), own := f"{topic.title} {topic.description}")
        and egress.allows_loose(own)
    ]
    shown = {topic.id for topic in topics}
    ledgers = [filing for filing in ledgers if filing.topic in shown]
    messages = {id: message for id, message in survey.messages.items() if id in passed}
    return replace(survey, topics=topics, ledgers=ledgers, messages=messages, facts=kept)


def _sources(card: Card) -> list[str]:
    relation = card.relationships[0].relation
    said = [relation, *card.graph.aliases(relation.subject), *card.graph.aliases(relation.other)]
    return [each.span.message for each in said if each.span]


def line_for(card: Card) -> str:
    return f"{card.name}: {card.caption}"
