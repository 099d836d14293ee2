"""The profile is small, stable and current. Insights need evidence, and yield to the person."""

import json

import pytest

from support.life import text_of
from support.model_server import ModelServer
from support.people import stored_bytes

ABOUT = ["My name is Noor.", "I live in Leeds.", "I'm a landscape architect.", "My cat is called Miso."]
SWIMS = "Tends to go swimming on Mondays."
LATE = [
    "I work late every Thursday.",
    "I worked late on the Armley tender that is due in May.",
    "My new job has late shifts.",
]


def profile(receipt):
    return [item.text for item in receipt.used if item.lane == "profile" and item.standing]


async def insights(life):
    return [finding.insight for finding in await life.entity.insights.findings(life.me)]


async def weekly(life, *texts, days=7):
    for text in texts:
        await life.tell(text)
        life.wait(days=days)


async def test_the_profile_is_stable_small_and_never_repeated(life):
    await life.tell(*ABOUT, "My sister lives in Oslo.", "The gate code is 4471.")
    life.wait(days=2)
    receipts = [await life.receipt(text) for text in ("Thanks!", "Where do I live?", "Tell me about Miso")]
    assert profile(receipts[0]) == ABOUT
    assert len({receipt.prompt[0] for receipt in receipts}) == 1
    assert all(text_of(receipt).count(line) == 1 for receipt in receipts for line in ABOUT)
    small = await life.receipt("Thanks!", budget=1_000)
    assert 0 < sum(item.tokens for item in small.used if item.lane == "profile") <= 50
    assert profile(await life.receipt("Thanks!", await life.entity.person("dag"))) == []


async def test_the_plainest_lines_lead_and_not_the_latest(real_life):
    plain = ["I'm a veterinary nurse by trade.", "I live in Dundee."]
    incidental = [
        "My office has moved up to the third floor.",
        "I have a new manager at work.",
        "My shifts start at seven.",
        "Our house has a small back garden.",
    ]
    await weekly(real_life, *plain, *incidental)
    assert set(profile(await real_life.receipt("Thanks!"))[:2]) == set(plain)


async def test_it_is_rewritten_and_corrections_stick(life):
    await weekly(life, "I live in Leeds.", "We finally moved to Porto.")
    assert profile(await life.receipt("Thanks!")) == ["We finally moved to Porto."]
    [home] = await life.memories()
    await life.entity.memories.edit(life.me, home.id, "I live in Gaia.")
    assert profile(await life.receipt("Thanks!")) == ["I live in Gaia."]
    await life.entity.profile.leave_out(life.me, home.id, True)
    await weekly(life, "I live in Gaia.", "I moved to Braga.")
    assert profile(await life.receipt("Thanks!")) == []
    assert "Braga" in await life.prompt("Where do I live?")


@pytest.mark.parametrize(
    ("said", "days", "expected"),
    [
        (["I went swimming."] * 3, 7, [SWIMS]),
        (["I went swimming."] * 2, 7, []),
        (["I went swimming."] * 4, 2, []),
        (["Too long, be brief"] * 3, 0, []),
        (["Too long, be brief"] * 3, 1, ["Often asks for shorter answers."]),
        (["I slept badly after coffee again."] * 3, 2, ["Tends to sleep badly after coffee."]),
        (["She slept badly after coffee."] * 3, 2, []),
        (["Maybe I slept badly after coffee."] * 3, 2, []),
        (["I'm not nervous about the review."] * 3, 2, []),
    ],
)
async def test_what_is_a_pattern(life, said, days, expected):
    await weekly(life, *said, days=days)
    assert [insight.text for insight in await insights(life)] == expected


async def test_an_insight_is_marked_relevant_and_correctable(life):
    await weekly(life, *["I went swimming."] * 3)
    assert f'"{SWIMS}" (inferred from 3 days, not stated)' in await life.prompt("Plan my Monday")
    assert SWIMS not in await life.prompt("Suggest a novel")
    [insight] = await insights(life)
    await life.entity.insights.reword(life.me, insight.id, "Swims on Mondays in term time.")
    await weekly(life, "I went swimming.")
    assert "term time" in await life.prompt("Plan my Monday")
    await life.entity.insights.dismiss(life.me, insight.id, True)
    await weekly(life, "I went swimming.")
    assert await insights(life) == []


async def test_erasing_evidence_takes_the_insight_and_its_retelling(life):
    await weekly(life, "I went swimming.", "I went swimming at dawn.", "I went swimming again.")
    assert SWIMS in (await life.say("What do you know about me?")).text
    await life.entity.forgetting.erase(life.me, await life.entity.forgetting.preview_text(life.me, "dawn"))
    assert b"on mondays" not in stored_bytes(life.folder)


def proposing(text, evidence):
    return json.dumps({"insights": [{"text": text, "evidence": evidence}]})


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        (proposing("Tends to work late.", [1, 2, 3]), True),
        (proposing("Tends to work late.", [1, 1, 2, 99, "3"]), False),
        (proposing("Tends to work late with Olu.", [1, 2, 3]), False),
        (proposing("Is secretly unhappy.", [1, 2, 3]), False),
        (proposing(None, 3), False),
        ('{"insights": 4}', False),
        ("I see no {pattern", False),
    ],
)
async def test_a_model_only_proposes_insights(life, answer, kept):
    await weekly(life, *LATE)
    with ModelServer(default=answer) as server:
        await life.use(server)
        for _ in range(2):
            await life.tell("la " * 8_100, role="assistant")
            await life.entity.refining.drain()
            found = await insights(life)
            assert len(found) == kept
            for insight in found:
                await life.entity.insights.dismiss(life.me, insight.id, True)
            kept = False
        assert len(server.requests) == 2
    assert (await life.entity.health(life.me)).backlog.waiting == {}
