"""One request as a route sees it: who is asking, what they sent, and how to answer them."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ..engine.entity import Entity
from ..engine.model.accounts import Credential
from ..engine.model.errors import BadInput
from ..engine.model.journal import Person
from .security.access import Access, mark
from .security.exposure import Exposure
from .security.guards import MAX_BODY_BYTES
from .templating import render
from .views.wording import Calendar

_BRIEF_DIGITS = 5
"""A form whose length has more digits is decoded in a thread: in Thai, that takes tenths of a second."""

Option = TypeVar("Option", bound=str)

_MAX_FIELDS = 1_000
"""An erasure's preview has a box for each item."""


@dataclass(frozen=True)
class Site:
    """What every request shares."""

    entity: Entity
    demo: bool
    closing: asyncio.Event
    """Set when the server is stopping, to end the event streams."""
    exposure: Exposure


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

    @property
    def cookie(self) -> Credential | None:
        """None while accounts are off."""
        return self.request.auth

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

    def choice(self, name: str, options: Collection[Option], problem: str, default: str = "") -> Option:
        for option in options:
            if option == (self.text(name) or default):
                return option
        raise BadInput(problem)

    def switch(self, name: str) -> bool:
        return self.choice(name, ("on", "off"), f"Set “{name}” to on or off.") == "on"

    async def render(self, template: str, **context: object) -> str:
        """In a thread, as a long reply's Markdown is slow."""
        return await asyncio.to_thread(
            render,
            template,
            person=self.person,
            settings=await self.entity.settings(),
            calendar=Calendar(self.person.tz, self.entity.clock.now()),
            demo=self.site.demo,
            signed_in=self.cookie is not None,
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


def store_changed() -> Response:
    """The answer to a change in what is stored. The parts of the page that show it load again."""
    return Response(status_code=204, headers={"HX-Trigger": "store-changed"})


def changed(*events: str) -> Response:
    """The answer to a change of settings. It raises these events on the page, for whatever listens."""
    return Response(headers={"HX-Trigger": ", ".join(["settings-changed", *events])})


Private = Literal["person", "owner"]
Handler = Callable[[Visit], Awaitable[Response]]
ChangeHandler = Callable[[Visit], Awaitable[None]]
PublicHandler = Callable[[Request, Entity, Mapping[str, str]], Awaitable[Response]]


class Routes(list[Route]):
    """A module's routes, declared by decorating functions that take a `Visit`.

    Each is for any person who is signed in, and acts for them alone, unless it is marked as the owner's.
    """

    def get(self, path: str, access: Private = "person") -> Callable[[Handler], Handler]:
        return lambda handler: self._add("GET", path, handler, access)

    def post(self, path: str, access: Private = "person") -> Callable[[Handler], Handler]:
        return lambda handler: self._add("POST", path, handler, access)

    def change(self, path: str) -> Callable[[ChangeHandler], Handler]:
        """A POST with nothing to show. Whatever is on the page then loads itself afresh."""

        def add(handler: ChangeHandler) -> Handler:
            async def answer(visit: Visit) -> Response:
                await handler(visit)
                return Response(status_code=204, headers={"HX-Trigger": "store-changed"})

            answer.__name__ = handler.__name__
            return self._add("POST", path, answer, "person")

        return add

    def public(self, method: str, path: str) -> Callable[[PublicHandler], PublicHandler]:
        """For anyone at all. There is no person, so there is no `Visit`."""

        def add(handler: PublicHandler) -> PublicHandler:
            async def endpoint(request: Request) -> Response:
                return await handler(request, request.app.state.site.entity, await _fields(request))

            self.append(mark("public", Route(path, endpoint, methods=[method], name=handler.__name__)))
            return handler

        return add

    def _add(self, method: str, path: str, handler: Handler, access: Access) -> Handler:
        async def endpoint(request: Request) -> Response:
            site: Site = request.app.state.site
            return await handler(Visit(request, site, request.user, await _fields(request)))

        self.append(mark(access, Route(path, endpoint, methods=[method], name=handler.__name__)))
        return handler


def _decoded(form: bytes) -> dict[str, str]:
    try:
        return dict(parse_qsl(form.decode("latin-1"), keep_blank_values=True, max_num_fields=_MAX_FIELDS))
    except ValueError:
        raise BadInput("That form has too many fields.") from None


async def _fields(request: Request) -> dict[str, str]:
    length, kind = request.headers.get("content-length", ""), request.headers.get("content-type", "")
    if len(length) > _BRIEF_DIGITS and kind.startswith("application/x-www-form-urlencoded"):
        return {**request.query_params, **await asyncio.to_thread(_decoded, await request.body())}
    async with request.form(max_files=0, max_fields=_MAX_FIELDS, max_part_size=MAX_BODY_BYTES) as form:
        return {**request.query_params, **{name: str(value) for name, value in form.items()}}
