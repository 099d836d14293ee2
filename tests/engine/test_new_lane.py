"""A new lane is one file, here the top of this one, and one line in the entity's list."""

import pytest

from perdure.engine.context.lane import Lane
from perdure.engine.context.offers import Offer
from perdure.engine.language.tokens import count
from perdure.engine.model.receipt import Item
from support.life import text_of

TIDES = [f"High water at berth {berth} is {berth} minutes past noon." for berth in range(1, 41)]
ASKED = "When is the tide in?"


async def offer_tides(request):
    return Offer([Item("summary", line, "You spoke of the tide") for line in TIDES if "tide" in request.text])


@pytest.fixture
def coast(life):
    life.entity.lanes.insert(-2, Lane("tides", "summary", "live", 0.2, offer_tides))
    return life


def tides(items):
    return [item for item in items if item.text in TIDES]


async def test_its_items_are_in_its_section_of_the_prompt_and_in_the_stored_receipt(coast):
    reply = await coast.say(ASKED)
    receipt = await coast.store.receipts.get(coast.me.id, reply.id)
    first = tides(receipt.used)[0]
    assert (first.lane, first.text, first.reason) == ("summary", TIDES[0], "You spoke of the tide")
    assert f"\n{TIDES[0]}\n" in receipt.prompt[-1].content  # Not quoted, as a summary would be.
    assert "High water" not in await coast.prompt("When is lunch?")


@pytest.mark.parametrize("budget", [300, 1_000, 2_000])
async def test_it_keeps_to_its_share_and_the_receipt_lists_the_rest(coast, budget):
    receipt = await coast.receipt(ASKED, budget=budget)
    used = tides(receipt.used)
    assert 0.1 * budget < sum(item.tokens for item in used) <= 0.2 * budget
    assert count(text_of(receipt)) <= receipt.tokens <= budget
    assert {item.reason for item in tides(receipt.unused)} == {"No room in the budget"}


async def test_however_early_and_greedy_it_cannot_evict_what_is_always_kept(life):
    life.entity.lanes.insert(2, Lane("tides", "summary", "live", 1, offer_tides))
    await life.tell("I'm allergic to shellfish.")
    life.wait(days=30)
    receipt = await life.receipt(ASKED, budget=300)
    assert tides(receipt.used) and tides(receipt.unused)
    assert "allergic to shellfish" in receipt.prompt[0].content


async def test_the_digest_and_the_egress_filter_need_no_further_code(coast):
    assert TIDES[0] in (await coast.entity.digest(coast.me, ASKED, 500)).text
    await coast.entity.local_only.keep_topic(coast.me, "berth")
    assert "berth" not in (await coast.entity.digest(coast.me, ASKED, 500)).text
    assert TIDES[0] in await coast.prompt(ASKED)
