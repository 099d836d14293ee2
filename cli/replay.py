"""`replay`: run a script on throwaway storage."""

import json
from contextlib import aclosing
from typing import BinaryIO

import click
from tqdm import tqdm

from ..adapters.embedders.minilm import MiniLM
from ..evals import replay as replaying
from ..evals.script import MAX_SCRIPT_BYTES, read_script
from .common import prepare, required_reranker, run_async, thorough_option, unused_data_dir_option


@click.command()
@click.argument("file", type=click.File("rb"))
@thorough_option
@unused_data_dir_option
@run_async
async def replay(file: BinaryIO, thorough: bool) -> None:
    """Run the script in FILE (- for standard input), printing a line of JSON for each ask."""
    events = read_script(file.read(MAX_SCRIPT_BYTES + 1))
    embedder = MiniLM()
    await prepare(embedder)
    reranker = await required_reranker() if thorough else None
    with tqdm(total=len(events), unit=" events", disable=None, leave=False, delay=1) as bar:
        async with aclosing(replaying.replay(events, embedder, reranker=reranker)) as answers:
            async for answer in answers:
                bar.update()
                if answer:
                    bar.clear()
                    click.echo(json.dumps(answer.as_json()))
