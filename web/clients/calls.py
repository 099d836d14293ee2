"""One request from another program: whose token it carries, its JSON, and failures in OpenAI's shape."""

import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, cast

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from ...api.errors import code_of
from ...api.service import Service
from ...engine.model.errors import PerdureError
from ..failures import HANDLERS
from ..security.guards import TOO_LARGE, is_for_programs
from ..visit import Site

_STATUS = {"bad_input": 400, "not_found": 404, "model_failed": 502, "unavailable": 503}

log = logging.getLogger(__name__)


class Refusal(Exception):
    def __init__(
        self, message: str, status: int = 400, code: str = "bad_input", param: str | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        kind = "invalid_request_error" if status < 500 else "server_error"
        self.body = {"error": {"message": message, "type": kind, "param": param, "code": code}}


def refusal_of(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case PerdureError():
            return Refusal(str(error), _STATUS[code_of(error)], code_of(error))
        case HTTPException(status_code=404):
            return Refusal("There is no such route.", 404, "not_found")
        case HTTPException(status_code=413):
            return Refusal(TOO_LARGE, 413)
        case HTTPException():
            return Refusal(error.detail, error.status_code)
        case ClientDisconnect():
            return Refusal("The request was cut off. Send it again.")
        case _:
            log.error("A request failed", exc_info=error)
            return Refusal(
                "Something went wrong inside Perdure. Its log has the details.", 500, "unavailable"
            )


@dataclass(frozen=True)
class Call:
    request: Request
    site: Site
    service: Service

    async def body(self) -> Mapping[str, object]:
        try:
            body: object = json.loads(await self.request.body() or "{}")
        except (ValueError, RecursionError):
            raise Refusal("The request's body is not valid JSON.") from None
        if not isinstance(body, dict):
            raise Refusal("The request's body must be a JSON object.")
        return cast("Mapping[str, object]", body)


def as_json(data: object, status: int = 200) -> Response:
    """Records and times included."""

    def plain(value: Any) -> object:
        return value.isoformat() if isinstance(value, datetime) else asdict(value)

    return Response(json.dumps(data, default=plain), status, media_type="application/json")


async def refused(request: Request, error: Exception) -> Response:
    """An unknown route or method: in JSON for a program, and as usual for the page."""
    if not (is_for_programs(request.scope["path"]) and isinstance(error, HTTPException)):
        return await HANDLERS[HTTPException](request, error)
    response = as_json(refusal_of(error).body, error.status_code)
    response.headers.update(error.headers or {})
    return response


Handler = Callable[[Call], Awaitable[ASGIApp]]


class Routes(list[Route]):
    """A module's routes. They lie under the guards' `PROGRAM_PATHS`, so each needs a token."""

    def add(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def added(handler: Handler) -> Handler:
            self.append(Route(path, _Endpoint(handler), methods=[method], name=path))
            return handler

        return added


@dataclass(frozen=True)
class _Endpoint:
    handler: Handler

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        site: Site = request.app.state.site
        try:
            respond = await self.handler(Call(request, site, Service(site.entity, request.user)))
        except Exception as error:
            refusal = refusal_of(error)
            respond = as_json(refusal.body, refusal.status)
        await respond(scope, receive, send)
