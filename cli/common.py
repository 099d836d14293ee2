"""What the commands share."""

import asyncio
import functools
import os
import sys
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import click
from tqdm import tqdm

from ..adapters.decoding import text_of
from ..adapters.rerankers.cross_encoder import CrossEncoder
from ..adapters.wiring import Config, default_data_dir, open_entity
from ..engine.entity import Entity
from ..engine.model.journal import OWNER
from ..engine.ports.embedder import Embedder
from ..engine.ports.reranker import Reranker

P = ParamSpec("P")
Command = TypeVar("Command", bound=Callable[..., Any])

_URL = "perdure.database_url"


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator, in the order that help lists them."""
    return lambda command: functools.reduce(lambda made, option: option(made), reversed(options), command)


def _expand_home(context: click.Context, option: click.Parameter, path: str) -> Path:
    if not path.strip():
        raise click.BadParameter("It is empty. Name a folder, or leave it out.")
    return Path(os.path.expanduser(path))  # noqa: PTH111, which raises where this leaves the path as it is.


def _note_url(context: click.Context, option: click.Parameter, url: str | None) -> None:
    context.meta[_URL] = (url or "").strip()


_folder_option = click.option(
    "--data-dir",
    metavar="PATH",
    envvar="PERDURE_DATA_DIR",
    default=lambda: str(default_data_dir()),
    callback=_expand_home,
    show_envvar=True,
    help="Where the entity lives.  [default: your user data directory]",
)
_url_option = click.option(
    "--database-url",
    metavar="URL",
    envvar="PERDURE_DATABASE_URL",
    callback=_note_url,
    expose_value=False,
    show_envvar=True,
    help="Keep the store in this PostgreSQL database, and not in the data directory.",
)
scratch_database_option = click.option(
    "--database-url",
    metavar="URL",
    callback=_note_url,
    expose_value=False,
    help="Run on PostgreSQL, in throwaway schemas of this database.",
)
unused_data_dir_option = click.option(
    "--data-dir", metavar="PATH", expose_value=False, help="Ignored: this command uses throwaway storage."
)
thorough_option = click.option(
    "--thorough", is_flag=True, help="Rerank the best matches: about half a second more for each question."
)
person_option = click.option("--person", default=OWNER, help="Whose conversation.  [default: the owner]")
data_dir_option = together(_folder_option, _url_option)
"""With it comes --database-url, which `entity_in` applies."""


def database_url() -> str:
    """That of the running command, or none."""
    return click.get_current_context().meta.get(_URL, "")


def entity_in(data_dir: Path) -> AbstractAsyncContextManager[Entity]:
    return open_entity(Config(data_dir, database_url=database_url()))


def store_place(data_dir: Path) -> str:
    """Where the store is, for a message. Never the URL, which can hold a password."""
    return "PostgreSQL" if database_url() else str(data_dir)


def run_async(command: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, None]:
    @functools.wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        asyncio.run(command(*args, **kwargs))

    return run


@asynccontextmanager
async def ready_entity(data_dir: Path, *, thorough: bool = False) -> AsyncGenerator[Entity]:
    async with entity_in(data_dir) as entity:
        await prepare_models(entity, thorough=thorough)
        yield entity


async def prepare_models(entity: Entity, *, thorough: bool = False) -> None:
    await prepare(entity.embedder)
    if thorough or (await entity.settings()).thorough:
        await _prepare_reranker(entity.reranker)


async def prepare(embedder: Embedder) -> None:
    await asyncio.gather(embedder.prepare(), show_download(embedder))


async def required_reranker() -> Reranker:
    """For a measurement, which would mislead if it fell back to ordinary recall."""
    reranker = CrossEncoder()
    await _prepare_reranker(reranker)
    if not reranker.status.ready:
        raise click.ClickException("Nothing was run, because --thorough needs the reranker.")
    return reranker


async def _prepare_reranker(reranker: Reranker) -> None:
    await asyncio.gather(reranker.prepare(), show_download(reranker, "Thorough recall is unavailable."))


async def show_download(
    model: Embedder | Reranker, warning: str = "Recall is by keyword only for now."
) -> None:
    """Follow a model as it loads, with a bar for a download and a warning if that fails."""
    with ExitStack() as stack:
        bar = None
        while (status := model.status).state in ("loading", "downloading"):
            if status.state == "downloading":
                bar = bar or stack.enter_context(
                    tqdm(total=100, desc=f"Downloading {model.name}", bar_format="{l_bar}{bar}|")
                )
                bar.update(status.progress * 100 - bar.n)
            await asyncio.sleep(0.03)
    if not model.status.ready:
        click.echo(f"{warning} {model.status.detail}", err=True)


def text_argument(text: str) -> str:
    return text_of(sys.stdin.buffer.read()) if text == "-" else text
