"""Listing the commands imports none of them."""

import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from perdure.cli.evaluations.group import evaluate
from perdure.cli.main import perdure

WATCHED = """
import atexit, sys
before = set(sys.modules)
atexit.register(lambda: print(*set(sys.modules) - before, file=sys.stderr))
from perdure.cli.main import main
main()
"""
LIGHT = {"main", "groups", "logs", "evaluations", "evaluations.group"}


@pytest.mark.parametrize(
    ("arguments", "shown"), [("--help", "doctor"), ("--version", "version"), ("eval -h", "locomo")]
)
def test_help_imports_nothing_but_click_and_the_list(arguments, shown):
    done = subprocess.run([sys.executable, "-c", WATCHED, *arguments.split()], capture_output=True, text=True)
    assert (done.returncode, shown in done.stdout) == (0, True), done.stderr
    allowed = {*sys.stdlib_module_names, "click"}
    loaded = {name for name in done.stderr.split() if name.partition(".")[0] not in allowed}
    assert loaded <= {"perdure", "perdure.cli", *(f"perdure.cli.{name}" for name in LIGHT)}


@pytest.mark.parametrize("group", [perdure, evaluate], ids=lambda group: group.name)
def test_every_listed_name_leads_to_the_command_of_that_name(group):
    for name in group.commands:
        command = group.resolve_command(click.Context(group), [name])[1]
        assert (command.name, bool(command.help)) == (name, True)


def test_the_shell_is_offered_a_commands_own_options():
    env = {"_PERDURE_COMPLETE": "bash_complete", "COMP_WORDS": "perdure serve --no", "COMP_CWORD": "2"}
    assert "--no-browser" in CliRunner().invoke(perdure, env=env).output
