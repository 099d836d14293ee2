"""The Projects pages, and choosing the project that the chat is in."""

from starlette.responses import Response

from ...engine.model.journal import MAX_NAME_CHARS
from ..visit import Routes, Visit, changed

routes = Routes()


@routes.get("/projects")
async def projects(visit: Visit) -> Response:
    found = await visit.entity.projects.all(visit.person)
    return await visit.page("projects/list.html", projects=found, max_chars=MAX_NAME_CHARS)


@routes.get("/project")
async def project(visit: Visit) -> Response:
    projects, person = visit.entity.projects, visit.person
    found = await projects.get(person, visit.text("id"))
    return await visit.page(
        "projects/page.html",
        project=found,
        state=await projects.state(person, found),
        documents=await visit.entity.documents.in_messages(person, await projects.messages(person, found)),
        max_chars=MAX_NAME_CHARS,
    )


@routes.change("/projects/new")
async def found_project(visit: Visit) -> None:
    await visit.entity.projects.found(visit.person, visit.text("name"))


@routes.change("/projects/rename")
async def rename_project(visit: Visit) -> None:
    await visit.entity.projects.rename(visit.person, visit.text("id"), visit.text("name"))


@routes.post("/projects/remove")
async def remove_project(visit: Visit) -> Response:
    await visit.entity.projects.remove(visit.person, visit.text("id"))
    return Response(headers={"HX-Redirect": "/projects"})


@routes.post("/projects/choose")
async def choose_project(visit: Visit) -> Response:
    await visit.entity.projects.choose(visit.person, visit.text("id") or None)
    return changed()


@routes.post("/projects/undo")
async def undo_project_choice(visit: Visit) -> Response:
    await visit.entity.projects.undo_choice(visit.person)
    return changed()
