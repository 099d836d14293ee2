"""Model-written messages, and the statements that the shipped reader makes of them."""

import asyncio
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.adapters.reader.fitted import FittedReader
from perdure.engine.language.reading.judgement import Passage
from perdure.engine.language.reading.lists import items
from perdure.engine.language.reading.subjects import other_person
from support.reading import MISJUDGED, kept, read

CHATTER = """
    morning! | ugh, raining again | I'm going to make some toast | that's a good point
    the third one sounds best
    I'm knackered | haha yes exactly | I'll try that later, thanks | I think that's everything for today
    just got in, what a day | I'm not sure I follow | ok I'm heading out now | I could murder a cup of tea
"""


async def test_chatter_makes_no_memory():
    said = [each.strip() for line in CHATTER.strip().splitlines() for each in line.split(" | ")]
    assert [text for each in said for text in await kept(each)] == []


@pytest.mark.parametrize(
    "text",
    [
        "Imagine I had triplets and a farm in Ohio.",
        "such an odd dream last night. I was a dentist in Tallinn and I owned a llama",
        "polish this for me:\n\nI'm Rasheed and I repair lifts. I have asthma.",
        "we might end up moving to Ghent",
        "keep it under fifty words for this one",
    ],
)
async def test_what_is_made_up_pasted_hedged_or_meant_once_is_no_fact(text):
    assert await kept(text) == []


@MISJUDGED
async def test_a_game_ends_when_the_person_says_so():
    text = "Play along: I'm a pirate queen. Seriously though, my eye test is on Thursday."
    assert await kept(text) == ["my eye test is on Thursday."]


async def test_someone_elses_illness_is_theirs_and_is_not_always_kept():
    [statement] = await read("My colleague Ngozi has epilepsy.")
    assert (statement.subject, statement.critical) == ("colleague ngozi", False)


@pytest.mark.parametrize(
    "text", ["Remember that the third one sounds best", "remember: maybe blue", "lol ok, remember this: 🐙 x"]
)
async def test_what_is_asked_for_is_always_kept(text):
    assert len(await kept(text)) == 1


async def test_a_short_answer_keeps_its_question(life):
    await life.tell("One thing first. Do any foods disagree with you?", role="assistant")
    await life.tell("celery")
    await life.later(days=40)
    assert await life.texts() == ["Asked “Do any foods disagree with you?”: celery"]
    assert "disagree with you?”: celery" in await life.prompt("Which foods should I avoid?")


async def test_she_is_kept_with_whom_it_means_or_not_at_all():
    assert (await kept("I rang my aunt Rosa. She teaches geology in Cork."))[-1:] == [
        "my aunt Rosa […] She teaches geology in Cork."
    ]
    assert await kept("She teaches geology in Cork.") == []


async def test_a_list_changes_item_by_item(real_life):
    await real_life.tell("I'm allergic to latex, kiwi and codeine.")
    assert (await real_life.prompt("Name a river in Peru")).count("latex, kiwi and codeine") == 1
    real_life.wait(days=30)
    await real_life.tell("the tests say I'm no longer allergic to latex")
    real_life.wait(days=30)
    prompt = await real_life.prompt("Name a river in Peru")
    assert "allergic to […] kiwi" in prompt and "codeine" in prompt and "latex" not in prompt


@pytest.mark.parametrize(
    "text",
    [
        "I take 5mg of it morning and night",
        "I'm allergic to wasps and carry a pen",
        "I have asthma and it's getting worse",
        "I'm on insulin, sadly",
    ],
)
def test_what_only_looks_like_a_list_stays_whole(text):
    assert items(text) == []


@pytest.mark.parametrize(
    ("statement", "subject"),
    [
        ("my younger brother Will plays chess", "younger brother will"),
        ("Inês, my sister, lives in Porto", "sister ines"),
        ("Dev from accounts has twins", "acquaintance dev"),
        ("biscuit is on tablets", "biscuit"),
    ],
)
def test_another_person_is_named(statement, subject):
    assert other_person(statement, "") == (subject, "")


async def test_an_answer_does_not_depend_on_what_is_read_beside_it():
    reader, one, other = FittedReader(), Passage("I keep bees.", [(0, 12)]), Passage("why " * 90, [(0, 359)])
    assert (await reader.judge([other, one]))[1] == (await reader.judge([one]))[0]


@pytest.mark.slow
async def test_reading_takes_time_in_proportion_to_length():
    async def seconds(sentences):
        text = " ".join(
            f"My cousin number {n} keeps goats, and she sells the milk." for n in range(sentences)
        )
        started = time.process_time()
        await read(text)
        return time.process_time() - started

    await seconds(1)
    assert await seconds(400) < 8 * await seconds(100)


@pytest.mark.slow
@given(st.lists(st.sampled_from([*'\n"`>:,. แพ้😀', "I take ", "remember that ", "she ", " and ", "iron"])))
def test_statements_lie_in_order_within_their_message(pieces):
    text = "".join(pieces)
    spans = [each.span for each in asyncio.run(read(text))]
    edges = [0, *(at for span in spans for at in (span.start, span.end)), len(text)]
    assert edges == sorted(edges) and all(span.start < span.end for span in spans)
