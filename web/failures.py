"""Failures as responses: a sentence for the page's scripts to show, or a page of its own."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response

from ..engine.model.errors import (
    BadInput,
    NotAllowed,
    NotFound,
    NotSignedIn,
    PerdureError,
    ProviderError,
    SenseError,
    Throttled,
)
from .security.guards import RESPONSE_HEADERS
from .templating import render, url

_STATUS = {BadInput: 400, NotAllowed: 403, Throttled: 429, NotFound: 404, ProviderError: 502, SenseError: 502}


async def explained(request: Request, error: Exception) -> Response:
    if isinstance(error, NotSignedIn):
        return _to_sign_in(request, error)
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 503)
    return _failure(request, str(error), status)


def _to_sign_in(request: Request, error: NotSignedIn) -> Response:
    """A program is answered in the shape that OpenAI's clients read."""
    if error.wants_token:
        body = {
            "message": str(error),
            "type": "authentication_error",
            "param": None,
            "code": "invalid_api_key",
        }
        return JSONResponse({"error": body}, 401, {"WWW-Authenticate": "Bearer"})
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(str(error), 401)
    page = f"{request.url.path}?{request.url.query}".rstrip("?") if request.method == "GET" else "/"
    return RedirectResponse("/sign-in" if page == "/" else url("/sign-in", next=page), 303)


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
    PerdureError: explained,
    HTTPException: _refused,
    ClientDisconnect: _abandoned,
    Exception: _unexpected,
}
