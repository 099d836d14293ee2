import asyncio
import re

import pytest

from perdure.engine.model.errors import BadInput
from perdure.web.security.exposure import exposure_of
from perdure.web.server import listening
from support.people import PASSWORD, client, invited, sign_in, turn_on

pytestmark = pytest.mark.asyncio(loop_scope="session")

PUBLIC = "https://perdure.example"


async def test_setting_a_password_turns_accounts_on_and_changing_it_needs_the_old_one(server):
    new = {"username": "noor", "password": PASSWORD}
    async with client(server.url) as laptop, client(server.url) as phone:
        cookie = (await laptop.post("/account/password", data=new)).headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=lax" in cookie
        assert (await phone.get("/")).status_code == 401
        assert (await sign_in(phone, "noor")).status_code == 303
        assert (await phone.post("/account/password", data=new)).status_code == 400
        assert (await phone.post("/account/password", data=new | {"current": PASSWORD})).status_code == 200
        assert [(await each.get("/")).status_code for each in (laptop, phone)] == [401, 200]


@pytest.mark.parametrize("origin", [None, "https://elsewhere.example", "null"])
async def test_a_cookie_alone_changes_nothing(server, origin):
    async with client(server.url, server.entity, await turn_on(server.entity)) as http:
        del http.headers["Origin"]
        response = await http.post("/send", data={"text": "Hi"}, headers={"Origin": origin} if origin else {})
    assert response.status_code == 403
    assert await server.messages() == []


async def test_signing_out_ends_a_copy_of_the_cookie_and_its_open_stream(server):
    async with client(server.url, server.entity, await turn_on(server.entity)) as http:
        copy = dict(http.cookies)
        async with http.stream("GET", "/events") as stream, asyncio.timeout(5):
            await http.post("/sign-out")
            await server.say("Said after signing out")
            assert b"Said after" not in await stream.aread()
        http.cookies = copy
        assert (await http.get("/")).status_code == 401


async def test_a_page_left_open_cannot_send_as_the_next_person(server):
    await turn_on(server.entity)
    async with client(
        server.url, server.entity, await invited(server.entity, "dag"), X_Perdure_Person="me"
    ) as http:
        assert (await http.post("/send", data={"text": "Noor's draft"})).status_code == 401


async def test_signing_in_leads_only_to_our_own_pages(server):
    async with client(server.url, server.entity, await turn_on(server.entity)) as http:
        for asked in ("//a.example", "/\\a.example", "https://a.example", "/\t/a.example", "/plans?x=1"):
            response = await http.get("/sign-in", params={"next": asked})
            assert response.headers["location"] == (asked if asked.startswith("/plans") else "/")


async def test_a_token_made_in_settings_is_shown_once(server):
    made = await server.http.post("/account/tokens", data={"label": "Editor"})
    [token] = re.findall(r"perdure_[\w-]+", made.text)
    assert (await server.entity.credentials.bearer(token)).is_owner
    settings = (await server.http.get("/settings")).text
    assert "Editor" in settings and token not in settings
    refused = await server.http.get("/v1/models")
    assert (refused.status_code, refused.headers["www-authenticate"]) == (401, "Bearer")


async def test_deleting_an_account_needs_its_password(server):
    await turn_on(server.entity)
    dag = await invited(server.entity, "dag")
    async with client(server.url, server.entity, dag) as http:
        assert (await http.post("/account/delete", data={"current": "a wrong guess"})).status_code == 400
        assert await server.entity.accounts.find("dag")
        assert (await http.post("/account/delete", data={"current": PASSWORD})).status_code == 200
    assert await server.entity.accounts.find("dag") is None


@pytest.mark.parametrize("options", [{"public_url": PUBLIC}, {"proxies": ["127.0.0.1"]}])
async def test_it_will_not_stand_behind_a_proxy_without_accounts(server, options):
    with pytest.raises(BadInput, match="perdure password"):
        async with listening(server.entity, "127.0.0.1", 0, **options):
            pass
    assert (await server.http.get("/", headers={"X-Forwarded-For": "192.0.2.1"})).status_code == 403


@pytest.mark.parametrize("host", ["perdure.example", "127.0.0.1:8420"])
async def test_behind_a_proxy_that_keeps_or_rewrites_the_host(server, host):
    await turn_on(server.entity)
    async with (
        listening(server.entity, "127.0.0.1", 0, public_url="HTTPS://Perdure.example:443/") as url,
        client(url, Host=host, Origin=PUBLIC) as http,
    ):
        cookie = (await sign_in(http, "noor")).headers["set-cookie"]
        assert cookie.startswith("__Host-perdure=") and "Secure" in cookie
        http.headers["Cookie"] = cookie.partition(";")[0]
        assert f"{PUBLIC}/join?code=" in (await http.post("/people/invite")).text
        assert (
            await http.post("/people/invite", headers={"Origin": "http://perdure.example"})
        ).status_code == 403
        assert (await http.get("/", headers={"Host": "rebound.example"})).status_code == 421


@pytest.mark.parametrize(("proxy", "status"), [("127.0.0.0/8", 303), ("192.0.2.9", 429)])
async def test_only_a_trusted_proxy_says_where_a_guess_came_from(server, proxy, status):
    await turn_on(server.entity)
    async with listening(server.entity, "127.0.0.1", 0, proxies=[proxy]) as url, client(url) as http:
        for n in range(5):
            await sign_in(http, "noor", "wrong", **{"X-Forwarded-For": f"198.51.100.{n}, 192.0.2.1"})
        assert (await sign_in(http, "noor", **{"X-Forwarded-For": "192.0.2.1"})).status_code == 429
        assert (await sign_in(http, "noor", **{"X-Forwarded-For": "192.0.2.2"})).status_code == status


async def test_beyond_loopback_a_public_url_narrows_the_names_that_are_answered():
    anywhere, named = exposure_of("0.0.0.0"), exposure_of("0.0.0.0", PUBLIC)
    assert anywhere.needs_accounts and anywhere.answers_to("box.local:8420")
    assert named.answers_to("192.0.2.7:8420") and not named.answers_to("box.local:8420")
    for url in ("perdure.example", f"{PUBLIC}/path", "https://user@perdure.example"):
        with pytest.raises(BadInput):
            exposure_of("127.0.0.1", url)
