"""Score sittings of work: `python -m perdure.evals.work [SCRIPTS] --budget N`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import click

from ...adapters.embedders.minilm import MiniLM
from .scoring import FOLDER, faults


async def report(scripts: Sequence[Path], budget: int | None) -> None:
    embedder = MiniLM()
    await embedder.prepare()
    for script in scripts:
        found = await faults(script, embedder, budget)
        click.echo(f"{script.stem}: {sum(not each for each in found.values())} of {len(found)}")
        for id, wrong in found.items():
            if wrong:
                click.echo(f"  {id}: {'; '.join(wrong)}")


@click.command(help=__doc__)
@click.argument("scripts", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--budget", type=int, help="In place of each question's own.")
def main(scripts: Sequence[Path], budget: int | None) -> None:
    asyncio.run(report(scripts or sorted(FOLDER.glob("*.jsonl")), budget))


main()
