"""The Documents page: versions, their differences, downloads, and correcting names and grouping."""

from starlette.responses import PlainTextResponse, Response

from ...engine.model.documents import Edition
from ...engine.model.errors import NotFound
from ..templating import url
from ..views.documents import attachment, changes, file_name
from ..visit import Routes, Visit

routes = Routes()


@routes.get("/documents")
async def documents(visit: Visit) -> Response:
    return await visit.page("documents/list.html", documents=await visit.entity.documents.all(visit.person))


@routes.get("/documents/show")
async def document(visit: Visit) -> Response:
    """One `version`, or else the latest, and how it differs from the one that it is set `against`."""
    documents, id = visit.entity.documents, visit.text("id")
    document, edition = await documents.get(visit.person, id), await _edition(visit)
    against = visit.number("against") if visit.text("against") else None
    diff = [] if against is None else await documents.diff(visit.person, id, against, edition.number)
    return await visit.page(
        "documents/document.html",
        document=document,
        edition=edition,
        against=against,
        changes=changes(diff),
        others=[each for each in await documents.all(visit.person) if each.id != id],
        source=url("/documents/show", id=id, version=visit.text("version"), against=visit.text("against")),
    )


@routes.get("/documents/download")
async def download_document(visit: Visit) -> Response:
    document = await visit.entity.documents.get(visit.person, visit.text("id"))
    edition = await _edition(visit)
    headers = {"Content-Disposition": attachment(file_name(document, edition))}
    return PlainTextResponse(edition.text + "\n", headers=headers)


@routes.change("/documents/rename")
async def rename_document(visit: Visit) -> None:
    await visit.entity.documents.rename(visit.person, visit.text("id"), visit.text("name"))


@routes.post("/documents/move")
async def move_version(visit: Visit) -> Response:
    """A version is named by its id here, since its number may have changed under an open page."""
    documents, id = visit.entity.documents, visit.text("id")
    ids = [version.id for version in (await documents.get(visit.person, id)).versions]
    if visit.text("which") not in ids:
        raise NotFound("That version is no longer in this document.")
    number = ids.index(visit.text("which")) + 1
    target = await documents.move(visit.person, id, number, visit.text("to") or None)
    return Response(status_code=204, headers={"HX-Redirect": url("/documents/show", id=target)})


async def _edition(visit: Visit) -> Edition:
    editions = await visit.entity.documents.editions(visit.person, visit.text("id"))
    number = visit.number("version") if visit.text("version") else len(editions)
    if not 1 <= number <= len(editions):
        raise NotFound(f"This document has no version {number}. Its latest is version {len(editions)}.")
    return editions[number - 1]
