"""Signing in and out, and accepting an invitation. These forms work without scripts."""

import re
from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from ...engine.entity import Entity
from ...engine.model.accounts import Account
from ...engine.model.errors import BadInput, NotSignedIn, Throttled
from ..security import cookies
from ..security.access import identify
from ..templating import render
from ..visit import Routes, Visit

routes = Routes()

_OWN_PAGE = re.compile(r"/(?!/)[\w/?&=%.#+~-]*", re.ASCII)


@routes.public("GET", "/sign-in")
async def sign_in_page(request: Request, entity: Entity, fields: Mapping[str, str]) -> Response:
    try:
        await identify(request)
    except NotSignedIn:
        return _page(request, "sign_in", fields)
    return RedirectResponse(_onward(fields), 303)


@routes.public("POST", "/sign-in")
async def sign_in(request: Request, entity: Entity, fields: Mapping[str, str]) -> Response:
    try:
        account = await entity.accounts.verify(*_typed(request, fields), cookies.address(request))
    except (BadInput, Throttled) as error:
        return _page(request, "sign_in", fields, error)
    return await let_in(request, entity, account, RedirectResponse(_onward(fields), 303))


@routes.public("GET", "/join")
async def join_page(request: Request, entity: Entity, fields: Mapping[str, str]) -> Response:
    await entity.accounts.invitation(fields.get("code", ""))
    return _page(request, "join", fields, name=(await entity.settings()).name)


@routes.public("POST", "/join")
async def join(request: Request, entity: Entity, fields: Mapping[str, str]) -> Response:
    try:
        account = await entity.accounts.join(fields.get("code", ""), *_typed(request, fields))
    except BadInput as error:
        return _page(request, "join", fields, error, name=(await entity.settings()).name)
    return await let_in(request, entity, account, RedirectResponse("/", 303))


@routes.post("/sign-out")
async def sign_out(visit: Visit) -> Response:
    if visit.cookie:
        await visit.entity.credentials.revoke(visit.person, "cookie", visit.cookie.id)
    return cookies.write(visit.request, RedirectResponse("/sign-in", 303), "")


async def let_in(request: Request, entity: Entity, account: Account, response: Response) -> Response:
    """Give the browser a new cookie, and end the one that it replaces."""
    if earlier := await entity.credentials.holder("cookie", cookies.read(request)):
        await entity.credentials.revoke(earlier[0], "cookie", earlier[1].id)
    secret = await entity.credentials.new_cookie(account, cookies.device(request))
    return cookies.write(request, response, secret)


def refuse_secrets_in_address(request: Request) -> None:
    if not {"password", "current"}.isdisjoint(request.query_params):
        raise BadInput("Send a password in the request's body. An address is kept in histories and logs.")


def _typed(request: Request, fields: Mapping[str, str]) -> tuple[str, str]:
    refuse_secrets_in_address(request)
    return fields.get("username", ""), fields.get("password", "")


def _onward(fields: Mapping[str, str]) -> str:
    return fields["next"] if _OWN_PAGE.fullmatch(fields.get("next", "")) else "/"


def _page(
    request: Request, page: str, fields: Mapping[str, str], error: Exception | None = None, name: str = ""
) -> Response:
    html = render(
        f"people/{page}.html",
        theme=request.cookies.get("theme", "system"),
        name=name,
        username=fields.get("username", ""),
        code=fields.get("code", ""),
        erased="erased" in fields,
        onward=_onward(fields),
        problem=str(error or ""),
    )
    if isinstance(error, Throttled):
        return HTMLResponse(html, 429, {"Retry-After": str(error.seconds)})
    return HTMLResponse(html, 400 if error else 200)
