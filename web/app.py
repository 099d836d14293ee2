"""The web app over one entity."""

import asyncio
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ..engine.entity import Entity
from .failures import HANDLERS
from .guards import MAX_BODY_BYTES, Guards
from .routes import (
    chat,
    curation,
    erasing,
    events,
    history,
    learning,
    memories,
    models,
    outreach,
    plans,
    senses,
    settings,
)
from .visit import Site


def create_app(entity: Entity, *, demo: bool = False) -> Starlette:
    """The caller opens the entity and keeps it awake. `demo` labels the page as a sample."""
    app = Starlette(
        routes=[
            *chat.routes,
            *history.routes,
            *events.routes,
            *memories.routes,
            *curation.routes,
            *plans.routes,
            *outreach.routes,
            *erasing.routes,
            *models.routes,
            *learning.routes,
            *senses.routes,
            *settings.routes,
            Route("/healthz", _healthz),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ],
        middleware=[Middleware(Guards), Middleware(RequestBodyLimitMiddleware, MAX_BODY_BYTES)],
        exception_handlers=HANDLERS,
    )
    app.state.site = Site(entity, demo, closing=asyncio.Event())
    return app


async def _healthz(_: Request) -> Response:
    return JSONResponse({"status": "ok"})
