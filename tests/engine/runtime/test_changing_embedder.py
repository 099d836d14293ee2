import asyncio

import pytest

from perdure.engine.model.embedding import MULTILINGUAL
from perdure.engine.model.errors import ProviderError, WouldLeaveTheMachine
from support.embedding import EmbeddingServer
from support.life import eventually, open_life

FACTS = [
    f"I own a {colour} {thing}." for colour in ("red", "grey", "teal") for thing in ("kayak", "oboe", "van")
]


async def spaces(life):
    """Those of the messages' vectors, and those of the memories'."""
    read = life.store.database.read.all
    return (
        {(model, len(vector)) for model, vector in await read("SELECT model, vector FROM vectors")},
        {tuple(row) for row in await read("SELECT DISTINCT vector_model, length(vector) FROM memories")},
    )


async def use(life, server, **options):
    await life.entity.models.connect(server.connection)
    await life.entity.reindexing.choose_from_provider(server.name, "embedding", **options)
    await life.entity.embedder.prepare()


async def finish(life):
    await life.entity.embedder.prepare()
    await life.entity.settle()
    await life.entity.reindexing.worker.drain()


@pytest.mark.parametrize("kind", ["ollama", "lmstudio", "openai"])
async def test_everything_moves_to_each_new_space_and_nothing_else_changes(life, kind):
    await life.tell(*FACTS)
    await life.entity.memories.edit(life.me, (await life.memories())[0].id, "I own a crimson canoe.")
    before, names = (await life.memories(), len(await life.store.memories.log("me"))), {"lexical"}
    for dimensions in (384, 384, 768):
        with EmbeddingServer(kind, dimensions, seed=len(names)) as server:
            await use(life, server)
            await finish(life)
            names.add(name := life.entity.embedder.name)
            assert await spaces(life) == ({(name, dimensions)}, {(name, dimensions)})
            assert "I own a crimson canoe." in server.texts
            assert "teal oboe" in await life.prompt("Do I have a teal oboe?")
    assert len(names) == 4
    assert (await life.memories(), len(await life.store.memories.log("me"))) == before


@pytest.mark.slow
async def test_a_reindex_that_is_cut_off_resumes_and_meanwhile_writes_and_keywords_work(tmp_path):
    with EmbeddingServer("ollama", 768) as server:
        async with open_life(tmp_path) as life:
            await life.tell(*(f"I rent garage {number} too." for number in range(70)))
            await use(life, server)
            server.fails_after = len(server.texts) + 64
            await life.entity.reindexing.worker.drain()
            assert len((await spaces(life))[0]) == 2
            await life.tell("My tortoise is called Gudrun.")
            assert "Gudrun" in await life.prompt("What is my tortoise called?")
            assert not (await life.entity.health(life.me)).backlog.parked
        server.fails_after, server.texts = None, []
        async with open_life(tmp_path) as life:
            await finish(life)
            assert await spaces(life) == ({(life.entity.embedder.name, 768)},) * 2
    assert "I rent garage 0 too." in server.texts
    assert "I rent garage 69 too." not in server.texts


async def test_work_in_flight_during_a_change_keeps_to_its_own_space_and_is_then_moved(life):
    with EmbeddingServer("ollama", 768) as server:
        await use(life, server)
        server.gate.clear()
        telling = asyncio.create_task(life.tell("I own a red kayak."))
        await asyncio.to_thread(server.waiting.wait)
        await life.entity.reindexing.choose(None)
        await life.entity.reindexing.worker.drain()
        server.gate.set()
        await telling
        assert all((name == "lexical") == (size == 384) for name, size in set.union(*await spaces(life)))
        await finish(life)
    assert await spaces(life) == ({("lexical", 384)},) * 2


@pytest.mark.slow
async def test_a_running_server_follows_the_choice_of_another_process(life):
    await life.tell("I own a red kayak.")
    with EmbeddingServer("openai", 64) as server:
        async with life.entity.awake(), open_life(life.folder) as other:
            await use(other, server)

            async def moved():
                return await spaces(life) == ({(other.entity.embedder.name, 64)},) * 2

            await eventually(moved)


async def test_another_model_under_the_same_name_and_size_is_not_used(life):
    with EmbeddingServer("ollama", 384) as server:
        await use(life, server)
        server.seed += 1
        await life.entity.embedder.prepare()
        assert "not the model that it was" in life.entity.embedder.status.detail


async def test_a_text_that_the_provider_refuses_holds_up_no_other(life):
    await life.tell("I own a red kayak.", "I own a grey oboe.", "I own a teal van.")
    with EmbeddingServer("openai", 64) as server:
        server.refuses = "grey oboe"
        await use(life, server)
        await finish(life)
    assert [m.text for m in await life.memories() if m.vector is None] == ["I own a grey oboe."]


async def test_a_model_that_gives_no_vectors_cannot_be_chosen(life):
    with EmbeddingServer("openai", 0) as server, pytest.raises(ProviderError):
        await use(life, server)
    assert life.entity.embedder.name == "lexical"


async def test_a_hosted_model_gets_nothing_unless_agreed_to_and_never_what_is_private(life):
    key = "sk-proj-4f9aK2mQ7xT1bZ8cW3nR6vY0pL5dH2sJ"
    await life.tell("I own a red kayak.", "I attend the Quillfeather clinic.", f"My API key is {key}")
    [private] = [m for m in await life.memories() if "Quillfeather" in m.text]
    await life.entity.local_only.keep_memory(life.me, private.id)
    with EmbeddingServer("openrouter", 64) as server:
        with pytest.raises(WouldLeaveTheMachine):
            await use(life, server)
        assert "kayak" not in " ".join(server.texts)
        await use(life, server, may_leave=True)
        await finish(life)
        await life.entity.memories.edit(life.me, private.id, "I attend Quillfeather on Mondays.")
        await life.tell("I attend the Quillfeather clinic.")
        await life.say("And what about that?")
        await finish(life)
        sent = " ".join(server.texts)
    assert "kayak" in sent
    assert "Quillfeather" not in sent
    assert key not in sent


@pytest.mark.download
async def test_the_multilingual_embedder_finds_one_language_from_another(life):
    wanted = await life.tell("พรุ่งนี้จะพาแมวไปหาหมอ")
    await life.tell("妹妹下个月搬去成都工作", "Mia figlia studia violino.", "The boiler is leaking again.")
    await life.entity.reindexing.choose(MULTILINGUAL)
    await finish(life)
    assert life.entity.embedder.status.ready, life.entity.embedder.status.detail
    life.wait(days=3)
    assert (await life.receipt("When do I take the cat to the vet?")).ranked[0] == wanted.id
