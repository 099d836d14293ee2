"""What the grammar cannot read goes to a model, whose rule is checked."""

import json
import threading
from datetime import UTC, date, datetime, time
from itertools import islice

import pytest
from dateutil.rrule import rrulestr

from perdure.engine.language.rrules import parse_rule
from perdure.engine.language.schedule import Schedule
from perdure.engine.language.unread_requests import asks_in_another_language
from support.model_server import ModelServer, Refusal, Reply
from support.privacy import heard

ASKED = "Recuérdame regar las plantas mañana a las seis de la tarde."
WATERING = {"task": "regar las plantas", "start": "2026-03-03", "times": ["18:00"]}


def rule(**fields):
    return json.dumps({"reminders": [{"request": 1, **WATERING, **fields}]})


@pytest.fixture
async def model(life):
    with ModelServer() as server:
        await life.use(server)
        yield server


@pytest.fixture
async def hosted(life):
    with ModelServer("openrouter") as server:
        await life.use(server)
        yield server


async def pending(life):
    return await life.entity.plans.pending(life.me)


def prompt_of(server):
    return "\n".join(each["content"] for each in server.requests[-1]["messages"])


async def test_the_rule_is_set_before_the_reply_which_is_told_of_it(life, model):
    model.queue(rule(rrule="FREQ=WEEKLY;BYDAY=TU,FR;COUNT=3"))
    reply = await life.say(ASKED)
    [plan] = await pending(life)
    assert (plan.text, plan.due_at) == ("regar las plantas", datetime(2026, 3, 3, 18, tzinfo=UTC))
    assert [each.day for each in plan.schedule.occurrences(UTC)] == [3, 6, 10]
    assert "format" in model.requests[0]
    assert "18:00" in prompt_of(model)
    assert "not set" not in reply.notice
    [entry] = await life.entity.plans.log(life.me, sources=[reply.reply_to])
    assert entry.undoable


async def test_a_named_zone_is_put_on_the_persons_clock(life, model):
    model.queue(rule(task="電話する", zone="Asia/Tokyo", zone_words="日本時間"))
    await life.say("明日、日本時間の18時に電話するようリマインドして")
    assert [plan.due_at for plan in await pending(life)] == [datetime(2026, 3, 3, 9, tzinfo=UTC)]


async def test_english_left_without_a_time_is_read_again_and_confirmed_once(life, model):
    model.queue(rule(task="hide the eggs", start="2026-04-05", times=[]))
    await life.say("Remind me at Easter to hide the eggs")
    [plan] = await pending(life)
    assert plan.schedule == Schedule(date(2026, 4, 5))
    assert "5 Apr" in prompt_of(model)
    assert prompt_of(model).count('"hide the eggs"') == 1


async def test_the_grammars_plan_stands_if_the_model_fails(life, model):
    model.queue("No idea.")
    await life.say("Remind me at Easter to hide the eggs")
    assert [plan.schedule for plan in await pending(life)] == [None]
    assert len(model.requests) == 2


@pytest.mark.parametrize(
    "text", ["Remind me tomorrow at 9 to stretch", "Remind me to stretch", "Mañana voy al cine a las seis."]
)
async def test_other_turns_make_no_call(life, model, text):
    await life.say(text)
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    "answer",
    [
        "¡Claro!",
        '{"reminders": []}',
        '{"reminders": [3]}',
        Refusal(400),
        rule(task="water the plants"),
        rule(start=""),
        rule(start="2026-03-01"),
        rule(start="2026-02-30"),
        rule(start="9999-12-31"),
        rule(times=["25:00"]),
        rule(times=18),
        rule(zone="Mars/Olympus", zone_words="tarde"),
        rule(zone="Europe/Madrid"),
        rule(rrule="FREQ=YEARLY;BYWEEKNO=20"),
        rule(request=2),
    ],
)
async def test_what_does_not_pass_sets_nothing_and_says_so(life, model, answer):
    model.queue(answer)
    reply = await life.say(ASKED)
    assert await pending(life) == []
    assert reply.status == "complete"
    assert "was not set" in reply.notice
    assert "was not set" in prompt_of(model)


async def test_without_a_model_it_says_so(life):
    assert "only in English" in (await life.say(ASKED)).text


async def test_a_slow_model_does_not_hold_up_the_reply(life, model):
    life.entity.interpreter.patience = 1
    # Not queued: a request that is given up before it arrives would leave the stall to the reply.
    model.default = lambda request: Reply(rule(), gate=threading.Event()) if "format" in request else "Vale."
    assert "too long" in (await life.say(ASKED)).notice


async def test_the_cap_holds(life, model):
    await life.entity.background_model.set_cap(0)
    assert "cap" in (await life.say(ASKED)).notice
    assert len(model.requests) == 1


async def test_off_the_record_nothing_is_asked_or_set(life, model):
    [*_, draft] = [each async for each in life.entity.off_record.answer(life.me, ASKED)]
    assert "off the record" in draft.reply.notice
    assert (len(model.requests), await pending(life)) == (1, [])


async def test_a_hosted_model_sees_nothing_local_only(life, hosted):
    await life.entity.local_only.keep_topic(life.me, "Quillfeather")
    reply = await life.say("Recuérdame llamar a Quillfeather mañana.")
    assert "was not set" in reply.notice
    assert hosted.requests == []


async def test_a_hosted_model_sees_no_key(life, hosted):
    key = "sk-proj-" + "a1B2c3D4e5" * 4
    hosted.queue(rule())
    await life.say(f"{ASKED} La clave es {key}")
    assert len(await pending(life)) == 1
    assert key not in heard(hosted)


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Kannst du mich morgen um 9 an den Müll erinnern?", True),
        ("Rappelle-moi demain d'appeler Luc", True),
        ("Напомни завтра купить хлеб", True),
        ("明天早上提醒我吃药", True),
        ("ذكرني غدا بالدواء", True),
        ("कल मुझे दवा की याद दिलाना", True),
        ("Ich erinnere mich an den Sommer.", False),
        ("Je me rappelle de cette chanson.", False),
        ("We had to rappel down, and I recorded it.", False),
    ],
)
def test_which_sentences_are_worth_a_call(text, asks):
    assert asks_in_another_language(text) == asks


@pytest.mark.parametrize(
    "written",
    [
        "RRULE:FREQ=DAILY;INTERVAL=3;COUNT=5",
        "FREQ=DAILY;BYDAY=SA,SU;BYHOUR=9;BYMINUTE=0",
        "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,TH;UNTIL=20260501T235959",
        "FREQ=MONTHLY;BYDAY=1MO,3MO",
        "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
        "FREQ=MONTHLY;BYMONTHDAY=15,-1",
        "FREQ=YEARLY;BYMONTH=11;BYDAY=4TH",
        "FREQ=HOURLY;INTERVAL=5",
    ],
)
def test_a_rule_keeps_its_occurrences(written):
    start = datetime.combine(date(2026, 3, 3), time(9))
    schedule = Schedule(start.date(), time(9), parse_rule(written, [time(9)]))
    ours = [each.replace(tzinfo=None) for each in islice(schedule.occurrences(UTC), 20)]
    assert ours == list(islice(rrulestr(written, dtstart=start), 20))


@pytest.mark.parametrize(
    "written",
    [
        *("", "daily", "FREQ=SECONDLY", "FREQ=DAILY;INTERVAL=0", "FREQ=DAILY;BYHOUR=9,21"),
        *("FREQ=DAILY;COUNT=2;UNTIL=20270101", "FREQ=WEEKLY;BYDAY=2MO", "FREQ=MONTHLY;BYDAY=1MO,3FR"),
        *("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "FREQ=YEARLY;BYDAY=20MO", "FREQ=HOURLY;BYDAY=MO"),
        "FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13",
    ],
)
def test_a_rule_that_cannot_be_held_is_refused(written):
    with pytest.raises(ValueError):
        parse_rule(written, [time(9)])
