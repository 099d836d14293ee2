"""What becomes of each derived thing when words that it rests on are edited or erased."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ..language.words import fold
from .insights import EVIDENCE_NEEDED, Insight
from .journal import ERASED, Message, Span
from .memory import Memory, as_answer
from .plans import Plan, PlanChange
from .subjects import Relation, Subject
from .topics import Topic


@dataclass(frozen=True)
class Loss:
    """The words that one message loses: all of them to an edit, or its `cuts` to an erasure."""

    person: str
    message: str
    cuts: Sequence[Span] | None = None

    @property
    def is_edit(self) -> bool:
        return self.cuts is None

    def takes(self, span: Span) -> bool:
        return span.message == self.message if self.cuts is None else any(map(span.overlaps, self.cuts))

    def moved(self, span: Span) -> Span:
        """Where a span of the message is, once the cuts before it are made."""
        shift = sum(len(ERASED) - (cut.end - cut.start) for cut in self.cuts or () if cut.end <= span.start)
        return Span(span.message, span.start + shift, span.end + shift)


def memory_after_edit(memory: Memory) -> Memory | None:
    """A facet is only a summary of its evidence. Any other stays, so that its echoes can be withheld."""
    if memory.kind == "facet":
        return None
    return replace(memory, state="withdrawn", successor=None, settled=True)


def without_its_question(memory: Memory) -> Memory:
    """A short answer is the person's own, and stays when what it answered is erased."""
    text = memory.text.removeprefix(as_answer(memory.question, ""))
    return replace(memory, text=text, label="", vector=None, vector_model="")


def reinstated(memory: Memory) -> Memory:
    """What a withdrawn memory had retired or absorbed stands, until the tick finds it another successor."""
    return replace(memory, state="live", successor=None, ended_at=None, settled=False)


def last_stated(memory: Memory, own: Message, repeats: Sequence[Memory]) -> Memory:
    """With the time of its own message or of its latest repeat, once another repeat has gone."""
    first = replace(
        memory, last_said_at=own.said_at, place=own.place, sorts_at=own.sorts_at, undated=own.undated
    )
    last = max([first, *repeats], key=lambda each: (not each.undated, each.order))
    return replace(
        memory, last_said_at=last.last_said_at, place=last.place, sorts_at=last.sorts_at, undated=last.undated
    )


def outliving(memory: Memory, erased: Mapping[str, Memory]) -> Memory:
    """What an erased memory had superseded stays superseded: forgetting Porto is not moving back."""
    successor, left = memory.successor, dict(erased)
    while successor is not None and successor in left:
        successor = left.pop(successor).successor
    return replace(memory, successor=successor)


def plans_put_back(changes: Sequence[PlanChange], current: Collection[Plan]) -> list[Plan]:
    """A plan that an edited message changed goes back, unless it has changed again since."""
    return [change.before for change in changes if change.before and change.after in current]


def topic_stays(topic: Topic, *, has_filings: bool) -> bool:
    """One that was merged away is empty anyway, and lasts as long as the topic that took its contents."""
    return has_filings or topic.merged_into is not None


def subject_after(subject: Subject, names: Sequence[Relation]) -> Subject | None:
    """It goes with the last message that names it. A merge may have made a title of a name that has gone."""
    if not any(name.span for name in names):
        return None
    known = fold(subject.title) in {fold(name.word) for name in names}
    return subject if known else replace(subject, title="")


def insight_after(insight: Insight, loss: Loss) -> Insight | None:
    """A model's may repeat any of its evidence. A dismissed one leaves its id behind, to stay dismissed."""
    left = replace(insight, evidence=tuple(span for span in insight.evidence if not loss.takes(span)))
    if left == insight or (insight.kind != "model" and len(left.evidence) >= EVIDENCE_NEEDED):
        return left
    return replace(left, text="", edited=False) if insight.dismissed else None


def empty_workflow_stays(loss: Loss, cause: str, *, ruled_on: bool) -> bool:
    """The person's corrections wait for its parts to be learnt again, unless they edited what taught it."""
    return ruled_on and not (loss.is_edit and cause == loss.message)
