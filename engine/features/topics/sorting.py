"""Deciding which topic each message and memory goes under."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ...language.reading.subjects import SELF
from ...model.journal import Message, Span
from ...model.memory import Change, Memory, change, memory_id
from ...model.profile import aspect_of
from ...model.reading import MessageInContext
from ...model.topics import FIXED, HOT, IDENTITY, MAX_TOPICS, OTHER, Filing, Gist, Topic
from .gists import closeness, joined, memory_gist

BELONGS = 0.42
_CARRIES_ON = 0.14
"""What a topic gains by being the one that the sitting was last on."""
_PER_TERM, _PER_TERM_ALONE = 0.2, 0.33
"""What a shared term is worth beside a cosine, and where there is none."""
_MAX_SHARED = 2.5
_TO_FOUND = 2
"""The telling terms needed to start a topic, for a message of which nothing is kept."""
_WORTH_OF_A_DAY = timedelta(days=30)


class Sorter:
    """Holds one batch's decisions, each of which bears on the next."""

    def __init__(self, topics: Sequence[Topic], known: Sequence[Filing]) -> None:
        """`known` are the filings that the batch's sittings and memories have already."""
        self.topics = {topic.id: topic for topic in topics}
        self.changed: set[str] = set()
        self.folded: list[str] = []
        self.filings: dict[str, Filing] = {}
        self._known = {filing.id: filing for filing in known}
        in_order = sorted(known, key=lambda filing: filing.said_at)
        self._topic_of = {span.message: filing.topic for filing in known for span in filing.spans}
        self._last = {filing.sitting: filing.topic for filing in in_order}
        self._parts = {(filing.sitting, filing.topic): filing for filing in in_order}
        self._holders: defaultdict[str, set[str]] = defaultdict(set)
        for topic in topics:
            self._index(topic)

    def has(self, message: Message) -> bool:
        return message.id in self._topic_of

    def file_message(self, read: MessageInContext, gist: Gist, span: Span) -> None:
        message = read.message
        id = self._closest(gist, self._last.get(message.sitting))
        if id is None and len(gist.terms) < (1 if read.kept else _TO_FOUND):
            return
        id = id or self._found(message)
        self._touch(id, message.said_at, gist)
        part = self._parts.get((message.sitting, id)) or Filing(
            memory_id(message.id, f"filed {message.revision}"), id, message.said_at, message.sitting
        )
        part = replace(part, spans=(*part.spans, span), said_at=max(part.said_at, message.said_at))
        self.filings[part.id] = self._parts[message.sitting, id] = part
        self._topic_of[message.id] = self._last[message.sitting] = id

    def file_memory(self, memory: Memory) -> str:
        """Returns its topic. One that is filed already stays where it is."""
        if filed := self._known.get(memory.id):
            return filed.topic
        around = self._topic_of.get(memory.sources[0])
        id = IDENTITY if is_identity(memory) else self._closest(memory_gist(memory), around) or around
        id = id if id and (id in self.topics or id in FIXED) else OTHER
        self._touch(id, memory.said_at)
        self.filings[memory.id] = Filing(memory.id, id, memory.said_at)
        return id

    def likenesses(self, gist: Gist) -> dict[str, float]:
        """For each topic that can attract. From `BELONGS` up, the gist belongs under it."""
        shared: defaultdict[str, float] = defaultdict(float)
        for term, own in gist.terms.items():
            holders = {id: self.topics[id].gist for id in self._holders.get(term, ()) if id in self.topics}
            counts = {id: (each.terms.get(term, 0), each.weight) for id, each in holders.items() if each}
            total = sum(count for count, _ in counts.values())
            for id, (count, weight) in counts.items():
                if count:  # A term speaks for the topic that uses it most, and as far as it is typical of it.
                    typical = count / max(weight, count) * own / max(gist.weight, own)
                    shared[id] += (count / total * typical) ** 0.5

        def likeness(topic: Topic) -> float:
            terms = min(shared.get(topic.id, 0), _MAX_SHARED)
            close = closeness(gist, topic.gist or Gist())
            if close is None:
                return _PER_TERM_ALONE * terms * (1 + 1 / len(gist.terms or " "))
            return close + _PER_TERM * terms

        return {id: likeness(topic) for id, topic in self.topics.items() if id not in FIXED}

    def _closest(self, gist: Gist, last: str | None) -> str | None:
        scored = ((score + _CARRIES_ON * (id == last), id) for id, score in self.likenesses(gist).items())
        score, id = max(scored, default=(0, None))
        return id if score >= BELONGS else None

    def _found(self, message: Message) -> str:
        spare = [t for t in self.topics.values() if not (t.id in FIXED or t.title or t.description)]
        if len(self.topics) >= MAX_TOPICS and spare:
            least = min(
                spare, key=lambda t: t.active_at + _WORTH_OF_A_DAY * min(t.gist.weight if t.gist else 0, 100)
            )
            self._touch(OTHER, least.active_at)
            self.folded.append(self.topics.pop(least.id).id)
        return memory_id(message.id, f"topic {message.revision}")

    def _touch(self, id: str, at: datetime, gist: Gist | None = None) -> None:
        topic = self.topics.get(id) or Topic(id, at, Gist())
        summed = joined(topic.gist or Gist(), gist) if gist else topic.gist
        self.topics[id] = replace(topic, active_at=max(topic.active_at, at), gist=summed)
        self.changed.add(id)
        for term in gist.terms if gist else ():
            self._holders[term].add(id)

    def _index(self, topic: Topic) -> None:
        for term in topic.gist.terms if topic.gist else ():
            self._holders[term].add(topic.id)


def overflow(hot: Iterable[Memory], topic: str) -> list[Change]:
    """Past the cap, the memories that came up least and longest ago go cold."""
    live = [memory for memory in hot if memory.state == "live"]
    spare = sorted(
        (memory for memory in live if not memory.always),
        key=lambda memory: (memory.touched_at + _WORTH_OF_A_DAY * memory.strength, memory.order),
    )
    where = "about you" if topic == IDENTITY else "under its topic"
    reason = f"There were more than {HOT} live memories {where}, and this one had come up least"
    return [
        change("cooled", memory, reason, source=memory.sources[0], state="cold")
        for memory in spare[: max(0, len(live) - HOT)]
    ]


def is_identity(memory: Memory) -> bool:
    if memory.subject != SELF or memory.speaker or memory.kind == "episode" or memory.expires_at:
        return False
    return memory.critical or memory.kind == "instruction" or aspect_of(memory) is not None
