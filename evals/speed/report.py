"""Timings as text."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple

from ..report import table
from .app import AppFigures
from .race import Lap

_LABELS = {
    "compose_ms": "compose, median, ms",
    "compose_p95_ms": "compose, 95th percentile, ms",
    "tick_ms": "tick after one turn, ms",
    "page_ms": "open the chat page, ms",
    "memory_page_ms": "open the memory page, ms",
    "start_ms": "start the server, ms",
    "first_reply_ms": "first reply, ms",
    "first_reply_stall_ms": "longest stall in it, ms",
    "peak_megabytes": "peak resident memory, MB",
}


def app_report(by_size: Mapping[int, AppFigures]) -> str:
    rows = [
        [label, *(_figure(getattr(figures, name)) for figures in by_size.values())]
        for name, label in _LABELS.items()
    ]
    return table(["Messages", *(f"{size:,}" for size in by_size)], rows)


def race_report(laps: Sequence[Lap]) -> str:
    header = ["System", "Messages", "Indexed a second", "Search, ms", "95th percentile"]
    header += ["Indexed a CPU second", "Search, CPU ms", "Less embedding"]
    rows = [
        [
            lap.system,
            f"{lap.messages:,}",
            *map(_figure, astuple(lap)[2:]),
        ]
        for lap in laps
    ]
    return table(header, rows)


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:,.{0 if value >= 100 else 1}f}"
