"""A life's results as text."""

from collections.abc import Callable, Sequence
from typing import get_args

from ..report import table
from .exam import Checkpoint
from .story import Kind

_FAILURES_SHOWN = 3


def text_report(checkpoints: Sequence[Checkpoint]) -> str:
    def row(label: str, cell: Callable[[Checkpoint], object]) -> list[str]:
        return [label, *(str(cell(each)) for each in checkpoints)]

    rows = [
        row("correct, of all", Checkpoint.correct),
        *(row(kind, lambda each, kind=kind: each.correct(kind)) for kind in get_args(Kind)),
        row("messages", lambda each: f"{each.messages:,}"),
        row("history, tokens", lambda each: f"{each.history_tokens:,}"),
        row("median prompt, tokens", lambda each: f"{each.tokens:,.0f}"),
        row("largest prompt, tokens", lambda each: f"{max(marked.tokens for marked in each.marked):,}"),
        row("median time to compose, ms", lambda each: f"{each.ms:.1f}"),
        row("CPU for each message stored, ms", lambda each: f"{each.cpu_ms_a_message or 0:.1f}"),
        row("disk, MB", lambda each: f"{each.megabytes:.0f}"),
    ]
    return (
        f"{table(row('Age in years', lambda each: each.age), rows)}\n\n{_failures(checkpoints[-1])}".strip()
    )


def _failures(checkpoint: Checkpoint) -> str:
    lines: list[str] = []
    for kind in get_args(Kind):
        failed = [each for each in checkpoint.marked if each.faults and each.question.kind == kind]
        lines += [f"- {kind}: {m.question.text} ({'; '.join(m.faults)})" for m in failed[:_FAILURES_SHOWN]]
    return "\n".join([f"Some failures at age {checkpoint.age}:", "", *lines]) if lines else ""
