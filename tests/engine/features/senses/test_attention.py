"""Which readings reach a prompt, and what recall mode makes of them."""

import pytest

from support.life import text_of
from support.model_server import ModelServer
from support.outside import Answer, calendar, current, poll_after

EVERY_SENSE = "weather", "air", "calendar", "feed"


def readings(items):
    return [item.text.split()[0] for item in items if item.freshness]


@pytest.mark.slow
async def test_readings_go_in_by_relevance_and_the_rest_are_listed(sensing, outside):
    await outside.turn_on(sensing.entity, *EVERY_SENSE)
    for message, expected in {
        "Do you know the weather?": ["Weather"],
        "Do I need an umbrella?": ["Weather"],
        "How's the air? I'm going for a run.": ["Air", "Weather"],
        "When is the dentist?": ["Calendar"],
        "Any news?": ["Feed"],
        "Is the tram strike over?": ["Feed"],
        "How do I run a Python script?": [],
        "thanks!": [],
    }.items():
        receipt = await sensing.receipt(message)
        assert readings(receipt.used) == expected, message
        assert len(readings(receipt.unused)) == 4 - len(expected)


@pytest.mark.parametrize(
    "message",
    [
        "The weather was lovely in Rome.",
        "What did I say about the weather?",
        "What's my favourite weather?",
        "What is the temperature of the sun?",
        "How are you going to fix that?",
        "Is it cold brew or espresso that I like?",
        "Was it cold when we went camping?",
        "What's the news from my sister?",
        "What's the air fryer recipe?",
    ],
)
async def test_with_no_sense_on_an_unrelated_message_gains_nothing(sensing, message):
    receipt = await sensing.receipt(message)
    assert [item.lane for item in (*receipt.used, *receipt.unused)] == ["persona", "sense"]


async def test_bad_air_is_volunteered_only_while_fresh(sensing, outside):
    outside.answers["/air"] = current(us_aqi=180)
    await outside.turn_on(sensing.entity, "weather", "air")
    assert readings((await sensing.receipt("Tell me a joke")).used) == ["Air"]
    sensing.wait(hours=3)
    assert readings((await sensing.receipt("Tell me a joke")).used) == []


async def test_recall_mode_says_how_well_it_knows_the_weather(sensing, outside):
    async def asked():
        return (await sensing.say("Do you know the weather?")).text

    assert "my weather sense is off" in await asked()
    await outside.turn_on(sensing.entity, "weather")
    assert "9 °C, light rain, wind 16 km/h" in await asked()
    await sensing.entity.senses.set_units(sensing.me, "imperial")
    assert (
        "49 °F, light rain, wind 10 mph" in (reply := await asked()) and "(https://open-meteo.com/)" in reply
    )

    outside.answers["/weather"] = Answer(status=503)
    await poll_after(sensing, hours=5)
    assert "stale" in (reply := await asked()) and "5 hours ago" in reply
    await poll_after(sensing, days=1)
    assert "unavailable" in (reply := await asked()) and "°" not in reply


async def test_asked_how_it_is_it_answers_from_its_own_state(sensing, outside):
    await outside.turn_on(sensing.entity, "weather")
    await sensing.tell("I live in Leeds.")
    await sensing.later(days=0.5)
    sensing.wait(minutes=9)
    reply = (await sensing.say("Hi, how are you?")).text
    for fact in (
        "recall mode",
        "from 12 hours ago, and 1 memory",
        "by meaning",
        "10 minutes ago",
        "Lyon is stale",
    ):
        assert fact in reply
    assert "Leeds" in (await sensing.say("How are you? And where do I live?")).text

    with ModelServer("ollama") as server:
        await sensing.use(server)
        assert f"I run on {server.model}, on this machine" in await sensing.prompt("Which model are you?")


@pytest.mark.parametrize("budget", [64, 150, 400, 1_000])
async def test_readings_keep_to_the_budget(sensing, outside, budget):
    await outside.turn_on(sensing.entity, "weather", "air")
    receipt = await sensing.receipt("What's the weather? How's the air?", budget=budget)
    assert receipt.tokens <= budget
    assert len(readings([*receipt.used, *receipt.unused])) == 2
    assert ("9 °C" in text_of(receipt)) == ("Weather" in readings(receipt.used))


@pytest.mark.parametrize(
    ("text", "answer"),
    [("whats the weather like", "9 °C"), ("is it cold out", "9 °C"), ("hows the air", "AQI 31")],
)
async def test_a_question_needs_no_punctuation(sensing, outside, text, answer):
    await outside.turn_on(sensing.entity, "weather", "air")
    assert answer in (await sensing.say(text)).text


async def test_the_calendar_keeps_out_of_talk_that_does_not_need_it(sensing, outside):
    outside.answers["/calendar"] = Answer(
        calendar(
            "UID:1 | DTSTART:20260302T103000Z | DURATION:PT1H | SUMMARY:Stand-up",
            "UID:2 | DTSTART:20260304T120000Z | DURATION:PT1H | SUMMARY:Lunch with Sam",
        )
    )
    await outside.turn_on(sensing.entity, "calendar")
    for text in ("what should I have for lunch?", "my day was awful", "what's on netflix", "thanks!"):
        assert "Calendar" not in await sensing.prompt(text), text
    assert "Sam" in await sensing.prompt("when is lunch?")
    sensing.wait(minutes=70)
    await sensing.entity.senses.poller.poll_due()
    prompt = await sensing.prompt("thanks!")
    assert "Stand-up" in prompt and "Sam" not in prompt
