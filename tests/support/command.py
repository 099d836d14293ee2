"""Running the `perdure` command as a user does."""

import gc
import multiprocessing
import os
import re
import runpy
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMAND = [sys.executable, "-m", "perdure.cli"]

_PATIENCE_SECONDS = 120
_FORKS = multiprocessing.get_context("forkserver")
_PRELOADED = [f"perdure.cli.{module}" for module in ("main", "serve", "talk", "importing", "export")]
_FORKS.set_forkserver_preload([*_PRELOADED, "huggingface_hub.file_download", "pytest"])


def environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if not k.endswith("_API_KEY") and "PERDURE" not in k}
    return {**inherited, "PERDURE_DETECT": "off", **extra}


def perdure(*arguments, input="", env=None, **options):
    """Run a command in a process of its own.

    Importing Perdure takes longer than most commands do, so the process is forked from one that did it.
    A command with an environment or process options of its own gets a new interpreter.
    """
    arguments = [str(each) for each in arguments]
    if env is None and not options:
        return _forked(arguments, input)
    options |= {"input": input, "env": env or environment(), "timeout": _PATIENCE_SECONDS}
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, **options)


def _forked(arguments, typed):
    with tempfile.TemporaryDirectory() as folder:
        stdin, stdout, stderr = streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        stdin.write_bytes(typed.encode())
        process = _FORKS.Process(target=_be_the_command, args=(arguments, environment(), streams))
        process.start()
        try:
            process.join(_PATIENCE_SECONDS)
            assert process.exitcode is not None, f"{arguments} did not end: {stderr.read_text()}"
        finally:
            process.kill()
        printed = stdout.read_text(), stderr.read_text()
    return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def _be_the_command(arguments, environ, streams):
    for number, file in enumerate(streams):
        os.dup2(os.open(file, os.O_RDWR | os.O_CREAT), number)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.argv[1:] = arguments
    os.environ.clear()
    os.environ.update(environ)
    gc.freeze()  # Or the collector would copy every page that the fork shares.
    runpy.run_module("perdure.cli", run_name="__main__")


def refusal(result):
    """What a command said as it failed, which must not be a traceback."""
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


@contextmanager
def serving(*arguments, command=COMMAND, **options):
    """A server process and its address."""
    command = [*command, *map(str, arguments), "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, **{"env": environment(), **options}
    ) as process:
        try:
            said = ""
            while not (address := re.search(r"Perdure is at (\S+?)/? ", said)):
                line = process.stderr.readline()
                assert line, f"The server did not start: {said}"
                said += line
            yield process, address[1]
        finally:
            process.terminate()
