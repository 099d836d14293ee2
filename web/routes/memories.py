"""Looking at memory: the list, one memory's story, the entity's self, and the log of changes."""

from starlette.responses import RedirectResponse, Response

from ...engine.memory.curation import MAX_MEMORY_CHARS, PAGE
from ..templating import url
from ..views.memory_filters import FACETS, FILTERS
from ..views.questions import questions
from ..visit import Routes, Visit

routes = Routes()


@routes.get("/memory")
async def browse(visit: Visit) -> Response:
    problem = f"There is no such filter. Choose from: {', '.join(FILTERS)}."
    show, query = visit.choice("show", FILTERS, problem, "current"), visit.text("q").strip()
    page = max(1, visit.number("page")) if visit.text("page") else 1
    found, more = await visit.entity.memories.browse(visit.person, FILTERS[show].matching(query), page - 1)
    return await visit.page(
        "memory/page.html",
        filters=FILTERS,
        show=show,
        query=query,
        page=page,
        found=found,
        more=more,
        conflicts=await visit.entity.conflicts.queue(visit.person),
        questions=await questions(visit),
        opened=visit.text("questions") == "open",
        forget=visit.text("forget"),
        file=visit.text("file"),
    )


@routes.get("/memory/story")
async def story(visit: Visit) -> Response:
    story = await visit.entity.memories.story(visit.person, visit.text("id"))
    if story.memory.state == "merged" and story.successor:
        return RedirectResponse(url("/memory/story", id=story.successor.id), 303)
    local_only = bool(await visit.entity.local_only.marks_on(visit.person, story.memory.id))
    mine = await visit.entity.sharing.mine(visit.person)
    share = next((each for each in mine if story.memory.id in (each.memory.id, each.keeper.id)), None)
    return await visit.page(
        "memory/story.html", story=story, share=share, local_only=local_only, max_chars=MAX_MEMORY_CHARS
    )


@routes.get("/self")
async def self_portrait(visit: Visit) -> Response:
    memories = visit.entity.memories
    facets, _ = await memories.browse(visit.person, FACETS)
    facets = sorted((each for each in facets if not each.rejected), key=lambda facet: -facet.strength)
    stories = [await memories.story(visit.person, facet.id) for facet in facets]
    lived = await visit.entity.senses.facets(visit.person)
    return await visit.page("memory/self.html", lived=lived, stories=stories)


@routes.get("/log")
async def log(visit: Visit) -> Response:
    memories = visit.entity.memories
    before = visit.number("before") if visit.text("before") else None
    entries = await memories.log(visit.person, before=before, limit=PAGE)
    more = len(entries) == PAGE and bool(await memories.log(visit.person, before=entries[-1].key, limit=1))
    amendments = [] if before else await visit.entity.map.log(visit.person, limit=PAGE)
    return await visit.page(
        "memory/log.html", entries=entries, amendments=amendments, before=before, more=more
    )
