"""The map as one reader may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...model.journal import IMPORTED, Message
from ...model.memory import Memory
from ...model.topics import Outline
from ...ports.store import Store
from ...runtime.local_only import LocalOnly
from ...runtime.masking import secrets_in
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


@dataclass(frozen=True)
class Sieve:
    """Takes out what may not leave the machine before anything is named or clipped.

    A keyword or a clipped line could keep a part of a key that masking would no longer recognise.
    """

    store: Store
    person: str
    imports: bool
    """Whether imported messages may stay."""

    async def survey(self, survey: Survey) -> Survey:
        facts = [memory for filed in survey.facts.values() for memory in filed]
        passed = await self._passed([*survey.messages, *(id for memory in facts for id in memory.sources)])
        clearance = await LocalOnly(self.store).clearance(self.person, [])
        marked = {mark.filed_under for mark in await self.store.marks.of(self.person)}

        def allowed(text: str) -> bool:
            return clearance.allows([], text) and not secrets_in(text)

        ledgers = [
            replace(filing, spans=spans)
            for filing in survey.ledgers
            if (spans := tuple(span for span in filing.spans if span.message in passed))
        ]
        kept = {
            topic: [memory for memory in filed if passed.issuperset(memory.sources) and allowed(memory.text)]
            for topic, filed in survey.facts.items()
        }
        said = [(f.topic, f.said_at) for f in ledgers] + [(t, m.said_at) for t in kept for m in kept[t]]
        latest = dict(sorted(said, key=lambda pair: pair[1]))
        topics = [
            replace(topic, active_at=latest[topic.id].astimezone(topic.active_at.tzinfo))
            for topic in survey.topics
            if topic.id in latest and topic.id not in marked and allowed(f"{topic.title} {topic.description}")
        ]
        shown = {topic.id for topic in topics}
        ledgers = [filing for filing in ledgers if filing.topic in shown]
        messages = {id: message for id, message in survey.messages.items() if id in passed}
        return replace(survey, topics=topics, ledgers=ledgers, messages=messages, facts=kept)

    async def cards(self, cards: Sequence[Card]) -> list[Card]:
        """A subject stays behind if any saying of a name or of the tie in its caption does."""

        def sources(card: Card) -> list[str]:
            tie = card.ties[0].relation
            said = [tie, *card.graph.aliases(tie.subject), *card.graph.aliases(tie.other)]
            return [each.span.message for each in said if each.span]

        passed = await self._passed([id for card in cards for id in sources(card)])
        clearance = await LocalOnly(self.store).clearance(self.person, [])
        return [c for c in cards if passed.issuperset(sources(c)) and clearance.allows([], line_for(c))]

    async def _passed(self, ids: Sequence[str]) -> set[str]:
        messages = await self.store.journal.get(self.person, list(dict.fromkeys(ids)))
        clearance = await LocalOnly(self.store).clearance(self.person, messages)
        return {
            id
            for id, message in messages.items()
            if clearance.allows([id], message.text) and not secrets_in(message.text)
            if self.imports or not id.startswith(IMPORTED)
        }


def line_for(card: Card) -> str:
    return f"{card.name}: {card.caption}"
