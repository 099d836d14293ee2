"""A program that uses all that this release made public. Later releases must run it as it stands.

It passes on the release itself. With OLD a checkout of that, run from today's repository:

    OLD/.venv/bin/pytest --noconftest -o "pythonpath=OLD/tests tests" tests/releases/bede9df
"""

import json
import os
import runpy
import sys
from dataclasses import asdict
from datetime import UTC, date, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from mcp import Client, StdioServerParameters
from releases.running import attempt, bearer, json_lines, outside_world, run, served

from perdure.api import Erasure, Error, Memory, Message, Perdure, Plan, Quote, Recall, Reply
from support.model_server import Raw

FIELDS = {
    Erasure: "erased count sample confirmation",
    Memory: "id kind text said_at critical",
    Message: "id role text said_at",
    Plan: "id text state due_at all_day repeats cue",
    Quote: "kind role text note said_at sources",
    Recall: "text tokens history_tokens quotes",
    Reply: "id text notice tokens history_tokens",
}
TOOLS = {"recall", "remember", "record", "plans", "add_plan", "close_plan", "forget"}
PASSWORD = "a long walk by the canal\n"

_STORE = "--data-dir d --database-url u"
_SCENARIOS = (
    "--real-embedder --without recall --without supersession --without critical --without expiry " + _STORE
)
_BENCHMARK = (
    "--data d --limit 1 --peers bm25 --cache c --out o --without recall --thorough --reader r --reader-url u "
    f"--reader-key-variable K --judge j --judge-url u --judge-key-variable K {_STORE}"
)
EVERY_FLAG = [
    f"serve --host h --port 0 --no-browser --public-url u --trusted-proxies p {_STORE}",
    "demo --host h --port 0 --no-browser --data-dir d",
    f"say text --person p {_STORE}",
    f"recall text --json --budget 99 --at t --thorough --person p {_STORE}",
    f"mcp --person p {_STORE}",
    "replay - --thorough --data-dir d",
    f"tick --person p {_STORE}",
    f"rebuild --no-model --restart --person p {_STORE}",
    f"forget text --yes --person p {_STORE}",
    f"import - --with-model --no-wait --json --person p {_STORE}",
    f"export - --markdown --person p {_STORE}",
    f"backup --list {_STORE}",
    f"restore name --yes {_STORE}",
    f"move {_STORE}",
    f"password --username u --person p {_STORE}",
    f"invite name --public-url u {_STORE}",
    f"token --name n --days 1 --list --revoke r --person p {_STORE}",
    f"people --remove p --yes {_STORE}",
    f"doctor --person p {_STORE}",
    f"eval hypotheses {_SCENARIOS}",
    f"eval scenarios {_SCENARIOS}",
    f"eval locomo {_BENCHMARK}",
    f"eval longmemeval {_BENCHMARK}",
    f"eval prefeval --filler f {_BENCHMARK}",
    "eval years --ages 1 --budget 99 --seed 1 --cache c --out o --data-dir d",
    "eval speed --sizes 1 --race 1 --peers none --seed 1 --cache c --out o --data-dir d",
    f"eval servers --people 2 --exchanges 1 {_STORE}",
    "eval faults -n 1 --kills 1 --seed 1 --data-dir d",
    "eval crowd --people 2 --seconds 1 --pause 1 --seed 1 --data-dir d",
    "eval import --messages 1 --megabytes 1 --data-dir d",
]


@pytest.fixture(autouse=True)
def world(tmp_path):
    with outside_world() as server:
        os.environ["PERDURE_DATA_DIR"] = str(tmp_path / "data")
        yield server


def having(names, value):
    assert set(names.split()) <= value.keys()
    return value


def a(kind, value):
    """The record, in Python or JSON, given that it has all its fields."""
    if isinstance(value, dict):
        return SimpleNamespace(**having(FIELDS[kind], value))
    assert isinstance(value, kind)
    having(FIELDS[kind], asdict(value))
    return value


def test_every_command_takes_every_flag():
    """With `--help`, which is answered only once the other flags are known. Many would take minutes."""
    for line in EVERY_FLAG:
        command = line.split()[: 2 if line.startswith("eval") else 1]
        assert f"perdure {' '.join(command)} " in run(*line.split(), "--help")
        assert attempt(*command, "--no-such-flag", "--help").status == 2
    assert "serve" in run("-h")
    assert "perdure" in run("--version")


@pytest.mark.slow
def test_talking_and_erasing_by_command():
    assert run("say", "I am allergic to sesame.")
    assert run("say", "-", "--person", "dag", stdin="I drive a Saab.")
    assert "sesame" in run("--person", "me", "recall", "What is for lunch?")
    answer = json.loads(run("recall", "My car?", "--json", "--budget", 900, "--at", "2099-01-01T09:00"))
    having("id prompt tokens history_tokens used unused ranked ms", answer)
    assert answer["tokens"] <= 900
    assert "Saab" not in str(answer)
    assert run("tick")
    run("rebuild", "--no-model", "--restart")
    assert run("doctor")

    assert attempt("forget", "sesame", stdin="n\n").status == 1
    assert "sesame" in run("export", "-")
    run("forget", "sesame", "--yes")
    assert "sesame" not in run("export", "-")


@pytest.mark.slow
def test_moving_in_and_out_by_command(tmp_path):
    file, elsewhere = tmp_path / "history.jsonl", ["--data-dir", tmp_path / "elsewhere"]
    run("say", "I keep bees.")
    run("export", file)
    report = json.loads(run("import", file, "--json", "--no-wait", *elsewhere))
    assert having("formats messages conversations notes", report)["messages"] == 2
    assert "I keep bees." in run("export", "-", "--markdown", *elsewhere)
    assert attempt("import", file, "--with-model").status == 1  # None is chosen.

    backup = Path(run("backup").strip())
    assert backup.name in run("backup", "--list")
    run("forget", "bees", "--yes")
    run("restore", backup.name, "--yes")
    assert "I keep bees." in run("export", "-")


@pytest.mark.slow
def test_accounts_by_command():
    run("password", "--username", "noor", stdin=PASSWORD)
    assert run("invite", "Dag", "--public-url", "https://a.example").startswith("https://a.example/")
    assert run("invite", PERDURE_PUBLIC_URL="https://b.example").startswith("https://b.example/")
    assert run("token", "--name", "An editor", "--days", 7, "--person", "noor")
    id, *_, name = run("token", "--list").strip().split("\t")
    assert name == "An editor"
    run("token", "--revoke", id)
    assert run("token", "--list") == ""

    run("say", "Hello.", "--person", "dag")
    assert "dag" in run("people")
    run("people", "--remove", "dag", "--yes")
    assert "dag" not in run("people")


def test_replaying_a_script():
    script = [
        {"op": "say", "id": "m1", "at": "2026-03-01T09:00:00+07:00", "text": "I prefer window seats."},
        {"op": "say", "id": "m2", "role": "assistant", "text": "Noted."},
        {"op": "say", "id": "m3", "person": "noor", "speaker": "Dag", "text": "We land at six."},
        {"op": "tick", "at": "2026-03-12T09:00:00+07:00"},
        {"op": "ask", "id": "q1", "text": "Which seat do I want?", "budget": 2000},
        {"op": "reset"},
        {"op": "ask", "id": 2, "text": "Which seat do I want?"},
    ]
    before, after = json_lines(run("replay", "-", stdin="\n".join(map(json.dumps, script))))
    having("id prompt tokens history_tokens used unused ranked ms", before)
    having("role content", before["prompt"][0])
    having("kind text sources tokens reason", before["used"][0])
    assert (before["id"], before["ranked"][0], after["ranked"]) == ("q1", "m1", [])
    assert "window seats" in str(before["prompt"])


def use_every_call(perdure):
    [memory] = perdure.remember(text="I am allergic to sesame.")
    assert a(Memory, memory).critical
    messages = perdure.record(user="I moved to Porto last week.", assistant="How is it?", id="one")
    assert [a(Message, message).role for message in messages] == ["user", "assistant"]
    reply = a(Reply, perdure.say(text="Where do I live?", id="two"))
    assert a(Reply, perdure.say(text="Where do I live?", id="two")).id == reply.id
    recall = a(Recall, perdure.recall(text="Where did I move to?", budget=300))
    assert "Porto" in recall.text
    assert recall.tokens <= 300
    assert any("Porto" in a(Quote, quote).text for quote in recall.quotes)
    assert [a(Memory, each).id for each in perdure.memories(search="sesame", page=0)] == [
        a(Memory, memory).id
    ]

    dated = a(Plan, perdure.add_plan(text="Renew the passport", due="2099-03-01"))
    cued = a(Plan, perdure.add_plan(text="Return the ladder", cue="Tomas"))
    assert (dated.all_day, cued.cue) == (True, "Tomas")
    assert {dated.id, cued.id} <= {a(Plan, plan).id for plan in perdure.plans()}
    assert a(Plan, perdure.close_plan(id=dated.id)).state == "done"
    assert a(Plan, perdure.close_plan(id=cued.id, drop=True)).state == "dropped"

    preview = a(Erasure, perdure.forget(text="sesame"))
    assert preview.count and not preview.erased
    assert a(Erasure, perdure.forget(text="sesame", confirmation=preview.confirmation)).erased
    assert perdure.memories(search="sesame") == []


def test_python(tmp_path):
    with Perdure(data_dir=tmp_path / "data", person="noor", database_url=None) as perdure:
        use_every_call(perdure)
        assert perdure.add_plan("Vote", due=date(2099, 5, 1)).due_at.year == 2099
        with pytest.raises(Error) as refused:
            perdure.close_plan("no-such-plan")
        assert refused.value.code == "not_found"
    again = Perdure(person="noor")
    assert "Vote" in [plan.text for plan in again.plans()]
    again.close()


class JsonApi:
    """The same calls over HTTP."""

    def __init__(self, client):
        self._client = client

    def __getattr__(self, name):
        def call(**arguments):
            if name in ("memories", "plans"):
                response = self._client.get(f"/api/v1/{name}", params=arguments)
            else:
                path = f"plans/{arguments.pop('id')}/close" if name == "close_plan" else name
                response = self._client.post(f"/api/v1/{path.replace('add_plan', 'plans')}", json=arguments)
            answer = response.raise_for_status().json()
            return answer.get("items", answer)

        return call


def use_chat_completions(client):
    models = client.get("/v1/models").json()["data"]
    assert {"perdure", "perdure-read-only"} <= {having("id object created owned_by", m)["id"] for m in models}
    assert client.get("/v1/models/perdure").json()["id"] == "perdure"

    def complete(model, **parameters):
        messages = [
            {"role": "system", "content": "Be brief."},
            {"role": "user", "content": "Where do I live?"},
        ]
        return client.post("/v1/chat/completions", json={"model": model, "messages": messages, **parameters})

    whole = complete("perdure", max_tokens=500, temperature=0.2).json()
    having("id object created model choices usage perdure", whole)
    having("prompt_tokens completion_tokens total_tokens", whole["usage"])
    assert having("stored notice", whole["perdure"])["stored"] is True
    assert "Porto" in having("index message finish_reason", whole["choices"][0])["message"]["content"]

    options = {"stream": True, "stream_options": {"include_usage": True}, "max_completion_tokens": 500}
    lines = complete("perdure-read-only", **options).text.splitlines()
    *events, end = [line.removeprefix("data: ") for line in lines if line.startswith("data: ")]
    chunks = [json.loads(event) for event in events]
    assert end == "[DONE]"
    assert "Porto" in "".join(c["delta"].get("content") or "" for each in chunks for c in each["choices"])
    assert [each["perdure"]["stored"] for each in chunks if "perdure" in each] == [False]
    assert chunks[-1]["usage"]["total_tokens"]

    assert failure(complete("another")) == (404, "model_not_found")
    assert failure(complete("perdure", n=2)) == (400, "unsupported_parameter")


def failure(response):
    return response.status_code, having("message type param code", response.json()["error"])["code"]


@pytest.mark.slow
def test_http():
    token = run("token").strip()
    with served("serve", "--host", "127.0.0.1") as client:
        assert client.get("/healthz").status_code == 200
        assert failure(client.get("/api/v1/plans")) == (401, "invalid_api_key")
        client.headers.update(bearer(token))
        use_every_call(JsonApi(client))
        assert failure(client.post("/api/v1/say", json={})) == (400, "bad_input")
        assert failure(client.post("/api/v1/plans/none/close", json={})) == (404, "not_found")
        assert client.get("/api/v1/openapi.json").json()["paths"]
        use_chat_completions(client)

        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        listed = client.post("/mcp", json=request, headers={"Accept": "application/json, text/event-stream"})
        assert {tool["name"] for tool in listed.json()["result"]["tools"]} >= TOOLS


@pytest.mark.slow
async def test_mcp():
    command = ["-m", "perdure.cli", "mcp", "--person", "noor"]
    async with Client(
        StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))
    ) as host:

        async def call(tool, **arguments):
            result = await host.call_tool(tool, arguments)
            assert not result.is_error, result
            return result.content[0].text

        with Perdure(person="noor") as perdure:  # For ids, since the tools' wording is not public.
            await call("remember", text="I am allergic to sesame.")
            await call("record", user="I moved to Porto last week.", assistant="How is it?", id="one")
            assert "Porto" in await call("recall", text="Where did I move to?", budget=300)
            await call("add_plan", text="Renew the passport", due="2099-03-01")
            await call("add_plan", text="Return the ladder", cue="Tomas")
            [ladder] = [plan for plan in perdure.plans() if plan.cue]
            await call("close_plan", id=ladder.id, drop=True)
            pending = await call("plans")
            assert "passport" in pending and "ladder" not in pending

            confirmation = perdure.forget("sesame").confirmation
            assert confirmation in await call("forget", text="sesame")
            await call("forget", text="sesame", confirmation=confirmation)
            assert perdure.memories("sesame") == []


async def test_the_manuals_sense(world):
    world.routes["/buoy"] = Raw({"metres": 1.4})
    sense = runpy.run_path(str(Path(__file__).with_name("waves.py")))["Waves"](f"{world.origin}/buoy")
    channel = SimpleNamespace(place=SimpleNamespace(key="45.75,4.85"))
    reading = await sense.read(channel, datetime.now(UTC))
    assert sense.describe(reading, SimpleNamespace(units="metric")).text == "waves of 1.4 m."
