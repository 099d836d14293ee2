"""How much of the sitting a prompt has."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.engine.model.turns import size
from support.life import in_new_life, text_of

FILLER = "and so the long afternoon went by "


def turns(receipt):
    return [item for item in receipt.used if item.lane == "tail"]


async def test_room_that_recall_does_not_need_goes_to_the_sitting(life):
    for n in range(30):
        await life.tell(f"Verse {n} {FILLER * 12}", role=("user", "assistant")[n % 2])
    receipt = await life.receipt("Thanks!", budget=3_000)
    assert 1_700 < sum(item.tokens for item in turns(receipt)) <= 2_400
    assert [int(item.text.split()[1]) for item in turns(receipt)] == list(range(30))[-len(turns(receipt)) :]


async def test_recall_keeps_its_room_and_nothing_is_written_twice(life):
    await life.tell("The boathouse padlock opens with 4471.")
    life.wait(days=3)
    await life.tell("The boathouse roof is green.")
    for n in range(14):
        await life.tell(f"Verse {n} {FILLER * 12}", role=("assistant", "user")[n % 2])
    receipt = await life.receipt("What do you know of the boathouse padlock and roof?", budget=3_000)
    assert "roof is green" in turns(receipt)[0].text
    assert [text_of(receipt).count(words) for words in ("4471", "roof is green")] == [1, 1]


async def test_questions_that_recall_mode_answered_do_not_look_unanswered(life):
    for said in ("My kayak is yellow.", "Where is Oslo?", "Who wrote Emma?", "How deep is the lake?"):
        await life.say(said)
    kayak, lake = turns(await life.receipt("Thanks!"))
    assert (kayak.text, kayak.mark) == ("My kayak is yellow.", "")
    assert "lake" in lake.text and "answered" in lake.mark


@pytest.mark.slow
@given(
    st.lists(
        st.tuples(st.booleans(), st.sampled_from([FILLER, "x[1]={};\n", "成都 "]), st.integers(1, 60)),
        max_size=14,
    ),
    st.lists(st.integers(64, 3_000), min_size=3, max_size=3),
)
def test_the_bound_holds_however_the_sitting_grows(said, budgets):
    async def scenario(life):
        for n, (theirs, words, times) in enumerate(said):
            text = f"My boat {n} is red. {words * times}"
            await life.entity.conversation.record(life.me, text, role="user" if theirs else "assistant")
        await life.entity.settle()
        return [await life.receipt("Which boat is red?", budget=budget) for budget in budgets]

    for budget, receipt in zip(budgets, in_new_life(scenario), strict=True):
        assert size(receipt.prompt) == receipt.tokens <= budget
