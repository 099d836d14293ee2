"""Fit the ranker, and print how much evidence it ranks high in conversations that it was not fitted to.

python -m perdure.evals.ranking LOCOMO LONGMEMEVAL BEAM MSC PREFEVAL --cache DIR [--write]
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np

from ...adapters.embedders.minilm import MiniLM
from ...engine.context.search import weights
from ...engine.context.search.network import Network
from ...engine.context.search.ranking import Ranker
from ..caching import CachingEmbedder
from . import folds
from .examples import Asked, asked, line_examples, message_examples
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


def report(questions: Sequence[Asked], cache: Path, *, write: bool, parts: bool) -> Iterator[str]:
    """The choice of lines is fitted first, since a message is judged partly by its likeliest line."""
    lines = list(line_examples(questions))
    within = fit(lines, list(lines[0].columns), 0)
    examples = list(message_examples(questions, within))
    names = list(examples[0].columns)
    if write:
        tables = _source("LINES", within), _source("MESSAGES", fit(examples, names, _UNITS))
        Path(weights.__file__).write_text("\n".join([_HEADER, *tables]), "utf-8", newline="\n")
    networks = _by_fold(examples, names, _UNITS)
    folds.save(list(map(Ranker, networks, _by_fold(lines, within.names, 0))), cache)
    data = sorted({each.data for each in examples})
    yield f"| Features | {' | '.join(data)} |\n|---{'|---' * len(data)}|"
    yield _row("All", examples, networks)
    for part, marks in _PARTS.items() if parts else ():
        kept = [name for name in names if not any(mark in name for mark in marks)]
        yield _row(f"Without {part}", examples, _by_fold(examples, kept, _UNITS))


def _by_fold(examples: Sequence[Example], names: Sequence[str], units: int) -> list[Network]:
    return [fit([each for each in examples if each.fold != n], names, units) for n in range(folds.FOLDS)]


def _row(title: str, examples: Sequence[Example], networks: Sequence[Network]) -> str:
    """The share of evidence in the top ten, each conversation ranked by the network that never saw it."""
    shares: defaultdict[str, list[float]] = defaultdict(list)
    for each in examples:
        top = np.argsort(-networks[each.fold].score(each.columns))[:10]
        shares[each.data].append(int(each.wanted[top].sum()) / each.evidence)
    return f"| {title} | {' | '.join(f'{100 * np.mean(shares[data]):.1f}' for data in sorted(shares))} |"


def _source(name: str, network: Network) -> str:
    rows = "".join(f'    "{feature}": {row},\n' for feature, row in folds.table(network).items())
    return f"{name}: dict[str, tuple[float, ...]] = {{\n{rows}}}\n"


async def _gather(paths: Sequence[Path], cache: Path) -> list[Asked]:
    embedder = CachingEmbedder(MiniLM(), cache / "vectors.db")
    await embedder.prepare()
    return [each for data in data_sets(*paths) async for each in asked(data, embedder)]


@click.command(help=__doc__)
@click.argument("paths", nargs=5, type=click.Path(exists=True, path_type=Path))
@click.option("--cache", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--write", is_flag=True, help="Replace engine/context/search/weights.py.")
@click.option("--parts", is_flag=True, help="Also measure it without each group of features.")
def main(paths: Sequence[Path], cache: Path, write: bool, parts: bool) -> None:
    for line in report(asyncio.run(_gather(paths, cache)), cache, write=write, parts=parts):
        click.echo(line)


if __name__ == "__main__":
    main()
