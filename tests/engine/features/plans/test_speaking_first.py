from dataclasses import replace
from datetime import time

import pytest

from perdure.adapters.webhook import Webhook
from perdure.engine.model.errors import BadInput, PerdureError
from support.phone import receiving_webhooks


@pytest.fixture
def phone():
    with receiving_webhooks() as server:
        yield server


async def reach(life, **choices):
    await life.entity.notifications.save_reach(
        replace(await life.entity.notifications.reach(life.me), **choices)
    )


async def remarks(life):
    return [m for m in await life.messages() if m.role == "assistant" and m.reply_to is None]


async def test_a_reminder_reaches_the_phone_after_a_failure_and_only_once(life, phone, caplog):
    await life.entity.change_settings(name="เชียงใหม่")
    await reach(life, webhook=phone.url)
    await life.tell("Remind me at 17:00 to buy M&Ms")
    phone.status = 503
    await life.later(hours=8)
    await life.entity.courier.drain()
    assert (len(await remarks(life)), phone.received) == (1, [])
    phone.status = 200
    for _ in range(2):
        await life.later(minutes=5)
        await life.entity.courier.drain()
    assert phone.received == [("เชียงใหม่", "Reminder: buy M&Ms.")]
    assert "503" in caplog.text
    assert "secret-topic" not in caplog.text


async def test_a_slow_webhook_is_given_up_on(phone):
    phone.delay = 0.5
    with pytest.raises(PerdureError, match="did not answer"):
        await Webhook(seconds=0.1).send(phone.url, "Perdure", "Hello")


@pytest.mark.parametrize(
    "url", ["ntfy", "ftp://127.0.0.1/x", "http://", "http://127.0.0.1:99999", "http://a\nb"]
)
async def test_a_bad_webhook_is_refused(life, url):
    with pytest.raises(BadInput, match="http or https"):
        await reach(life, webhook=url)


async def test_nobody_is_checked_on_without_asking(life):
    await life.tell("I have an exam tomorrow")
    await life.later(days=10)
    assert not await remarks(life)


async def test_an_absence_gets_one_greeting_outside_quiet_hours(life):
    await reach(life, check_ins=True, quiet_from=time(22), quiet_until=time(11))
    await life.tell("Off to the hills")
    for _ in range(20 * 24):
        await life.later(hours=1)
    [greeting] = await remarks(life)
    assert (greeting.text, f"{greeting.said_at:%d %H}") == (
        "Hello. It has been 7 days. How are things?",
        "09 11",
    )
    assert (await life.entity.history.explain(life.me, greeting.id)).receipt.used


async def test_check_ins_come_at_most_daily_and_a_thread_is_not_asked_about_again(life):
    await reach(life, check_ins=True)
    await life.tell("I have an exam tomorrow", "My flight is tomorrow")
    for _ in range(4 * 24):
        await life.later(hours=1)
    first, second = await remarks(life)
    assert {first.text, second.text} == {"How did the exam go?", "How did the flight go?"}
    assert (second.said_at - first.said_at).days == 1
    assert "How did" not in (await life.say("hello")).text


@pytest.mark.parametrize("minutes_before_erasing", [1, 6])
async def test_erased_words_reach_neither_the_chat_nor_the_phone(life, phone, minutes_before_erasing):
    await reach(life, webhook=phone.url)
    await life.tell("Remind me in 5 minutes to ring Quillfeather", "Remind me in 4 minutes to stretch")
    phone.status = 503
    await life.later(minutes=minutes_before_erasing)
    await life.entity.courier.drain()
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "quillfeather"))
    phone.status = 200
    await life.later(hours=1)
    await life.entity.courier.drain()
    assert [text for _, text in phone.received] != []
    assert "Quillfeather" not in repr([phone.received, await life.messages()])
    assert "Quillfeather" not in await life.prompt("What are my reminders?")


async def test_a_snooze_is_not_remembered_as_a_fact(life):
    await life.tell("remind me at 5 to stir", "snooze til tomorrow")
    assert await life.texts() == []
