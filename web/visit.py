"""One request as a route sees it: who is asking, what they sent, and how to answer them."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ..engine.entity import Entity
from ..engine.errors import BadInput
from ..engine.journal import Person
from .guards import MAX_BODY_BYTES
from .templating import render
from .wording import Calendar


@dataclass(frozen=True)
class Site:
    """What every request shares."""

    entity: Entity
    demo: bool
    closing: asyncio.Event
    """Set when the server is stopping, to end the event streams."""


async def viewer(request: Request) -> Person:
    """Who is asking. There is no sign-in, so it is always the owner."""
    site: Site = request.app.state.site
    return await site.entity.person()


@dataclass(frozen=True)
class Visit:
    request: Request
    site: Site
    person: Person
    fields: Mapping[str, str]
    """The query string and the form together."""

    @property
    def entity(self) -> Entity:
        return self.site.entity

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    def number(self, name: str) -> int:
        try:
            number = int(self.text(name))
        except ValueError:
            raise BadInput(f"The {name} must be a whole number.") from None
        if number.bit_length() > 63:
            raise BadInput(f"The {name} is too large.")
        return number

    def switch(self, name: str) -> bool:
        if self.text(name) not in ("on", "off"):
            raise BadInput(f"Set “{name}” to on or off.")
        return self.text(name) == "on"

    async def render(self, template: str, **context: object) -> str:
        return render(
            template,
            person=self.person,
            settings=await self.entity.settings(),
            calendar=Calendar(self.person.tz, self.entity.clock.now()),
            demo=self.site.demo,
            **context,
        )

    async def fragment(self, template: str, **context: object) -> Response:
        return HTMLResponse(await self.render(template, **context))

    async def page(self, template: str, **context: object) -> Response:
        """A whole page, with what its frame needs."""
        health = await self.entity.health(self.person)
        theme = self.request.cookies.get("theme", "system")
        reports = await self.entity.senses.reports(self.person)
        revision = (await self.entity.history.totals(self.person)).revision
        return await self.fragment(
            template, revision=revision, health=health, theme=theme, reports=reports, **context
        )


def changed(*events: str) -> Response:
    """The answer to a change of settings. It raises these events on the page, for whatever listens."""
    return Response(headers={"HX-Trigger": ", ".join(["settings-changed", *events])})


Handler = Callable[[Visit], Awaitable[Response]]


class Routes(list[Route]):
    """A module's routes, declared by decorating functions that take a `Visit`."""

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("GET", path, handler)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("POST", path, handler)

    def _add(self, method: str, path: str, handler: Handler) -> Handler:
        async def endpoint(request: Request) -> Response:
            site: Site = request.app.state.site
            return await handler(Visit(request, site, await viewer(request), await _fields(request)))

        self.append(Route(path, endpoint, methods=[method], name=handler.__name__))
        return handler


async def _fields(request: Request) -> dict[str, str]:
    async with request.form(max_files=0, max_fields=20, max_part_size=MAX_BODY_BYTES) as form:
        return {**request.query_params, **{name: str(value) for name, value in form.items()}}
