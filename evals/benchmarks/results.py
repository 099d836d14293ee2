"""A finished run, and the tables that every form of its report shows."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean

from .model import BUDGETS, PRODUCT, TOPS, UNLIMITED, Benchmark, Outcome
from .peers.catalogue import CAVEAT, PUBLISHED
from .scoring import (
    Estimate,
    Measure,
    all_in_prompt,
    answer_in_prompt,
    estimate,
    in_prompt,
    in_top,
    judged,
    old_without_new,
)


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Mapping[str, Sequence[Estimate | None]]

    @property
    def cells(self) -> list[list[str]]:
        """The heading row first. `n` is the number of questions behind a row's first figure."""
        rows = (
            [
                name,
                str(next((each.questions for each in row if each), 0)),
                *(str(each or "-") for each in row),
            ]
            for name, row in self.rows.items()
        )
        return [["", "n", *self.columns], *rows]


@dataclass(frozen=True)
class Point:
    budget: int
    tokens: float
    """The mean size of the prompts, which may be well under the budget."""
    recall: Estimate


@dataclass(frozen=True)
class Results:
    benchmark: Benchmark
    outcomes: Mapping[str, Sequence[Outcome]]
    """By system. Each has the same questions in the same order."""
    systems: Mapping[str, str]
    """A description of each."""
    hashes: Mapping[str, str]
    embedder: str
    grading: str = ""
    budgets: tuple[int, ...] = BUDGETS

    @property
    def heading(self) -> str:
        questions = _counted(len(self.outcomes[PRODUCT]), "question", "questions")
        histories = _counted(len(self.benchmark.histories), "history", "histories")
        return f"{self.benchmark.title}: {questions} on {histories}"

    def notes(self) -> list[str]:
        protocol = "Recall is measured with no language model."
        if self.grading:
            protocol += f" Answers are model-graded: {self.grading}. That is not the publishers' protocol."
        return [
            f"{protocol} Figures are percentages, with 95% intervals.",
            *(f"{name}: {description}." for name, description in self.systems.items()),
            *([CAVEAT] if set(PUBLISHED) & set(self.systems) else []),
            f"Embedder: {self.embedder}.",
            f"Hashes: {', '.join(f'{part} {hash[:12]}' for part, hash in self.hashes.items())}.",
        ]

    def curves(self) -> dict[str, list[Point]]:
        return {
            name: [
                Point(budget, fmean(each.contexts[budget].tokens for each in outcomes), recall)
                for budget in (*self.budgets, UNLIMITED)
                if budget in outcomes[0].contexts and (recall := estimate(in_prompt(budget), outcomes))
            ]
            for name, outcomes in self.outcomes.items()
        }

    def tables(self) -> list[Table]:
        tops = {f"top {count}": in_top(count) for count in TOPS}
        shares, complete, borne, stale = (
            {f"{budget:,} tokens": measure(budget) for budget in self.budgets}
            for measure in (in_prompt, all_in_prompt, answer_in_prompt, old_without_new)
        )
        answers = {
            "correct": judged("correct", unanswerable=False),
            "abstained wrongly": judged("abstained", unanswerable=False),
            "abstained rightly": judged("abstained", unanswerable=True),
            "prompt too long": judged("too long"),
            "ungraded": judged("ungraded"),
        }
        budget = f"{self.benchmark.budget:,} tokens"
        tables = [
            self._by_system("Evidence in the ranking and in the prompt", tops | shares),
            self._by_system("Questions with all their evidence in the prompt", complete),
            self._by_system("The sentence that bears the answer is in the prompt (model-labelled)", borne),
            self._by_system("Old evidence without the new (lower is better)", stale),
            self._by_system(f"Model-graded answers at {budget}, or on the full history", answers),
            self._by_category(f"{PRODUCT}: evidence by category", tops | shares, PRODUCT),
            self._by_category(f"{PRODUCT}: all evidence by category", complete, PRODUCT),
            self._compared(f"Evidence at {budget} by category", shares[budget]),
            self._compared("Model-graded correct answers by category", answers["correct"]),
        ]
        return [table for table in tables if any(map(any, table.rows.values()))]

    def as_json(self) -> dict[str, object]:
        """Every table, and for each peer the categories that the other forms show only for Perdure."""
        measures = {f"top {count}": in_top(count) for count in TOPS}
        measures |= {f"evidence at {budget}": in_prompt(budget) for budget in self.budgets}
        measures |= {f"all evidence at {budget}": all_in_prompt(budget) for budget in self.budgets}
        by_category = [self._by_category(f"{name} by category", measures, name) for name in self.outcomes]
        return {
            "benchmark": self.heading,
            "notes": self.notes(),
            "hashes": self.hashes,
            "files": self.benchmark.data,
            "curves": {name: [asdict(point) for point in curve] for name, curve in self.curves().items()},
            "tables": [asdict(table) for table in (*self.tables(), *by_category)],
        }

    def _by_system(self, title: str, measures: Mapping[str, Measure]) -> Table:
        return _table(title, measures, self.outcomes)

    def _by_category(self, title: str, measures: Mapping[str, Measure], system: str) -> Table:
        return _table(title, measures, _categories(self.outcomes[system]))

    def _compared(self, title: str, measure: Measure) -> Table:
        groups = [_categories(outcomes) for outcomes in self.outcomes.values()]
        rows = {category: [estimate(measure, each[category]) for each in groups] for category in groups[0]}
        return Table(title, list(self.outcomes), rows)


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _table(title: str, measures: Mapping[str, Measure], groups: Mapping[str, Sequence[Outcome]]) -> Table:
    rows = {name: [estimate(each, group) for each in measures.values()] for name, group in groups.items()}
    return Table(title, list(measures), rows)


def _categories(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    names = sorted({each.question.category for each in outcomes})
    return {name: [each for each in outcomes if each.question.category == name] for name in names}
