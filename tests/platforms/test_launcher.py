"""run.py, on a small project that installs with no network."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).parents[2] / "run.py"
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import zipfile

COMMAND = "import json, os, sys; print(json.dumps([sys.argv[1:], os.getcwd(), input()])); sys.exit(7)"

def build_wheel(folder, *_, **__):
    name = "perdure-1-py3-none-any.whl"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        put = wheel.writestr
        put("perdure/cli.py", COMMAND)
        put("perdure-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: perdure\\nVersion: 1\\n")
        put("perdure-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        put("perdure-1.dist-info/RECORD", "")
    return name

build_editable = build_wheel
"""


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "Zoë's clone"
    folder.mkdir()
    shutil.copy(LAUNCHER, folder)
    for name, text in {"pyproject.toml": PROJECT, "backend.py": BACKEND, "constraints.txt": ""}.items():
        (folder / name).write_text(text)
    return folder


@pytest.mark.slow
def test_it_installs_once_and_again_when_the_pins_change(clone):
    def launch():
        command = [sys.executable, clone / "run.py", "say", "two words"]
        env = os.environ | {"PIP_NO_INDEX": "1"}
        return subprocess.run(command, cwd=clone.parent, env=env, input="hi", capture_output=True, text=True)

    for installs in (True, False):
        done = launch()
        assert (done.returncode, "Installing" in done.stderr) == (7, installs), done.stderr
        assert json.loads(done.stdout) == [["say", "two words"], str(clone.parent), "hi"]
    (clone / "constraints.txt").write_text("perdure==2")
    for _ in range(2):
        done = launch()
        assert (done.returncode, done.stdout) == (1, "")
        assert "could not be installed" in done.stderr


@pytest.fixture
def computer(clone, monkeypatch):
    def be(python, macos="", machine="x86_64"):
        monkeypatch.setenv("PATH", str(clone))
        monkeypatch.setattr("platform.python_version_tuple", lambda: (*python.split("."), "0"))
        monkeypatch.setattr("platform.mac_ver", lambda: (macos, (), machine))
        monkeypatch.setattr("platform.machine", lambda: machine)
        return runpy.run_path(str(clone / "run.py"))

    return be


@pytest.mark.parametrize(
    ("facts", "newest"),
    [(["3.9"], "3.14"), (["3.15"], "3.14"), (["3.14", "15.1"], "3.13"), (["3.14", "13.6", "arm64"], "3.13")],
)
def test_a_python_without_wheels_is_refused_before_anything_is_made(clone, computer, facts, newest):
    with pytest.raises(SystemExit, match=f"3.11 to {newest}, and this is {facts[0]}"):
        computer(*facts)["main"]([])
    assert not (clone / ".venv").exists()


def test_another_python_is_used_only_when_this_one_will_not_do(clone, computer):
    (clone / "python3.12").symlink_to(sys.executable)
    assert computer("3.9", "14.2", "arm64")["suitable_python"]() == ["python3.12"]
    assert computer("3.14", "14.2", "arm64")["suitable_python"]() == [sys.executable]


def test_on_windows_it_runs_the_python_in_scripts_and_waits_out_ctrl_c(clone):
    python = clone / ".venv/Scripts/python.exe"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\nkill -INT $PPID; sleep 0.3; echo "$@"; exit 7')
    python.chmod(0o700)
    (clone / ".venv/.app").touch()
    as_windows = (
        "import runpy, shutil, subprocess, sys; sys.platform = 'win32'; "
        "runpy.run_path('run.py', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", as_windows, "demo"], cwd=clone, capture_output=True)
    assert (done.returncode, done.stdout) == (7, b"-P -m perdure.cli demo\n"), done.stderr
