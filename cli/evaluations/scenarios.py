"""`eval hypotheses` and `eval scenarios`: short scripts with known right answers."""

from collections.abc import Sequence

import click
from tqdm import tqdm

from ...adapters.embedders.lexical import LexicalEmbedder
from ...adapters.embedders.minilm import MiniLM
from ...engine.model.mechanisms import Mechanism
from ...engine.ports.embedder import Embedder
from ...evals import suites, trial
from ...evals.caching import CachingEmbedder
from ...evals.report import hypotheses_report, suite_report
from ..common import database_url, run_async, scratch_database_option, together, unused_data_dir_option
from .options import required, without_option

_options = together(
    click.option(
        "--real-embedder", is_flag=True, help="Use MiniLM, as the app does, instead of word overlap."
    ),
    without_option,
    scratch_database_option,
    unused_data_dir_option,
)


@click.command()
@_options
@run_async
async def hypotheses(real_embedder: bool, without: tuple[Mechanism, ...]) -> None:
    """H1 to H4, in seconds; exits with 1 if any fails."""
    trials = await _run(suites.hypotheses(), await _begin(real_embedder, without), without)
    click.echo(f"\n{hypotheses_report(trials)}")
    if not all(each.outcomes[trial.PRODUCT].passed for each in trials):
        raise click.exceptions.Exit(1)


@click.command()
@_options
@run_async
async def scenarios(real_embedder: bool, without: tuple[Mechanism, ...]) -> None:
    """The harder suite, beside five simpler methods."""
    embedder = await _begin(real_embedder, without)
    for name, suite in suites.suites().items():
        click.echo(f"\n{suite_report(name, await _run(suite, embedder, without))}")


async def _begin(real_embedder: bool, without: Sequence[Mechanism]) -> Embedder:
    embedder = CachingEmbedder(MiniLM() if real_embedder else LexicalEmbedder())
    await required(embedder, "Leave out --real-embedder to run offline.")
    ablated = f" Without: {', '.join(sorted(set(without)))}." if without else ""
    click.echo(f"Embedder: {embedder.name}. Budget: {trial.BUDGET:,} tokens. No language model.{ablated}")
    return embedder


async def _run(
    suite: Sequence[suites.Scenario], embedder: Embedder, without: Sequence[Mechanism]
) -> list[trial.Trial]:
    with tqdm(suite, unit=" scenarios", disable=None, leave=False, delay=1) as bar:
        return [
            await trial.run(each, embedder, frozenset(without), database_url=database_url()) for each in bar
        ]
