"""Parsing in a process of its own.

A thread would still compete with replies for the interpreter, and could not be stopped: one line of
a calendar can describe millions of events.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from ..engine.model.errors import SenseError

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


async def apart(parse: Callable[[*Arguments], Result], *arguments: *Arguments, seconds: float) -> Result:
    """The result of a module-level function, or the `SenseError` that it raises."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
    )
    try:
        async with asyncio.timeout(seconds):
            output, _ = await process.communicate(pickle.dumps((parse, arguments)))
    except TimeoutError:
        raise SenseError(f"It is too intricate to read within {seconds:g} seconds.") from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise SenseError("Its contents could not be understood.")
    result = pickle.loads(output)
    if isinstance(result, SenseError):
        raise result
    return result


def _serve() -> None:
    parse, arguments = pickle.load(sys.stdin.buffer)
    try:
        result = parse(*arguments)
    except SenseError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
