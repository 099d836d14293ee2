"""The first release's import paths give today's objects, however they are imported."""

import subprocess
import sys
from pathlib import Path

import pytest


def python(*arguments):
    """In a new process, where nothing of Perdure has been imported yet."""
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_first_releases_sense_loads_on_its_own():
    python(Path(__file__).parent / "bede9df/waves.py")


@pytest.mark.parametrize(
    ("old", "new"),
    [("errors", "model.errors"), ("sensing.model", "model.senses"), ("text.patterns", "language.patterns")],
)
def test_an_old_path_is_the_same_module(old, new):
    old, new = f"perdure.engine.{old}", f"perdure.engine.{new}"
    python("-c", f"import {old}, {new}; assert {old} is {new}")
