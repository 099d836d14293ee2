"""Who may reach which route. The gate stands before them all, so a route with no mark is private."""

from collections.abc import Sequence
from typing import Literal, TypeVar
from urllib.parse import quote

from starlette.requests import Request
from starlette.routing import BaseRoute, Match
from starlette.types import ASGIApp, Receive, Scope, Send

from ...engine.entity import Entity
from ...engine.model.accounts import Credential
from ...engine.model.errors import NotAllowed, NotSignedIn, PerdureError
from ...engine.model.journal import Person
from ..failures import explained
from . import cookies
from .guards import is_for_programs

Access = Literal["public", "person", "owner"]
AnyRoute = TypeVar("AnyRoute", bound=BaseRoute)

_FORWARDED = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


def mark(access: Access, route: AnyRoute) -> AnyRoute:
    vars(route)["access"] = access
    return route


def access_of(route: BaseRoute | None) -> Access:
    return getattr(route, "access", "person")


async def identify(request: Request) -> tuple[Person, Credential | None]:
    """Who is asking and by which cookie, as of this moment."""
    entity: Entity = request.app.state.site.entity
    if is_for_programs(request.scope["path"]):
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        return await entity.credentials.bearer(token.strip() if scheme.lower() == "bearer" else ""), None
    if (secret := cookies.read(request)) and (found := await entity.credentials.holder("cookie", secret)):
        return found
    if await entity.accounts.are_on():
        raise NotSignedIn("You are signed out. Sign in to go on.")
    if request.app.state.site.exposure.needs_accounts or any(name in request.headers for name in _FORWARDED):
        raise NotAllowed(
            "Perdure has no password, so it answers only on its own machine. Run `perdure password`."
        )
    return await entity.person(), None


async def still_admitted(request: Request) -> bool:
    """For a response that lasts, since a sign-in can be revoked under it."""
    try:
        return (await identify(request))[0].id == request.user.id
    except (NotSignedIn, NotAllowed):
        return False


class Gate:
    """Lets a request through with `request.user` set to its person, and `request.auth` to its cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self._app
        if scope["type"] == "http":
            request = Request(scope)
            try:
                await _admit(request)
            except PerdureError as error:
                respond = await explained(request, error)
        elif scope["type"] != "lifespan":
            return
        await respond(scope, receive, send)


async def _admit(request: Request) -> None:
    routes: Sequence[BaseRoute] = request.app.routes
    access = access_of(next((each for each in routes if each.matches(request.scope)[0] is Match.FULL), None))
    if access == "public":
        return
    person, cookie = await identify(request)
    # A page says whose it is, so that one left open cannot go on as whoever signed in next.
    shown_to = request.headers.get("x-perdure-person", request.query_params.get("as"))
    if shown_to not in (None, quote(person.id)):
        raise NotSignedIn("Someone else has signed in on this browser.")
    if cookie and request.method not in ("GET", "HEAD") and not _shows_its_origin(request):
        raise NotAllowed("That request does not say which site it came from, so it was refused.")
    if "x-perdure-off-record" in request.headers and request.method not in ("GET", "HEAD"):
        raise NotAllowed("That would be kept, and you are off the record. Switch back first.")
    if access == "owner" and not person.is_owner:
        raise NotAllowed("Only the owner can do that.")
    request.scope["user"], request.scope["auth"] = person, cookie


def _shows_its_origin(request: Request) -> bool:
    """The guards have refused any origin that is not ours. With a cookie, silence is refused too."""
    return bool(request.headers.get("origin")) or request.headers.get("sec-fetch-site") == "same-origin"
