"""What counts as later, when clocks are wrong and dates are missing or vague."""

from datetime import UTC, date, datetime, timedelta

import pytest

from perdure.engine.language.dates import mentions
from perdure.engine.language.reading.shelf_life import expiry
from support.exports import MARCH_2023, bring, chatgpt, lines
from support.life import START


def undated(*texts):
    return lines({"role": "user", "text": text} for text in texts)


async def profile(life):
    return [memory.text for _, memory in await life.entity.profile.lines(life.me)]


async def test_who_someone_is_arrives_warm_from_an_old_history_and_the_rest_does_not(life):
    who = ["My name is Ilse.", "I live in Tartu.", "I work as a locksmith."]
    talk = [turn for text in [*who, "I bought a red kayak yesterday."] for turn in (text, "I see.")]
    await bring(life, [chatgpt(*talk, at=MARCH_2023)])
    await life.later(days=1)
    assert await profile(life) == await life.texts() == who
    assert await life.texts("cold") == ["I bought a red kayak yesterday."]


async def test_what_has_no_date_retires_nothing_but_travels_with_what_it_may_correct(life):
    await life.tell("I live in Tartu.")
    life.wait(days=3)
    await bring(life, undated("I live in Graz."))
    tartu, graz = await life.memories()
    assert tartu.revised_by == (graz.id,)
    assert await profile(life) == ["I live in Tartu."]


async def test_what_has_no_date_gives_way_only_to_what_is_said_after_its_import(life):
    await bring(life, undated("I live in Graz."), "first")
    life.wait(days=3)
    await bring(life, undated("I live in Cork."), "second")
    await bring(life, [chatgpt("I live in Turin.")], "third")
    assert await life.texts("superseded") == []
    await life.say("I live in Tartu now.")
    assert await life.texts() == ["I live in Tartu now."]


async def test_a_repeat_with_no_date_does_not_make_an_old_fact_the_latest(life):
    await bring(life, [chatgpt("I live in Graz.")], "first")
    await bring(life, undated("I live in Graz."), "second")
    await bring(life, [chatgpt("I live in Cork.", id="c2", at=MARCH_2023 + 10**7)], "third")
    assert await life.texts("live", "cold") == ["I live in Cork."]


@pytest.mark.parametrize("wrong_by", [timedelta(minutes=20), timedelta(hours=9), timedelta(days=730)])
async def test_of_live_turns_the_one_sent_later_wins_and_sorts_later(life, wrong_by):
    sent = ["I live in Tartu.", "I live in Graz.", "I live in Cork."]
    life.clock.set(START + wrong_by)
    await life.say(sent[0])
    life.clock.set(START)
    for text in sent[1:]:
        await life.say(text)
    assert await life.texts() == await profile(life) == sent[2:]
    page = (await life.entity.history.latest(life.me)).messages
    assert [m.role for m in page] == ["user", "assistant"] * 3 and [m.text for m in page[::2]] == sent
    assert (await life.entity.history.after(life.me, page[0].id)).messages == page[1:]
    assert page[-1].said_at.date() == START.date()


async def test_a_reminder_is_set_and_given_last_after_the_clock_was_put_right(life):
    life.clock.set(START + timedelta(days=730))
    await life.say("Hello")
    life.clock.set(START)
    await life.say("Remind me in 2 hours to drain the boiler.")
    await life.later(hours=3)
    last = (await life.messages())[-1]
    assert last.unprompted and "drain the boiler" in last.text


async def test_replayed_turns_keep_their_stated_times(life):
    await life.say("I live in Tartu.")
    life.wait(days=-730)
    await life.tell("I live in Graz.")
    assert await life.texts() == ["I live in Tartu."]
    assert (await life.messages())[0].text == "I live in Graz."


@pytest.mark.parametrize(
    ("when", "mark"),
    [
        ("three years ago", "around March 2023"),
        ("a couple of months back", "around January 2026"),
        ("last month", "around February 2026"),
        ("two days ago", "around Sat 28 Feb 2026"),
    ],
)
async def test_a_time_is_spelt_out_no_more_exactly_than_it_was_said(life, when, mark):
    await life.tell(f"I broke my collarbone {when}.")
    life.wait(days=9)
    receipt = await life.receipt("When did I break my collarbone?")
    marks = {item.mark for item in receipt.used if "collarbone" in item.text}
    assert marks and all(each.endswith(mark.removeprefix("around ")) for each in marks)


@pytest.mark.parametrize(
    ("words", "day"),
    [
        *[("until Sat", 7), ("till sun.", 8), ("through Weds", 4), ("til thur", 5), ("until next Mon", 9)],
        *[("until sat night", 7), ("until Sat 14 Mar", 14), ("thru Mar", 31), ("until Mar. 20", 20)],
    ],
)
def test_shortened_days_and_months_end_a_shelf_life(words, day):
    ends = expiry(f"the shed padlock is 2280 {words}", datetime(2026, 3, 3, 9, tzinfo=UTC))
    assert ends and ends.date() == date(2026, 3, day) + timedelta(days=1)


@pytest.mark.parametrize(
    "text",
    ["put on sun cream", "I love this sun!", "where I last sat", "we sat down", "they wed", "by sat-nav"],
)
def test_ordinary_words_are_not_days(text):
    assert mentions(text, START.date()) == []
