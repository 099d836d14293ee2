"""`mcp`: memory for another assistant, over standard input and output."""

import asyncio
from importlib.util import find_spec
from pathlib import Path

import click

from ..api.errors import NO_MCP
from ..api.service import Service
from .common import data_dir_option, entity_in, person_option, prepare_models, run_async


@click.command()
@person_option
@data_dir_option
@run_async
async def mcp(person: str, data_dir: Path) -> None:
    """Serve memory to another assistant, as an MCP server on standard input and output."""
    if not find_spec("mcp"):
        raise click.ClickException(NO_MCP)
    from ..api.tools import mcp_server

    async with entity_in(data_dir) as entity:
        await entity.person(person)
        # Hosts give up on a slow handshake, so only the tools wait for the models.
        loading = asyncio.create_task(prepare_models(entity))

        async def caller() -> Service:
            await asyncio.shield(loading)
            return Service(entity, await entity.person(person))

        try:
            await mcp_server(caller).run_stdio_async()
        finally:
            loading.cancel()
            await asyncio.wait([loading])
        await entity.settle()
