"""Timing the app on a copy of a kept store, in a fresh process so that nothing is warm."""

import asyncio
import json
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from ...engine.model.errors import PerdureError
from ..years.stores import copy_store


@dataclass(frozen=True)
class AppFigures:
    compose_ms: float
    compose_p95_ms: float
    tick_ms: float
    page_ms: float
    memory_page_ms: float
    start_ms: float
    first_reply_ms: float
    first_reply_stall_ms: float
    peak_megabytes: float | None


async def time_app(store: Path, seed: int) -> AppFigures:
    with tempfile.TemporaryDirectory(prefix="perdure-speed-") as folder:
        await asyncio.to_thread(copy_store, store, Path(folder))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", f"{__package__}.app_process", folder, str(seed), str(time.time())),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            output, errors = await process.communicate()
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
    if process.returncode:
        raise PerdureError(f"The app could not be timed:\n{errors.decode(errors='replace').strip()[-1500:]}")
    return AppFigures(**json.loads(output))
