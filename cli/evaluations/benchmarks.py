"""The benchmarks of recall: `eval locomo`, `longmemeval`, `beam`, `msc` and `prefeval`."""

import os
import shlex
import sys
from collections.abc import Generator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from ...adapters.embedders.minilm import MiniLM
from ...adapters.providers.registry import HttpProviders
from ...engine.model.mechanisms import Mechanism
from ...engine.model.settings import Settings, checked_budget
from ...evals.benchmarks.hashing import digest_code, digest_value
from ...evals.benchmarks.ledger import open_ledger
from ...evals.benchmarks.loading import (
    load_beam,
    load_locomo,
    load_longmemeval,
    load_msc,
    load_nameless_locomo,
    load_prefeval,
)
from ...evals.benchmarks.model import BUDGETS, PRODUCT, Benchmark
from ...evals.benchmarks.other_build import OtherBuild
from ...evals.benchmarks.peer_system import PeerSystem
from ...evals.benchmarks.peers.catalogue import PLAIN
from ...evals.benchmarks.product import Product
from ...evals.benchmarks.reports import text_report, write_reports
from ...evals.benchmarks.results import Results
from ...evals.benchmarks.running import Progress, System, grade, measure
from ...evals.caching import CachingEmbedder
from ...evals.ranking import folds
from ..common import (
    database_url,
    required_reranker,
    run_async,
    scratch_database_option,
    thorough_option,
    together,
    unused_data_dir_option,
)
from .graders import chosen_grader, grader_options
from .options import FOLDER, cache_option, peers_option, required, without_option

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FILES = click.Path(exists=True, file_okay=False, path_type=Path)


def _words(_context: click.Context, _parameter: click.Parameter, command: str | None) -> list[str]:
    if command is None:
        return []
    try:
        words = shlex.split(command, posix=os.name == "posix")
    except ValueError as error:
        raise click.BadParameter(f"{error}.") from None
    if not words:
        raise click.BadParameter("Give the command that runs the other build's perdure.")
    return [word.strip('"') for word in words]


_shared_options = together(
    click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the first N histories."),
    click.option(
        "--budget",
        "budgets",
        type=int,
        multiple=True,
        default=BUDGETS,
        metavar="TOKENS",
        help="Only at this budget. May be repeated.  [default: 500, 1000, 2000 and 4000]",
    ),
    click.option(
        "--build",
        callback=_words,
        metavar="COMMAND",
        help="Score the perdure that COMMAND runs, through its replay, in place of this one.",
    ),
    peers_option(
        ",".join(PLAIN), "Or none, or all, which adds mem0 and mempalace and installs them under the cache."
    ),
    cache_option,
    click.option("--out", type=FOLDER, help="The run's folder.  [default: one in the cache]"),
    click.option(
        "--held-out", is_flag=True, help="Rank each history by a fit in the cache that left it out."
    ),
    without_option,
    thorough_option,
    *grader_options(),
    scratch_database_option,
    unused_data_dir_option,
)


@click.command()
@click.option("--data", type=_FILE, required=True, help="locomo10.json, or a part of it.")
@click.option("--nameless", is_flag=True, help="As one person and an assistant, without speakers' names.")
@_shared_options
def locomo(data: Path, nameless: bool, limit: int | None, **options: Any) -> None:
    """Recall over long conversations between two people."""
    _run((load_nameless_locomo if nameless else load_locomo)(data, limit), **options)


@click.command()
@click.option("--data", type=_FILE, required=True, help="A LongMemEval file: haystacks, or evidence only.")
@_shared_options
def longmemeval(data: Path, limit: int | None, **options: Any) -> None:
    """Recall over chats with an assistant, updates included."""
    _run(load_longmemeval(data, limit), **options)


@click.command()
@click.option("--data", type=_FILES, required=True, help="BEAM's folder of numbered chats, of one size.")
@_shared_options
def beam(data: Path, limit: int | None, **options: Any) -> None:
    """Recall over long work with an assistant."""
    _run(load_beam(data, limit), **options)


@click.command()
@click.option("--data", type=_FILE, required=True, help="Multi-Session Chat, a pair of people on each line.")
@_shared_options
def msc(data: Path, limit: int | None, **options: Any) -> None:
    """Find the turn behind each line noted from people's chats."""
    _run(load_msc(data, limit), **options)


@click.command()
@click.option("--data", type=_FILES, required=True, help="PrefEval's folder of explicit preferences.")
@click.option("--filler", type=_FILE, required=True, help="A LongMemEval file, for the turns in between.")
@_shared_options
def prefeval(data: Path, filler: Path, limit: int | None, **options: Any) -> None:
    """Whether a preference is there when a request needs it."""
    _run(load_prefeval(data, filler, limit), **options)


@run_async
async def _run(
    benchmark: Benchmark,
    budgets: tuple[int, ...],
    build: list[str],
    peers: list[str],
    cache: Path,
    out: Path | None,
    without: tuple[Mechanism, ...],
    thorough: bool,
    held_out: bool,
    **graders: str | None,
) -> None:
    if build and (without or thorough or held_out or database_url()):
        raise click.UsageError(
            "--build has default settings: no --without, --thorough, --held-out or --database-url."
        )
    budgets = tuple(sorted(set(map(checked_budget, budgets))))
    benchmark = replace(benchmark, budget=min(budgets, key=lambda each: abs(each - benchmark.budget)))
    async with AsyncExitStack() as stack:
        providers = HttpProviders(os.environ)
        stack.push_async_callback(providers.aclose)
        grader = await chosen_grader(providers, **graders)
        grading = grader.description if grader else ""
        settings = Settings(thorough=thorough)
        hashes = {
            "data": digest_value([benchmark.title, sorted(benchmark.data.values())]),
            "settings": digest_value(
                [
                    asdict(settings),
                    sorted(set(without)),
                    MiniLM.name,
                    grading,
                    bool(database_url()),
                    budgets,
                    build,
                    held_out,
                ]
            ),
            "code": digest_code(),
        }
        name = benchmark.title.lower().replace(" ", "-")
        folder = out or cache / "runs" / f"{name}-{digest_value(hashes)[:12]}"
        ledger = stack.enter_context(open_ledger(folder, hashes))
        cache.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240
        embedder = await required(CachingEmbedder(MiniLM(), cache / "vectors.db"))
        reranker = await required_reranker() if thorough else None
        rankers = folds.load(cache) if held_out else []
        product = Product(embedder, settings, frozenset(without), budgets, reranker, database_url(), rankers)
        systems: dict[str, System] = {PRODUCT: OtherBuild(build, budgets) if build else product}
        systems |= {name: PeerSystem(name, embedder, cache, stack, budgets) for name in peers}
        total = len(systems) * sum(len(history.questions) for history in benchmark.histories)
        with _progress("Recalling", total) as progress:
            outcomes = await measure(benchmark, systems, ledger, progress)
        if grader:
            with _progress("Grading", total) as progress:
                outcomes = await grade(outcomes, benchmark.budget, grader, ledger, progress)
    described = {name: system.description for name, system in systems.items()}
    results = Results(benchmark, outcomes, described, hashes, embedder.name, grading, budgets)
    click.echo(text_report(results))
    click.echo(f"The report is at {write_reports(results, folder)}", err=True)


@contextmanager
def _progress(doing: str, total: int) -> Generator[Progress]:
    """A bar, which in a log is drawn only now and then."""
    resumed = 0
    pause = 0.2 if sys.stderr.isatty() else 30
    with tqdm(total=total, desc=doing, unit=" questions", mininterval=pause, miniters=1, smoothing=0) as bar:

        def advance(system: str, earlier: bool) -> None:
            nonlocal resumed
            resumed += earlier
            bar.set_postfix_str(
                system + (f", {resumed:,} from an earlier run" if resumed else ""), refresh=False
            )
            bar.update()

        yield advance
