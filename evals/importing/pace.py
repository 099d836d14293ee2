"""Timing `perdure import` on a benchmark's messages. Any release has that command, so any can be timed."""

import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ...engine.model.errors import PerdureError
from ...engine.model.journal import SITTING_GAP
from ..benchmarks.loading import load_beam, load_longmemeval
from ..script import Event
from .export import conversation


@dataclass(frozen=True)
class Pace:
    messages: int
    seconds: float
    cpu_seconds: float
    """Windows does not tell, and gives 0."""


def write_real_export(path: Path, data: Sequence[Path], messages: int) -> None:
    """Equal shares of each BEAM folder or LongMemEval file. Each sitting is a conversation."""
    chance, sittings = random.Random(0), list[list[Event]]()
    for number, source in enumerate(data):
        share = (messages + number) // len(data)
        histories = (load_beam if source.is_dir() else load_longmemeval)(source).histories
        sittings += _sittings(islice((said for each in histories for said in each.messages), share))
    chats = [
        conversation(number, first.at.timestamp(), [(each.role, each.text) for each in said], chance)
        for number, said in enumerate(sittings)
        if (first := said[0]).at
    ]
    path.write_text(json.dumps(chats), "utf-8")


def time_import(command: Sequence[str], export: Path) -> Pace:
    """Into an empty store, from the start of the process until all is indexed, embedded and learnt."""
    environ = {name: value for name, value in os.environ.items() if not name.startswith("PERDURE_")}
    with tempfile.TemporaryDirectory(prefix="perdure-import-") as folder:
        started, cpu = time.perf_counter(), _children_cpu()
        done = subprocess.run(
            [*command, "import", str(export), "--json", "--data-dir", folder],
            env=environ | {"PERDURE_DETECT": "off"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        seconds, cpu = time.perf_counter() - started, _children_cpu() - cpu
    try:
        done.check_returncode()
        return Pace(json.loads(done.stdout)["messages"], seconds, cpu)
    except (subprocess.CalledProcessError, ValueError, LookupError):
        raise PerdureError(f"{command[0]} did not import the export. {done.stderr[-300:].strip()}") from None


def _sittings(events: Iterator[Event]) -> list[list[Event]]:
    sittings: list[list[Event]] = []
    last = None
    for event in events:
        if not (last and event.at and last <= event.at <= last + SITTING_GAP):
            sittings.append([])
        sittings[-1].append(event)
        last = event.at
    return sittings


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system
