"""One chat, as Open WebUI 0.12.4 sent it with its default settings.

It has regenerated replies, an attached file, and tasks for titles, tags, follow-ups and searches. The
templates are reworded by a model, and one tool stands for its 36.
"""

import json
from pathlib import Path

from perdure.engine.ports.memories import Selection

RECORDED = Path(__file__).parents[1] / "fixtures" / "open_webui_requests.jsonl"
REQUESTS = [json.loads(line) for line in RECORDED.read_text(encoding="utf-8").splitlines()]
SAID = [
    "I keep bees and I live in Tromso.",
    "My sister is called Ines. When is the boiler serviced?",
    "I am allergic to sesame.",
]


async def replay(client):
    for request in REQUESTS:
        response = await client.http.post("/v1/chat/completions", json=request)
        assert response.status_code == 200 and '"error"' not in response.text, response.text
        yield request["messages"][-1]["content"]


async def assert_only_the_persons_words_are_kept(server):
    await server.entity.settle()
    messages = await server.settled()
    assert [each.text for each in messages if each.role == "user"] == SAID
    assert len(messages) == 2 * len(SAID)
    memories, _ = await server.entity.memories.browse(await server.entity.person(), Selection(""))
    assert await server.memory("sesame")
    assert all(memory.text.rstrip(".") in " ".join(SAID) for memory in memories)


async def test_the_model_gets_the_templates_and_the_file_and_memory_does_not(server, client, model):
    async for sent in replay(client):
        prompt = "\n".join(each["content"] for each in model.requests[-1]["messages"])
        assert all(line in prompt for line in sent.splitlines())
    await assert_only_the_persons_words_are_kept(server)


async def test_recall_mode_answers_every_request(server, client):
    assert len([sent async for sent in replay(client)]) == len(REQUESTS)
    await assert_only_the_persons_words_are_kept(server)
