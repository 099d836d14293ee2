"""Settings for people: one's own password, devices and tokens, and the owner's invitations."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from starlette.responses import Response

from ...engine.model.errors import BadInput
from ..security import cookies
from ..templating import url
from ..visit import Routes, Visit
from .sign_in import let_in, refuse_secrets_in_address

routes = Routes()

TOKEN_LIVES = {"": "Until revoked", "30": "30 days", "365": "A year"}


async def people_choices(visit: Visit) -> dict[str, Any]:
    """What Settings needs for its sections about people."""
    entity, person = visit.entity, visit.person
    return {
        "account": await entity.accounts.of(person),
        "password_saved": "password_saved" in visit.fields,
        "this_device": visit.cookie and visit.cookie.id,
        "devices": await entity.credentials.held(person, "cookie"),
        "tokens": await entity.credentials.held(person, "token"),
        "token_lives": TOKEN_LIVES,
        "invitations": await entity.credentials.held(person, "invitation"),
        "everyone": await entity.accounts.everyone(person) if person.is_owner else [],
    }


@routes.post("/account/password")
async def set_password(visit: Visit) -> Response:
    refuse_secrets_in_address(visit.request)
    accounts = visit.entity.accounts
    if await accounts.of(visit.person):
        await _confirm(visit)
    account = await accounts.set_password(visit.person, visit.text("username"), visit.text("password"))
    # The time makes it a new address, so that the browser loads the page and does not only scroll.
    back = url("/settings", password_saved=visit.entity.clock.now().timestamp()) + "#access"
    return await let_in(visit.request, visit.entity, account, Response(headers={"HX-Redirect": back}))


@routes.post("/account/devices/revoke")
async def sign_device_out(visit: Visit) -> Response:
    await visit.entity.credentials.revoke(visit.person, "cookie", visit.text("id"))
    return await _section(visit, "devices")


@routes.post("/account/tokens")
async def make_token(visit: Visit) -> Response:
    days = visit.choice("days", TOKEN_LIVES, "Choose how long the token lasts.")
    life = timedelta(days=int(days)) if days else None
    token = await visit.entity.credentials.new_token(visit.person, visit.text("label"), life)
    return await _section(visit, "tokens", secret=token)


@routes.post("/account/tokens/revoke")
async def revoke_token(visit: Visit) -> Response:
    await visit.entity.credentials.revoke(visit.person, "token", visit.text("id"))
    return await _section(visit, "tokens")


@routes.post("/account/delete")
async def delete_account(visit: Visit) -> Response:
    await _confirm(visit)
    await visit.entity.accounts.remove(visit.person, visit.person.id)
    return cookies.write(visit.request, Response(headers={"HX-Redirect": "/sign-in?erased=1"}), "")


@routes.post("/people/invite", "owner")
async def invite(visit: Visit) -> Response:
    code = await visit.entity.accounts.invite(visit.person, visit.text("label"))
    origin = visit.site.exposure.public_url or cookies.origin(visit.request)
    only_here = urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1")
    return await _section(visit, "everyone", secret=origin + url("/join", code=code), only_here=only_here)


@routes.post("/people/invitations/revoke", "owner")
async def withdraw_invitation(visit: Visit) -> Response:
    await visit.entity.credentials.revoke(visit.person, "invitation", visit.text("id"))
    return await _section(visit, "everyone")


@routes.post("/people/remove", "owner")
async def remove_person(visit: Visit) -> Response:
    await _confirm(visit)
    if visit.text("id") == visit.person.id:
        raise BadInput("To erase what is your own, use “Erase everything”.")
    await visit.entity.accounts.remove(visit.person, visit.text("id"))
    return await _section(visit, "everyone")


async def _confirm(visit: Visit) -> None:
    refuse_secrets_in_address(visit.request)
    await visit.entity.accounts.confirm(visit.person, visit.text("current"), cookies.address(visit.request))


async def _section(visit: Visit, name: str, **context: object) -> Response:
    return await visit.fragment(f"people/{name}.html", **await people_choices(visit), **context)
