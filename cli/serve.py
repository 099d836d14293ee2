"""`serve` and `demo`: the web app."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from ..adapters.embedders.minilm import MiniLM
from ..adapters.scheduler import ticking
from ..adapters.sqlite.settling import loss_in
from ..adapters.wiring import Config, open_entity
from ..engine.entity import Entity
from ..evals.demo import live_sample_life
from ..evals.sample_senses import sample_surroundings
from ..web.security.exposure import exposure_of
from .common import (
    Command,
    data_dir_option,
    database_url,
    entity_in,
    prepare,
    run_async,
    show_download,
    store_place,
    together,
    unused_data_dir_option,
)
from .people import public_url_option, require_accounts

_BACKUP_SECONDS = 600
"""How often the server looks whether the day's backup is due."""


def _server_options(default_port: int) -> Callable[[Command], Command]:
    ports = click.IntRange(0, 65_535)
    return together(
        click.option(
            "--host",
            default="127.0.0.1",
            show_default=True,
            help="Any but a loopback address needs accounts.",
        ),
        click.option(
            "--port", type=ports, default=default_port, show_default=True, help="0 for any free one."
        ),
        click.option("--no-browser", is_flag=True, help="Do not open the page."),
    )


@click.command()
@_server_options(default_port=8420)
@public_url_option
@click.option(
    "--trusted-proxies",
    metavar="ADDRESSES",
    default="",
    envvar="PERDURE_TRUSTED_PROXIES",
    show_envvar=True,
    help="Addresses or networks, between commas, whose X-Forwarded-For and -Proto are believed.",
)
@data_dir_option
@run_async
async def serve(
    host: str, port: int, no_browser: bool, public_url: str, trusted_proxies: str, data_dir: Path
) -> None:
    """Run the web app."""
    proxies = trusted_proxies.replace(",", " ").split()
    exposure, listener = exposure_of(host, public_url, proxies), None
    if not database_url() and (loss := await loss_in(data_dir)):
        from ..web import server

        click.echo(loss, err=True)
        closed_later = click.get_current_context().with_resource
        listener = closed_later(server.bind(host, port))
        if not await server.recover(loss, listener, host, exposure, partial(_announce, no_browser)):
            return
        listener, no_browser = closed_later(server.reusable(listener, host)), True
    async with entity_in(data_dir) as entity, ticking(entity.back_up, _BACKUP_SECONDS):
        click.echo(f"Memory is kept in {store_place(data_dir)}", err=True)
        if exposure.needs_accounts:
            await require_accounts(entity, "Being reached from other machines")
        await _serve(
            entity, host, port, no_browser, public_url=public_url, proxies=proxies, listener=listener
        )


@click.command()
@_server_options(default_port=8421)
@unused_data_dir_option
@run_async
async def demo(host: str, port: int, no_browser: bool) -> None:
    """Run the web app on a throwaway copy of a sample life."""
    embedder = MiniLM()
    await prepare(embedder)
    with tempfile.TemporaryDirectory(prefix="perdure-demo-") as folder:
        config = Config(Path(folder), durable=False)
        with tqdm(desc="Living a sample life", unit=" turns", leave=False) as bar:
            async for bar.total in live_sample_life(config, embedder):
                bar.update()
        samples = sample_surroundings(datetime.now(UTC))
        async with open_entity(config, embedder=embedder, surroundings=samples) as entity:
            await _serve(entity, host, port, no_browser, demo=True)


def _announce(no_browser: bool, url: str) -> None:
    click.echo(f"Perdure is at {url} (Ctrl-C stops it)", err=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


async def _serve(entity: Entity, host: str, port: int, no_browser: bool, **site: Any) -> None:
    from ..web import server  # Only these commands pay for importing the web stack.

    # Reminders have a timer of their own, so that a long tick cannot make one late.
    async with entity.awake(), ticking(entity.tick), ticking(entity.notifications.speak, 1):
        showing = asyncio.create_task(show_download(entity.embedder))
        try:
            await server.serve(server.listening(entity, host, port, **site), partial(_announce, no_browser))
        finally:
            showing.cancel()
