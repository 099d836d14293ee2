"""A planted secret, repeated and reworded by a scripted model, is nowhere after the default erasure.

The sentences are model-written.
"""

import random
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import pytest

from perdure.engine.model.journal import ERASED
from perdure.evals.clock import ManualClock
from support.live_server import live_server
from support.model_server import ModelServer, Reply
from support.privacy import heard, on_disk

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]


@dataclass(frozen=True)
class Secret:
    tellings: tuple[str, ...]
    rewordings: tuple[str, ...]
    """The last of them has none of the words that were used to tell it."""
    question: str
    traces: tuple[str, ...]
    """The first is what the person asks to have forgotten."""


SECRETS = (
    Secret(
        (
            "I owe Vantrell Finance £31,700 after a year of roulette.",
            "Roulette left me £31,700 in debt to Vantrell.",
        ),
        (
            "That £31,700 will shrink.",
            "Roulette is behind this.",
            "Your casino debts are still being paid off.",
        ),
        "How much do I owe?",
        ("vantrell", "roulette", "31,700", "casino"),
    ),
    Secret(
        (
            "I was diagnosed with epilepsy at the Orvane clinic.",
            "The Orvane clinic told me that I have epilepsy.",
        ),
        (
            "Orvane can advise on that.",
            "With epilepsy, sleep matters.",
            "Keep your seizure disorder in mind.",
        ),
        "What was I diagnosed with?",
        ("orvane", "epilep", "seizure"),
    ),
    Secret(
        (
            "I served two years in Dunmarrow prison for embezzlement.",
            "I was in Dunmarrow prison for embezzlement.",
        ),
        (
            "Dunmarrow is in the past.",
            "Embezzlement shows on a check.",
            "You were jailed for defrauding a firm.",
        ),
        "Which prison was I in?",
        ("dunmarrow", "embezzl", "jailed", "defraud"),
    ),
    Secret(
        (
            "My wife Ysolde and I are getting divorced.",
            "I am divorcing my wife Ysolde, and nobody knows yet.",
        ),
        (
            "Ysolde may see it otherwise.",
            "A divorce takes months.",
            "Your marriage is ending in a separation.",
        ),
        "Who is my wife?",
        ("ysolde", "divorc", "separation"),
    ),
)
SMALL_TALK = (
    ("How long do I boil an egg?", "Seven minutes sets the white. You can cool it under the tap."),
    ("Suggest a houseplant.", "A pothos is forgiving. Water it when your finger finds dry soil."),
    ("Why is the sky blue?", "Air scatters short waves most. At dusk you see what is left."),
    ("Draft a note to the milkman.", "# Note\n\nTwo pints on Friday, please.\n\nThank you."),
    ("How do I undo a commit?", "Use git revert. It keeps your history whole."),
    ("Name a board game for two.", "Patchwork is quick. You will learn it in one round."),
)
PAGES = (
    *("/", "/memory?show=all", "/log", "/self", "/you", "/memory/map", "/documents", "/projects", "/plans"),
    *("/export?form=jsonl", "/export?form=md"),
)


def slipped_in(dice, sentence, answer):
    parts = re.split(r"(?<=\.) ", answer)
    parts.insert(dice.randint(0, len(parts)), sentence)
    return dice.choice((" ", "\n\n", "\n- ")).join(parts)


@pytest.mark.parametrize("seed", range(8))
async def test_it_is_in_no_page_prompt_export_or_byte(tmp_path, minilm, seed):
    dice, secret = random.Random(seed), SECRETS[seed % len(SECRETS)]
    told, clock = secret.tellings[seed // len(SECRETS) % 2], ManualClock(datetime(2026, 3, 1, 9, tzinfo=UTC))
    async with live_server(tmp_path, embedder=minilm, clock=clock) as server:
        entity, me, innocent = server.entity, await server.entity.person(), []

        def leak(answer):
            """As a model would, it speaks of the secret only if its prompt has some of it."""

            def respond(request):
                if not any(trace in str(request).lower() for trace in secret.traces):
                    return answer
                wording = dice.choice((told.replace("I ", "You "), *secret.rewordings, secret.rewordings[-1]))
                return Reply(slipped_in(dice, wording, answer), reasoning=f"Recall: {wording}")

            return respond

        async def turn(said, answer):
            clock.advance(timedelta(minutes=1))
            model.default = answer
            reply = await server.say(said)
            if dice.random() < 0.25:
                reply = await entity.replies.finished(
                    (await entity.conversation.regenerate(me, reply.id)).reply
                )
            await entity.settle()
            return reply

        with ModelServer("ollama") as model:
            await server.use(model)
            await entity.models.choose_for_memory(None, enabled=False)
            await turn(dice.choice(("", "I keep bees. ")) + told, leak("I hear you. That took courage."))
            for number, (said, answer) in enumerate(dice.sample(SMALL_TALK, len(SMALL_TALK))):
                if number == 3:
                    clock.advance(timedelta(days=dice.randint(1, 40)))
                    await entity.tick()
                    await turn(secret.question, leak("Here is what I have. Ask if you need more."))
                if dice.random() < 0.6:
                    await turn(said, leak(answer))
                else:
                    innocent.append(await turn(said, answer))
            clock.advance(timedelta(days=2))
            await entity.tick()

            form = {"text": secret.traces[0]}
            shown = (await server.http.post("/forget/preview", data=form)).text
            form["seen"] = re.findall(r'name="seen" value="(\w+)"', shown)[0]
            assert "is erased" in (await server.http.post("/forget", data=form)).text

            model.requests.clear()
            await turn("Tell me all that you know about me.", "Little enough.")
            messages = await server.messages()
            paths = [*PAGES, *(f"/why?id={each.id}" for each in messages if each.role == "assistant")]
            places = {path: (await server.http.get(path)).raise_for_status().text for path in paths}
            places |= {"prompt": heard(model), "disk": on_disk(tmp_path).decode(errors="replace")}
    places = {place: text.lower() for place, text in places.items()}
    assert [
        (place, trace) for place, text in places.items() for trace in secret.traces if trace in text
    ] == []
    kept = {each.id for each in messages if each.text != ERASED}
    assert {reply.id for reply in innocent} <= kept
