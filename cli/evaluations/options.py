"""What the `eval` commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import get_args

import click
import platformdirs

from ...engine.model.mechanisms import Mechanism
from ...engine.ports.embedder import Embedder
from ...evals.benchmarks.peers.catalogue import DESCRIPTIONS
from ..common import Command, prepare

FOLDER = click.Path(file_okay=False, path_type=Path)

cache_option = click.option(
    "--cache",
    type=FOLDER,
    default=lambda: platformdirs.user_cache_path("perdure", appauthor=False),
    help="Keeps vectors, peers, runs and lives.  [default: your user cache directory]",
)
without_option = click.option(
    "--without",
    type=click.Choice(get_args(Mechanism)),
    multiple=True,
    help="Switch a mechanism off, to see what depends on it. Can be repeated.",
)


def peers_option(default: str, help: str) -> Callable[[Command], Command]:
    return click.option(
        "--peers", default=default, callback=_peers, show_default=True, metavar="NAMES", help=help
    )


def _peers(context: click.Context, option: click.Parameter, given: str) -> list[str]:
    named = {"all": set(DESCRIPTIONS), "none": set[str]()}.get(given, set(map(str.strip, given.split(","))))
    if named - set(DESCRIPTIONS):
        raise click.BadParameter(f"Write all, none, or some of {','.join(DESCRIPTIONS)}.")
    return [name for name in DESCRIPTIONS if name in named]


async def required(embedder: Embedder, advice: str = "") -> Embedder:
    await prepare(embedder)
    if not embedder.status.ready:
        raise click.ClickException(f"Nothing was measured, because this needs the embedder. {advice}".strip())
    return embedder
