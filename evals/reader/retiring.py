"""Measuring what is retired."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from ...engine.model.journal import MAX_MESSAGE_CHARS, OWNER
from ...engine.model.memory import Memory
from .. import locomo, longmemeval
from ..benchmarks.loading import read_samples
from ..intervals import Rate
from ..replay import START
from ..report import table
from ..script import Event
from . import labels
from .corpus import Conversation
from .learning import Learning

FATES = ("retired", "linked", "untouched", "never kept")
_BETWEEN = ("I see.", "Thanks.", "You're welcome.", "Bye.", "Goodbye.")
"""So that the later message does not come straight after the earlier, which would be a clue."""

History = tuple[str, Sequence[Event]]
"""The name of a data set, and one person's messages."""


async def stale(learning: Learning, _: Sequence[Conversation]) -> str:
    rows: list[list[str]] = []
    for name in ("stale", "stale_first"):
        pairs = list(labels.written_pairs(f"held_out/{name}.txt"))
        found = list(zip(pairs, await fates(learning, pairs), strict=True))
        for effects in (["update"], ["ending"], ["update", "ending"], ["both"]):
            got = [fate for pair, fate in found if pair.effect in effects]
            rows.append(
                [name, " or ".join(effects), *(str(Rate.of(g == fate for g in got)) for fate in FATES)]
            )
    return table(["set", "label", *FATES], rows)


async def fates(learning: Learning, pairs: Sequence[labels.LabelledPair]) -> list[str]:
    """What becomes of each earlier message's memories. Each pair is another person's, said a day apart."""
    events: list[Event] = []
    for person, pair in zip(people := [f"p{n}" for n in range(len(pairs))], pairs, strict=True):
        events.append(Event("say", "earlier", START, pair.earlier, person))
        events += [
            Event("say", text=text, person=person, role="user" if place % 2 else "assistant")
            for place, text in enumerate(_BETWEEN)
        ]
        events.append(Event("say", "later", START + timedelta(days=1), pair.later, person))
    known = await learning.after(events)
    return [_fate([each for each in known[person] if "earlier" in each.sources]) for person in people]


def _fate(memories: Sequence[Memory]) -> str:
    if any(each.state == "superseded" for each in memories):
        return "retired"
    return (
        "linked" if any(each.revised_by for each in memories) else "untouched" if memories else "never kept"
    )


async def retirements(learning: Learning, histories: Sequence[History]) -> str:
    """Counts, and then every retirement, since only a reader can say which are right."""
    counts: dict[str, list[tuple[int, ...]]] = {}
    listed: list[str] = []
    for source, events in histories:
        memories = {each.id: each for each in (await learning.after([*events, Event("tick")]))[OWNER]}
        retired = sorted((m for m in memories.values() if m.state == "superseded"), key=lambda m: m.order)
        for old in retired:
            new = memories.get(old.successor or "")
            listed.append(" ".join(f"- {source}: {old.text} => {new.text if new else '?'}".split()))
        said, linked = (
            sum(e.role == "user" for e in events),
            sum(bool(m.revised_by) for m in memories.values()),
        )
        counts.setdefault(source, []).append((1, said, len(memories), linked, len(retired)))
    rows = [[source, *(str(sum(n)) for n in zip(*each, strict=True))] for source, each in counts.items()]
    return "\n".join(
        [table(["set", "histories", "messages", "memories", "linked", "retired"], rows), "", *listed]
    )


def set_aside(real: Sequence[Conversation]) -> Iterator[History]:
    """Those of several sittings, which are put a week apart."""
    for each in real:
        if each.held_out and len(each.sittings) > 1:
            events = [
                Event(
                    "say",
                    at=None if place else START + timedelta(weeks=week),
                    text=turn.text[:MAX_MESSAGE_CHARS],
                    role=turn.role,
                )
                for week, sitting in enumerate(each.sittings)
                for place, turn in enumerate(sitting)
            ]
            yield each.source, events


def unfitted(data: Path, real: Sequence[Conversation]) -> Iterator[History]:
    """From two more files, less any history that has a sitting among those fitted on."""
    fitted = {each.id for each in real if not each.held_out}
    for sample in read_samples(data / "longmemeval-updates-dev.json", {}):
        if fitted.isdisjoint(sample["haystack_session_ids"]):
            yield "longmemeval-updates", _said(longmemeval.events(sample, 0))
    for sample in read_samples(data / "locomo-dev.json", {}):
        yield "locomo", _said(locomo.events(sample, 0))


def _said(events: Iterator[Event]) -> list[Event]:
    return [event for event in events if event.op == "say"]
