"""The conversations that the ranker is fitted to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...engine.language.sentences import sentences
from .. import locomo
from ..benchmarks.loading import load_beam, load_lives, load_locomo, load_longmemeval, load_msc, load_prefeval
from ..benchmarks.model import Benchmark
from ..script import Event
from .cues import cued

MSC_FITTED = 100
"""Only so many pairs, from the end of the file, so that its start is left for scoring."""
LIVES = Path(__file__).with_name("lives")
"""Six people's months with an assistant, and their questions. They are model-written."""
_CUED, _ROUNDS = 30, 15


@dataclass(frozen=True)
class DataSet:
    name: str
    benchmark: Benchmark
    share: float
    """Of the loss."""
    lines: float = 0
    """What one of its questions counts for in choosing lines."""
    step: int = 1
    """Between the questions that are used."""


def data_sets(
    locomo_file: Path, longmemeval: Path, beam: Path, msc: Path, prefeval: Path
) -> Sequence[DataSet]:
    pairs, work, chats = load_msc(msc), load_beam(beam), load_longmemeval(longmemeval)
    pairs = replace(pairs, histories=pairs.histories[-MSC_FITTED:])
    cues = [
        cued(history, count)
        for benchmark, count in ((work, 24), (chats, 8), (pairs, 4))
        for history in benchmark.histories[:_CUED]
        if history.questions
    ]
    unlabelled = partial(locomo.nameless, reworded=False)
    return [
        DataSet("LoCoMo", load_locomo(locomo_file), 0.17, lines=1),
        DataSet("nameless", load_locomo(locomo_file, retold=locomo.nameless), 0.1),
        DataSet("unlabelled", load_locomo(locomo_file, retold=unlabelled), 0.06, step=2),
        DataSet("in bursts", load_locomo(locomo_file, retold=in_bursts), 0.1, step=2),
        DataSet("MSC", pairs, 0.12, step=2),
        DataSet("BEAM", work, 0.27, lines=2),
        DataSet("LongMemEval", chats, 0.18, lines=6),
        DataSet("lives", load_lives(LIVES), 0.3, lines=2),
        DataSet("PrefEval", load_prefeval(prefeval, longmemeval, _ROUNDS), 0.08),
        DataSet("cues", replace(chats, histories=cues), 0.16, lines=0.3),
    ]


def in_bursts(script: Iterable[Event]) -> Iterator[Event]:
    """As people text: a message for each sentence. Of what was evidence, all but the shortest still is."""
    pieces: dict[object, list[str]] = {}
    for event in script:
        if event.op == "say":
            said = {f"{event.id}/{n}": event.text[a:b] for n, (a, b) in enumerate(sentences(event.text))}
            longest = max(map(len, said.values()), default=0)
            pieces[event.id] = [id for id, text in said.items() if 2 * len(text) >= longest]
            yield from (replace(event, id=id, text=text) for id, text in said.items())
        else:
            evidence = [piece for id in event.extra.get("evidence", ()) for piece in pieces[id]]
            yield replace(event, extra={**event.extra, "evidence": evidence})
