"""`eval locomo`, `eval longmemeval` and `eval prefeval`."""

import os
import sys
from collections.abc import Generator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from ...adapters.embedders.minilm import MiniLM
from ...adapters.providers.registry import HttpProviders
from ...engine.model.mechanisms import Mechanism
from ...engine.model.settings import Settings
from ...evals.benchmarks.hashing import digest_code, digest_value
from ...evals.benchmarks.ledger import open_ledger
from ...evals.benchmarks.loading import load_locomo, load_longmemeval, load_prefeval
from ...evals.benchmarks.model import PRODUCT, Benchmark
from ...evals.benchmarks.peer_system import PeerSystem
from ...evals.benchmarks.peers.catalogue import PLAIN
from ...evals.benchmarks.product import Product
from ...evals.benchmarks.reports import text_report, write_reports
from ...evals.benchmarks.results import Results
from ...evals.benchmarks.running import Progress, System, grade, measure
from ...evals.caching import CachingEmbedder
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

_shared_options = together(
    click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the first N histories."),
    peers_option(
        ",".join(PLAIN), "Or none, or all, which adds mem0 and mempalace and installs them under the cache."
    ),
    cache_option,
    click.option("--out", type=FOLDER, help="The run's folder.  [default: one in the cache]"),
    without_option,
    thorough_option,
    *grader_options(),
    scratch_database_option,
    unused_data_dir_option,
)


@click.command()
@click.option("--data", type=_FILE, required=True, help="locomo10.json, or a part of it.")
@_shared_options
def locomo(data: Path, limit: int | None, **options: Any) -> None:
    """Recall over long conversations between two people."""
    _run(load_locomo(data, limit), **options)


@click.command()
@click.option("--data", type=_FILE, required=True, help="A LongMemEval file: haystacks, or evidence only.")
@_shared_options
def longmemeval(data: Path, limit: int | None, **options: Any) -> None:
    """Recall over chats with an assistant, updates included."""
    _run(load_longmemeval(data, limit), **options)


@click.command()
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    required=True,
    help="PrefEval's folder of explicit preferences.",
)
@click.option("--filler", type=_FILE, required=True, help="A LongMemEval file, for the turns in between.")
@_shared_options
def prefeval(data: Path, filler: Path, limit: int | None, **options: Any) -> None:
    """Whether a preference is there when a request needs it."""
    _run(load_prefeval(data, filler, limit), **options)


@run_async
async def _run(
    benchmark: Benchmark,
    peers: list[str],
    cache: Path,
    out: Path | None,
    without: tuple[Mechanism, ...],
    thorough: bool,
    **graders: str | None,
) -> None:
    async with AsyncExitStack() as stack:
        providers = HttpProviders(os.environ)
        stack.push_async_callback(providers.aclose)
        grader = await chosen_grader(providers, **graders)
        grading = grader.description if grader else ""
        settings = Settings(thorough=thorough)
        hashes = {
            "data": digest_value([benchmark.title, sorted(benchmark.data.values())]),
            "settings": digest_value(
                [asdict(settings), sorted(set(without)), MiniLM.name, grading, bool(database_url())]
            ),
            "code": digest_code(),
        }
        folder = out or cache / "runs" / f"{benchmark.title.lower()}-{digest_value(hashes)[:12]}"
        ledger = stack.enter_context(open_ledger(folder, hashes))
        cache.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240
        embedder = await required(CachingEmbedder(MiniLM(), cache / "vectors.db"))
        reranker = await required_reranker() if thorough else None
        product = Product(
            embedder, settings, frozenset(without), reranker=reranker, database_url=database_url()
        )
        systems: dict[str, System] = {PRODUCT: product}
        systems |= {name: PeerSystem(name, embedder, cache, stack) for name in peers}
        total = len(systems) * sum(len(history.questions) for history in benchmark.histories)
        with _progress("Recalling", total) as progress:
            outcomes = await measure(benchmark, systems, ledger, progress)
        if grader:
            with _progress("Grading", total) as progress:
                outcomes = await grade(outcomes, benchmark.budget, grader, ledger, progress)
    described = {name: system.description for name, system in systems.items()}
    results = Results(benchmark, outcomes, described, hashes, embedder.name, grading)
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
