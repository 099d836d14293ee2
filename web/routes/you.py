"""The page "What I know about you": the profile, insights, workflows and the story so far."""

from typing import get_args

from starlette.responses import Response

from ...engine.memory.curation import MAX_MEMORY_CHARS
from ...engine.model.insights import MAX_INSIGHT_CHARS
from ...engine.model.profile import Aspect
from ...engine.model.workflows import MAX_WORDING_CHARS
from ..visit import Routes, Visit

routes = Routes()


@routes.get("/you")
async def about_you(visit: Visit) -> Response:
    entity, person = visit.entity, visit.person
    lines = await entity.profile.lines(person)
    return await visit.page(
        "knowing/page.html",
        profile=sorted(lines, key=lambda line: (line[0].left_out, get_args(Aspect).index(line[0].aspect))),
        findings=await entity.insights.findings(person),
        dismissed=await entity.insights.findings(person, dismissed=True),
        workflows=await entity.workflows.written(person),
        story=await entity.story.so_far(person),
        capped=await entity.background_model.has_model() and (await entity.background_model.report()).capped,
        limits={"memory": MAX_MEMORY_CHARS, "insight": MAX_INSIGHT_CHARS, "workflow": MAX_WORDING_CHARS},
    )


@routes.change("/you/profile/leave-out")
async def leave_out(visit: Visit) -> None:
    await visit.entity.profile.leave_out(visit.person, visit.text("id"), visit.switch("to"))


@routes.change("/you/insight/edit")
async def reword_insight(visit: Visit) -> None:
    await visit.entity.insights.reword(visit.person, visit.text("id"), visit.text("text"))


@routes.change("/you/insight/dismiss")
async def dismiss_insight(visit: Visit) -> None:
    await visit.entity.insights.dismiss(visit.person, visit.text("id"), visit.switch("to"))


@routes.change("/you/workflow/edit")
async def correct_workflow(visit: Visit) -> None:
    await visit.entity.workflows.correct(
        visit.person, visit.text("id"), visit.text("name"), visit.text("text")
    )


@routes.change("/you/workflow/dismiss")
async def dismiss_workflow(visit: Visit) -> None:
    await visit.entity.workflows.dismiss(visit.person, visit.text("id"), visit.switch("to"))
