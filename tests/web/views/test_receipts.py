"""How a receipt's items are ordered and headed."""

from dataclasses import replace

from perdure.engine.model.receipt import Item
from perdure.web.views.receipts import quotation, telling_first
from support.live_server import live_server


def test_the_best_of_each_lane_comes_before_the_rest():
    items = [
        Item("persona", "persona", ""),
        Item("critical", "sesame", ""),
        Item("critical", "insulin", ""),
        Item("memory", "a correction", ""),
        Item("message", "far", "", score=0.2),
        Item("message", "near", "", score=0.9),
        Item("preference", "aisle", ""),
    ]
    ordered = [item.text for item in telling_first(items)]
    assert ordered == ["sesame", "aisle", "near", "persona", "insulin", "a correction", "far"]


async def test_what_is_kept_in_doubt_says_so_and_does_not_lead(tmp_path):
    async with live_server(tmp_path) as server:
        await server.tell("I own a red canoe.", "I am allergic to walnuts.")
        await server.amend("canoe", critical=True, unsure=True)
        reply = await server.say("Hello")
        receipt = (await server.entity.history.explain(await server.entity.person(), reply.id)).receipt
    sure, doubted = [item for item in telling_first(receipt.used) if item.lane == "critical"]
    assert "walnuts" in sure.text and "until you say" in doubted.reason


def test_a_quotation_loses_a_replys_markdown_and_keeps_only_its_inner_gaps():
    text = "[…] An **aisle** seat. […] No `sesame`. […]"
    reply = Item("message", text, "", role="assistant")
    assert quotation(reply, {}) == ("", "An aisle seat. […] No sesame.")
    assert quotation(Item("message", "2 *3* 4", ""), {}) == ("", "2 *3* 4")


async def test_a_quotation_is_split_where_its_memory_starts(tmp_path):
    said = "What a day. I live in Leeds."
    async with live_server(tmp_path) as server:
        await server.tell(said)
        memory = await server.memory("Leeds")
    item = Item("memory", said, "", memory=memory.id)
    assert quotation(item, {memory.id: memory}) == ("What a day. ", "I live in Leeds.")
    assert quotation(item, {memory.id: replace(memory, text="I live in York.")}) == ("", said)
