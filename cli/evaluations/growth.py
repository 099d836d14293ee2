"""`eval years` and `eval speed`: what happens as a history grows."""

import json
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import asdict
from pathlib import Path

import click
from tqdm import tqdm

from ...adapters.embedders.minilm import MiniLM
from ...engine.model.settings import checked_budget
from ...engine.ports.embedder import Embedder
from ...evals.benchmarks.hashing import digest_code
from ...evals.benchmarks.model import PRODUCT
from ...evals.benchmarks.peers.catalogue import CAVEAT, PUBLISHED, open_peer
from ...evals.caching import CachingEmbedder
from ...evals.speed.race import Lap, PeerRacer, Racer, open_build, run_race
from ...evals.speed.workload import Workload, from_histories, from_templates, load_histories
from ...evals.years.chart import chart
from ...evals.years.exam import examine
from ...evals.years.life import MESSAGES_A_YEAR
from ...evals.years.report import text_report
from ...evals.years.stores import Stores
from ...evals.years.story import MAX_YEARS
from ..common import Command, run_async, together, unused_data_dir_option
from .options import FOLDER, cache_option, peers_option, required

_MAX_MESSAGES = MAX_YEARS * MESSAGES_A_YEAR


def _numbers(name: str, default: str, highest: int, help: str) -> Callable[[Command], Command]:
    def parse(context: click.Context, option: click.Parameter, given: str) -> list[int]:
        each = [] if given == "none" else [word.strip() for word in given.split(",")]
        if not all(word.isdecimal() and len(word) < 10 and 0 < int(word) <= highest for word in each):
            raise click.BadParameter(f"Write numbers from 1 to {highest}, with commas between them.")
        return sorted(set(map(int, each)))

    return click.option(name, default=default, callback=parse, show_default=True, metavar="N,N", help=help)


_life_options = together(
    click.option("--seed", default=1, show_default=True, help="Which life."),
    cache_option,
    click.option(
        "--out",
        type=FOLDER,
        help="Keeps the life's stores and the results.  [default: a folder in the cache]",
    ),
    unused_data_dir_option,
)


@click.command()
@_numbers("--ages", "1,2,5,10", MAX_YEARS, "The years at whose end the questions are asked.")
@click.option("--budget", type=int, metavar="N", help="Tokens in a prompt.  [default: the app's]")
@_life_options
@run_async
async def years(ages: list[int], budget: int | None, seed: int, cache: Path, out: Path | None) -> None:
    """Correctness, context size, time and disk over a simulated life."""
    if not ages:
        raise click.BadParameter("Name at least one.", param_hint="--ages")
    budget = None if budget is None else checked_budget(budget)
    stores = await _grown(await required(MiniLM()), [age * MESSAGES_A_YEAR for age in ages], seed, cache, out)
    checkpoints = [await examine(stores, age, budget) for age in _shown(ages, "Asking")]
    click.echo(text_report(checkpoints))
    _save(stores.folder, seed, "years", budget=budget, checkpoints=[asdict(each) for each in checkpoints])
    (stores.folder / "years.svg").write_text(chart(checkpoints), "utf-8")
    click.echo(f"The chart is {stores.folder / 'years.svg'}", err=True)


@click.command()
@_numbers("--sizes", "1000,10000,20000,100000", _MAX_MESSAGES, "Histories to time the app on, or none.")
@_numbers("--race", "1000,20000", _MAX_MESSAGES, "Histories to index afresh, beside the peers, or none.")
@peers_option("none", "Such as mem0,mempalace, which are installed under the cache.")
@click.option(
    "--data",
    type=click.Path(exists=True, path_type=Path),
    help="A BEAM folder or a LongMemEval file.  [default: the templated life]",
)
@click.option(
    "--beside", metavar="PYTHON", help="Race the build of Perdure that this interpreter imports too."
)
@_life_options
@run_async
async def speed(
    sizes: list[int],
    race: list[int],
    peers: list[str],
    data: Path | None,
    beside: str | None,
    seed: int,
    cache: Path,
    out: Path | None,
) -> None:
    """Time and memory at several sizes of history, and against the peers."""
    from ...evals.speed.app import AppFigures, fill, time_app  # Only this command pays for the web stack.
    from ...evals.speed.report import app_report, race_report

    workloads = _workloads(data, {*sizes, *race}, seed)
    embedder = await required(MiniLM())
    folder = out or cache / ("speed" if data else f"life-{seed}")
    _make(cache, folder)
    life = None if data else await _grown(embedder, sizes, seed, cache, folder)

    async def app(size: int) -> AppFigures:
        if life:
            return await time_app(life.at(size), workloads[size])
        with tempfile.TemporaryDirectory(prefix="perdure-speed-") as store:
            await fill(Path(store), CachingEmbedder(embedder, cache / "vectors.db"), workloads[size].said)
            return await time_app(Path(store), workloads[size])

    by_size = {size: await app(size) for size in _shown(sizes, "Timing the app")}
    if by_size:
        click.echo(f"{app_report(by_size)}\n")
    builds = {PRODUCT: sys.executable} | ({"other build": beside} if beside else {})
    laps = [
        lap
        for size in _shown(race, "Indexing")
        for lap in await _laps(workloads[size], builds, embedder, peers, cache)
    ]
    if laps:
        click.echo(race_report(laps) + (f"\n\n{CAVEAT}" if set(peers) & set(PUBLISHED) else ""))
    figures = {n: asdict(each) for n, each in by_size.items()}
    _save(folder, seed, "speed", data=data and data.name, app=figures, race=list(map(asdict, laps)))


def _workloads(data: Path | None, sizes: Collection[int], seed: int) -> dict[int, Workload]:
    if data is None:
        click.echo("Timing the templated life. Give --data for real messages, which are slower.", err=True)
        return {size: from_templates(size, seed) for size in sizes}
    histories = load_histories(data)
    return {size: from_histories(histories, size, seed) for size in sizes}


async def _laps(
    workload: Workload, builds: Mapping[str, str], embedder: Embedder, peers: Sequence[str], cache: Path
) -> list[Lap]:
    async with AsyncExitStack() as stack:
        racers: dict[str, Racer] = {}
        for name, python in builds.items():
            racers[name] = await stack.enter_async_context(open_build(python, embedder.name))
        for name in peers:
            racers[name] = PeerRacer(await stack.enter_async_context(open_peer(name, embedder, cache)))
        return await run_race(racers, workload)


async def _grown(
    embedder: Embedder, sizes: Collection[int], seed: int, cache: Path, out: Path | None
) -> Stores:
    folder = out or cache / f"life-{seed}"
    _make(cache, folder)
    stores = Stores(folder, CachingEmbedder(embedder, cache / "vectors.db"), seed)
    with tqdm(total=max(sizes, default=0), desc="Living", unit=" messages", disable=None, delay=2) as bar:
        await stores.grow(sizes, lambda done: bar.update(done - bar.n))
    return stores


def _make(*folders: Path) -> None:
    for folder in folders:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise click.ClickException(f"{folder} cannot be used: {error.strerror}.") from None


def _shown(steps: Sequence[int], doing: str) -> "tqdm[int]":
    return tqdm(steps, desc=doing, disable=None, leave=False)


def _save(folder: Path, seed: int, name: str, **results: object) -> None:
    machine = f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    record = {"seed": seed, "code": digest_code(), "machine": machine, **results}
    (folder / f"{name}.json").write_text(json.dumps(record, indent=1), "utf-8")
