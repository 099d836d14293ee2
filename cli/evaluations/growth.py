"""`eval years` and `eval speed`: what happens as a history grows."""

import json
import os
import platform
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict
from itertools import islice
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
from ...evals.speed.questions import questions
from ...evals.speed.race import Lap, peer_lap, product_lap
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
    _save(stores, "years", budget=budget, checkpoints=[asdict(each) for each in checkpoints])
    (stores.folder / "years.svg").write_text(chart(checkpoints), "utf-8")
    click.echo(f"The chart is {stores.folder / 'years.svg'}", err=True)


@click.command()
@_numbers("--sizes", "1000,10000,20000,100000", _MAX_MESSAGES, "Histories to time the app on, or none.")
@_numbers("--race", "1000,20000", _MAX_MESSAGES, "Histories to index afresh, beside the peers, or none.")
@peers_option("none", "Such as mem0,mempalace, which are installed under the cache.")
@_life_options
@run_async
async def speed(
    sizes: list[int], race: list[int], peers: list[str], seed: int, cache: Path, out: Path | None
) -> None:
    """Time and memory at several sizes of history, and against the peers."""
    from ...evals.speed.app import time_app  # Only this command pays for importing the web stack.
    from ...evals.speed.report import app_report, race_report

    embedder = await required(MiniLM())
    stores = await _grown(embedder, sizes, seed, cache, out)
    by_size = {size: await time_app(stores.at(size), seed) for size in _shown(sizes, "Timing the app")}
    if by_size:
        click.echo(f"{app_report(by_size)}\n")
    laps = [
        lap for size in _shown(race, "Indexing") for lap in await _laps(stores, size, embedder, peers, cache)
    ]
    if laps:
        click.echo(race_report(laps) + (f"\n\n{CAVEAT}" if set(peers) & set(PUBLISHED) else ""))
    _save(stores, "speed", app={n: asdict(each) for n, each in by_size.items()}, race=list(map(asdict, laps)))


async def _laps(
    stores: Stores, size: int, embedder: Embedder, peers: Sequence[str], cache: Path
) -> list[Lap]:
    said = list(islice((event for event in stores.events() if event.op == "say"), size))
    asked = questions(stores.seed)
    laps = [await product_lap(PRODUCT, embedder, said, asked)]
    for name in peers:
        async with open_peer(name, embedder, cache) as peer:
            laps.append(await peer_lap(name, peer, said, asked))
    return laps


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


def _save(stores: Stores, name: str, **results: object) -> None:
    machine = f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    record = {"seed": stores.seed, "code": digest_code(), "machine": machine, **results}
    (stores.folder / f"{name}.json").write_text(json.dumps(record, indent=1), "utf-8")
