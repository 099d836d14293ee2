"""Asking a life's questions at each age, and judging the prompts."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from ..intervals import Rate
from ..judge import Evidence
from ..replay import Answer
from ..script import Event
from .life import end_of
from .stores import Stores, opened
from .story import Kind, Question, Story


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
    history_tokens = 0
    async with opened(stores.at(size), stores.embedder) as player:
        for question in Story(stores.seed).questions(age):
            answer = await player.play(Event("ask", at=end_of(age), text=question.text, budget=budget))
            assert answer
            marked.append(Marked(question, faults(question, answer), answer.receipt.tokens, answer.ms))
            history_tokens = answer.receipt.history_tokens
    return Checkpoint(
        age, size, history_tokens, stores.megabytes(size), stores.cpu_ms_a_message(size), marked
    )


def faults(question: Question, answer: Answer) -> tuple[str, ...]:
    """Nothing, if a careful reader of the prompt would answer correctly."""
    shows = Evidence(answer.receipt.prompt, question.text).shows
    found = [f'lacks "{phrase}"' for phrase in question.needs if not shows(phrase)]
    if found:
        found += [f'has the stale "{phrase}"' for phrase in question.stale if shows(phrase)]
    found += [f'has the expired "{phrase}"' for phrase in question.expired if shows(phrase)]
    quoted = {span.message for item in answer.receipt.used for span in item.spans}
    if missing := [id for id in question.evidence if id not in quoted]:
        found.append(f"lacks {len(missing)} of {len(question.evidence)} occasions")
    return tuple(found)
