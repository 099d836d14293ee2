"""Whole turns with providers that think or cache."""

import json
from itertools import pairwise

import pytest

from perdure.engine.model.settings import ModelChoice
from support.model_reading import answer, stated
from support.model_server import DEFAULT_REPLY
from support.prompt_cache import CachingServer
from support.thinkers import AlwaysThinking, Thinker

PAGE = "and so the long afternoon went by. " * 25


@pytest.mark.parametrize("capabilities", [("completion", "thinking"), ("completion",)])
async def test_thinking_with_only_a_closing_tag_is_kept_apart_and_never_recalled(life, capabilities):
    with AlwaysThinking(20, capabilities) as server:
        await life.use(server)
        await life.entity.models.choose_for_memory(None, enabled=False)
        for text in ("Name an animal", "Another, please"):
            reply = await life.say(text)
            assert (reply.text, reply.thinking.split()) == (DEFAULT_REPLY, ["wombat"] * 20)
        assert "wombat" not in json.dumps(server.requests)
        life.wait(days=2)
        assert "wombat wombat" not in await life.prompt("What did you say about a wombat?")


@pytest.mark.parametrize(("kind", "model"), [("openai", "gpt-5"), ("ollama", "gpt-oss:20b")])
async def test_background_calls_have_room_to_think(life, kind, model):
    with Thinker(kind, model, default=answer(stated("держу пчёл"))) as server:
        await life.use(server)
        await life.entity.models.choose_for_memory(ModelChoice(server.name, model))
        await life.tell("Я держу пчёл.")  # The fitted reader cannot read this script.
        life.wait(hours=1)
        await life.entity.refining.drain()
        assert await life.texts() == ["Я держу пчёл."]
        assert len(server.requests) == 1


async def test_anthropic_reads_its_cache_from_the_second_turn(life):
    with CachingServer() as server:
        server.default = "Quite so. " * 40
        await life.use(server)
        await life.entity.models.choose_for_memory(None, enabled=False)
        for n in range(5):  # Enough to reach the least that is cached.
            await life.tell(f"Tell part {n} of the story.")
            await life.tell(f"In part {n}, {PAGE}", role="assistant")
        for n in range(8):
            await life.say(f"What is {n} times twelve?")
        assert len(server.bills) == 8
        for before, bill in pairwise(server.bills):
            assert bill.read == before.read + before.written > 1_000
            assert bill.price < bill.prompt / 2
