"""The `perdure` command. Data goes to standard output; progress and errors go to standard error."""

import io
import os
import sys
from typing import cast

import click

from .groups import DefaultingGroup, Listed
from .logs import start_logging

_COMMANDS = [
    Listed("serve", "serve:serve", "Run the web app."),
    Listed("demo", "serve:demo", "Run the web app on a throwaway copy of a sample life."),
    Listed("say", "talk:say", "Say something, and print the reply."),
    Listed("recall", "talk:recall", "Print the receipt that a message would get, storing nothing."),
    Listed("mcp", "mcp:mcp", "Serve memory to another assistant, as an MCP server."),
    Listed("replay", "replay:replay", "Run a script of messages and questions."),
    Listed("eval", "evaluations.group:evaluate", "Measure memory, with no language model."),
    Listed("tick", "upkeep:tick", "Do everyone's upkeep now."),
    Listed("rebuild", "rebuild:rebuild", "Read the journal again, keeping your corrections."),
    Listed("forget", "upkeep:forget", "Erase every sentence that holds a text."),
    Listed("import", "importing:import_command", "Import chats from another app, or Perdure's own export."),
    Listed("imports", "importing:imports_command", "List imports, or undo one."),
    Listed("export", "export:export", "Write one person's history to a file."),
    Listed("backup", "backups:backup", "Back up the store now, even while the server runs."),
    Listed("restore", "backups:restore", "Put a backup in the store's place, and keep what it replaces."),
    Listed("move", "moving:move", "Copy the store to an empty PostgreSQL database."),
    Listed("password", "people:password", "Set or reset a password, typed or piped in."),
    Listed("invite", "people:invite", "Print a link that lets one person make an account."),
    Listed("token", "people:token", "Print a new API token, which is shown only this once."),
    Listed("people", "people:people", "List everyone: id, username and name."),
    Listed("doctor", "doctor:doctor", "Check that everything works."),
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
    except OSError as error:
        place = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        sys.exit(f"Error: {error.strerror or error}{place}.")
    except Exception as error:
        from ..engine.model.errors import PerdureError  # Not sooner, as help needs none of the engine.

        if not isinstance(error, PerdureError):
            raise
        sys.exit(f"Error: {error}")
