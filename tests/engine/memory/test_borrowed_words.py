"""A memory that begins with words of an earlier message does not outlive them, or give them away."""

import pytest

QUESTION = "With your Crohn's in mind, do any foods disagree with you?"


async def answered(life):
    await life.tell("I have Crohn's disease.")
    await life.tell(QUESTION, role="assistant")
    await life.tell("celery")
    illness, answer = await life.memories()
    assert answer.question == QUESTION
    return illness, answer


async def test_an_answer_stays_without_a_question_that_is_erased(life):
    illness, _ = await answered(life)
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_memory(life.me, illness.id))
    assert await life.texts() == ["celery"]
    assert "Crohn" not in await life.prompt("Which foods should I avoid? Is celery one?")


async def test_an_answer_keeps_its_question_when_other_words_are_erased(life):
    await life.tell("Hello from Tromsø. Do any foods disagree with you?", role="assistant")
    await life.tell("celery")
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "Tromsø"))
    assert await life.texts() == ["Asked “Do any foods disagree with you?”: celery"]


@pytest.mark.parametrize("marked_first", [True, False])
async def test_an_answer_to_a_local_only_question_is_held_with_it(life, marked_first):
    local_only = life.entity.local_only
    await life.tell("I live in Leeds.")
    if marked_first:
        await local_only.keep_topic(life.me, "clinic")
    await life.tell("The clinic will want to know. Do any foods disagree with you?", role="assistant")
    await life.tell("celery")
    await local_only.keep_topic(life.me, "clinic")
    home, answer = await life.memories()
    assert answer.question
    assert [await local_only.covers(each, each.text) for each in (home, answer)] == [False, True]


async def test_a_name_taken_from_a_local_only_message_is_held_with_it(life):
    await life.tell("I rang my aunt Rosa about the clinic.", "She teaches geology in Cork.")
    await life.entity.local_only.keep_topic(life.me, "clinic")
    memory = (await life.memories())[-1]
    assert memory.lead == "my aunt Rosa"
    assert await life.entity.local_only.covers(memory, memory.text)
