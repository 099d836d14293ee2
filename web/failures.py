"""Failures as responses: a sentence for the page's scripts to show, or a page of its own."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from ..engine.errors import BadInput, NotFound, PerdureError, ProviderError, SenseError
from .guards import RESPONSE_HEADERS
from .templating import render

_STATUS = {BadInput: 400, NotFound: 404, ProviderError: 502, SenseError: 502}


async def _explained(request: Request, error: Exception) -> Response:
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 503)
    return _failure(request, str(error), status)


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    problem = "There is no such page." if error.status_code == 404 else error.detail
    return _failure(request, problem, error.status_code, error.headers)


async def _abandoned(request: Request, _: Exception) -> Response:
    return _failure(request, "The request was cut off. Send it again.", 400)


async def _unexpected(request: Request, _: Exception) -> Response:
    problem = "Something went wrong inside Perdure. Try again; the server's log has the details."
    # Starlette calls this handler outside all middleware, so the headers are not added for it.
    return _failure(request, problem, 500, RESPONSE_HEADERS)


def _failure(
    request: Request, problem: str, status: int, headers: Mapping[str, str] | None = None
) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render("failure.html", problem=problem), status, headers)
    return PlainTextResponse(problem, status, headers)


HANDLERS = {
    PerdureError: _explained,
    HTTPException: _refused,
    ClientDisconnect: _abandoned,
    Exception: _unexpected,
}
