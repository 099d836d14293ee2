"""Fit the ranker, and print how much evidence it ranks high in conversations that it was not fitted to.

python -m perdure.evals.ranking LOCOMO.json LONGMEMEVAL.json.gz BEAM_FOLDER MSC.jsonl.gz --cache DIR [--write]
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np

from ...adapters.embedders.minilm import MiniLM
from ...engine.context.search import weights
from ...engine.context.search.network import BIAS, OUTPUT, Network
from ..caching import CachingEmbedder
from .examples import FOLDS, Asked, asked, line_examples, message_examples
from .fitting import Example, fit
from .sets import data_sets

_UNITS = 10
_PARTS = {
    "meaning": ("similarity",),
    "keywords": ("keywords", "coverage"),
    "neighbours": ("_before", "_after", "_turn", "_previous", "_next", "_around", "answers", "burst"),
    "the sitting": ("sitting",),
    "dates": ("period",),
    "kind of sentence": ("asks", "asking", "first_person", "deed", "number", "sought", "taste"),
    "retelling": ("course_", "traces"),
}
_HEADER = (
    '''"""The ranker's weights, as `Network` reads them. Written by `python -m perdure.evals.ranking`."""\n'''
)


def held_out(examples: Sequence[Example], names: Sequence[str]) -> dict[str, float]:
    """The share of evidence in the top ten, each conversation ranked by a network that never saw it."""
    shares: defaultdict[str, list[float]] = defaultdict(list)
    for fold in range(FOLDS):
        network = fit([each for each in examples if each.fold != fold], names, _UNITS)
        for each in (each for each in examples if each.fold == fold):
            top = np.argsort(-network.score(each.columns))[:10]
            shares[each.data].append(int(each.wanted[top].sum()) / each.evidence)
    return {data: 100 * float(np.mean(values)) for data, values in sorted(shares.items())}


def report(questions: Sequence[Asked], *, write: bool, parts: bool) -> Iterator[str]:
    lines = list(line_examples(questions))
    within = fit(lines, list(lines[0].columns), 0)
    examples = list(message_examples(questions, within))
    names = list(examples[0].columns)
    if write:
        tables = _table("LINES", within), _table("MESSAGES", fit(examples, names, _UNITS))
        Path(weights.__file__).write_text("\n".join([_HEADER, *tables]), "utf-8", newline="\n")
    trials = {"All": names} | {
        f"Without {part}": [name for name in names if not any(mark in name for mark in marks)]
        for part, marks in (_PARTS if parts else {}).items()
    }
    for number, (title, kept) in enumerate(trials.items()):
        figures = held_out(examples, kept)
        if not number:
            yield f"| Features | {' | '.join(figures)} |\n|---{'|---' * len(figures)}|"
        yield f"| {title} | {' | '.join(f'{figure:.1f}' for figure in figures.values())} |"


def _table(name: str, network: Network) -> str:
    rows = zip(
        [*network.names, BIAS, OUTPUT], [*network.inputs.tolist(), network.outputs.tolist()], strict=True
    )
    written = (f'    "{feature}": {tuple(round(each, 2) + 0 for each in row)},\n' for feature, row in rows)
    return f"{name}: dict[str, tuple[float, ...]] = {{\n{''.join(written)}}}\n"


async def _gather(paths: Sequence[Path], cache: Path) -> list[Asked]:
    embedder = CachingEmbedder(MiniLM(), cache / "vectors.db")
    await embedder.prepare()
    return [each for data in data_sets(*paths) async for each in asked(data, embedder)]


@click.command(help=__doc__)
@click.argument("paths", nargs=4, type=click.Path(exists=True, path_type=Path))
@click.option("--cache", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--write", is_flag=True, help="Replace engine/context/search/weights.py.")
@click.option("--parts", is_flag=True, help="Also measure it without each group of features.")
def main(paths: Sequence[Path], cache: Path, write: bool, parts: bool) -> None:
    for line in report(asyncio.run(_gather(paths, cache)), write=write, parts=parts):
        click.echo(line)


if __name__ == "__main__":
    main()
