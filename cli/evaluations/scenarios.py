"""`eval hypotheses` and `eval scenarios`: short scripts with known right answers."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import get_args

import click
from tqdm import tqdm

from ...adapters.embedders.lexical import LexicalEmbedder
from ...adapters.embedders.minilm import MiniLM
from ...engine.model.mechanisms import Mechanism
from ...engine.ports.embedder import Embedder
from ...evals import trial
from ...evals.caching import CachingEmbedder
from ...evals.report import hypotheses_report, suite_report
from ...evals.suites import Scenario, hypotheses, suites
from ..common import database_url, prepare, run_async, scratch_database_option, unused_data_dir_option


@dataclass(frozen=True)
class Setup:
    embedder: Embedder
    without: frozenset[Mechanism]

    def __str__(self) -> str:
        ablated = f" Without: {', '.join(sorted(self.without))}." if self.without else ""
        return f"Embedder: {self.embedder.name}. Budget: {trial.BUDGET:,} tokens. No language model.{ablated}"

    async def run(self, scenarios: Sequence[Scenario]) -> list[trial.Trial]:
        url = database_url()
        with tqdm(scenarios, unit=" scenarios", disable=None, leave=False, delay=1) as bar:
            return [
                await trial.run(scenario, self.embedder, self.without, database_url=url) for scenario in bar
            ]


async def _hypotheses(setup: Setup) -> None:
    trials = await setup.run(hypotheses())
    click.echo(f"{setup}\n\n{hypotheses_report(trials)}")
    if not all(each.outcomes[trial.PRODUCT].passed for each in trials):
        raise click.exceptions.Exit(1)


async def _scenarios(setup: Setup) -> None:
    click.echo(setup)
    for name, scenarios in suites().items():
        click.echo(f"\n{suite_report(name, await setup.run(scenarios))}")


def _command(name: str, measure: Callable[[Setup], Awaitable[None]], summary: str) -> click.Command:
    @click.command(name, help=summary)
    @click.option(
        "--real-embedder", is_flag=True, help="Use MiniLM, as the app does, instead of word overlap."
    )
    @click.option(
        "--without",
        type=click.Choice(get_args(Mechanism)),
        multiple=True,
        help="Switch a mechanism off, to see what depends on it. Can be repeated.",
    )
    @scratch_database_option
    @unused_data_dir_option
    @run_async
    async def command(real_embedder: bool, without: tuple[Mechanism, ...]) -> None:
        embedder = CachingEmbedder(MiniLM() if real_embedder else LexicalEmbedder())
        await prepare(embedder)
        if not embedder.status.ready:
            raise click.ClickException("Nothing was measured. Leave out --real-embedder to run offline.")
        await measure(Setup(embedder, frozenset(without)))

    return command


hypotheses_command = _command("hypotheses", _hypotheses, "H1 to H4, in seconds; exits with 1 if any fails.")
scenarios_command = _command("scenarios", _scenarios, "The harder suite, beside five simpler methods.")
