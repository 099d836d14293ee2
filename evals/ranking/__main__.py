"""Fitting the rank's weights to LoCoMo and LongMemEval, and measuring what each part is worth.

python -m perdure.evals.fit_ranking LOCOMO.json LONGMEMEVAL.json.gz --cache DIR [--write]
"""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ..adapters.embedders.minilm import MiniLM
from ..engine.context.search import weights
from ..engine.context.search.features import features
from ..engine.ports.embedder import Embedder
from . import locomo, longmemeval
from .benchmarks.loading import read_samples
from .caching import CachingEmbedder
from .replay import throwaway
from .script import Event

Array = NDArray[np.float64]

_FOLDS, _NEWTON_STEPS, _SHRINK = 5, 8, 0.003
_SHARES = {"LoCoMo": 0.7, "LongMemEval": 0.3}
"""Each data set's share of the loss."""
_PARTS = {
    "meaning": ("similarity", "answers_a_like"),
    "keywords": ("keywords", "rarest", "coverage"),
    "neighbours": ("_before", "_after", "answers_a_like", "_previous", "_around"),
    "the sitting": ("sitting",),
    "who spoke": ("speaker", "role"),
    "dates": ("period",),
    "kind of sentence": ("length", "ask", "first_person", "deed", "number", "name", "sought"),
}


@dataclass(frozen=True)
class Example:
    """One question's candidates."""

    data: str
    fold: int
    columns: Mapping[str, NDArray[np.float32]]
    is_evidence: NDArray[np.bool_]
    evidence: int

    def matrix(self, names: Sequence[str]) -> Array:
        return np.array([self.columns[name] for name in names], np.float64).T


async def examples(data: str, fold: int, events: Iterable[Event], embedder: Embedder) -> list[Example]:
    found: list[Example] = []
    async with throwaway(embedder) as player:
        entity, recall = player.entity, player.entity.history.recall
        for event in events:
            if event.op == "say":
                await player.play(event)
            elif event.at and event.extra.get("evidence") and not event.extra.get("unanswerable"):
                await entity.worker.drain(["index", "embed"])
                person, evidence = await entity.person(), event.extra["evidence"]
                query = await recall.query(person, event.text, event.at)
                if candidates := await recall.candidates(person, query):
                    labels = np.isin(candidates.ids, evidence)
                    found.append(Example(data, fold, features(query, candidates), labels, len(evidence)))
    return found


def fit(training: Sequence[Example], names: Sequence[str]) -> Array:
    """Newton's method on a softmax in which each piece of evidence competes with all that is not."""
    sizes = {data: sum(each.data == data for each in training) for data in _SHARES}
    matrices = [each.matrix(names) for each in training]
    fitted = np.zeros(len(names))
    for _ in range(_NEWTON_STEPS):
        slope, curve = _SHRINK * fitted, _SHRINK * np.eye(len(names))
        for each, matrix in zip(training, matrices, strict=True):
            share = _SHARES[each.data] / sizes[each.data] / each.evidence
            for row in matrix[each.is_evidence]:
                gaps = matrix[~each.is_evidence] - row
                odds = np.exp(np.minimum(gaps @ fitted, 30))
                chances = odds / (1 + odds.sum())
                mean = chances @ gaps
                slope += share * mean
                curve += share * ((gaps.T * chances) @ gaps - np.outer(mean, mean))
        step = np.linalg.solve(curve, slope)
        fitted -= step / max(1.0, float(np.linalg.norm(step)) / 3)
    return fitted


def cross_validated(pool: Sequence[Example], names: Sequence[str]) -> str:
    """Evidence in the top 10 and 20, each conversation ranked by weights that never saw it."""
    found: dict[str, list[list[float]]] = {data: [] for data in _SHARES}
    for fold in range(_FOLDS):
        fitted = fit([each for each in pool if each.fold != fold], names)
        for each in (each for each in pool if each.fold == fold):
            ranked = each.is_evidence[np.argsort(-each.matrix(names) @ fitted)]
            found[each.data].append([100 * int(ranked[:top].sum()) / each.evidence for top in (10, 20)])
    return " | ".join("{:.1f} / {:.1f}".format(*np.mean(rows, axis=0)) for rows in found.values())


async def _gather(files: Sequence[Path], cache: Path) -> list[Example]:
    embedder = CachingEmbedder(MiniLM(), cache / "vectors.db")
    await embedder.prepare()
    pool: list[Example] = []
    for data, file, events in zip(_SHARES, files, (locomo.events, longmemeval.events), strict=True):
        for number, sample in enumerate(tqdm(read_samples(file, {}), desc=data, disable=None)):
            pool += await examples(data, number % _FOLDS, events(sample, 2_000), embedder)
    return pool


def report(pool: Sequence[Example], write: bool) -> None:
    names = list(pool[0].columns)
    if write:
        lines = [
            f'    "{name}": {weight:.2f},\n' for name, weight in zip(names, fit(pool, names), strict=True)
        ]
        source = f'"""{weights.__doc__}"""\n\nWEIGHTS = {{\n{"".join(lines)}}}\n'
        Path(weights.__file__).write_text(source, "utf-8", newline="\n")
    click.echo(
        f"| Features | {' | '.join(_SHARES)} |\n|---|---|---|\n| All | {cross_validated(pool, names)} |"
    )
    for part, marks in _PARTS.items():
        kept = [name for name in names if not any(mark in name for mark in marks)]
        click.echo(f"| Without {part} | {cross_validated(pool, kept)} |")


@click.command(help=__doc__)
@click.argument("files", nargs=2, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--cache", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--write", is_flag=True, help="Replace engine/context/search/weights.py.")
def main(files: Sequence[Path], cache: Path, write: bool) -> None:
    report(asyncio.run(_gather(files, cache)), write)


if __name__ == "__main__":
    main()
