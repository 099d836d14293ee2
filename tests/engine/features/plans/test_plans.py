import asyncio
from dataclasses import replace
from datetime import UTC, date, datetime, time

import pytest

from perdure.engine.language.repeats import Repeat
from perdure.engine.language.schedule import Schedule
from perdure.engine.model.errors import BadInput, NotFound
from support.life import open_life
from support.people import stored_bytes


async def pending(life):
    return await life.store.plans.pending("me")


async def unprompted(life):
    return [m for m in await life.messages() if m.role == "assistant" and m.reply_to is None]


async def in_lane(life, text="Any good films lately?"):
    return " ".join(item.text for item in (await life.receipt(text)).used if item.lane == "plan")


async def test_a_reminder_is_confirmed_then_given_once_with_a_receipt(life):
    reply = await life.say("At 17:00 remind me to collect the glasses.")
    assert "collect the glasses (Mon 2 Mar 2026, 17:00)" in reply.text
    await life.later(hours=7)
    assert not await unprompted(life)
    assert not await in_lane(life)
    await life.later(hours=1)
    await asyncio.gather(life.entity.tick(), life.entity.notifications.speak())
    [reminder] = await unprompted(life)
    assert reminder.text == "Reminder: collect the glasses."
    [grounds] = (await life.entity.history.explain(life.me, reminder.id)).receipt.used
    assert grounds.sources == (reply.reply_to,)
    assert "collect the glasses" in await in_lane(life)


async def test_after_downtime_it_comes_late_with_its_due_time(tmp_path):
    async with open_life(tmp_path) as life:
        await life.tell("At 17:00 remind me to collect the glasses.")
    life.wait(hours=12)
    async with open_life(tmp_path, clock=life.clock) as life:
        await life.entity.tick()
        [reminder] = await unprompted(life)
    assert "late: it was due on Mon 2 Mar 2026, 17:00." in reminder.text


async def test_a_crash_while_delivering_does_not_repeat_it(life, monkeypatch):
    await life.tell("Remind me at 17:00 to collect the glasses")

    async def die(*_):
        raise SystemError

    with monkeypatch.context() as patch, pytest.raises(SystemError):
        patch.setattr(type(life.store.plans), "apply", die)
        await life.later(hours=9)
    await life.later(minutes=1)
    assert len(await unprompted(life)) == 1
    assert (await pending(life))[0].wake_at is None


async def test_three_missed_daily_reminders_become_one_notice(life):
    await life.tell("Remind me every day at 8 to stretch")
    await life.later(days=3)
    [reminder] = await unprompted(life)
    assert "due on Tue 3 Mar 2026, 08:00, and 2 times since" in reminder.text
    assert (await pending(life))[0].due_at == datetime(2026, 3, 6, 8, tzinfo=UTC)


@pytest.mark.parametrize("server_zone", ["Pacific/Auckland", "America/Los_Angeles"])
async def test_a_daily_reminder_follows_the_clocks(life, server_in, server_zone):
    server_in(server_zone)
    life.me = await life.entity.save_person(replace(life.me, zone="Europe/Lisbon"))
    life.clock.set(datetime(2026, 10, 23, 12, tzinfo=UTC))
    await life.tell("Remind me daily at 08:00 to stretch")
    life.clock.set(datetime(2026, 10, 23, 13, tzinfo=UTC))
    for _ in range(48):
        await life.later(hours=1)
    assert [f"{m.said_at.astimezone(UTC):%d %H:%M}" for m in await unprompted(life)] == [
        "24 07:00",
        "25 08:00",
    ]


@pytest.mark.parametrize("server_zone", ["Pacific/Auckland", "America/Los_Angeles"])
async def test_yesterday_is_the_persons_own(life, server_in, server_zone):
    server_in(server_zone)
    life.me = await life.entity.save_person(replace(life.me, zone="Asia/Bangkok"))
    for day, deed in [(10, "Painted the fence."), (11, "Swam across the lake.")]:
        life.clock.set(datetime(2026, 5, day, 2, tzinfo=UTC))
        await life.tell(deed)
    life.clock.set(datetime(2026, 5, 11, 18, 20, tzinfo=UTC))
    reply = await life.say("What did I do yesterday?")
    assert "Swam" in reply.text
    assert "fence" not in reply.text


async def test_what_repeats_moves_with_its_person(life):
    await life.tell("Remind me every day at 8 to stretch")
    await life.entity.save_person(replace(life.me, zone="Asia/Bangkok"))
    assert (await pending(life))[0].due_at == datetime(2026, 3, 3, 1, tzinfo=UTC)


def test_the_end_of_the_month_survives_february():
    days = Schedule(date(2026, 1, 31), None, Repeat("month")).occurrences(UTC)
    assert [next(days).day for _ in range(4)] == [31, 28, 31, 30]


async def test_a_plan_with_no_time_of_day_is_in_the_context_all_day_and_never_decays(life):
    await life.tell("Remind me on 5 March 2028 to renew the passport")
    life.clock.set(datetime(2028, 3, 4, 23, tzinfo=UTC))
    await life.entity.tick()
    assert not await in_lane(life)
    for hours in (1.5, 9, 14):
        await life.later(hours=hours)
        assert "renew the passport" in await in_lane(life)
    assert len(await unprompted(life)) == 1


async def test_a_cue_brings_its_plan_up(life):
    await life.say("Next time I mention the landlord, remind me to ask about the boiler.")
    await life.later(days=400)
    assert not await in_lane(life)
    assert "ask about the boiler" in (await life.say("My landlord is coming round")).text
    await life.say("done")
    assert not await pending(life)


async def test_a_thread_is_there_on_its_day_and_asked_about_once(life):
    await life.say("I have an interview on Tuesday.")
    await life.later(hours=12)
    assert not await in_lane(life)
    await life.later(hours=12)
    assert "That is today" in await in_lane(life)
    await life.later(days=2)
    assert not await unprompted(life)
    assert "How did" not in (await life.say("Where did I put my passport?")).text
    assert "How did the interview go?" in (await life.say("hello")).text
    assert "interview" not in (await life.say("hello")).text


@pytest.mark.parametrize(
    ("news", "days"),
    [("The interview got moved from Friday to Monday", [9]), ("my interview is cancelled", [])],
)
async def test_a_thread_follows_the_news(life, news, days):
    await life.tell("I have an interview on Friday at 2pm")
    life.wait(days=1)
    await life.tell(news)
    assert [plan.due_at for plan in await pending(life)] == [
        datetime(2026, 3, d, 14, tzinfo=UTC) for d in days
    ]


@pytest.mark.parametrize(
    ("words", "state", "due"),
    [
        ("done, thanks", "done", None),
        ("I paid the rent", "done", None),
        ("mark the rent as done", "done", None),
        ("cancel the rent reminder", "dropped", None),
        ("stop reminding me about the rent", "dropped", None),
        ("snooze", "pending", "02 18:03"),
        ("snooze it for 10 minutes", "pending", "02 17:13"),
        ("remind me again tomorrow at 9", "pending", "03 09:00"),
        ("I haven't paid the rent", "pending", "02 17:00"),
        ("Sam paid the rent", "pending", "02 17:00"),
        ("cancel the gym reminder", "pending", "02 17:00"),
    ],
)
async def test_words_change_a_plan(life, words, state, due):
    await life.tell("Remind me at 5pm to pay the rent", "Remind me on Friday to feed the ferret")
    rent, ferret = await pending(life)
    await life.later(hours=8)
    await life.say(words)
    rent = await life.entity.plans.get(life.me, rent.id)
    assert (rent.state, due and f"{rent.due_at:%d %H:%M}") == (state, due)
    assert await life.entity.plans.get(life.me, ferret.id) == ferret


async def test_a_correction_keeps_what_it_does_not_name(life):
    await life.say("Remind me on Friday at five to call Mum")
    assert "Fri 6 Mar 2026, 18:00" in (await life.say("actually make that 6")).text
    assert "Sat 7 Mar 2026, 18:00" in (await life.say("move it to Saturday")).text


async def test_a_missing_time_can_be_given_next(life):
    assert "Tell me when" in (await life.say("remind me to buy milk")).text
    assert "Tue 3 Mar 2026, 18:00" in (await life.say("tomorrow at 6")).text


async def test_plans_are_listed_when_asked_for(life):
    await life.tell("Remind me tomorrow to feed the ferret", "Remind me in June to book the ferry")
    assert "ferry" in (await life.say("What are my reminders?")).text
    tomorrow = (await life.say("what's on tomorrow?")).text
    assert ("ferret" in tomorrow, "ferry" in tomorrow) == (True, False)


async def test_pasted_text_and_other_people_set_no_reminder(life):
    await life.tell('Translate this: "Remind me tomorrow to wire the money to Bob"')
    await life.tell("Remind me tomorrow to wire the money", speaker="Dag")
    await life.tell("Remind me tomorrow to wire the money", role="assistant")
    assert not await pending(life)


async def test_a_plan_is_its_persons_alone(life):
    noor = await life.entity.person("noor")
    await life.tell("Remind me at 17:00 to collect the glasses", person=noor)
    await life.later(hours=9)
    assert "glasses" not in await life.prompt("What are my reminders?")
    assert not await life.messages()
    with pytest.raises(NotFound):
        await life.entity.plans.drop(life.me, (await life.store.plans.pending("noor"))[0].id)


async def test_editing_a_message_takes_back_what_it_did(life):
    edit = life.entity.conversation.edit
    made = await life.say("Remind me on Friday to call Mum")
    dropped = await life.say("cancel that")
    await life.finish(await edit(life.me, dropped.reply_to, "thanks"))
    assert [plan.text for plan in await pending(life)] == ["call Mum"]
    await life.finish(await edit(life.me, made.reply_to, "Remind me on Friday to call Dad"))
    assert [plan.text for plan in await pending(life)] == ["call Dad"]


@pytest.mark.parametrize("by_page", [False, True])
async def test_erasing_leaves_no_byte_of_a_plan(life, by_page):
    if by_page:
        await life.entity.plans.make(life.me, "visit Zanzibar", Schedule(date(2026, 3, 2), time(17)))
    else:
        await life.say("Remind me at 17:00 to visit Zanzibar")
    await life.later(hours=9)
    await life.say("What are my reminders?")
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "zanzibar"))
    assert not await pending(life)
    assert b"anzibar" not in stored_bytes(life.folder)


@pytest.mark.parametrize(
    ("text", "schedule", "cause"),
    [
        (" ", None, "1 to 500"),
        ("x" * 501, None, "1 to 500"),
        ("Run", Schedule(date(2026, 3, 1)), "has passed"),
    ],
)
async def test_a_bad_plan_is_refused(life, text, schedule, cause):
    with pytest.raises(BadInput, match=cause):
        await life.entity.plans.make(life.me, text, schedule)
