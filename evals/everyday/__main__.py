"""Score recall on everyday chat, by kind of question: `python -m perdure.evals.everyday [--misses]`."""

import asyncio

import click

from ...adapters.embedders.minilm import MiniLM
from ..replay import throwaway
from ..report import table
from .scoring import BUDGETS, examine, recall, tell


async def report(life: str, misses: bool) -> None:
    embedder = MiniLM()
    await embedder.prepare()
    if not embedder.status.ready:
        raise click.ClickException(embedder.status.detail)
    async with throwaway(embedder) as player:
        await tell(player, life)
        results = {budget: await examine(player, budget, life) for budget in BUDGETS}
    kinds = list(dict.fromkeys(each.kind for each in results[BUDGETS[0]]))
    rows: list[list[str]] = []
    for budget, marked in results.items():
        groups = [marked, *([each for each in marked if each.kind == kind] for kind in kinds)]
        rows.append([f"{budget:,}", *(f"{recall(group) * 100:.1f}" for group in groups)])
    click.echo(table(["tokens", "all", *kinds], rows))
    for budget, marked in results.items() if misses else ():
        click.echo(f"\nMissed in {budget:,} tokens:")
        for each in marked:
            if each.missed:
                click.echo(f"- {each.kind}: {each.question.text} ({'; '.join(each.missed.values())})")


@click.command(help=__doc__)
@click.option("--misses", is_flag=True, help="List the phrases that each prompt lacks.")
@click.option("--set-aside", is_flag=True, help="Use the second chat, whose misses nobody should read.")
def main(misses: bool, set_aside: bool) -> None:
    asyncio.run(report("set_aside" if set_aside else "life", misses))


main()
