"""Speaking first: its settings, and a remark as it is shown away from the chat."""

from dataclasses import replace

from starlette.responses import Response

from ...engine.model.errors import BadInput
from ..views.plan_form import clock_time
from ..views.plan_notes import plan_notes_under
from ..visit import Routes, Visit, changed

routes = Routes()


@routes.get("/remark")
async def remark(visit: Visit) -> Response:
    message = await visit.entity.history.message(visit.person, visit.text("id"))
    notes = await plan_notes_under(visit, [message])
    return await visit.fragment("plans/remark.html", message=message, plan_notes=notes)


@routes.post("/settings/check-ins")
async def save_check_ins(visit: Visit) -> Response:
    notifications = visit.entity.notifications
    reach = replace(
        await notifications.reach(visit.person),
        check_ins=visit.switch("check_ins"),
        quiet_from=clock_time(visit.text("quiet_from")),
        quiet_until=clock_time(visit.text("quiet_until")),
    )
    await notifications.save_reach(reach)
    return changed()


@routes.post("/plans/brief")
async def save_brief(visit: Visit) -> Response:
    notifications = visit.entity.notifications
    at = clock_time(visit.text("brief_at")) if visit.switch("brief") else None
    await notifications.save_reach(replace(await notifications.reach(visit.person), brief_at=at))
    return changed()


@routes.post("/settings/webhook", "owner")
async def save_webhook(visit: Visit) -> Response:
    if "address" in visit.request.query_params:
        raise BadInput("Send the webhook in the request's body. An address is kept in histories and logs.")
    if not visit.text("address").strip():
        raise BadInput("Give the webhook's address, such as https://ntfy.sh/your-topic.")
    return await _set_webhook(visit, visit.text("address"))


@routes.post("/settings/webhook/remove", "owner")
async def remove_webhook(visit: Visit) -> Response:
    return await _set_webhook(visit, "")


@routes.post("/settings/webhook/test", "owner")
async def try_webhook(visit: Visit) -> Response:
    await visit.entity.notifications.try_webhook(visit.person)
    return await _webhook(visit, "The test was sent")


async def _set_webhook(visit: Visit, address: str) -> Response:
    notifications = visit.entity.notifications
    await notifications.save_reach(replace(await notifications.reach(visit.person), webhook=address))
    return await _webhook(visit, "Saved" if address else "Removed")


async def _webhook(visit: Visit, outcome: str) -> Response:
    reach = await visit.entity.notifications.reach(visit.person)
    return await visit.fragment("settings/webhook.html", reach=reach, outcome=outcome)
