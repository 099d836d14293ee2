"""Rolling summaries cover the whole journal, answer only broad questions, and revive nothing."""

import json
from datetime import timedelta

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.language.reading.broad_questions import read_broad
from perdure.engine.model.summaries import exchanges
from perdure.evals.replay import replay
from perdure.evals.script import read_script
from support.life import START
from support.model_server import ModelServer, Overflow, Reply
from support.people import stored_bytes

NEWS = [
    "I started designing the Alder Lane rain garden.",
    "We signed the contract with Brightwater.",
    "I launched the seed library in Armley.",
    "I finished the planting plan for Kirkstall Abbey.",
    "We won the tender for Roundhay lido.",
    "I submitted my chapter on wetlands to Routledge.",
    "I hired an apprentice called Tomasz.",
    "We opened the orchard at Meanwood.",
    "I began teaching drainage at Beckett.",
    "I published the Holbeck flood survey.",
    "We decided to rebuild the Otley towpath.",
    "I accepted a commission from Harewood.",
]
CHATTER = ["Is it going to rain?", "Had toast for lunch.", "The bus was slow again.", "Any ideas for dinner?"]
FAITHFUL = (
    "The user signed a contract with Brightwater for 4,200 euros, due on 9 June, and said the bus was slow."
)


def summary(receipt):
    return [item for item in receipt.used if item.lane == "summary"]


async def chatter(life, count):
    await life.tell(*["The bus was slow again."] * count)


async def blocks(life, level):
    return await life.store.summaries.blocks("me", level, None, 1_000)


async def assert_no_gaps(life):
    first, second = await blocks(life, 1), await blocks(life, 2)
    folded = await life.store.summaries.messages("me", None, first[-1].end, 10_000)
    assert sum(block.exchanges for block in first) == len(exchanges(folded))
    assert all(block.exchanges < 20 for block in first)
    assert sum(b.exchanges for b in second) == sum(b.exchanges for b in first if b.end <= second[-1].end)
    assert await life.store.summaries.stale("me") is None


@pytest.mark.parametrize(
    "text",
    [
        "catch me up",
        "What did we talk about in May?",
        "what have we been working on this year?",
        "Can you give me a recap of last month?",
        "Summarise our conversations so far",
        "What happened since January?",
        "what have I been up to lately?",
    ],
)
def test_broad_questions(text):
    assert read_broad(text, START + timedelta(days=200))


@pytest.mark.parametrize(
    "text",
    [
        "What did I buy in May?",
        "When in May is the dentist?",
        "What happened to my bike in May?",
        "What did we discuss about the roof in May?",
        "Summarise this",
        "What happened?",
        "What should I work on?",
        "What do I work on?",
    ],
)
def test_narrow_questions(text):
    assert read_broad(text, START + timedelta(days=200)) is None


@pytest.mark.slow
async def test_a_year_is_summarised_inside_the_budget_with_no_model():
    events = [
        {
            "op": "say",
            "at": f"2026-{month:02}-{day:02}T09:00:00Z",
            "text": news if day == 9 else CHATTER[day % 4],
        }
        for month, news in enumerate(NEWS, 1)
        for day in range(1, 29)
    ]
    questions = [
        "What have we been working on this year?",
        "What did we talk about in May?",
        "What did I buy in May?",
    ]
    events += [{"op": "ask", "id": text, "text": text, "budget": 1_000} for text in questions]
    script = read_script("\n".join(map(json.dumps, events)).encode())
    year, may, narrow = [answer.receipt async for answer in replay(script, LexicalEmbedder()) if answer]
    assert set(NEWS) <= {item.text for item in year.used if item.lane in ("summary", "profile")}
    assert year.tokens <= 1_000 < year.history_tokens
    assert NEWS[4] in [item.text for item in summary(may)]
    assert {item.said_at.month for item in summary(may)} == {5}
    assert summary(narrow) == []


@pytest.mark.slow
async def test_edits_erasure_and_late_messages_leave_no_gap(life):
    first = await life.tell(NEWS[0], NEWS[1])
    await chatter(life, 105)
    assert [len(await blocks(life, level)) for level in (1, 2, 3)] == [10, 1, 0]

    await life.finish(await life.entity.conversation.edit(life.me, first.id, NEWS[2]))
    await life.entity.forgetting.erase(life.me, await life.entity.forgetting.preview_text(life.me, "Alder"))
    now = life.clock.now()
    life.clock.set(START - timedelta(days=30))
    await life.tell(NEWS[3])
    await chatter(life, 24)
    life.clock.set(now + timedelta(days=2))

    await assert_no_gaps(life)
    [top] = await blocks(life, 2)
    said = {message.id: message.text for message in await life.messages()}
    assert {said[line.span.message] for line in top.lines} == {NEWS[2], NEWS[3]}


async def test_recall_mode_catches_up_without_what_no_longer_holds(life):
    await life.tell(
        "I live in Leeds.", "The wifi password is otter42 this week.", "My boat is called Heron.", NEWS[0]
    )
    await chatter(life, 12)
    [boat] = [memory for memory in await life.memories() if "Heron" in memory.text]
    await life.entity.memories.mute(life.me, boat.id, True)
    await life.later(days=120)
    await life.tell("I moved to Porto.")
    life.wait(days=2)
    shown = (await life.say("Catch me up")).text + await life.prompt("Catch me up")
    assert shown.startswith("Here is the story") and NEWS[0] in shown
    assert not [word for word in ("Leeds", "otter42", "Heron") if word in shown]
    assert summary(await life.receipt("Catch me up", await life.entity.person("dag"))) == []


async def test_thirty_ordinary_messages_make_a_tidy_story(life):
    facts = [
        "I'm a radiographer at St Columba's Hospice.",
        "My daughter Effie starts school in August.",
        "We bought an allotment plot in Leith.",
        "I'm training for the Loch Ness marathon.",
    ]
    work = [
        "Can you write a pandas script that merges the rota spreadsheets?",
        "Why does the pandas merge drop rows from the rota?",
    ]
    passing = """
        Morning! | How tall is Ben Nevis? | Ha, fair enough | Go with the first one | Thanks, that helps
        | Ugh, raining again | What's 15% of 80? | Just making a cup of tea | Sorry, I was away from my desk
        | That's not quite it | Who wrote Middlemarch? | I'm so sleepy today | Brilliant | Hmm, let me think
        | How long do I boil an egg? | Back in five minutes | I prefer that version | Tell me a joke
        | The train is late again | No worries | What does ubiquitous mean? | That made me laugh
        | Right, time for lunch | Signing off, speak tomorrow
    """
    said = [each.strip() for each in passing.split("|")]
    for place, text in enumerate([*facts, *work]):
        said.insert(4 * place + 1, text)
    assert len(said) == 30
    await life.tell(*said)
    story = [item.text for item in await life.entity.story.so_far(life.me)]
    assert story[:4] == facts and story[4:] and set(story[4:]) <= set(work)


async def summarised(life, answer):
    def script(request):
        return answer if "Summarise" in request["messages"][0]["content"] else '{"statements": []}'

    with ModelServer(default=script) as server:
        await life.tell("We signed a contract with Brightwater for 4200 euros, due on 9 June.")
        await chatter(life, 13)
        await life.use(server)
        await chatter(life, 1)
        life.wait(days=2)
        await life.entity.refining.drain()
    assert (await life.entity.background_model.report()).today["summaries"].calls == 1
    assert (await life.entity.health(life.me)).backlog.waiting == {}
    return await life.prompt("Catch me up")


@pytest.mark.parametrize(
    "answer",
    [
        FAITHFUL.replace("4,200", "4,300"),
        FAITHFUL.replace("Brightwater", "a firm"),
        FAITHFUL.replace(" June", ""),
        FAITHFUL.replace("the bus", "the Leeds bus"),
        json.dumps({"summary": FAITHFUL}),
        Reply(FAITHFUL, hit_limit=True),
        Overflow(),
    ],
)
async def test_an_unfaithful_summary_gives_way_to_the_extract(life, answer):
    prompt = await summarised(life, answer)
    assert "The user signed" not in prompt and "Brightwater for 4200 euros" in prompt


async def test_a_faithful_summary_is_used_only_while_all_behind_it_stands(life):
    assert FAITHFUL in await summarised(life, FAITHFUL)
    memory = (await life.memories())[0]
    await life.entity.memories.mute(life.me, memory.id, True)
    assert "Brightwater" not in await life.prompt("Catch me up")
    await life.entity.forgetting.erase(
        life.me, await life.entity.forgetting.preview_memory(life.me, memory.id)
    )
    assert b"brightwater" not in stored_bytes(life.folder)
