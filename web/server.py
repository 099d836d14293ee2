"""Running the app on a socket, and stopping it cleanly."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import AsyncGenerator, Callable, Generator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager

import uvicorn
from starlette.applications import Starlette

from ..adapters.sqlite.guard import StoreLost
from ..engine.entity import Entity
from ..engine.model.errors import BadInput
from .app import create_app
from .recovery import recovery_app
from .security.exposure import Exposure, exposure_of

_SWITCH_SECONDS = 0.0002
_GRACE_SECONDS = 2
"""How long a request in progress may hold up a shutdown."""


async def serve(site: AbstractAsyncContextManager[str], on_ready: Callable[[str], None]) -> None:
    """Keep a site `listening` until Ctrl-C or SIGTERM. `on_ready` is told the address."""
    with _stop_on_signal() as stop:
        async with site as url:
            _favour_the_loop()
            on_ready(url)
            await stop.wait()


async def recover(
    loss: StoreLost, listener: socket.socket, host: str, exposure: Exposure, on_ready: Callable[[str], None]
) -> bool:
    """Offer the choices until one is made (True), or until Ctrl-C or SIGTERM. `listener` stays open."""
    app = recovery_app(loss, exposure)
    with _stop_on_signal() as stop, listener.dup() as borrowed:
        async with _running(app, borrowed, host, exposure) as url:
            on_ready(url)
            waits = [asyncio.create_task(event.wait()) for event in (stop, app.state.site.closing)]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            for wait in waits:
                wait.cancel()
        return not stop.is_set()


def _favour_the_loop() -> None:
    """A reply gives up the GIL at each query, and must get it back soon from a thread that is busy."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # A full collection stops every thread, so it is spared all that start-up made.


@asynccontextmanager
async def listening(
    entity: Entity,
    host: str,
    port: int,
    *,
    demo: bool = False,
    public_url: str = "",
    proxies: Sequence[str] = (),
    listener: socket.socket | None = None,
) -> AsyncGenerator[str]:
    """Serve for as long as the block lasts, and yield the address. Port 0 picks a free port."""
    exposure = exposure_of(host, public_url, proxies)
    if exposure.needs_accounts and not await entity.accounts.are_on():
        raise BadInput(
            "Without accounts Perdure listens on this machine only, and behind no proxy. "
            "Set the owner's password with `perdure password`, or use --host 127.0.0.1."
        )
    app = create_app(entity, demo=demo, exposure=exposure)
    with listener or bind(host, port) as bound:
        async with _running(app, bound, host, exposure) as url:
            yield url


@asynccontextmanager
async def _running(
    app: Starlette, listener: socket.socket, host: str, exposure: Exposure
) -> AsyncGenerator[str]:
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="warning",
        access_log=False,
        proxy_headers=bool(exposure.proxies),
        forwarded_allow_ips=list(exposure.proxies),
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    closing: asyncio.Event = app.state.site.closing
    running = asyncio.create_task(_EmbeddedServer(config, closing).serve([listener]))
    try:
        yield f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    finally:
        closing.set()
        await running


class _EmbeddedServer(uvicorn.Server):
    """Runs until `closing` is set."""

    def __init__(self, config: uvicorn.Config, closing: asyncio.Event) -> None:
        super().__init__(config)
        self._closing = closing

    async def main_loop(self) -> None:
        await self._closing.wait()

    @contextmanager
    def capture_signals(self) -> Generator[None]:
        """Leave them alone. Uvicorn would raise them again, before replies in progress were saved."""
        yield


@contextmanager
def _stop_on_signal() -> Generator[asyncio.Event]:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(*_: object) -> None:
        loop.call_soon_threadsafe(stop.set)

    # Windows sends no SIGTERM. SIGBREAK is its Ctrl-Break, and how a program there asks another to stop.
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
    earlier = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def reusable(listener: socket.socket, host: str) -> socket.socket:
    """After `recover`. Windows gives a socket to an event loop only once, even through a duplicate."""
    if sys.platform == "win32":
        port = listener.getsockname()[1]
        listener.close()
        return bind(host, port)
    return listener


def bind(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise BadInput(f"{port} is not a port. Use one from 1 to 65535, or 0 for any free one.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use, perhaps by another Perdure. Stop that, or pick another with --port."
            ) from None
        raise BadInput(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from None
