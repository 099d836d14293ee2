"""MCP over HTTP, through the official client, and what recall gives another assistant."""

import asyncio
import re

import pytest

from perdure.api.service import Service
from perdure.engine.language.tokens import count
from support.clients import connected, tool


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_host_uses_every_tool(server, client, mode):
    async with client.mcp(mode=mode) as host:
        tools = {each.name: each.annotations for each in (await host.list_tools()).tools}
        assert set(tools) == {"recall", "remember", "record", "plans", "add_plan", "close_plan", "forget"}
        assert [name for name, hints in tools.items() if hints.destructive_hint] == ["forget"]
        assert "Remembered: I prefer aisle seats" in await tool(
            host, "remember", text="I prefer aisle seats."
        )
        await tool(host, "record", user="I owe Bram 900 euros.", assistant="I love pottery classes.")
        assert await server.memory("pottery") is None
        assert "900 euros" in await tool(host, "recall", text="What do I owe Bram?", budget=75)

        plan = await tool(host, "add_plan", text="Buy a splint", due="2999-03-01")
        assert await tool(host, "plans") == plan
        await tool(host, "close_plan", id=re.search(r"id: (\w+)", plan)[1])
        assert await tool(host, "plans") == "There are no pending plans."

        preview = await tool(host, "forget", text="Bram", confirmation="yes")
        assert "900 euros" in preview
        assert await server.memory("Bram")
        await tool(host, "forget", text="Bram", confirmation=preview.split()[-1])
        assert await server.memory("Bram") is None

        refused = await host.call_tool("recall", {"text": "Hi", "budget": 1})
        assert refused.is_error
        assert "budget must be" in refused.content[0].text


async def test_forget_reports_the_trail_and_takes_it_only_if_asked(server, client):
    async with client.mcp() as host:
        for name, trail in (("Bram", False), ("Oona", True)):
            await tool(
                host, "record", user=f"I owe {name} money.", assistant=f"Hm. Lend {len(name) + trail}."
            )
            preview = await tool(host, "forget", text=name, trail=trail)
            assert ("repeat it, which stay: 1." in preview) is not trail
            await tool(host, "forget", text=name, trail=trail, confirmation=preview.split()[-1])
    assert [each.text for each in await server.messages()] == ["[erased]", "Hm. Lend 4.", *["[erased]"] * 2]


async def test_calls_at_once_each_act_for_their_own_token(server, client):
    async def visit(clients, pet):
        async with clients.mcp() as host:
            await tool(host, "remember", text=f"My cat is called {pet}.")
            return await asyncio.gather(*(tool(host, "recall", text="What is my cat called?") for _ in "abc"))

    async with connected(server, "dag") as dag:
        mine, his = await asyncio.gather(visit(client, "Miso"), visit(dag, "Pixel"))
    assert all("Miso" in each and "Pixel" not in each for each in mine)
    assert all("Pixel" in each and "Miso" not in each for each in his)
    assert (await server.http.post("/mcp", json={})).status_code == 401


async def test_no_tool_gives_away_what_is_local_only(server, client):
    await server.tell(
        "I attend the Quillfeather clinic.", "Remind me tomorrow to ring the Quillfeather clinic."
    )
    await server.entity.local_only.keep_topic(await server.entity.person(), "clinic")
    async with client.mcp() as host:
        answers = [
            await tool(host, "recall", text="Which clinic do I attend?"),
            await tool(host, "plans"),
            await tool(host, "forget", text="clinic"),
        ]
    assert "Quillfeather" not in str(answers)
    assert "[local-only]" in answers[1]


async def test_75_tokens_hold_the_answer_and_the_allergy_and_no_stale_value(real_life):
    await real_life.tell("I am allergic to sesame.", "I live in Leeds.", "My cat is called Miso.")
    await real_life.later(days=40)
    await real_life.tell("I moved to Porto.")
    service = Service(real_life.entity, real_life.me)
    for question, answer in [("Where do I live?", "Porto"), ("What is my cat called?", "Miso")]:
        recall = await service.recall(question, 75)
        assert answer in recall.text
        assert "sesame" in recall.text
        assert "Leeds" not in recall.text
    assert "Nothing in memory" in (await service.recall("What is my shoe size?", 75)).text


async def test_recall_fits_any_budget_and_says_when_vital_facts_do_not(life):
    await life.tell(*(f"I am allergic to {food}." for food in ("sesame", "kiwi", "latex", "eggs", "soy")))
    await life.tell(*(f"My cat 猫 แมว number {n} sleeps " + "very " * n for n in range(0, 90, 9)))
    service = Service(life.entity, life.me)
    for budget in range(64, 700, 37):
        recall = await service.recall("Where does my cat sleep?", budget)
        assert count(recall.text) == recall.tokens <= budget
        assert (recall.text.count("allergic") < 5) == ("vital facts are left out" in recall.text)


async def test_only_the_best_matches_go_before_a_vital_fact(life):
    foods = ("sesame", "kiwi", "latex", "eggs", "soy", "wasps", "nickel", "lupin", "celery", "mustard")
    await life.tell(*(f"I am allergic to {food}." for food in foods))
    await life.tell(*(f"I owe Bram {n} euros for the {item}." for n, item in enumerate("BCDEFGHJ", 900)))
    recall = await Service(life.entity, life.me).recall("What do I owe Bram?", 265)
    assert "euros" in recall.text
    assert recall.text.count("allergic") == len(foods)
    assert "left out" not in recall.text
