"""A virtual environment for each published peer, made on first use from its pinned requirements."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from ...processes import last_words
from .interface import PeerError

WORKERS = Path(__file__).with_name("workers")

log = logging.getLogger(__name__)


def python_with(requirements: Path, folder: Path) -> Path:
    """The interpreter of an environment that holds exactly these. An unfinished one is made again."""
    python = folder.absolute() / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed, wanted = folder / "installed.txt", requirements.read_bytes()
    if not (python.exists() and installed.exists() and installed.read_bytes() == wanted):
        log.warning("Installing %s into %s. This takes a few minutes, once.", requirements.stem, folder)
        _run(folder, sys.executable, "-m", "venv", "--clear", folder)
        _run(folder, python, "-m", "pip", "install", "--quiet", "--no-compile", "--requirement", requirements)
        installed.write_bytes(wanted)
    return python


def _run(folder: Path, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        raise PeerError(f"The environment at {folder} could not be made:\n{last_words(done.stderr)}")
