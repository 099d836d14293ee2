"""The `perdure` command, with a pulse on its event loop that prints each time that it was late."""

import asyncio
import runpy
import time

_BEAT, _LATE = 0.005, 0.01


def _beat(loop: asyncio.AbstractEventLoop, wall: float, cpu: float) -> None:
    now, spent = time.time(), time.process_time()
    if (late := now - wall - _BEAT) > _LATE:
        # Any thread's CPU time counts, as it may hold the GIL. Waiting for a core does not.
        print(f"late {now} {late} {min(late, spent - cpu)}", flush=True)
    loop.call_later(_BEAT, _beat, loop, now, spent)


class _Policy(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        loop = super().new_event_loop()
        loop.call_soon(_beat, loop, time.time(), time.process_time())
        return loop


if __name__ == "__main__":
    asyncio.set_event_loop_policy(_Policy())  # pyright: ignore[reportDeprecated]
    runpy.run_module("perdure.cli", run_name="__main__")
