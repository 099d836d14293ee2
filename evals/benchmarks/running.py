"""Putting every system through a benchmark, and skipping what the ledger already holds."""

from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import Protocol

from .grading import Grader
from .ledger import Ledger
from .model import Benchmark, History, Outcome, Standard
from .packing import Packer

Progress = Callable[[str, bool], object]
"""Told of each question as it is done: by which system, and whether an earlier run had done it."""


class System(Protocol):
    @property
    def description(self) -> str: ...

    def answer(self, history: History, standard: Standard) -> AsyncGenerator[Outcome]:
        """An outcome for each question, in order."""
        ...


async def measure(
    benchmark: Benchmark, systems: Mapping[str, System], ledger: Ledger, progress: Progress
) -> dict[str, list[Outcome]]:
    results: dict[str, list[Outcome]] = {name: [] for name in systems}
    for history in benchmark.histories:
        for name, system in systems.items():
            outcomes = ledger.outcomes(name, history) or []
            for _ in outcomes:
                progress(name, True)
            if not outcomes:
                async with aclosing(system.answer(history, benchmark.standard)) as answers:
                    async for outcome in answers:
                        outcomes.append(outcome)
                        progress(name, False)
                ledger.save(name, history, outcomes)
            results[name] += outcomes
    return results


async def grade(
    results: Mapping[str, list[Outcome]], budget: int, grader: Grader, ledger: Ledger, progress: Progress
) -> dict[str, list[Outcome]]:
    async def graded(name: str, outcome: Outcome) -> Outcome:
        given, history = outcome.grade, outcome.history
        if given is None:
            kept = outcome.contexts[outcome.read_at(budget)].prompt
            prompt = kept or Packer(history).render(history.texts, outcome.question)
            given = await grader.grade(prompt, outcome.question)
            ledger.save_grade(name, outcome, given)
        progress(name, outcome.grade is not None)
        return replace(outcome, grade=given)

    return {name: [await graded(name, each) for each in outcomes] for name, outcomes in results.items()}
