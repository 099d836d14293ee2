"""Run Perdure from a clone: `python3 run.py [COMMAND] [OPTIONS]`, or `py run.py` on Windows.

It installs into .venv first, when that is missing or older than the pins. `--install-dev` adds the test
tools and runs nothing. It needs only the standard library, and starts on a Python too old for Perdure.
"""

from __future__ import annotations

import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PINS = ROOT / "constraints.txt"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")


def pythons(macos: str = "", machine: str = "") -> list[str]:
    """The versions that have every wheel, newest first. ONNX Runtime has left older Macs behind."""
    older_mac = macos and (machine != "arm64" or int(macos.partition(".")[0]) < 14)
    return ["3.13", "3.12", "3.11"] if older_mac else ["3.14", "3.13", "3.12", "3.11"]


def suitable_python() -> list[str]:
    """The command for this Python if it will do, or else for another that is installed."""
    versions = pythons(platform.mac_ver()[0], platform.machine())
    own = ".".join(platform.python_version_tuple()[:2])
    if own in versions:
        return [sys.executable]
    for version in versions:
        command = ["py", f"-{version}"] if WINDOWS else [f"python{version}"]
        if shutil.which(command[0]) and not subprocess.run([*command, "-V"], capture_output=True).returncode:
            return command
    sys.exit(
        f"On this computer Perdure needs Python {versions[-1]} to {versions[0]}, and this is {own}. "
        "Install one of those, and run this again."
    )


def succeeds(*command: str | Path) -> bool:
    """Standard input and output are left alone, as they may be meant for Perdure."""
    return not subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode


def make_environment() -> None:
    made = False
    command = suitable_python()
    try:
        made = succeeds(*command, "-m", "venv", "--clear", VENV)
    finally:
        if not made:  # Half of one would pass for a whole one next time.
            shutil.rmtree(VENV, ignore_errors=True)
    if not made:
        sys.exit(f"{VENV} could not be made. On Debian or Ubuntu, install python3-venv.")


def install(*, dev: bool) -> None:
    what = "Perdure and its test tools" if dev else "Perdure"
    if not PYTHON.exists():
        make_environment()
    print(f"Installing {what} into .venv (about a minute, once)", file=sys.stderr, flush=True)
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--constraint", PINS.name]
    if not succeeds(PYTHON, "-m", "pip", "install", *options, "--editable", ".[dev]" if dev else "."):
        sys.exit(f"{what} could not be installed, for the reason above. Run this again to retry.")
    for mark in [".app", ".dev"] if dev else [".app"]:
        (VENV / mark).touch()


def is_installed() -> bool:
    mark = VENV / ".app"
    changed = max(file.stat().st_mtime for file in (PINS, ROOT / "pyproject.toml"))
    return PYTHON.exists() and mark.exists() and mark.stat().st_mtime >= changed


def run(arguments: list[str]) -> None:
    command = [str(PYTHON), "-P", "-m", "perdure.cli", *arguments]
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches both, and this one waits while Perdure saves.
    for name in ("SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda _number, _frame: None)
    sys.exit(subprocess.run(command).returncode)


def main(arguments: list[str]) -> None:
    if arguments == ["--install-dev"]:
        install(dev=True)
        return
    if not is_installed():
        install(dev=False)
    run(arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
