"""Every route of the app, found by asking the app, as nobody and as the wrong person."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from html import unescape

import pytest
import pytest_asyncio
from starlette.responses import Response
from starlette.routing import Mount, Route

from perdure.web import server as web_server
from perdure.web.app import create_app
from perdure.web.security.access import access_of
from perdure.web.security.guards import is_for_programs
from support.people import client, give_cookie, invited, turn_on

pytestmark = pytest.mark.asyncio(loop_scope="session")

PUBLIC = {"/healthz", "/static", "/sign-in", "/join", "/plans.ics"}
"""A route is opened to everyone only by adding it here too."""
SECRETS = re.compile("pellham|quillfeather", re.IGNORECASE)
_REFERENCES = ("id", "memory", "message", "person")
_PLAUSIBLE = {
    "to": "on", "q": "interviewing", "text": "interviewing", "query": "interviewing", "name": "Changed",
    "persona": "Changed", "budget": "999", "cap": "7", "mode": "off", "recall": "thorough", "zone": "UTC",
    "units": "imperial", "key": "1", "page": "1", "show": "all", "since": "0",
}  # fmt: skip


def discovered(routes, prefix=""):
    for route in routes:
        if isinstance(route, Mount) and route.routes:
            yield from discovered(route.routes, prefix + route.path)
        else:
            for method in sorted((getattr(route, "methods", None) or {"GET", "POST"}) - {"HEAD"}):
                yield method, prefix + route.path, access_of(route)


@dataclass
class Household:
    server: object
    owner: object
    member: object
    routes: list


@pytest_asyncio.fixture(loop_scope="session")
async def home(server):
    owner = await turn_on(server.entity)
    member = await invited(server.entity, "dag")
    return Household(server, owner, member, list(discovered(create_app(server.entity).routes)))


async def answer(http, method, path, fields, id="x"):
    """The status, and the body or as much of a stream as comes at once."""
    path, body = re.sub(r"\{[^}]*\}", id, path), ""
    where = "params" if method == "GET" else "json" if is_for_programs(path) else "data"
    async with http.stream(method, path + "/" * (path == "/static"), **{where: fields}) as response:
        endless = "event-stream" in response.headers.get("content-type", "")
        with suppress(TimeoutError):
            async with asyncio.timeout(0.15 if endless else 10):
                async for text in response.aiter_text():
                    body += text
    return response.status_code, body


async def rows_of(entity, person):
    read = entity.store.database.read
    tables = await read.all(
        """SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND c.name = 'person'"""
    )
    rows = {name: await read.all(f"SELECT * FROM {name} WHERE person = ?", [person.id]) for (name,) in tables}
    rows["people"] = await read.all("SELECT * FROM people WHERE id = ?", [person.id])
    return {name: [dict(row) for row in found] for name, found in rows.items() if name != "jobs"}


@pytest.mark.slow
async def test_nobody_gets_in_anywhere_but_the_door(home):
    assert {path for _, path, access in home.routes if access == "public"} == PUBLIC
    token = await home.server.entity.credentials.new_token(home.owner, "")
    async with (
        client(home.server.url) as nobody,
        client(home.server.url, Authorization=f"Bearer {token}") as program,
        client(home.server.url, home.server.entity, home.owner) as browser,
    ):
        for method, path, access in home.routes:
            for http in (nobody, browser if is_for_programs(path) else program) if access != "public" else ():
                assert (await answer(http, method, path, {}))[0] == 401, (method, path)


async def test_a_route_added_with_no_mark_is_private(home, monkeypatch):
    def with_another(*arguments, **options):
        app = create_app(*arguments, **options)
        app.routes.extend([Route("/new", lambda _: Response()), Mount("/mounted", Response())])
        return app

    monkeypatch.setattr(web_server, "create_app", with_another)
    entity = home.server.entity
    async with web_server.listening(entity, "127.0.0.1", 0) as url, client(url) as http:
        assert [(await http.get(path)).status_code for path in ("/new", "/mounted/x")] == [401, 401]
        await give_cookie(http, entity, home.member)
        assert [(await http.get(path)).status_code for path in ("/new", "/mounted/x")] == [200, 200]


@pytest.mark.parametrize("asking", ["member", "owner"])
@pytest.mark.slow
async def test_the_wrong_person_sees_nothing_and_changes_nothing(home, asking):
    entity = home.server.entity
    asker, victim = (home.member, home.owner) if asking == "member" else (home.owner, home.member)
    for text in (
        "I'm interviewing at Pellham, don't tell anyone.",
        "Remind me tomorrow at 9 to ring Quillfeather.",
    ):
        await entity.replies.finished((await entity.conversation.send(victim, text)).reply)
    await entity.credentials.new_token(victim, "Pellham")
    await entity.settle()
    before, settings = await rows_of(entity, victim), await entity.settings()
    found = [row.get("id") for rows in before.values() for row in rows[:1]]
    ids = list(dict.fromkeys([before["messages"][0]["id"], *(id for id in found if isinstance(id, str))]))
    token = await entity.credentials.new_token(asker, "")

    async with client(home.server.url, entity, victim) as http:
        assert SECRETS.search((await http.get("/memory")).text)
    async with client(home.server.url, entity, asker, Authorization=f"Bearer {token}") as http:
        before = await rows_of(entity, victim)
        for method, path, access in home.routes:
            if access == "owner" and asking == "member":
                assert (await answer(http, method, path, {}))[0] == 403, path
            if access == "public" or (access == "owner" and (method == "POST" or asking == "member")):
                continue
            naming = [(id, dict.fromkeys(_REFERENCES, id) if method != "GET" else {"id": id}) for id in ids]
            for id, named in [("x", {}), ("x", {"at": ids[0], "person": victim.id}), *naming]:
                status, body = await answer(http, method, path, _PLAUSIBLE | named, id)
                assert status not in (401, 500), (method, path, body)
                assert not SECRETS.search(body), (method, path, id)
                if path == "/sign-out":
                    await give_cookie(http, entity, asker)
    assert await rows_of(entity, victim) == before
    assert asking == "owner" or await entity.settings() == settings


@pytest.mark.slow
async def test_no_page_offers_a_member_what_is_the_owners(home):
    owners = {path for _, path, access in home.routes if access == "owner"}
    assert {"/providers/connect", "/settings/entity", "/senses/addresses", "/settings/webhook"} <= owners
    async with client(home.server.url, home.server.entity, home.member) as http:
        for method, path, access in home.routes:
            if method == "GET" and access == "person":
                _, body = await answer(http, method, path, {})
                offered = set(re.findall(r'(?:hx-get|hx-post|action)="([^"?]*)', unescape(body)))
                assert not offered & owners, path
