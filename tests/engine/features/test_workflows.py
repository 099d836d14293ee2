"""Workflows are kept in their latest form and brought in whole."""

import json

import pytest

from perdure.evals.replay import replay
from perdure.evals.script import read_script
from support.people import stored_bytes

INVOICE = "When I send an invoice, I total the timesheet, attach the receipts and copy in Marit."
SHAPING = [
    ("user", "Draft a status update for the board: the pond is dug."),
    ("assistant", "Dear board, I am delighted to report at length that the pond is dug."),
    ("user", "shorter"),
    ("assistant", "Done: pond dug."),
    ("user", "add a risks section"),
    ("assistant", "Done: pond dug. Risks: frost."),
    ("user", "perfect, call that the Friday format"),
]
FORM = ["Draft a status update for the board […]", "shorter", "add a risks section", SHAPING[5][1]]


def steps(receipt):
    return [item.text for item in receipt.used if item.lane == "workflow"]


async def shape(life):
    said = [await life.tell(text, role=role) for role, text in SHAPING]
    life.wait(days=3)
    return said


@pytest.mark.slow
async def test_workflows_are_reused_months_later_with_no_model(minilm):
    expected = {
        "This week in the Friday format please: bulbs planted": FORM,
        "Write it up in the usual format": FORM,
        "I have to bill a client": [INVOICE],
        "Time to get paid for the Otley job, what do I attach to the invoice?": [INVOICE],
        "I have to call Bill": [],
        "What shall I cook on Friday?": [],
        "Can you update my address?": [],
        "I need to send a birthday card": [],
    }
    events = [{"op": "say", "role": role, "text": text} for role, text in SHAPING]
    events += [{"op": "say", "text": INVOICE}, {"op": "tick", "at": "2027-06-01T09:00:00Z"}]
    events += [{"op": "ask", "id": text, "text": text} for text in expected]
    script = read_script("\n".join(map(json.dumps, events)).encode())
    assert {a.event.id: steps(a.receipt) async for a in replay(script, minilm) if a} == expected


@pytest.mark.parametrize(
    ("said", "learnt"),
    [
        (["Here's how I pack for a trip:\n1. Passport\n2. Chargers\n3. Snacks"], True),
        (["My release checklist is: bump the version, tag it, push."], True),
        (["Whenever I review a draft, I read it aloud. Then I cut a tenth."], True),
        (["Write a note to the tenants", "make it less formal", "put the date first", "perfect"], True),
        (["When I send an invoice, do I total the hours and copy in Marit?"], False),
        (["When I was young, I climbed trees and built dens."], False),
        (["When I eat peanuts, I get hives and feel sick."], False),
        (["When I got home, I cooked and went to bed."], False),
        (["My morning routine is boring and long."], False),
        (["Write a poem", "shorter", "great, let's call it a day"], False),
        (["We found a kitten", "We'll call it Miso"], False),
    ],
)
async def test_what_is_a_workflow(life, said, learnt):
    await life.tell(*said)
    assert len(await life.entity.workflows.written(life.me)) == learnt


async def test_the_latest_form_wins_and_an_edit_takes_it_back(life):
    await life.tell(INVOICE)
    newer = await life.tell("When I send an invoice, I export the hours and copy in Olu.")
    life.wait(days=3)
    assert steps(await life.receipt("I have to bill a client")) == [newer.text]
    await life.finish(await life.entity.conversation.edit(life.me, newer.id, "Nice weather."))
    assert INVOICE in (await life.say("I have to bill a client")).text
    assert steps(await life.receipt("I have to bill a client", await life.entity.person("dag"))) == []


async def test_changes_add_to_it_but_using_it_does_not(life):
    await shape(life)
    await life.tell("Put this in the Friday format: gate painted", "In the Friday format, add a budget line.")
    life.wait(days=3)
    assert steps(await life.receipt("the Friday one")) == [
        *FORM[:3],
        "In the Friday format, add a budget line.",
    ]


async def test_editing_one_turn_rewrites_it(life):
    said = await shape(life)
    await life.finish(await life.entity.conversation.edit(life.me, said[2].id, "use bullets"))
    assert steps(await life.receipt("Friday format"))[:3] == [FORM[0], "use bullets", FORM[2]]


async def test_it_comes_whole_or_not_at_all(life):
    await shape(life)
    sizes = {len(steps(await life.receipt("Friday format", budget=budget))) for budget in range(150, 700, 25)}
    assert {0, 4} <= sizes <= {0, 3, 4}


async def test_corrections_stick_and_can_be_erased(life):
    workflows, forgetting = life.entity.workflows, life.entity.forgetting
    said = await shape(life)
    [written] = await workflows.written(life.me)
    await workflows.correct(life.me, written.workflow.id, "board note", "Three bullets, signed Zanzibar.")
    await life.store.jobs.add("me", [said[-1].id], "learn", life.clock.now())
    await life.entity.settle()
    assert steps(await life.receipt("A board note, please")) == ["Three bullets, signed Zanzibar."]

    erasure = await forgetting.preview_text(life.me, "zanzibar")
    assert erasure
    await forgetting.erase(life.me, erasure)
    assert b"zanzibar" not in stored_bytes(life.folder)
    assert steps(await life.receipt("A board note, please")) == FORM

    await workflows.dismiss(life.me, written.workflow.id, True)
    assert steps(await life.receipt("A board note, please")) == []
