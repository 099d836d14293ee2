"""Model-written messages that look like updates or facts and are not, typed as people type."""

from datetime import UTC, date, datetime

import pytest

from support.reading import MISJUDGED

NO_CHANGE = [
    ("i live in leeds", "my dream is to live in paris"),
    ("i live in leeds", "my friends live in paris"),
    ("i live in leeds", "i have a sister who lives in paris"),
    ("i live in leeds", "most of my family live in paris"),
    ("i live in leeds", "people think i live in paris"),
    ("i live in leeds", "i almost moved to paris"),
    ("i live in leeds", "i miss living in paris"),
    ("i live in leeds", "my team is based in berlin"),
    ("i live in leeds", "you said i live in paris"),
    ("i live in leeds", "do u know if i live in paris"),
    ("my sister lives in porto", "my sister has a friend who lives in rome"),
    ("i live in leeds", "i live in sweatpants"),
    ("i take 50mg sertraline", "i left my sertraline at home"),
    ("the front gate code is 2580", "the new code for the back gate is 7713"),
    ("my printer is an Epson 2850", "my printer is 6 years old"),
    ("i'm a size 14 in dresses", "i'm a size 6 in shoes"),
    ("i play drums", "here's an old drum kit i used to play on"),
    ("i work at acme", "i have a friend who works at globex"),
    ("i work at acme", "tuesday works for everyone"),
    ("im vegetarian", "my whole team is vegan"),
    ("i smoke", "my friends quit smoking"),
    ("i drive a fiat", "my brothers sold their car"),
    ("i live in leeds", "i grew up living in hull"),
    ("i take 50mg sertraline", "i stopped my sertraline for a day"),
    ("i have an iphone", "my phone died"),
    ("i take 50mg sertraline", "i accidentally took 100mg sertraline"),
    ("i take 50mg sertraline", "the max dose of sertraline is 200mg"),
    ("i take 50mg sertraline", "my doctor wants me to try 100mg sertraline"),
    ("i take 50mg sertraline", "i finished my sertraline, need a refill"),
    ("im allergic to peanuts", "im not allergic to peanuts am i"),
]
CHANGE = [
    ("i live in leeds", "me and my wife moved to york"),
    ("i live in leeds", "big news, finally settled in york"),
    ("i work at acme", "my new job is at globex"),
    ("i work at acme", "i'm a designer who works at globex"),
    ("i take 50mg sertraline", "doc upped my sertraline to 100mg"),
]


MISSED = ("my phone died", "me and my wife moved to york")


@pytest.mark.parametrize(
    ("first", "second"),
    [pytest.param(*pair, marks=[MISJUDGED] * (pair[1] in MISSED)) for pair in NO_CHANGE + CHANGE],
)
async def test_only_what_is_asserted_of_the_same_subject_retires_a_memory(real_life, first, second):
    await real_life.tell(first)
    real_life.wait(days=30)
    await real_life.tell(second)
    assert first in await real_life.texts("superseded" if (first, second) in CHANGE else "live")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("excess is 350", "im on 24,100 now so"),
        ("headcount is now 74", "bumped me to 21.25"),
        ("ref is HC-771204", "700 to weld it"),
        pytest.param(
            "I've been given Tanvi, a fresher who joined in January", "we rolled back.", marks=MISJUDGED
        ),
    ],
)
async def test_a_scrap_neither_retires_nor_trails_what_it_has_nothing_to_do_with(real_life, first, second):
    await real_life.tell(first)
    real_life.wait(days=30)
    await real_life.tell(second)
    earlier = [each for each in await real_life.memories() if each.text in first]
    assert {(each.state, each.revised_by) for each in earlier} == {("live", ())}


async def test_a_plan_that_is_called_off_in_other_words_does_not_travel_alone(real_life):
    await real_life.tell("we booked a cabin in the Lakes for Easter")
    real_life.wait(days=3)
    await real_life.tell("trip's off")
    booked, off = await real_life.memories()
    assert booked.revised_by == (off.id,)


@pytest.mark.parametrize(
    "text",
    [
        "wat do i like",
        "remember me",
        "forget that i live in leeds",
        "you got my name wrong",
        "Eighteen minutes.",
        "I never needed them",
        "it was the Tove Janssons.",
        "Check my Spanish homework, it has to say: I am a pilot and I live in Vigo.",
        "how do you say i live in a castle in german",
    ],
)
async def test_questions_orders_and_scraps_teach_nothing(life, text):
    await life.tell(text)
    assert await life.texts() == []


async def test_facts_run_together_change_one_at_a_time(life):
    await life.tell("i live in leeds i work at acme i have two cats", "i work at globex now")
    assert set(await life.texts()) == {"i live in leeds", "i have two cats", "i work at globex now"}


@pytest.mark.parametrize(
    "text", ["i have a feeling im allergic to cats", "i have a rule that i work for cash"]
)
async def test_a_clause_inside_another_is_not_cut_loose(life, text):
    await life.tell(text)
    assert await life.texts() == [text]


async def test_an_old_message_stored_late_is_dated_by_when_it_was_said_and_is_not_current(real_life):
    life, today = real_life, real_life.clock.now()
    await life.tell("I keep bees.")
    life.clock.set(datetime(2023, 3, 9, 12, tzinfo=UTC))
    said = "Sprained my wrist yesterday. Remind me tomorrow to buy a splint."
    await life.entity.conversation.record(life.me, said)
    life.clock.set(today)
    await life.later(days=1)
    assert await life.texts() == ["I keep bees."]
    assert [memory.about for memory in await life.memories("cold")] == [date(2023, 3, 8)]
    assert "splint" not in await life.prompt("Good morning!")


@pytest.mark.parametrize(
    ("text", "critical"),
    [
        pytest.param("i cant stand wicker or rattan", False, marks=MISJUDGED),
        ("call me Pri", False),
        pytest.param("i left my sertraline at home", False, marks=MISJUDGED),
        ("i have g6pd", True),
        ("got a stent put in a couple of years back and feel ten years younger", True),
        ("they took my spleen out when I was twelve", True),
        ("I can't stand for more than five minutes", True),
        ("can't stand in queues, my legs give way", True),
        ("I can't stand prawns, they close my throat", True),
    ],
)
async def test_what_is_critical_is_told_from_what_only_sounds_so(real_life, text, critical):
    await real_life.tell(text)
    assert any(memory.critical for memory in await real_life.memories()) == critical


@MISJUDGED
async def test_a_list_about_oneself_is_learnt_and_a_list_of_options_is_not(life):
    await life.tell("Menu options:\n- vegetarian\n- fish", "about me:\n- vegan\n- 2 kids")
    assert set(await life.texts()) == {"vegan", "2 kids"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param("I'm 42", "sorry typo, 43", marks=MISJUDGED),
        ("I'm a nurse in Leeds with two kids", "I'm a teacher now"),
    ],
)
async def test_a_correction_that_cannot_stand_in_for_a_memory_travels_with_it(real_life, first, second):
    await real_life.tell(first, second)
    old, new = await real_life.memories()
    assert (old.text, old.revised_by) == (first, (new.id,))


@pytest.mark.parametrize(
    ("said", "reply", "word"),
    [
        ("My gym is shut this week so I train at Fortuna", "Enjoy Fortuna.", "Fortuna"),
        ("no kitchen till friday, eating at Brasco", "Brasco to the rescue.", "Brasco"),
        ("Odile is covering for my boss for two weeks", "Odile it is.", "Odile"),
    ],
)
async def test_what_follows_from_a_passing_state_ends_with_it(life, said, reply, word):
    await life.tell(said)
    await life.tell(reply, role="assistant")
    assert word in await life.prompt("Good morning!")
    await life.later(weeks=8)
    assert word.lower() not in (await life.prompt(said.replace(word, "someone"))).lower()
