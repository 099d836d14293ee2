"""The `perdure` command. Data goes to standard output; progress and errors go to standard error."""

import io
import os
import sys
from typing import cast

import click

from ..engine.model.errors import PerdureError
from .backups import backup, restore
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

_GROUP_OPTIONS = ("-h", "--help", "--version")


@click.group(
    commands=[
        serve,
        demo,
        say,
        recall,
        mcp,
        replay,
        evaluate,
        tick,
        rebuild,
        forget,
        import_command,
        export,
        backup,
        restore,
        move,
        password,
        invite,
        token,
        people,
        doctor,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="perdure")
def perdure() -> None:
    """A persistent entity: one endless conversation, and a receipt for every reply.

    With no command, it opens the web app.
    """


perdure.add_command(import_command)


def main() -> None:
    start_logging()
    cast("io.TextIOWrapper", sys.stdout).reconfigure(encoding="utf-8", errors="replace")
    try:
        perdure(_command_first(sys.argv[1:]), prog_name="perdure")
    except PerdureError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        sys.exit(f"Error: {error.strerror or error}{place}.")


def _command_first(arguments: list[str]) -> list[str]:
    """Let options come before the command, and let the command be left out."""
    if arguments and (arguments[0] in _GROUP_OPTIONS or not arguments[0].startswith("-")):
        return arguments
    for index, word in enumerate(arguments[1:], 1):
        if word in perdure.commands and arguments[index - 1] not in (
            "--data-dir",
            "--database-url",
            "--person",
        ):
            return [word, *arguments[:index], *arguments[index + 1 :]]
    return ["serve", *arguments]
