"""The web app over one entity."""

import asyncio
import importlib
import pkgutil
from collections.abc import Iterator

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ..engine.entity import Entity
from . import routes
from .clients import calls, completions, json_api, mcp
from .failures import HANDLERS
from .security.access import Gate, mark
from .security.exposure import Exposure
from .security.guards import MAX_BODY_BYTES, Guards
from .static_files import static_files
from .visit import Site


def create_app(entity: Entity, *, demo: bool = False, exposure: Exposure | None = None) -> Starlette:
    """The caller opens the entity and keeps it awake. `demo` labels the page as a sample."""
    app = Starlette(
        routes=[
            *_page_routes(),
            *completions.routes,
            *json_api.routes,
            *mcp.routes,
            mark("public", Route("/healthz", _healthz)),
            mark("public", static_files()),
        ],
        middleware=[
            Middleware(Guards),
            Middleware(Gate),
            Middleware(RequestBodyLimitMiddleware, MAX_BODY_BYTES),
        ],
        exception_handlers=HANDLERS | {HTTPException: calls.refused},
    )
    app.state.site = Site(entity, demo, closing=asyncio.Event(), exposure=exposure or Exposure())
    return app


def _page_routes() -> Iterator[Route]:
    """Those of every module in `routes/`."""
    for module in pkgutil.iter_modules(routes.__path__, f"{routes.__name__}."):
        yield from importlib.import_module(module.name).routes


async def _healthz(_: Request) -> Response:
    return JSONResponse({"status": "ok"})
