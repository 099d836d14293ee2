"""What is learnt by rule, from whose words, and about whom."""

import unicodedata
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from support.life import NoEmbedder, open_life

NOT_FACTS = [
    "Do I look like someone who lives in Oslo?",
    "Suppose I had twins and lived in Oslo. I'd need a bigger car.",
    "If I were a pilot, I'd live in Oslo.",
    "One line only, this time.",
    "Tidy up this note: 'I'm Callum and I fly cargo planes.'",
    "Proofread this:\nI am a surgeon. I am allergic to latex.",
    "From: Helen\nSubject: Monday\nI live in Oslo and I take insulin.",
    "> I live in Oslo\n```\nI am 53\n```",
    "I'm a millionaire. Just kidding.",
    "hm, thanks",
    "I'm looking for a good book.",
]


@pytest.mark.parametrize("text", NOT_FACTS)
async def test_nothing_is_learnt_from_what_is_not_a_persons_own_statement(real_life, text):
    await real_life.tell(text)
    assert await real_life.texts() == []


@pytest.mark.parametrize(
    ("text", "learnt"),
    [
        ("allergic to shellfish btw", ["allergic to shellfish btw"]),
        (
            "need a packing list, i live in tromso and i have two kids",
            ["i live in tromso", "i have two kids"],
        ),
        ("what can i cook given that i'm coeliac?", ["i'm coeliac"]),
        ("Play along: I'm a smuggler. Oh, really though, physio is on Monday.", ["physio is on Monday."]),
        ("Remember that the spare key is with Mrs Adeyemi.", ["the spare key is with Mrs Adeyemi."]),
        ("My dog is called Biscuit, can you remember that?", ["My dog is called Biscuit"]),
        ("Remember: purple otter", ["purple otter"]),
    ],
)
async def test_facts_are_found_as_people_type_them_and_cite_their_words(life, text, learnt):
    await life.tell(text)
    memories = await life.memories()
    assert [memory.text for memory in memories] == learnt
    assert [text[memory.spans[0].start : memory.spans[0].end] for memory in memories] == learnt


async def test_a_role_play_lasts_across_messages_until_it_is_ended(life):
    await life.tell("Let's roleplay, I'm a pirate.", "I own a parrot.", "Ok, back to reality. I keep bees.")
    assert await life.texts() == ["I keep bees."]


async def test_a_third_partys_fact_is_theirs(real_life):
    await real_life.tell("My neighbour Wanjiru is diabetic.")
    [memory] = await real_life.memories()
    assert (memory.subject, memory.critical) == ("neighbor wanjiru", False)


async def test_the_entitys_words_teach_nothing_but_can_be_found(real_life):
    await real_life.tell("Ideas for Sunday?")
    await real_life.tell("A walk on Sunday.\n\nA museum.\n\nI love pottery classes.", role="assistant")
    real_life.wait(days=3)
    assert await real_life.texts() == []
    assert 'You: "A walk on Sunday.' in await real_life.prompt("What did you suggest for Sunday?")


@pytest.mark.slow
async def test_recalling_a_fact_again_and_again_adds_no_evidence(life):
    await life.tell("I play the oboe.")
    for _ in range(50):
        assert "oboe" in await life.prompt("Which oboe reed?")
        await life.tell("You play the oboe.", role="assistant")
        await life.tell("ok")
    [memory] = await life.memories()
    assert (memory.strength, len((await life.entity.memories.story(life.me, memory.id)).sources)) == (1, 1)


async def test_relative_dates_count_from_when_and_where_they_were_said(life):
    life.clock.set(datetime(2023, 3, 8, 20, tzinfo=UTC))
    bangkok = await life.entity.save_person(type(life.me)("me", zone="Asia/Bangkok"))
    await life.tell("Sprained my wrist yesterday.", person=bangkok)
    life.clock.set(datetime(2026, 3, 1, tzinfo=timezone(timedelta(hours=-8))))
    await life.entity.tick()
    [memory] = await life.memories("cold")
    assert (memory.about, memory.kind) == (date(2023, 3, 8), "episode")
    assert "around Wed 8 Mar 2023" in await life.prompt("When did I sprain my wrist?")


async def test_texts_that_differ_by_one_mark_stay_apart_and_one_text_in_two_forms_does_not(real_life):
    distinct = ["ฉันมีเสื้อ", "ฉันมีเสือ", "我养了一只乌龟", "Я учу финский", "Zoë sings"]
    await real_life.tell(
        *(f"Remember: {each}" for each in (*distinct, unicodedata.normalize("NFD", "Zoë sings")))
    )
    assert await real_life.texts() == distinct


async def test_a_fact_keeps_its_language_and_is_found_in_two(real_life):
    await real_life.tell("Mia figlia Chiara studia violino.")
    real_life.wait(days=3)
    assert await real_life.texts() == ["Mia figlia Chiara studia violino."]
    for question in ("Cosa studia mia figlia?", "Which instrument does Chiara study?"):
        assert "Mia figlia Chiara studia violino." in await real_life.prompt(question)


async def test_a_memory_learnt_without_the_embedder_gets_its_vector_later(tmp_path, minilm):
    async with open_life(tmp_path, NoEmbedder()) as life:
        await life.tell("I prefer aisle seats.")
    async with open_life(tmp_path, minilm) as life:
        await life.later(days=3)
        assert [memory.vector_model for memory in await life.memories()] == [minilm.name]


async def test_editing_a_message_takes_back_what_it_taught_retired_and_was_echoed_as(life):
    await life.tell("I live in Leeds.")
    wrong = await life.tell("I live in Oslo.")
    await life.tell("Something else entirely")
    await life.tell("Since you live in Oslo, dress warmly.", role="assistant")
    await life.finish(await life.entity.conversation.edit(life.me, wrong.id, "I keep bees."))
    assert await life.texts() == ["I live in Leeds.", "I keep bees."]
    assert "Oslo" not in await life.prompt("Where do I live?")


async def test_what_could_harm_is_always_there_and_a_grief_is_not(real_life):
    await real_life.tell("my father died in March", "sesame allergy")
    await real_life.later(days=2)
    for question in ("How do I sort a spreadsheet?", "What should I order at the falafel place?"):
        prompt = await real_life.prompt(question)
        assert "sesame allergy" in prompt and "father" not in prompt


async def test_a_preference_comes_up_for_a_request_that_would_break_it(real_life):
    await real_life.tell(
        "I can't stand wicker or rattan.", "I love horror films.", "Always answer in metric units."
    )
    await real_life.later(days=40)
    receipt = await real_life.receipt("What furniture would suit my sunroom?")
    assert [item.text for item in receipt.used if item.lane == "preference"] == [
        "Always answer in metric units.",
        "I can't stand wicker or rattan.",
    ]


async def test_a_memory_written_between_two_turns_leaves_the_prefix_alone(life):
    await life.tell("I'm allergic to sesame.")
    await life.later(days=2)
    await life.tell("How do I grow tomatoes?")
    await life.tell("In the sun.", role="assistant")
    first = await life.receipt("More on tomatoes?")
    await life.tell("I take insulin, and I live in Porto.")
    await life.tell("Noted.", role="assistant")
    second = await life.receipt("And taxes?")
    assert second.prompt[:3] == first.prompt[:3] and "sesame" in first.prompt[0].content


async def test_a_long_lead_in_before_remember_is_learnt_too(life):
    await life.tell("My kitchen is painted sage green and the hall is ochre, remember that the study is navy")
    assert not (await life.entity.health(life.me)).backlog.waiting
    assert {"sage", "navy"} <= set(" ".join(await life.texts()).split())
