"""Crystallization: a topic that recurs across days becomes a facet of that relationship."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..model.embedding import Vector
from ..model.journal import Message, Span
from ..model.memory import Change, Memory, change, memory_id

DAYS_NEEDED = 4
MAX_FACETS = 5

_MAX_EVIDENCE = 8
_SAME_TOPIC = 0.6


@dataclass(frozen=True)
class Mention:
    message: Message
    span: Span
    names_it: bool
    """Whether the span is the topic's name, and not a sentence that is on it in other words."""


@dataclass(frozen=True)
class Recurrence:
    term: str
    words: str
    mentions: Sequence[Mention]
    """One for each day, oldest first."""
    vector: Vector
    vector_model: str

    @property
    def latest(self) -> Message:
        return self.mentions[-1].message


def crystallize(topic: Recurrence, facets: Sequence[Memory], name: str) -> list[Change]:
    """`facets` are all that this person has had, in any state."""
    message = topic.latest
    if same := next((facet for facet in facets if not facet.rejected and _same_topic(facet, topic)), None):
        grown = _strengthened(same, topic, message)
    else:
        grown = _new_facet(topic, message, name)
    if grown is None:
        return []
    rivals = [facet for facet in facets if facet.state == "live" and facet.id != grown.after.id]
    if len(rivals) < MAX_FACETS:
        return [grown]
    weakest = min(rivals, key=lambda facet: (facet.pinned, facet.strength, facet.touched_at))
    if weakest.pinned or weakest.strength >= grown.after.strength:
        return []
    return [
        grown,
        change("cooled", weakest, "A stronger facet took its place", source=message.id, state="cold"),
    ]


def _same_topic(facet: Memory, topic: Recurrence) -> bool:
    together = len(set(facet.sources) & {mention.span.message for mention in topic.mentions})
    alike = facet.cosine(topic.vector, topic.vector_model) >= _SAME_TOPIC
    return facet.subject == topic.term or alike or 2 * together >= min(len(topic.mentions), _MAX_EVIDENCE)


def _strengthened(facet: Memory, topic: Recurrence, message: Message) -> Change | None:
    new = [each.span for each in topic.mentions if each.message.said_at.date() > facet.touched_at.date()]
    if not (facet.holds and new):
        return None
    return change(
        "reinforced",
        facet,
        "It came up on another day",
        source=message.id,
        state="live",
        strength=facet.strength + len(new),
        touched_at=message.said_at,
        spans=_cited(facet.spans[0], [*facet.spans, *new]),
    )


def _cited(named: Span, evidence: Sequence[Span]) -> tuple[Span, ...]:
    """The words that it is named by come first and stay, so that it goes when they do."""
    return named, *[span for span in evidence if span != named][1 - _MAX_EVIDENCE :]


def _new_facet(topic: Recurrence, message: Message, name: str) -> Change:
    named = next(each.span for each in topic.mentions if each.names_it)
    facet = Memory(
        person=message.person,
        id=memory_id(message.id, f"facet on {topic.term}"),
        kind="facet",
        text=f"{f'{name} and I' if name else 'We'} keep coming back to {topic.words}.",
        spans=_cited(named, [each.span for each in topic.mentions]),
        said_at=message.said_at,
        last_said_at=message.said_at,
        touched_at=message.said_at,
        subject=topic.term,
        attribute="interest",
        strength=len(topic.mentions),
        settled=True,
        vector=topic.vector,
        vector_model=topic.vector_model,
    )
    return Change(
        "crystallized", None, facet, f"It came up on {len(topic.mentions)} different days", message.id
    )
