"""Measure the reader on what it was not fitted on: `python -m perdure.evals.reader.measure DATA [PARTS]`.

With no PARTS, all are run. Rates have 95% Wilson intervals.
"""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import click

from ...adapters.embedders.minilm import MiniLM
from ..caching import CachingEmbedder
from . import keeping, retiring
from .agreement import agreement
from .corpus import conversations
from .learning import Learning

_MEASURES = {
    "worth": keeping.worth,
    "noted": keeping.noted,
    "always": keeping.always,
    "critical": keeping.critical,
    "stale": retiring.stale,
}
PARTS = ("agreement", *_MEASURES, "retirements")


async def measure(learning: Learning, data: Path, parts: Sequence[str], unfitted: bool) -> None:
    await learning.embedder.prepare()
    real = conversations(data)
    for part in parts:
        if part == "agreement":
            report = agreement(real)
        elif part == "retirements":
            histories = [*retiring.set_aside(real), *(retiring.unfitted(data, real) if unfitted else ())]
            report = await retiring.retirements(learning, histories)
        else:
            report = await _MEASURES[part](learning, real)
        click.echo(f"## {part}\n\n{report}\n")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--vectors", type=click.Path(dir_okay=False, path_type=Path), help="A file to cache them in.")
@click.option("--unfitted", is_flag=True, help="Add the retirements in LoCoMo and LongMemEval's updates.")
def main(data: Path, parts: Sequence[str], vectors: Path | None, unfitted: bool) -> None:
    asyncio.run(measure(Learning(CachingEmbedder(MiniLM(), vectors)), data, parts or PARTS, unfitted))


if __name__ == "__main__":
    main()
