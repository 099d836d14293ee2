"""Which questions ask how a subject went. They are model-written."""

from datetime import UTC, datetime

import pytest

from perdure.engine.context.prompt import NOTHING_FOUND
from perdure.engine.context.search.query import read_query
from perdure.engine.language.reading.retelling import FITTED
from perdure.evals.retelling.examples import examples, score

NOW = datetime(2026, 3, 2, tzinfo=UTC)


@pytest.mark.parametrize(
    ("message", "terms"),
    [
        ("Recap how my kiln repair went, step by step", ["kiln", "repair"]),
        ("In what order did I visit the islands?", ["visit", "island"]),
    ],
)
def test_a_retelling_is_searched_by_its_subject_alone(message, terms):
    query = read_query(message, NOW)
    assert query.traces and query.about_past and list(query.terms) == terms


@pytest.mark.parametrize(
    "message",
    [
        "What is the order number for my laptop?",
        "What is the Fibonacci sequence?",
        "Summarise the email.\nHi, I have moved the meeting.",
    ],
)
def test_other_questions_are_no_retelling(message):
    assert not read_query(message, NOW).traces


def test_a_summary_of_the_present_does_not_bring_back_what_was_replaced():
    assert not read_query("Give me a summary of my current medicines", NOW).about_past


async def test_a_public_subject_is_not_said_to_be_missing_from_memory(life):
    await life.tell("I keep bees.")
    receipt = await life.entity.recall(life.me, "Summarise Hamlet for my class")
    assert NOTHING_FOUND not in receipt.prompt[-1].content


def test_most_requests_that_were_set_aside_are_recognised():
    rates = {name: rate.passed / rate.total for name, rate in score(FITTED, examples("set_aside")).items()}
    assert rates.pop("requests recognised") >= 0.78
    assert rates.pop("look-alikes mistaken") <= 0.1
    assert min(rates.values()) >= 0.92


async def test_a_request_with_no_verb_is_answered_in_recall_mode(real_life):
    story = ["stopped heating", "needs a new element", "has been mended", "fired its first mugs"]
    for event in story:
        await real_life.tell(f"The kiln {event}.", "I went to see the bees.")
        real_life.wait(days=9)
    reply = (await real_life.say("quick timeline of the kiln saga so far, oldest first")).text
    assert sorted(story, key=reply.index) == story and "bees" not in reply


async def test_a_long_story_is_said_to_have_more(real_life):
    for number in range(14):
        await real_life.tell(f"The kiln fired batch {number} today.")
        real_life.wait(days=2)
    assert "There is more" in (await real_life.say("Give me the whole story of my kiln firings")).text


@pytest.mark.parametrize(
    "message",
    [
        "Remember that my recap of the kiln repair is in the blue folder.",
        "Quick recap of my day: I got the job at Siemens.",
        "Actually the order was the kiln first, then the wheel.",
        "To sum up, we chose the blue kiln.",
    ],
)
async def test_someone_who_sums_up_is_not_answered_with_quotations(real_life, message):
    await real_life.tell("I work at Bosch.", "The kiln repair was dear, so we may get the green kiln.")
    real_life.wait(days=2)
    reply = (await real_life.say(message)).text
    assert reply.startswith(("Noted", "I've kept"))


async def test_asking_for_a_recap_teaches_nothing_and_is_no_part_of_the_story(real_life):
    await real_life.tell("I take 50mg sertraline.", "My sertraline makes me sleepy.")
    before = await real_life.texts()
    await real_life.tell("Recap my sertraline dose")
    real_life.wait(days=2)
    assert await real_life.texts() == before
    reply = (await real_life.say("Recap how my sertraline has gone")).text
    assert "50mg" in reply and "Recap" not in reply
