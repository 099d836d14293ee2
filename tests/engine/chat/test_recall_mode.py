"""Recall mode, asked about the person in general, and what it promises."""

import pytest

from perdure.engine.context.search.query import read_query
from support.life import START

FACTS = ["My name is Ilse.", "I work as a locksmith.", "I am allergic to walnuts."]
GENERAL = [
    *("What did I tell you?", "what have i told you so far", "Do you remember me?", "Hi! Remember me?"),
    *("Do you know who I am?", "Tell me about myself.", "What have you learnt about me?", "Who am I?"),
    *("Do you recall anything I said?", "Do you know my name?", "whats my name again", "What am I called?"),
]


@pytest.mark.parametrize("hours", [0, 200])
async def test_a_general_question_gets_the_facts_and_never_an_earlier_question(life, hours):
    for text in FACTS:
        await life.say(text)
    for question in [*GENERAL, *GENERAL[:3]]:
        life.wait(hours=hours)
        reply = (await life.say(question)).text
        assert all(reply.count(word) == 1 for word in ("Ilse", "locksmith", "walnuts")), question
        assert reply.count(">") == len(FACTS), question


@pytest.mark.parametrize(
    "text",
    [
        *(
            "What did I tell you about Oslo?",
            "What did I say about her?",
            "Can you tell me?",
            "I told you so.",
        ),
        *("Do you know what I mean?", "What did I tell you yesterday?", "What did you say?"),
    ],
)
def test_a_question_with_a_subject_is_not_general(text):
    assert not read_query(text, START).asks_overview


async def test_with_nothing_told_it_says_so(life):
    for _ in range(2):
        assert "no memories of you yet" in (await life.say("Do you remember me?")).text


async def test_it_promises_to_remember_only_what_became_a_memory(life):
    assert "I'll remember" in (await life.say("My sister lives in Tartu.")).text
    assert "I'll remember" in (await life.say("My sister lives in Tartu.")).text
    assert "I'll remember" not in (await life.say("That one looks a bit better than the other.")).text
    assert await life.texts() == ["My sister lives in Tartu."]
