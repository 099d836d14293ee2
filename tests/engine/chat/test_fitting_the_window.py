"""The first prompt fits the window by the model's own count: here SmolLM2's, whose vocabulary is small."""

import base64
import random
from functools import cache

import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from perdure.engine.language.tokens import TURN_TOKENS, count
from perdure.engine.model.settings import ModelChoice
from support.model_server import ModelServer, Refusal
from support.real_models import SOURCE, real_llama_cpp

WINDOW = 2048
_RANDOM = random.Random(1)
TEXTS = {  # Model-written.
    "English": "We walked to the harbour after lunch, and my sister said the boat needs a new rudder. ",
    "Python": "def mean(rows, n):\n    total = sum(row['cost'] for row in rows)\n    return total / n\n",
    "Numbers": "".join(f"{_RANDOM.random() * 1e4:.2f}, " for _ in range(40)),
    "Base64": base64.b64encode(_RANDOM.randbytes(300)).decode() + "\n",
    "German": "Nach dem Essen gingen wir zum Hafen, und meine Schwester sagte, das Boot brauche ein Ruder. ",
    "Finnish": "Lounaan jälkeen kävelimme satamaan, ja siskoni sanoi, että vene tarvitsee uuden peräsimen. ",
    "Russian": "После обеда мы пошли в гавань, и сестра сказала, что лодке до весны нужен новый руль. ",
    "Chinese": "午饭后我们走到港口，姐姐说这条船在春天之前需要换一个新舵。",
    "Thai": "หลังอาหารกลางวันเราเดินไปที่ท่าเรือ และพี่สาวบอกว่าเรือต้องเปลี่ยนหางเสือใหม่ ",
    "Amharic": "ከምሳ በኋላ ወደ ወደቡ ሄድን እህቴም ጀልባው አዲስ መሪ ያስፈልገዋል አለች። ",
}


@cache
def tokenizer():
    return Tokenizer.from_file(hf_hub_download(SOURCE, "tokenizer.json")).compile()


def in_smollm2(text):
    """With the marks that its chat template puts around a turn, and those that open the reply."""
    return len(tokenizer().encode(f"<|im_start|>assistant\n{text}<|im_end|>\n").ids)


def paste(kind, tokens=WINDOW):
    return TEXTS[kind] * (tokens // count(TEXTS[kind]) + 1)


def size(server, number):
    return sum(server.count_tokens(turn["content"]) for turn in server.requests[number]["messages"])


async def use(life, server):
    await life.use(server)
    await life.entity.models.choose_for_memory(None, enabled=False)


@pytest.mark.download
@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("dialect", ["ollama", "llamacpp"])
async def test_a_first_prompt_is_accepted_and_leaves_the_reply_room(life, dialect, kind):
    with ModelServer(dialect, window=WINDOW) as server:
        server.count_tokens = in_smollm2
        await use(life, server)
        assert (await life.say(paste(kind))).status == "complete"
    (request,) = server.requests
    estimated = sum(count(turn["content"]) + TURN_TOKENS for turn in request["messages"])
    print(f"{kind}: {size(server, 0)} tokens, {size(server, 0) / estimated:.2f} times the estimate")
    assert WINDOW // 4 < size(server, 0) <= WINDOW * 0.8
    if dialect == "llamacpp":
        assert WINDOW // 2 < size(server, 0) <= WINDOW - request["max_tokens"] + 2 * TURN_TOKENS + 4


@pytest.mark.parametrize("kind", ["English", "Russian"])
async def test_the_margin_goes_once_the_model_has_counted_a_long_prompt(life, kind):
    with ModelServer("ollama", window=WINDOW) as server:
        server.count_tokens = count
        await use(life, server)
        for text in ("Hello", paste(kind), paste(kind)):
            await life.say(text)
    assert size(server, 1) < 0.8 * size(server, 2)


async def test_a_roomy_window_costs_the_first_prompt_nothing(life):
    with ModelServer("openrouter", window=200_000) as server:
        await use(life, server)
        await life.entity.change_settings(budget=6_000)
        reply = await life.say(paste("Russian", 6_000))
    assert (await life.entity.history.explain(life.me, reply.id)).receipt.budget == 6_000


async def test_a_server_that_will_not_count_gets_the_margin(life):
    with ModelServer("llamacpp", window=WINDOW) as server:
        server.count_tokens, server.routes["/apply-template"] = len, Refusal(404)
        await use(life, server)
        assert (await life.say(paste("Numbers"))).status == "complete"
    assert len(server.requests) == 1


@pytest.mark.live
async def test_a_real_llama_cpp_takes_a_first_prompt_of_numbers(life):
    with real_llama_cpp(window=768) as (connection, name):
        await life.entity.models.connect(connection)
        await life.entity.models.choose(ModelChoice(connection.name, name))
        await life.entity.models.choose_for_memory(None, enabled=False)
        await life.entity.change_settings(local_reply_tokens=64)
        reply = await life.say(paste("Numbers"))
    assert reply.status == "complete"
    assert "refused" not in reply.notice
    assert 400 < reply.prompt_tokens <= 768 - 64
