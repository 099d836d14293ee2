"""Measuring what is kept, and what is always kept."""

from collections.abc import Sequence
from typing import cast

from ...engine.language.sentences import Range
from ...engine.model.memory import Memory
from ..intervals import Rate
from ..report import table
from . import labels
from .corpus import SETS, Conversation, Turn
from .learning import Learning

_MESSAGES = 5_000


async def worth(learning: Learning, real: Sequence[Conversation]) -> str:
    passages = [each for each in labels.real_passages(real) if each.held_out and each.sampled]
    made = await learning.each_alone([cast(Turn, each.turn) for each in passages])
    rows: list[list[str]] = []
    for source in (*SETS, "all"):
        chosen = [(p, its) for p, its in zip(passages, made, strict=True) if source in (p.source, "all")]
        rows.append([source, *map(str, deserved(chosen))])
    return table(["set", "memories that deserve to be", "deserving clauses found"], rows)


def deserved(read: Sequence[tuple[labels.LabelledPassage, Sequence[Memory]]]) -> tuple[Rate, Rate]:
    """Precision and recall, by overlap. A memory of words that have no label counts as undeserved."""
    right, found = list[bool](), list[bool]()
    for each, memories in read:
        wanted = [at for at, label in zip(each.passage.clauses, each.targets, strict=True) if label["worth"]]
        right += [any(_cites(memory, at) for at in wanted) for memory in memories]
        found += [any(_cites(memory, at) for memory in memories) for at in wanted]
    return Rate.of(right), Rate.of(found)


async def noted(learning: Learning, real: Sequence[Conversation]) -> str:
    """Against MSC's crowd workers, in the sittings that they took notes on."""
    sittings = [s for each in real if each.held_out and each.source == "msc" for s in each.sittings]
    turns = [turn for s in sittings if any(t.noted for t in s) for turn in s if turn.role == "user"]
    both = list(zip(turns, await learning.each_alone(turns), strict=True))
    rows = [
        ["turns with a memory that were noted", str(Rate.of(turn.noted for turn, its in both if its))],
        ["noted turns with a memory", str(Rate.of(bool(its) for turn, its in both if turn.noted))],
        ["all turns that were noted", str(Rate.of(turn.noted for turn in turns))],
    ]
    return table(["msc", "rate"], rows)


async def always(learning: Learning, real: Sequence[Conversation]) -> str:
    """Counts, and then every such memory, since only a reader can say which deserve it."""
    unique = {turn.key: (each.source, turn) for each in real if each.held_out for turn in each.said}
    sources, turns = zip(*(unique[key] for key in sorted(unique)[:_MESSAGES]), strict=True)
    made = zip(sources, await learning.each_alone(turns), strict=True)
    found = [(_standing(m), source, m.text) for source, its in made for m in its if m.always]
    kinds = ("critical", "asked", "instruction")
    rows = [
        [name, str(sources.count(name)), *(str(sum(f[:2] == (kind, name) for f in found)) for kind in kinds)]
        for name in SETS
    ]
    listed = (f"- {kind}, {source}: {' '.join(text.split())}" for kind, source, text in sorted(found))
    return "\n".join([table(["set", "messages", *kinds], rows), "", *listed])


async def critical(learning: Learning, _: Sequence[Conversation]) -> str:
    sentences = labels.critical_sentences("held_out/critical*.jsonl")
    made = await learning.each_alone([Turn("user", text, "") for text, _ in sentences])
    rows: list[list[str]] = []
    for name, truth in (("critical", True), ("harmless", False)):
        got = [
            {*map(_standing, its)} for (_, label), its in zip(sentences, made, strict=True) if label == truth
        ]
        sure, either = (
            ["critical" in each for each in got],
            [bool(each & {"critical", "asked"}) for each in got],
        )
        asked = (kept and not surely for kept, surely in zip(either, sure, strict=True))
        rows.append([name, *(str(Rate.of(each)) for each in (either, sure, asked))])
    return table(["sentences", "always kept", "without asking", "asked about"], rows)


def _standing(memory: Memory) -> str:
    return "asked" if memory.unsure else "critical" if memory.critical else memory.kind


def _cites(memory: Memory, at: Range) -> bool:
    return any(span.start < at[1] and at[0] < span.end for span in memory.spans)
