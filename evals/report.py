"""Trials as Markdown that also reads well in a terminal. Nothing in it varies from run to run."""

from collections.abc import Iterable, Sequence
from statistics import mean

from .intervals import Rate
from .judge import MEASURES, Measure
from .trial import FULL_HISTORY, METHODS, PRODUCT, Outcome, Trial

Row = Sequence[str]


def hypotheses_report(trials: Sequence[Trial]) -> str:
    """Each hypothesis, with its result and its largest prompt beside those of full-history replay."""

    def cells(outcome: Outcome) -> Row:
        return ["pass" if outcome.passed else "FAIL", f"{max(outcome.tokens):,}"]

    rows = [
        [
            f"{t.scenario.name}: {t.scenario.claim}",
            *cells(t.outcomes[PRODUCT]),
            *cells(t.outcomes[FULL_HISTORY]),
        ]
        for t in trials
    ]
    return _paragraphs(
        table(["hypothesis", PRODUCT, "tokens", FULL_HISTORY, "tokens"], rows), _failures(trials)
    )


def suite_report(name: str, trials: Sequence[Trial]) -> str:
    return _paragraphs(
        f"## {name}: {len(trials)} scenarios",
        "Scenarios passed, with 95% Wilson intervals. A dash marks what only a store of memories can show.",
        table(["category", *METHODS], _by_category(trials)),
        table(["measure", *METHODS], _by_measure(trials)),
        _failures(trials),
    )


def table(header: Row, rows: Sequence[Row]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * width for width in widths]
    return "\n".join(
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
        for row in (header, rule, *rows)
    )


def _by_category(trials: Sequence[Trial]) -> list[Row]:
    categories = sorted({trial.scenario.category for trial in trials})
    groups = {category: [t for t in trials if t.scenario.category == category] for category in categories}
    comparable = [trial for trial in trials if all(trial.outcomes[method].findings for method in METHODS)]
    groups["all that compare"] = comparable
    sizes = ([size for trial in comparable for size in trial.outcomes[method].tokens] for method in METHODS)
    return [
        *([label, *_rates(group, MEASURES)] for label, group in groups.items()),
        ["mean tokens", *(f"{mean(each):,.0f}" if each else "-" for each in sizes)],
    ]


def _by_measure(trials: Sequence[Trial]) -> list[Row]:
    taken = {finding.measure for trial in trials for finding in trial.outcomes[PRODUCT].findings}
    return [[measure.label, *_rates(trials, [measure])] for measure in MEASURES if measure in taken]


def _rates(trials: Sequence[Trial], measures: Sequence[Measure]) -> Row:
    return [str(_rate((trial.outcomes[method] for trial in trials), measures)) for method in METHODS]


def _rate(outcomes: Iterable[Outcome], measures: Sequence[Measure]) -> Rate:
    """A scenario counts once, since its findings are not independent, and not at all if it has none."""
    results = ([f.passed for f in outcome.findings if f.measure in measures] for outcome in outcomes)
    return Rate.of(all(each) for each in results if each)


def _failures(trials: Sequence[Trial]) -> str:
    lines = [
        f"- {trial.scenario.category}/{trial.scenario.name}: "
        + "; ".join(dict.fromkeys(f'{finding.measure.label} ("{finding.phrase}")' for finding in failures))
        for trial in trials
        if (failures := trial.outcomes[PRODUCT].failures)
    ]
    return "\n".join([f"What {PRODUCT} failed:", "", *lines]) if lines else ""


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
