"""Loading scenarios: replay scripts whose `reset` has a name and whose `ask` has expectations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..engine.model.errors import BadInput
from .filler import with_filler
from .judge import KEYS, mentions
from .script import Event, read_script

FOLDER = Path(__file__).parent / "scenarios"
SUITES = ("early", "late")


@dataclass(frozen=True)
class Scenario:
    name: str
    category: str
    claim: str
    """What passing would show, in a few words. May be empty."""
    events: tuple[Event, ...]
    """With the filler in place, and an id on every message."""


def hypotheses() -> list[Scenario]:
    return read_scenarios((FOLDER / "hypotheses.jsonl").read_bytes())


def suites(folder: Path = FOLDER) -> dict[str, list[Scenario]]:
    """The scenarios of each suite that has any."""
    files = {suite: sorted((folder / suite).glob("*.jsonl")) for suite in SUITES}
    return {
        suite: [scenario for path in paths for scenario in read_scenarios(path.read_bytes())]
        for suite, paths in files.items()
        if paths
    }


def filler_pool() -> list[Event]:
    return read_script((FOLDER / "filler.jsonl").read_bytes())


def read_scenarios(data: bytes) -> list[Scenario]:
    scripts: list[list[Event]] = []
    for event in read_script(data):
        if event.op == "reset" or not scripts:
            scripts.append([])
        scripts[-1].append(event)
    pool = filler_pool()
    return [_scenario(script, pool) for script in scripts]


def _scenario(script: Sequence[Event], pool: Sequence[Event]) -> Scenario:
    heading = script[0].extra
    if not {"name", "category"} <= heading.keys():
        raise BadInput('Every scenario starts with a reset that has a "name" and a "category".')
    name = heading["name"]
    if flaw := next(_flaws(script, pool), None):
        raise BadInput(f"{name} {flaw}.")
    events = (replace(event, id=f"m{n:04}") for n, event in enumerate(with_filler(script, pool, seed=name)))
    return Scenario(name, heading["category"], heading.get("claim", ""), tuple(events))


def _flaws(script: Sequence[Event], pool: Sequence[Event]) -> Iterator[str]:
    """Whatever would let a scenario pass or fail regardless of what is remembered."""
    asks = [index for index, event in enumerate(script) if event.op == "ask"]
    if not asks:
        yield "asks nothing"
    filler = "\n".join(event.text for event in pool)
    for index in asks:
        said = "\n".join(event.text for event in script[:index] if event.op == "say")
        expectations: dict[str, Any] = script[index].extra.get("expect", {})
        if not expectations:
            yield 'has an ask with no "expect"'
        for key, phrases in expectations.items():
            if key not in KEYS:
                yield f"expects {key!r}, which is not one of {', '.join(sorted(KEYS))}"
            if not phrases or isinstance(phrases, str):
                yield f"needs a list of phrases for {key!r}"
            for phrase in phrases:
                if not mentions(said, phrase):
                    yield f"looks for {phrase!r}, which nobody has said"
                if mentions(filler, phrase):
                    yield f"looks for {phrase!r}, which the filler says too"
