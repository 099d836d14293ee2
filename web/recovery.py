"""The page that stands in for the app while the store has lost what its backups hold."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import get_args

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from ..adapters.sqlite.guard import StoreLost, trouble_with
from ..adapters.sqlite.settling import Choice, settle
from ..engine.model.errors import NotAllowed
from .clients.calls import Refusal, as_json
from .failures import HANDLERS
from .security.exposure import Exposure
from .security.guards import Guards, is_for_programs
from .static_files import static_files
from .templating import render

_STOPPED = "Perdure has stopped, because its store has lost what its backups hold. Its page offers a way on."


@dataclass(frozen=True)
class _Recovery:
    loss: StoreLost
    exposure: Exposure
    closing: asyncio.Event
    choosing: asyncio.Lock

    @property
    def may_choose(self) -> bool:
        """Nobody can sign in without the store, so where that is needed the command line decides."""
        return not (self.exposure.needs_accounts or self.loss.has_accounts)

    async def show(self, request: Request) -> Response:
        async with self.choosing:
            if await self._is_settled():
                return self._hand_over(request.url.path if request.url.path == "/healthz" else "/")
        # Any site may read what a program's route answers, and no token can be checked now.
        if is_for_programs(request.scope["path"]) or "text/html" not in request.headers.get("accept", ""):
            return as_json(Refusal(_STOPPED, 503, "unavailable").body, 503)
        return HTMLResponse(render("recovery.html", loss=self.loss, may_choose=self.may_choose), 503)

    async def choose(self, choice: Choice, _: Request) -> Response:
        if not self.may_choose:
            raise NotAllowed("Only the owner can choose, with `perdure restore` on the server.")
        async with self.choosing:
            if not await self._is_settled():
                await settle(self.loss, choice, datetime.now(UTC))
        return self._hand_over("/")

    async def refuse(self, _: Request) -> Response:
        return as_json(Refusal(_STOPPED, 503, "unavailable").body, 503)

    async def _is_settled(self) -> bool:
        return not await asyncio.to_thread(trouble_with, self.loss.store)

    def _hand_over(self, path: str) -> Response:
        """The next request waits on the socket until the app takes that over."""
        self.closing.set()
        return RedirectResponse(path, 303, {"Connection": "close"})


def recovery_app(loss: StoreLost, exposure: Exposure) -> Starlette:
    """It closes itself once the loss is settled, here or on the command line."""
    site = _Recovery(loss, exposure, asyncio.Event(), asyncio.Lock())
    app = Starlette(
        routes=[
            static_files(),
            *(Route(f"/store/{c}", partial(site.choose, c), methods=["POST"]) for c in get_args(Choice)),
            Route("/{path:path}", site.show),
            Route("/{path:path}", site.refuse, methods=["POST", "DELETE"]),
        ],
        middleware=[Middleware(Guards)],
        exception_handlers=HANDLERS,
    )
    app.state.site = site
    return app
