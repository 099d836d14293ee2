"""The map, a page for each topic and subject, and correcting them."""

from starlette.responses import RedirectResponse, Response

from ...engine.features.topics.map import MAX_DESCRIPTION_CHARS
from ...engine.model.errors import NotFound
from ...engine.model.topics import FIXED
from ..templating import url
from ..views import map_picture
from ..visit import Routes, Visit

routes = Routes()

_HISTORY = 20


@routes.get("/memory/map")
async def whole_map(visit: Visit) -> Response:
    entity, person = visit.entity, visit.person
    await entity.map.filer.file(person.id, batches=2)
    topics, cards = await entity.map.topics(person), await entity.subjects.cards(person)
    return await visit.page("map/page.html", topics=topics, cards=cards, picture=map_picture)


@routes.get("/memory/topic")
async def topic(visit: Visit) -> Response:
    map, person = visit.entity.map, visit.person
    id = (await map.topic(person, visit.text("id"))).id
    if id != visit.text("id"):
        return RedirectResponse(url("/memory/topic", id=id), 303)
    outlines = {each.topic.id: each for each in await map.topics(person)}
    if id not in outlines:
        raise NotFound("Nothing under that topic is current.")
    return await visit.page(
        "map/topic.html",
        outline=outlines.pop(id),
        others=list(outlines.values()),
        fixed=id in FIXED,
        hot=await map.memories(person, id),
        cold=await map.memories(person, id, hot=False),
        log=await map.log(person, about=id, limit=_HISTORY),
        max_chars=MAX_DESCRIPTION_CHARS,
    )


@routes.get("/memory/subject")
async def subject(visit: Visit) -> Response:
    subjects, person = visit.entity.subjects, visit.person
    card = await subjects.card(person, visit.text("id"))
    id = card.subject.id
    if id != visit.text("id"):
        return RedirectResponse(url("/memory/subject", id=id), 303)
    return await visit.page(
        "map/subject.html",
        card=card,
        others=[each for each in await subjects.cards(person) if each.subject.id != id],
        memories=await subjects.memories(person, card),
        log=await visit.entity.map.log(person, about=id, limit=_HISTORY),
    )


@routes.change("/memory/topic/rename")
async def rename_topic(visit: Visit) -> None:
    await visit.entity.map.rename(
        visit.person, visit.text("id"), visit.text("name"), visit.text("description")
    )


@routes.change("/memory/topic/refile")
async def refile(visit: Visit) -> None:
    await visit.entity.map.refile(visit.person, visit.text("id"), visit.text("to"))


@routes.post("/memory/topic/merge")
async def merge_topics(visit: Visit) -> Response:
    await visit.entity.map.merge(visit.person, visit.text("id"), visit.text("into"))
    return Response(status_code=204, headers={"HX-Redirect": url("/memory/topic", id=visit.text("into"))})


@routes.change("/memory/subject/rename")
async def rename_subject(visit: Visit) -> None:
    await visit.entity.subjects.rename(visit.person, visit.text("id"), visit.text("name"))


@routes.change("/memory/subject/alias")
async def add_alias(visit: Visit) -> None:
    await visit.entity.subjects.add_alias(visit.person, visit.text("id"), visit.text("alias"))


@routes.change("/memory/subject/strike")
async def strike(visit: Visit) -> None:
    await visit.entity.subjects.strike(visit.person, visit.text("id"), visit.text("relation"))


@routes.post("/memory/subject/merge")
async def merge_subjects(visit: Visit) -> Response:
    await visit.entity.subjects.merge(visit.person, visit.text("id"), visit.text("into"))
    return Response(status_code=204, headers={"HX-Redirect": url("/memory/subject", id=visit.text("into"))})


@routes.change("/memory/map/undo")
async def undo_amendment(visit: Visit) -> None:
    await visit.entity.map.undo(visit.person, visit.number("key"))
