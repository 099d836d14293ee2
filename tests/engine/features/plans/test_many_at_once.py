"""A message full of reminders is read whole, or the reply says what was not."""

import pytest

from perdure.engine.model.plans import MAX_PENDING


def reminders(count, padding=""):
    return "\n".join(f"Remind me on Friday to label crate {n}{padding}." for n in range(count))


@pytest.mark.slow
@pytest.mark.parametrize("padding", ["", " and carry it up to the loft over the garage"])
async def test_every_reminder_is_set_and_confirmed(life, padding):
    reply = await life.say(reminders(160, padding))
    assert len(await life.entity.plans.pending(life.me)) == reply.text.count("label crate") == 160
    assert not reply.notice


@pytest.mark.slow
async def test_those_over_the_limit_are_counted_in_the_reply(life):
    for n in range(MAX_PENDING - 3):
        await life.entity.plans.make(life.me, f"errand {n}")
    reply = await life.say(reminders(10))
    assert reply.text.count("label crate") == 3 and "7 of these reminders" in reply.notice
    assert "could not be set" in (await life.say("Remind me tomorrow to oil the hinge.")).text
    assert not (await life.say("My sister lives in Tartu.")).notice


async def test_a_reminder_that_is_cut_short_says_so(life):
    reply = await life.say("Remind me on Friday to pack " + ", ".join(f"crate {n}" for n in range(90)))
    assert "only its start was kept" in reply.notice
