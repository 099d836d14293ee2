"""Token routes answer wherever a client runs. The pages do not. Every request goes to the test's server."""

import pytest

from perdure.web.security.guards import MAX_BODY_BYTES
from support.clients import user

HOSTS = ["host.docker.internal:8420", "host.containers.internal", "perdure:8420", "172.17.0.1:8420"]
ORIGINS = [
    "app://obsidian.md",
    "tauri://localhost",
    "http://tauri.localhost",
    "chrome-extension://abcdefghijklmnop",
    "moz-extension://0b6c1f0e",
    "vscode-webview://1a2b",
    "http://localhost:3000",
    "https://chat.example",
    "null",
]
ELSEWHERE = [
    *({"Host": host} for host in HOSTS),
    *({"Origin": origin, "Sec-Fetch-Site": "cross-site"} for origin in ORIGINS),
    {"Sec-Fetch-Site": "cross-site"},
]
CALLS = [
    ("/v1/chat/completions", {"model": "perdure-read-only", "messages": [user("What do I keep?")]}),
    ("/api/v1/recall", {"text": "bees"}),
    ("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
]
ACCEPT = {"Accept": "application/json, text/event-stream"}
PREFLIGHT = {
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "authorization,content-type,x-stainless-os",
    "Access-Control-Request-Private-Network": "true",
}


def cors(response):
    prefix = "access-control-allow-"
    return {name.removeprefix(prefix): value for name, value in response.headers.items() if prefix in name}


async def test_a_token_is_answered_from_anywhere(client):
    for headers in ELSEWHERE:
        for path, body in CALLS:
            response = await client.http.post(path, json=body, headers=headers | ACCEPT)
            assert response.status_code == 200, (path, headers, response.text)
            assert cors(response) == ({"origin": "*"} if "Origin" in headers else {})


async def test_without_a_valid_token_nothing_is_given(server, client):
    await server.tell("I keep bees.")
    del client.http.headers["Authorization"]
    for headers in ELSEWHERE:
        for token in ({}, {"Authorization": "Bearer perdure_wrong"}):
            for path, body in [*CALLS, ("/api/v1/nowhere", {})]:
                response = await client.http.post(path, json=body, headers=headers | token | ACCEPT)
                assert (response.status_code, response.json()["error"]["code"]) == (401, "invalid_api_key")
            assert (await client.http.get("/v1/models", headers=headers | token)).status_code == 401


@pytest.mark.parametrize("path", [path for path, _ in CALLS])
async def test_a_preflight_needs_no_token_and_allows_no_cookie(client, path):
    del client.http.headers["Authorization"]
    for origin in ORIGINS:
        response = await client.http.options(path, headers=PREFLIGHT | {"Origin": origin})
        allowed = cors(response)
        assert response.is_success and "POST" in allowed.pop("methods")
        asked = PREFLIGHT["Access-Control-Request-Headers"]
        assert allowed == {"origin": "*", "headers": asked, "private-network": "true"}


async def test_a_browser_can_read_why_it_was_refused(client):
    origin = {"Origin": ORIGINS[0]}
    large = await client.http.post("/api/v1/recall", content=b" " * (MAX_BODY_BYTES + 1), headers=origin)
    unknown = await client.http.get("/v1/models", headers=origin | {"Authorization": ""})
    assert [(each.status_code, cors(each)) for each in (large, unknown)] == [
        (413, {"origin": "*"}),
        (401, {"origin": "*"}),
    ]


async def test_the_pages_stay_closed_even_to_a_token(server, client):
    for headers in ELSEWHERE:
        for response in (
            await client.http.get("/memory", headers=headers),
            await client.http.get("/v1x", headers=headers),
            await client.http.post("/send", data={"text": "Hi"}, headers=headers),
            await client.http.options("/send", headers=headers | PREFLIGHT),
        ):
            assert (response.status_code, cors(response)) == (421 if "Host" in headers else 403, {})
    assert await server.messages() == []
