"""How much the trail takes needlessly: `python -m perdure.evals.erasing LONGMEMEVAL DATA_DIR`.

A home town and an allergy are put at the start of LongMemEval histories, which are replayed with receipts.
Their replies were written without either fact, so any that is selected is selected needlessly.
The histories stay in DATA_DIR, and a second run only previews.
"""

import asyncio
import gzip
import json
import sys
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from time import perf_counter
from typing import Any

from ..adapters.wiring import Config, open_entity
from ..engine.entity import Entity
from ..engine.model.journal import Message, Person, new_id
from ..engine.runtime.worker import MESSAGE_JOBS
from . import longmemeval
from .clock import ManualClock

PLANTED = (
    {"Duluth": "I live in Duluth.", "shellfish": "I'm severely allergic to shellfish."},
    {"Chicago": "My home town is Chicago.", "peanuts": "I have an allergy to peanuts."},
    {"Aberdeen": "I grew up in Aberdeen and still live there.", "penicillin": "I am allergic to penicillin."},
)
_BUDGET = 2_000


async def _turn(entity: Entity, person: Person, said: str, answer: str) -> None:
    receipt = await entity.recall(person, said, budget=_BUDGET)
    asked, now = await entity.conversation.record(person, said), entity.clock.now()
    reply = Message(person.id, new_id(), "assistant", answer, now, now, reply_to=asked.id)
    await entity.store.journal.append([reply], MESSAGE_JOBS)
    await entity.store.receipts.save(person.id, reply.id, receipt)
    await entity.settle()


async def _measure(sample: Mapping[str, Any], facts: Mapping[str, str], folder: Path) -> None:
    events = [each for each in longmemeval.events(sample, _BUDGET) if each.at and not each.extra]
    turns = [(a, b) for a, b in pairwise(events) if (a.role, b.role) == ("user", "assistant")]
    clock = ManualClock((turns[0][0].at or datetime.now(UTC)) - timedelta(days=len(facts)))
    async with open_entity(Config(folder, environ={}, durable=False), clock=clock) as entity:
        await entity.embedder.prepare()
        person = await entity.person()
        if not (await entity.store.journal.totals(person.id)).messages:
            for fact in facts.values():
                await _turn(entity, person, fact, "Noted.")
                clock.advance(timedelta(days=1))
            for said, answer in turns:
                clock.set(max(said.at or clock.now(), clock.now()))
                await _turn(entity, person, said.text, answer.text)
        for word, fact in facts.items():
            _, memories = await entity.store.eraser.containing(person.id, word)
            memory = min(memories, key=lambda each: each.said_at)
            began = perf_counter()
            preview = await entity.erasing.of_memory(person, memory.id)
            others = (each for each in preview.choices if each.redaction.message.id not in memory.sources)
            found = [each for each in others if each.why != "answered"]
            selected, seconds = sum(each.by_default for each in found), perf_counter() - began
            counts = f"{selected} selected, {len(found) - selected} offered"
            print(f"{fact} Of {len(turns)} turns: {counts}, {seconds:.1f} s")
            for each in found:
                text, spans = each.redaction.message.text, each.showing or each.redaction.cuts
                print(f"  {each.why or 'echo'}: {' … '.join(text[s.start : s.end] for s in spans)[:200]!r}")


def main(source: Path, data_dir: Path) -> None:
    data = source.read_bytes()
    samples = json.loads(gzip.decompress(data) if source.suffix == ".gz" else data)
    for number, (sample, facts) in enumerate(zip(samples, PLANTED, strict=False)):
        asyncio.run(_measure(sample, facts, data_dir / str(number)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
