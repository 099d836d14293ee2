"""The other processes that a measurement starts."""

import asyncio
import json
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from ..engine.model.errors import PerdureError

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


@asynccontextmanager
async def running(*command: str | Path, **options: Any) -> AsyncGenerator[Process]:
    """Its input and output are pipes unless `options` say otherwise. It does not outlast the block."""
    options = {"stdin": PIPE, "stdout": PIPE} | options
    process = await asyncio.create_subprocess_exec(*command, **options)
    try:
        yield process
    finally:
        kill(process)
        await process.communicate()


def kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


async def request(process: Process, **fields: object) -> bytes:
    """Send a line of JSON, and return the line that answers it. A process that has died gives nothing."""
    assert process.stdin and process.stdout
    with suppress(ConnectionError):
        process.stdin.write(json.dumps(fields).encode() + b"\n")
        await process.stdin.drain()
    return await process.stdout.readline()


async def in_fresh_process(
    measure: Callable[[*Arguments], Coroutine[Any, Any, Result]], *arguments: *Arguments
) -> Result:
    """Nothing is warm there. `multiprocessing` would import the whole command first, and that would count."""
    async with running(sys.executable, "-m", __name__, stderr=PIPE) as process:
        output, errors = await process.communicate(pickle.dumps((measure, arguments)))
    if process.returncode:
        raise PerdureError(f"The app could not be measured:\n{last_words(errors)}")
    return pickle.loads(output)


def last_words(output: bytes) -> str:
    return output.decode(errors="replace").strip()[-1500:]


if __name__ == "__main__":
    _measure, _arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(asyncio.run(_measure(*_arguments)), sys.stdout.buffer)
