"""Asking the chat's questions, and finding which of their evidence each prompt holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

from ...engine.model.receipt import Receipt
from ..judge import Evidence
from ..replay import Player
from ..script import Event, read_script

BUDGETS = (500, 2_000)


@dataclass(frozen=True)
class Marked:
    question: Event
    missed: Mapping[str, str]
    """The phrases that the prompt lacks, by the id of their message."""

    @property
    def kind(self) -> str:
        return self.question.extra["kind"]

    @property
    def share(self) -> float:
        return 1 - len(self.missed) / len(self.question.extra["evidence"])


def script(life: str = "life") -> list[Event]:
    """Each `ask` has a `kind`, and as `evidence` the phrase that bears the answer in each message."""
    return read_script(Path(__file__).with_name(f"{life}.jsonl").read_bytes())


async def tell(player: Player, life: str = "life") -> None:
    for event in script(life):
        if event.op != "ask":
            await player.play(event)


async def examine(player: Player, budget: int, life: str = "life") -> list[Marked]:
    marked: list[Marked] = []
    for question in script(life):
        if question.op == "ask" and (answer := await player.play(replace(question, budget=budget))):
            marked.append(mark(question, answer.receipt))
    return marked


def mark(question: Event, receipt: Receipt) -> Marked:
    """A message counts if it is cited and its phrase is there. Another of its sentences will not do."""
    cited = {source for item in receipt.used for source in item.sources}
    shows = Evidence(receipt.prompt, question.text).shows
    evidence: dict[str, str] = question.extra["evidence"]
    return Marked(question, {id: text for id, text in evidence.items() if not (id in cited and shows(text))})


def recall(marked: Iterable[Marked]) -> float:
    return mean(each.share for each in marked)
