"""The JSON API, held to its OpenAPI document."""

import json
from pathlib import Path

import jsonschema
import pytest

from perdure.web.app import create_app
from support.clients import connected

PUBLISHED = json.loads((Path(__file__).parents[2] / "docs/openapi.json").read_text("utf-8"))
DESCRIBED = {(method.upper(), path) for path, methods in PUBLISHED["paths"].items() for method in methods}


def conforms(value, part):
    schema = part["content"]["application/json"]["schema"]
    jsonschema.validate(value, schema | {"components": PUBLISHED["components"]})


async def test_the_published_document_is_the_one_served_and_lists_the_real_routes(server, client):
    assert (await client.http.get("/api/v1/openapi.json")).json() == PUBLISHED
    routes = [route for route in create_app(server.entity).routes if route.path.startswith("/api/")]
    real = {(method, route.path) for route in routes for method in route.methods - {"HEAD"}}
    assert real == DESCRIBED | {("GET", "/api/v1/openapi.json")}


@pytest.mark.slow
async def test_every_operation_answers_as_the_document_says(server, client):
    called = set()

    async def call(method, path, id="", /, **given):
        described = PUBLISHED["paths"][path := f"/api/v1/{path}"][method.lower()]
        where = {"params": given} if method == "GET" else {"json": given}
        answer = (await client.http.request(method, path.format(id=id), **where)).raise_for_status().json()
        if method == "POST":
            conforms(given, described["requestBody"])
        conforms(answer, described["responses"]["200"])
        called.add((method, path))
        assert (await server.http.request(method, path.format(id=id), **where)).status_code == 401
        return answer

    [allergy] = (await call("POST", "remember", text="I am allergic to sesame."))["items"]
    assert allergy["critical"]
    assert (await call("GET", "memories", search="SESAME", page=0))["items"] == [allergy]
    reply = await call("POST", "say", text="What am I allergic to?", id="q")
    assert "sesame" in reply["text"]
    assert await call("POST", "say", text="What am I allergic to?", id="q") == reply
    stored = await call("POST", "record", user="I owe Bram 900 euros.", assistant="Noted.", id="e")
    assert await call("POST", "record", user="I owe Bram 900 euros.", assistant="Noted.", id="e") == stored
    assert "900" in (await call("POST", "recall", text="What do I owe Bram?", budget=75))["text"]
    plan = await call("POST", "plans", text="Buy a splint", due="2999-03-01T17:30+07:00")
    assert (await call("GET", "plans"))["items"] == [plan]
    assert (await call("POST", "plans/{id}/close", plan["id"]))["state"] == "done"
    preview = await call("POST", "forget", text="bram")
    assert (await call("POST", "forget", text="bram", confirmation=preview["confirmation"]))["erased"]
    await call("POST", "record", user="I owe Bram 900 euros.", id="e")
    assert "Bram" not in (await call("POST", "recall", text="What do I owe Bram?"))["text"]
    assert called == DESCRIBED


async def test_bad_input_is_explained(client):
    for status, method, path, content in [
        (400, "POST", "say", "{"),
        (400, "POST", "say", "[]"),
        (400, "POST", "say", "[" * 100_000),
        (400, "POST", "say", "{}"),
        (400, "POST", "say", '{"text": 3}'),
        (400, "POST", "say", '{"text": "Hi", "person": "dag"}'),
        (400, "POST", "recall", '{"text": "Hi", "budget": true}'),
        (400, "POST", "recall", '{"text": "Hi", "budget": 3}'),
        (400, "POST", "remember", '{"text": " "}'),
        (400, "POST", "plans", '{"text": "Go", "due": "soon"}'),
        (400, "POST", "plans", '{"text": "Go", "due": "0001-01-01T00:00+09:00"}'),
        (400, "GET", "memories?page=-1", ""),
        (400, "GET", "memories?page=" + "9" * 30, ""),
        (404, "POST", "plans/none/close", ""),
        (404, "GET", "nothing", ""),
        (405, "GET", "say", ""),
    ]:
        response = await client.http.request(method, f"/api/v1/{path}", content=content)
        assert response.status_code == status, (path, content[:50])
        conforms(response.json(), PUBLISHED["paths"]["/api/v1/say"]["post"]["responses"]["default"])


async def test_an_id_used_for_other_words_is_refused_and_stores_nothing(server, client):
    await client.post("record", user="I play the oboe.", id="1")
    other = {"user": "I own a canoe.", "assistant": "Noted.", "id": "1"}
    assert (await client.http.post("/api/v1/record", json=other)).status_code == 400
    assert [message.text for message in await server.settled()] == ["I play the oboe."]
    unsigned = await server.http.post("/api/v1/record", json=other)
    conforms(unsigned.json(), PUBLISHED["paths"]["/api/v1/record"]["post"]["responses"]["default"])


async def test_a_confirmation_erases_only_what_was_previewed(client):
    await client.post("remember", text="I owe Bram 900 euros.")
    preview = await client.post("forget", text="Bram")
    await client.post("remember", text="Bram is my landlord.")
    again = await client.post("forget", text="Bram", confirmation=preview["confirmation"])
    assert not again["erased"]
    assert any("landlord" in each for each in again["sample"])


async def test_a_question_a_reminder_code_or_a_sign_is_remembered_like_anything_else(client):
    for text, kept in {
        "My security question is who taught me to swim?": None,
        "remind me to call the vet tomorrow": None,
        "👍": None,
        "```\nretries = 3\n```": "retries = 3",
    }.items():
        items = (await client.post("remember", text=text))["items"]
        assert [each["text"] for each in items] == [kept or text]


async def test_whatever_is_to_be_remembered_becomes_a_memory_once(client):
    text = "The spare key is with Mrs Adeyemi. Bins go out on Tuesdays."
    first = (await client.post("remember", text=text))["items"]
    assert sorted(each["text"].rstrip(".") for each in first) == sorted(text[:-1].split(". "))
    again = (await client.post("remember", text=text))["items"]
    assert {each["id"] for each in again} == {each["id"] for each in first}


async def test_one_person_reaches_nothing_of_another(server, client):
    await client.post("remember", text="I'm interviewing at Pellham.")
    plan = await client.post("plans", text="Write to Pellham")
    async with connected(server, "dag") as dag:
        seen = [
            await dag.post("recall", text="Where am I interviewing?"),
            await dag.post("forget", text="interviewing"),
            *[(await dag.http.get(f"/api/v1/{path}")).json() for path in ("memories", "plans")],
        ]
        assert "Pellham" not in str(seen)
        assert (await dag.http.post(f"/api/v1/plans/{plan['id']}/close")).status_code == 404


async def test_a_page_of_memories_says_whether_more_follow(client, monkeypatch):
    monkeypatch.setattr("perdure.engine.memory.curation.PAGE", 1)
    for text in ("I am allergic to sesame.", "I keep bees."):
        await client.post("remember", text=text)
    pages = [(await client.http.get(f"/api/v1/memories?page={page}")).json() for page in (0, 1)]
    assert [(len(page["items"]), page["more"]) for page in pages] == [(1, True), (1, False)]


async def test_a_transcript_that_is_too_large_is_told_the_limit_for_a_request(client):
    messages = [{"role": "user", "content": "word " * 2_000}] * 300
    response = await client.http.post("/v1/chat/completions", json={"messages": messages})
    assert (response.status_code, "2.5 MB" in response.json()["error"]["message"]) == (413, True)
