"""Playing one scenario to the real engine, and putting the same questions to the baselines."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..engine.model.errors import PerdureError
from ..engine.model.mechanisms import Mechanism
from ..engine.model.turns import Turn, size
from ..engine.ports.embedder import Embedder
from .baselines import SCORERS, Line, full_history, within_budget
from .judge import Evidence, Finding, Learnt, judge
from .replay import Player, throwaway
from .script import Event
from .suites import Scenario

BUDGET = 1_000
PRODUCT = "Perdure"
FULL_HISTORY = "full history"
METHODS = (PRODUCT, FULL_HISTORY, *SCORERS)


@dataclass
class Outcome:
    """How one method did in one scenario."""

    findings: list[Finding] = field(default_factory=list[Finding])
    tokens: list[int] = field(default_factory=list[int])
    """The size of the whole prompt, for each question."""

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.passed]

    @property
    def passed(self) -> bool:
        return not self.failures


@dataclass(frozen=True)
class Trial:
    scenario: Scenario
    outcomes: Mapping[str, Outcome]
    """By method."""


async def run(
    scenario: Scenario,
    embedder: Embedder,
    without: frozenset[Mechanism] = frozenset(),
    budget: int = BUDGET,
    database_url: str = "",
) -> Trial:
    outcomes = {method: Outcome() for method in METHODS}
    histories: defaultdict[str, list[Line]] = defaultdict(list)
    async with throwaway(embedder, without=without, database_url=database_url) as player:
        for index, event in enumerate(scenario.events):
            answer = await player.play(replace(event, budget=budget))
            if event.op == "say":
                histories[event.person].append(await _line(player, event))
            elif answer:
                await _require_settled(player, event.person, scenario)
                learnt = await learnt_from(player, event.person, scenario.events[:index])
                shown = {
                    PRODUCT: Evidence(answer.receipt.prompt, event.text, answer.receipt.unused, learnt),
                    **_baselines(histories[event.person], await _line(player, event), budget),
                }
                for method, evidence in shown.items():
                    outcomes[method].findings += judge(event.extra["expect"], evidence)
                    outcomes[method].tokens.append(size(evidence.prompt))
    return Trial(scenario, outcomes)


async def _require_settled(player: Player, person: str, scenario: Scenario) -> None:
    """An engine that failed to learn would pass every measure of absence, so it is not judged."""
    backlog = await player.entity.store.jobs.backlog(person)
    if backlog.parked or any(backlog.waiting.values()):
        raise PerdureError(f"Background work failed in {scenario.name}, so it cannot be judged.")


def _baselines(history: Sequence[Line], question: Line, budget: int) -> dict[str, Evidence]:
    prompts = {name: within_budget(scorer, history, question, budget) for name, scorer in SCORERS.items()}
    prompts[FULL_HISTORY] = full_history(history, question)
    return {name: Evidence(prompt, question.turn.content) for name, prompt in prompts.items()}


async def _line(player: Player, event: Event) -> Line:
    [vector] = await player.entity.embedder.embed([event.text])
    return Line(Turn(event.role, event.text), player.clock.now(), vector)


async def learnt_from(player: Player, person: str, events: Sequence[Event]) -> list[Learnt]:
    """The memories drawn from these messages, in every state."""
    return [
        Learnt(memory.text, memory.subject, memory.state, source=event.text)
        for event in events
        if event.op == "say" and event.person == person
        for memory in await player.entity.store.memories.citing(person, [str(event.id)])
    ]
