import asyncio
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from perdure.engine.model.journal import Person

live = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize(
    ("locale", "zone", "month_first"),
    [
        ("en-US", "Europe/London", True),
        ("en-GB", "America/New_York", False),
        ("de", "America/Chicago", False),
        ("zh-Hant-TW", "UTC", True),
        ("es-419", "America/Denver", False),
        ("en", "America/Indiana/Knox", True),
        ("", "America/Los_Angeles", True),
        ("", "America/Sao_Paulo", False),
        ("", "-05:00", False),
    ],
)
def test_the_locale_or_else_the_zone_gives_the_order(locale, zone, month_first):
    assert Person("me", zone=zone, locale=locale).month_first is month_first


@live
async def test_it_comes_from_the_browser_and_is_changed_in_settings(server):
    async def after(path, **form):
        status = (await server.http.post(path, data={"zone": "UTC", **form})).status_code
        return status, (await server.entity.person()).locale

    assert await after("/zone", locale="en-AU") == (204, "en-AU")
    assert await after("/welcome", locale="<b>") == (200, "en-AU")
    assert '<option value="en-AU" selected>Day first' in (await server.http.get("/settings")).text
    assert await after("/settings/person", locale="<b>") == (400, "en-AU")
    assert await after("/settings/person") == (200, "en-AU")
    assert await after("/settings/person", locale="en-US") == (200, "en-US")
    assert await after("/settings/person", locale="") == (200, "")


@live
async def test_a_question_is_read_in_the_persons_order(server):
    person, now = await server.entity.person(), datetime(2026, 6, 1, tzinfo=UTC)
    for locale, day in (("en-GB", date(2026, 4, 3)), ("en-US", date(2026, 3, 4))):
        asker = replace(person, locale=locale)
        query = await server.entity.history.recall.query(asker, "What did I say on 3/4/2026?", now)
        assert query.period[0].date() == day


async def test_two_changes_to_a_person_at_once_both_last(life):
    """As when a browser tells its zone just as the welcome card is answered."""
    await asyncio.gather(
        life.entity.change_person(life.me, lambda old: replace(old, welcomed=True)),
        life.entity.change_person(life.me, lambda old: replace(old, zone="Asia/Bangkok")),
    )
    person = await life.entity.person()
    assert (person.welcomed, person.zone) == (True, "Asia/Bangkok")
