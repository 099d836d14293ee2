"""What the commands share."""

import asyncio
import functools
import sys
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, ParamSpec

import click
from tqdm import tqdm

from ..adapters.wiring import Config, default_data_dir, open_entity
from ..engine.entity import Entity
from ..engine.journal import OWNER
from ..engine.ports.embedder import Embedder

P = ParamSpec("P")


def _expand_home(context: click.Context, option: click.Parameter, path: Path) -> Path:
    return path.expanduser()


data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    envvar="PERDURE_DATA_DIR",
    default=default_data_dir,
    callback=_expand_home,
    show_envvar=True,
    help="Where the entity lives.  [default: your user data directory]",
)
unused_data_dir_option = click.option(
    "--data-dir", metavar="PATH", expose_value=False, help="Ignored: this command uses throwaway storage."
)
person_option = click.option("--person", default=OWNER, help="Whose conversation.  [default: the owner]")


def run_async(command: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, None]:
    @functools.wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        asyncio.run(command(*args, **kwargs))

    return run


@asynccontextmanager
async def ready_entity(data_dir: Path) -> AsyncGenerator[Entity]:
    async with open_entity(Config(data_dir)) as entity:
        await prepare(entity.embedder)
        yield entity


async def prepare(embedder: Embedder) -> None:
    """Load the embedder, with a bar if it has to be downloaded and a warning if it cannot be."""
    loading = asyncio.create_task(embedder.prepare())
    while not loading.done() and embedder.status.state != "downloading":
        await asyncio.wait([loading], timeout=0.05)
    if not loading.done():
        with tqdm(total=100, desc=f"Downloading {embedder.name}", bar_format="{l_bar}{bar}|") as bar:
            while not (await asyncio.wait([loading], timeout=0.1))[0]:
                bar.update(embedder.status.progress * 100 - bar.n)
            bar.update(100 - bar.n if embedder.status.ready else 0)
    if not embedder.status.ready:
        click.echo(f"Recall is by keyword only for now. {embedder.status.detail}", err=True)


def text_argument(text: str) -> str:
    return sys.stdin.buffer.read().decode("utf-8-sig", "replace") if text == "-" else text
