"""Running the `perdure` command as a user does."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "perdure.cli"]


def environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if not k.endswith("_API_KEY") and "PERDURE" not in k}
    return {**inherited, "PERDURE_DETECT": "off", **extra}


def perdure(*arguments, env=None, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=env or environment(), **options
    )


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
