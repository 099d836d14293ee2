"""A hosted model for memory and the multilingual embedder, as they are suggested in the chat."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from perdure.adapters.embedders.catalogue import EmbedderCatalogue
from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.model.embedding import MULTILINGUAL
from perdure.engine.model.settings import ModelChoice
from support.browser import PHONE, check_view, device, send
from support.model_server import ModelServer
from support.people import client, invited, turn_on

pytestmark = pytest.mark.asyncio(loop_scope="session")

SPANISH = [
    "Vivo en Madrid con mi hermana.",
    "¿Qué puedo cocinar esta noche?",
    "Mañana trabajo hasta muy tarde.",
]


async def suggested(http):
    return " ".join((await http.get("/suggestion")).text.split())


async def test_a_hosted_chat_model_is_taken_for_memory_in_one_click(browser, server):
    with ModelServer("openrouter", models=["vendor/big"]) as hosted:
        hosted.pricing = {"prompt": "0.000003", "completion": "0.00002"}
        await server.use(hosted)
        async with device(browser, viewport=PHONE) as page:
            await page.goto(server.url)
            card = page.locator(".suggestion")
            await expect(card).to_contain_text("$0.60 for 100 messages")
            await expect(card).to_contain_text("500 calls a day, about $3.00")
            await check_view(page, ".suggestion")
            await card.get_by_role("button", name="Use it for memory").click()
            await expect(card).to_have_count(0)
    assert (await server.entity.settings()).memory_model == ModelChoice(hosted.name, "vendor/big")


@pytest.mark.parametrize(
    ("price", "says"),
    [(None, "115,000 tokens"), ("-1", "575,000 tokens"), ("nan", "115,000 tokens"), ("0", "free")],
)
async def test_a_cost_is_never_made_up(server, price, says):
    with ModelServer("openrouter") as hosted:
        hosted.pricing = {"prompt": price, "completion": price}
        await server.use(hosted)
        card = await suggested(server.http)
    assert says in card
    assert "$" not in card


async def test_no_model_is_suggested_that_is_local_or_that_the_owner_has_ruled_out(server, model):
    assert not await suggested(server.http)
    with ModelServer("openrouter") as hosted:
        await server.use(hosted)
        assert await suggested(server.http)
        await server.entity.models.choose_for_memory(None, enabled=False)
        assert not await suggested(server.http)


async def test_another_language_is_noticed_and_turned_down_for_good(page, server):
    await server.tell(*SPANISH[:2])
    assert not await suggested(server.http)
    await page.goto(server.url)
    await send(page, SPANISH[2])
    card = page.locator(".suggestion")
    await expect(card).to_contain_text("Spanish, French, German, Thai, Chinese and Japanese")
    await check_view(page, ".suggestion")
    await card.get_by_role("button", name="No thanks").click()
    await expect(card).to_have_count(0)
    await server.tell("No me gusta nada el pescado.")
    assert not await suggested(server.http)
    assert (await server.entity.settings()).embedder is None


async def test_a_member_is_told_whom_to_ask_and_only_the_owner_can_accept(server, monkeypatch):
    monkeypatch.setattr(EmbedderCatalogue, "open", lambda *_: LexicalEmbedder())  # Spares 480 MB.
    entity = server.entity
    owner = await entity.save_person(replace(await turn_on(entity), name="Noor"))
    member = await invited(entity, "dag")
    for text in SPANISH:
        await entity.conversation.record(member, text)
    async with client(server.url, entity, member) as theirs, client(server.url, entity, owner) as owners:
        card = await suggested(theirs)
        assert "ask <bdi>Noor" in card
        assert "/suggestion/language" not in card
        assert not await suggested(owners)
        assert (await theirs.post("/suggestion/language")).status_code == 403
        await owners.post("/suggestion/language")
        assert (await entity.settings()).embedder == MULTILINGUAL
        card = await suggested(theirs)
        assert "Without a language model" in card
        assert "480 MB" not in card
