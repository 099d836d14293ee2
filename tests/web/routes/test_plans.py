import html
import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import pytest
import pytest_asyncio

from perdure.engine.language.repeats import Repeat
from perdure.engine.language.schedule import Schedule
from perdure.evals.clock import ManualClock
from support.live_server import live_server
from support.phone import receiving_webhooks

pytestmark = pytest.mark.asyncio(loop_scope="session")

FORM = {"text": "Call Mum", "trigger": "time", "day": "2026-03-06", "at": "17:00", "repeat": ""}


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    async with live_server(tmp_path, clock=ManualClock(datetime(2026, 3, 3, 10, tzinfo=UTC))) as running:
        await running.entity.save_person(replace(await running.entity.person(), zone="UTC"))
        yield running


async def later(server, **delay):
    server.entity.clock.set(server.entity.clock.now() + timedelta(**delay))
    await server.entity.tick()


async def pending(server):
    return await server.entity.plans.pending(await server.entity.person())


async def shown(server, path, **query):
    return html.unescape((await server.http.get(path, params=query or None)).text)


async def buttons(server, verb, path="/"):
    return re.findall(rf'hx-post="(/plans/{verb}\?[^"]+)"', await shown(server, path))


async def as_filled_in(server, plan):
    form = await shown(server, "/plans/form", id=plan.id)
    fields = dict(re.findall(r'name="(id|text|day|at|cue)" value="([^"]*)"', form))
    repeat = re.findall(r'<option value="([^"]*)" selected', form)
    return {**fields, "trigger": re.findall(r'value="(\w+)" checked', form)[0], "repeat": "".join(repeat)}


async def test_the_page_groups_each_kind(server):
    assert "Nothing planned" in await shown(server, "/plans")
    await server.tell(
        "Remind me at 11 to stretch. Remind me on Friday to <b>shop</b>. Remind me to buy stamps.",
        "Next time I mention the landlord, remind me about the boiler. I have an interview on Monday.",
    )
    await later(server, days=1)
    page = await shown(server, "/plans")
    assert re.findall(r'<section id="(?!days)(\w+)".*?class="words"[^>]*>(.*?)</p>', page, re.S) == [
        ("due", "stretch"),
        ("upcoming", "<b>shop</b>"),
        ("cued", "the boiler"),
        ("threads", "I have an interview on Monday"),
        ("untimed", "buy stamps"),
    ]
    assert "Overdue" in page and "<b>" not in (await server.http.get("/plans")).text


@pytest.mark.parametrize(
    "bad",
    [
        {"text": " "},
        {"text": "x" * 501},
        {"trigger": "sometime"},
        {"trigger": "cue", "cue": " "},
        {"trigger": "cue", "cue": "the"},
        {"day": ""},
        {"day": "2026-02-30"},
        {"day": "2026-03-02"},
        {"day": "9999-12-31", "repeat": "every year"},
        {"at": "25:00"},
        {"at": "17:00+05:00"},
        {"repeat": "every 0 days"},
        {"id": "gone"},
    ],
)
async def test_a_bad_plan_is_refused(server, bad):
    response = await server.http.post("/plans/save", data=FORM | bad)
    assert response.status_code == (404 if "id" in bad else 400)
    assert await pending(server) == []


@pytest.mark.parametrize(
    "schedule",
    [
        Schedule(date(2026, 3, 3), time(8), Repeat("week", 2, (0,))),
        Schedule(date(2026, 1, 31), time(8), Repeat("month")),
    ],
)
async def test_an_edit_keeps_what_the_form_cannot_say(server, schedule):
    plan = await server.entity.plans.make(await server.entity.person(), "Ferns", schedule)
    await later(server, days=35)
    await server.http.post("/plans/save", data=await as_filled_in(server, plan) | {"text": "Water"})
    assert [(each.text, each.schedule) for each in await pending(server)] == [("Water", schedule)]
    await server.http.post("/plans/save", data=await as_filled_in(server, plan) | {"at": "19:30"})
    assert (await pending(server))[0].schedule == replace(schedule, at=time(19, 30))


async def test_an_overdue_plan_can_be_reworded(server):
    await later(server, seconds=17)
    await server.tell("Remind me in 5 minutes to stir")
    await later(server, hours=1)
    form = await as_filled_in(server, (await pending(server))[0])
    assert (await server.http.post("/plans/save", data=form | {"text": "Stir it"})).status_code == 204


async def test_a_note_gives_the_time_as_understood_and_undoes_a_move(server):
    await server.tell("Remind me on Friday at five to call Mum", "make that 6")
    notes = r'class="plan-when">([^<]*)'
    assert re.findall(notes, await shown(server, "/")) == ["Fri 6 Mar, 17:00", "Fri 6 Mar, 18:00"]
    [undo] = await buttons(server, "undo")
    assert (await server.http.post(re.sub(r"message=[^&]*", "message=other", undo))).status_code == 404
    await server.http.post(undo)
    assert re.findall(notes, await shown(server, "/")) == ["Fri 6 Mar, 17:00"]
    assert (await pending(server))[0].due_at.hour == 17


async def test_only_the_latest_reminder_has_buttons_and_a_second_press_skips_nothing(server):
    await server.tell("Remind me every day at 9am to stretch")
    await later(server, days=1)
    await later(server, days=1)
    [done] = await buttons(server, "finish")
    assert [(await server.http.post(done)).status_code for _ in range(2)] == [204, 400]
    assert (await pending(server))[0].due_at.date() == date(2026, 3, 6)
    assert await buttons(server, "finish") == []


async def test_a_raised_cue_is_snoozed_dropped_and_reopened(server):
    await server.tell("Next time I mention the landlord, remind me about the boiler.", "The landlord rang.")
    await server.http.post((await buttons(server, "snooze"))[-1])
    assert "Snoozed until 4 Mar, 09:00" in await shown(server, "/")
    await server.http.post((await buttons(server, "drop", "/plans"))[0])
    assert await pending(server) == []
    await server.http.post((await buttons(server, "reopen", "/plans"))[0])
    assert len(await pending(server)) == 1


async def test_another_persons_plan_is_out_of_reach(server):
    plan = await server.entity.plans.make(await server.entity.person("noor"), "A secret")
    assert "A secret" not in await shown(server, "/plans")
    assert (await server.http.get("/plans/form", params={"id": plan.id})).status_code == 404
    for verb in ("save", "finish", "snooze", "drop", "reopen", "undo"):
        assert (await server.http.post(f"/plans/{verb}", data=FORM | {"id": plan.id})).status_code == 404


async def test_a_reminder_explains_itself_and_stays_off_the_chart(server):
    await server.tell("Remind me at 11 to stretch")
    await later(server, hours=1)
    why = await shown(server, "/why", id=(await server.messages())[-1].id)
    assert "No model was involved" in why and "stretch (Tue 3 Mar 2026, 11:00)" in why
    assert "The user" not in why and "no longer here" not in why
    reply = await server.say("Hello")
    assert len((await server.entity.history.explain(await server.entity.person(), reply.id)).sizes) == 2


async def test_a_request_is_a_plan_and_no_memory_and_is_listed_for_erasure(server):
    await server.tell(
        "Next time I mention the landlord, remind me to ask about the boiler.",
        "I moved to Porto, remind me tomorrow to tell the bank.",
        "Remind me on Friday to call the dentist, I am allergic to penicillin.",
    )
    assert await server.memory("landlord") is None
    assert await server.memory("Porto") and (await server.memory("penicillin")).critical
    preview = await server.http.post("/forget/preview", data={"text": "boiler"})
    assert re.search(r"1 plan</h3>.*?ask about the boiler", preview.text, re.S)


async def test_check_ins_and_quiet_hours_are_saved(server):
    form = {"check_ins": "on", "quiet_from": "22:30", "quiet_until": "07:00"}
    for bad in ({"check_ins": "yes"}, {"quiet_from": ""}, {"quiet_until": "24:61"}):
        assert (await server.http.post("/settings/check-ins", data=form | bad)).status_code == 400
    await server.http.post("/settings/check-ins", data=form)
    reach = await server.entity.notifications.reach(await server.entity.person())
    assert (reach.check_ins, reach.quiet_from, reach.quiet_until) == (True, time(22, 30), time(7))


@pytest.mark.slow
async def test_a_webhook_is_tested_and_its_secret_is_never_shown(server):
    post = server.http.post
    for bad in ("", "ftp://127.0.0.1/topic", "http://127.0.0.1:99999/topic"):
        assert (await post("/settings/webhook", data={"address": bad})).status_code == 400
    assert (await post("/settings/webhook/test")).status_code == 400
    with receiving_webhooks() as phone:
        seen = [await post("/settings/webhook", data={"address": phone.url.replace("//", "//me:secret@")})]
        seen.append(await post("/settings/webhook/test"))
        assert len(phone.received) == 1
        phone.status = 500
        seen.append(await post("/settings/webhook/test"))
        assert "status 500" in seen[-1].text
        await server.tell("Remind me at 11 to stretch")
        for _ in range(8):
            await later(server, hours=2)
            await server.entity.courier.drain()
        seen.append(await server.http.get("/settings"))
    assert "did not reach your webhook" in seen[-1].text and "<strong>127.0.0.1</strong>" in seen[-1].text
    assert not any("secret" in response.text for response in seen)
    await post("/settings/webhook/remove")
    assert "Send a test" not in await shown(server, "/settings")
