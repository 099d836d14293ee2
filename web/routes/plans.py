"""The Plans page, and changing a plan by hand from any page."""

from datetime import datetime

from starlette.responses import Response

from ...engine.model.agenda import by_day
from ...engine.model.errors import BadInput, NotFound
from ...engine.model.plans import MAX_PLAN_CHARS, Plan
from ..templating import version
from ..views.plan_form import PlanForm
from ..views.plan_groups import plan_groups
from ..visit import Routes, Visit

routes = Routes()


@routes.get("/plans")
async def plans(visit: Visit) -> Response:
    planner, now = visit.entity.plans, _now(visit)
    outlook = await visit.entity.agendas.coming(visit.person, now)
    groups = plan_groups(await planner.pending(visit.person), now)
    return await visit.page(
        "plans/page.html",
        groups=groups,
        outlook=outlook,
        days=by_day(outlook.entries, outlook.stretch.days),
        reach=await visit.entity.notifications.reach(visit.person),
        subscription=await visit.entity.subscriptions.of(visit.person),
        closed=await planner.closed(visit.person),
        now=now,
    )


@routes.get("/plans/form")
async def plan_form(visit: Visit) -> Response:
    return await visit.fragment("plans/form.html", form=await _form(visit), max_chars=MAX_PLAN_CHARS)


@routes.change("/plans/save")
async def save_plan(visit: Visit) -> None:
    form, planner = await _form(visit), visit.entity.plans
    schedule, cue = form.read(visit.fields)
    if form.plan:
        await planner.edit(visit.person, form.plan.id, visit.text("text"), schedule, cue)
    else:
        await planner.make(visit.person, visit.text("text"), schedule, cue)


@routes.change("/plans/finish")
async def finish(visit: Visit) -> None:
    await visit.entity.plans.finish(visit.person, (await _as_seen(visit)).id)


@routes.change("/plans/snooze")
async def snooze(visit: Visit) -> None:
    await visit.entity.plans.snooze(visit.person, (await _as_seen(visit)).id, visit.text("until"))


@routes.change("/plans/other")
async def take_other(visit: Visit) -> None:
    await visit.entity.plans.take_other(visit.person, (await _as_seen(visit)).id)


@routes.change("/plans/skip")
async def skip(visit: Visit) -> None:
    await visit.entity.plans.skip(visit.person, (await _as_seen(visit)).id)


@routes.change("/plans/pause")
async def pause(visit: Visit) -> None:
    await visit.entity.plans.pause(visit.person, (await _as_seen(visit)).id)


@routes.change("/plans/resume")
async def resume(visit: Visit) -> None:
    await visit.entity.plans.resume(visit.person, (await _as_seen(visit)).id)


@routes.change("/plans/drop")
async def drop(visit: Visit) -> None:
    await visit.entity.plans.drop(visit.person, (await _as_seen(visit)).id)


@routes.change("/plans/reopen")
async def reopen(visit: Visit) -> None:
    await visit.entity.plans.reopen(visit.person, (await _as_seen(visit)).id)


@routes.change("/plans/undo")
async def undo_plan(visit: Visit) -> None:
    planner, plan = visit.entity.plans, await _as_seen(visit)
    latest = await planner.log(visit.person, about=plan.id, sources=[visit.text("message")], limit=1)
    if not latest:
        raise NotFound("That message did nothing to this plan.")
    await planner.undo(visit.person, latest[0].key)


async def _as_seen(visit: Visit) -> Plan:
    """A second press of Done, or one on a stale page, must not finish the next occurrence too."""
    plan = await visit.entity.plans.get(visit.person, visit.text("id"))
    if visit.text("seen") != version(plan):
        raise BadInput("That plan has changed since this was shown. Look at it again on the Plans page.")
    return plan


async def _form(visit: Visit) -> PlanForm:
    id = visit.text("id")
    return PlanForm(await visit.entity.plans.get(visit.person, id) if id else None, _now(visit))


def _now(visit: Visit) -> datetime:
    return visit.entity.clock.now().astimezone(visit.person.tz)
