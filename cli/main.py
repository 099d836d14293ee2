"""The `perdure` command. Data goes to standard output; progress and errors go to standard error."""

import io
import os
import sys
from typing import cast

import click

from ..engine.model.errors import PerdureError
from .backups import backup, restore
from .common import DefaultingGroup
from .doctor import doctor
from .evaluations.group import evaluate
from .export import export
from .importing import import_command
from .logs import start_logging
from .mcp import mcp
from .moving import move
from .people import invite, password, people, token
from .rebuild import rebuild
from .replay import replay
from .serve import demo, serve
from .talk import recall, say
from .upkeep import forget, tick

_COMMANDS = [
    *(serve, demo, say, recall, mcp, replay, evaluate, tick, rebuild, forget, import_command, export),
    *(backup, restore, move, password, invite, token, people, doctor),
]


@click.group(
    cls=DefaultingGroup, commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="perdure")
def perdure() -> None:
    """A persistent entity: one endless conversation, and a receipt for every reply.

    With no command, it opens the web app.
    """


def main() -> None:
    start_logging()
    cast("io.TextIOWrapper", sys.stdout).reconfigure(encoding="utf-8", errors="replace")
    try:
        perdure(sys.argv[1:], prog_name="perdure")
    except PerdureError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        sys.exit(f"Error: {error.strerror or error}{place}.")
