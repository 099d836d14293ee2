"""What keeps other sites out: checks on every request, and headers on every response."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...engine.model.journal import MAX_MESSAGE_CHARS
from .exposure import Exposure

PROGRAM_PATHS = ("/v1", "/api", "/mcp")
"""Under these an API token is always needed, and a cookie counts for nothing. Elsewhere it is the reverse."""

MAX_BODY_BYTES = MAX_MESSAGE_CHARS * 12 + 100_000
"""A character is up to four bytes, and a form spells each byte with three."""

TOO_LARGE = (
    f"The whole request is over {MAX_BODY_BYTES / 1e6:g} MB, which is the limit. If it is a transcript, "
    "leave out its earlier messages or start a new chat. Otherwise send it in parts."
)

RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_for_programs(path: str) -> bool:
    return any(path == each or path.startswith(f"{each}/") for each in PROGRAM_PATHS)


class Guards:
    """The pages answer only at their own address, to their own origin.

    The routes for programs answer under any name and to any origin. A browser never adds a token by
    itself, as it does a cookie, so another site can do nothing there unless it has been given one.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._for_programs = CORSMiddleware(
            self._within_limit,
            allow_origins=["*"],
            allow_methods=["*"],
            allow_headers=["*"],
            allow_private_network=True,
            expose_headers=["WWW-Authenticate"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(RESPONSE_HEADERS)
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        if is_for_programs(scope["path"]):
            await self._for_programs(scope, receive, send_with_headers)
        else:
            await (_foreign(scope) or self._within_limit)(scope, receive, send_with_headers)

    async def _within_limit(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (_too_large(scope) or self._app)(scope, receive, send)


def _foreign(scope: Scope) -> Response | None:
    headers = Headers(scope=scope)
    exposure: Exposure = scope["app"].state.site.exposure
    if not exposure.answers_to(headers.get("host", "")):
        return PlainTextResponse(
            "Perdure answers only at localhost, 127.0.0.1 or the address given as --public-url.", 421
        )
    if _from_another_site(scope, headers, exposure):
        return PlainTextResponse("That request came from another site, so it was refused.", 403)
    return None


def _too_large(scope: Scope) -> Response | None:
    if int(Headers(scope=scope).get("content-length", 0)) > MAX_BODY_BYTES:
        if is_for_programs(scope["path"]):
            error = {
                "message": TOO_LARGE,
                "type": "invalid_request_error",
                "param": None,
                "code": "bad_input",
            }
            return JSONResponse({"error": error}, 413)
        return PlainTextResponse(
            f"That is too long: the limit is {MAX_MESSAGE_CHARS:,} characters. Send it in parts.", 413
        )
    return None


def _from_another_site(scope: Scope, headers: Headers, exposure: Exposure) -> bool:
    """Following a link is allowed. So is a client that is no browser, and sends neither header."""
    if origin := headers.get("origin"):
        return not exposure.is_own(origin, scope["scheme"], headers["host"])
    followed_link = scope["method"] == "GET" and headers.get("sec-fetch-mode") == "navigate"
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed_link
