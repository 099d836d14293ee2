"""Asking a life's questions at each age, and judging the prompts."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from ...engine.model.journal import OWNER
from ..intervals import Rate
from ..judge import Evidence, Learnt, judge
from ..replay import Answer
from ..script import Event
from ..trial import learnt_from
from .life import end_of
from .stores import Stores, opened
from .story import Kind, Question, Story, first_day


@dataclass(frozen=True)
class Marked:
    question: Question
    faults: tuple[str, ...]
    tokens: int
    ms: float


@dataclass(frozen=True)
class Checkpoint:
    age: int
    messages: int
    history_tokens: int
    megabytes: float
    cpu_ms_a_message: float | None
    marked: Sequence[Marked]

    @property
    def tokens(self) -> float:
        return median(each.tokens for each in self.marked)

    @property
    def ms(self) -> float:
        return median(each.ms for each in self.marked)

    def correct(self, kind: Kind | None = None) -> Rate:
        return Rate.of(not each.faults for each in self.marked if kind in (None, each.question.kind))


async def examine(stores: Stores, age: int, budget: int | None = None) -> Checkpoint:
    size = age * stores.messages_a_year
    marked: list[Marked] = []
    learnt: list[Learnt] = []
    history_tokens = 0
    story = Story(stores.seed)
    said = [Event("say", each.id, text=each.text) for each in story.statements if each.day < first_day(age)]
    async with opened(stores.at(size), stores.embedder) as player:
        for question in story.questions(age):
            answer = await player.play(Event("ask", at=end_of(age), text=question.text, budget=budget))
            assert answer
            # Read after the question, which is what brings the clock to the end of the year.
            learnt = learnt or await learnt_from(player, OWNER, said)
            marked.append(
                Marked(question, faults(question, answer, learnt), answer.receipt.tokens, answer.ms)
            )
            history_tokens = answer.receipt.history_tokens
    return Checkpoint(
        age, size, history_tokens, stores.megabytes(size), stores.cpu_ms_a_message(size), marked
    )


def faults(question: Question, answer: Answer, learnt: Sequence[Learnt]) -> tuple[str, ...]:
    """What the scenarios' judge finds wrong, and any occasions that a count would lack."""
    expected = {"live": question.needs, "stale": question.stale, "expired": question.expired}
    evidence = Evidence(answer.receipt.prompt, question.text, answer.receipt.unused, learnt)
    found = [
        f'fails {each.measure.label}: "{each.phrase}"'
        for each in judge(expected, evidence)
        if not each.passed
    ]
    quoted = {span.message for item in answer.receipt.used for span in item.spans}
    if missing := [id for id in question.evidence if id not in quoted]:
        found.append(f"lacks {len(missing)} of {len(question.evidence)} occasions")
    return tuple(found)
