"""The feed of plans that a calendar app reads, and making and revoking its link."""

import asyncio
from collections.abc import Mapping
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from ...engine.entity import Entity
from ..security import cookies
from ..security.exposure import is_loopback
from ..templating import url
from ..views.plan_feed import plan_feed
from ..visit import Routes, Visit

routes = Routes()


@routes.public("GET", "/plans.ics")
async def feed(_: Request, entity: Entity, fields: Mapping[str, str]) -> Response:
    person, plans = await entity.subscriptions.read(fields.get("code", ""))
    title = f"Plans from {(await entity.settings()).name}"
    body = await asyncio.to_thread(plan_feed, title, person, plans, entity.clock.now())
    return Response(body, media_type="text/calendar")


@routes.post("/plans/subscription")
async def renew_subscription(visit: Visit) -> Response:
    code = await visit.entity.subscriptions.renew(visit.person)
    origin = visit.site.exposure.public_url or cookies.origin(visit.request)
    only_here = is_loopback(urlsplit(origin).hostname or "")
    return await _section(visit, link=origin + url("/plans.ics", code=code), only_here=only_here)


@routes.post("/plans/subscription/revoke")
async def revoke_subscription(visit: Visit) -> Response:
    await visit.entity.subscriptions.revoke(visit.person)
    return await _section(visit)


async def _section(visit: Visit, **context: object) -> Response:
    subscription = await visit.entity.subscriptions.of(visit.person)
    return await visit.fragment("plans/subscription.html", subscription=subscription, **context)
