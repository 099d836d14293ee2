"""A sitting of work leaves a hand-off, which the next sitting's first turns carry."""

import io

import pytest

from perdure.adapters.archive.writer import write_export
from support.life import START, open_life
from support.model_server import ModelServer
from support.privacy import heard, on_disk

QUILT = [
    "Help me design a quilt for the Harrogate show.",
    "A log cabin pattern in indigo and cream would suit it.",
    "Let's go with indigo for the borders.",
    "Then cut the borders at six centimetres.",
    "Good. Tomorrow we choose the wadding.",
    "Wool and bamboo are both worth a look.",
]
SPEECH = [
    "Draft a toast for the regatta dinner.",
    "Friends, raise a glass to the crews who rowed through the squall.",
    "Make it funnier. We still need a closing line about the coxswain.",
    "Friends, raise whatever the squall left in your glass.",
]
PROSE = "The user was designing a quilt in indigo, with the wadding left to choose."


async def sitting(life, turns):
    for place, text in enumerate(turns):
        await life.tell(text, role="assistant" if place % 2 else "user")
    life.wait(days=3)


async def carried(life, text):
    return " ".join(item.text for item in (await life.receipt(text)).used if item.lane == "handoff")


async def kept(life):
    return await life.store.handoffs.latest("me", life.clock.now(), 9)


async def test_it_is_carried_with_no_tick_in_any_words_unless_another_subject_is_opened(life):
    await sitting(life, QUILT)
    for text in (
        "Morning!",
        "Right, onwards",
        "Where did we get to?",
        "On reprend ?",
        "ทำต่อเลย",
        "続きをやろう",
    ):
        found = await carried(life, text)
        assert all(words in found for words in ("design a quilt", "go with indigo", "the wadding")), text
    for text in ("How do I descale a kettle?", "What is my job?", "Who founded Lisbon?", "Where do I work?"):
        assert await carried(life, text) == "", text


@pytest.mark.parametrize(
    "turns",
    [
        ["My sister has asthma.", "Is her inhaler helping?", "The inhaler helps a bit.", "I'm glad."],
        ["How tall is Everest?", "8,849 metres.", "Who wrote Middlemarch?", "George Eliot."],
        ["Write a limerick about a heron.", "There once was a heron from Hull.", "Thanks!", "Any time."],
    ],
)
async def test_personal_talk_and_one_off_questions_leave_none(life, turns):
    await sitting(life, turns)
    assert await kept(life) == []


@pytest.mark.parametrize(
    "turns",
    [
        ["I'm preparing a tender for the lido.", "Lead with the lido's history.", "The lido opened in 1935."],
        [
            "Ayúdame con el menú de la boda.",
            "1. Entrantes\n2. Postres",
            "Sin entrantes.",
            "Vale.",
            "Dos postres.",
        ],
    ],
)
async def test_work_need_not_begin_with_an_order_or_be_in_english(life, turns):
    await sitting(life, turns)
    assert turns[0] in await carried(life, "Shall we resume?")


async def test_the_latest_is_carried_unless_an_older_piece_of_work_is_named(life):
    await sitting(life, QUILT)
    await sitting(life, SPEECH)
    assert "coxswain" in await carried(life, "Shall we go on?")
    assert "wadding" in (found := await carried(life, "Back to the quilt")) and "coxswain" not in found
    await life.tell("Back to the quilt")
    assert "wadding" in await carried(life, "Go ahead")


async def test_it_is_not_carried_once_the_sitting_has_another_subject_or_is_under_way(life):
    await sitting(life, QUILT)
    await life.tell("How do I descale a kettle?")
    assert await carried(life, "Go on") == ""
    life.wait(days=1)
    await life.tell("Hello", "Right")
    assert await carried(life, "Go on")
    await life.tell("OK")
    assert await carried(life, "Go on") == ""


async def test_recall_mode_answers_with_it_and_chance_matches_stay_out(life):
    await sitting(life, ["Where does the night bus stop?"])
    await sitting(life, QUILT)
    assert "night bus" not in await life.prompt("Where did we stop?")
    assert "choose the wadding" in (await life.say("Where did we stop?")).text


async def worded(life, server):
    await life.use(server)
    await sitting(life, QUILT)
    await life.entity.refining.drain(["handoff"])


@pytest.mark.parametrize(("prose", "taken"), [(PROSE, True), (f"{PROSE} It is due on 9 June.", False)])
async def test_a_model_words_it_once_and_may_invent_nothing(life, prose, taken):
    with ModelServer("ollama", default=prose) as server:
        await worded(life, server)
        assert heard(server).count("Write a hand-off") == 1
    assert (prose in (found := await carried(life, "Shall we resume?"))) == taken
    assert "choose the wadding" in found


async def test_erasing_takes_the_words_and_the_prose_and_leaves_the_rest(life):
    with ModelServer("ollama", default=PROSE) as server:
        await worded(life, server)
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "six centimetres"))
    assert PROSE.encode() not in on_disk(life.folder)
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "wadding"))
    assert "design a quilt" in (found := await carried(life, "Shall we resume?")) and "wadding" not in found


async def test_what_is_local_only_reaches_no_hosted_model(life):
    await life.entity.local_only.keep_topic(life.me, "wadding")
    with ModelServer("openrouter", default=PROSE) as hosted:
        await worded(life, hosted)
        await life.say("Shall we resume?")
        assert "design a quilt" in heard(hosted) and "wadding" not in heard(hosted)


async def test_it_is_exported_and_restored(life, tmp_path):
    with ModelServer("ollama", default=PROSE) as server:
        await worded(life, server)
    await write_export(life.store, life.me, START, "jsonl", export := io.BytesIO())
    async with open_life(tmp_path / "elsewhere", clock=life.clock) as moved:
        (file := moved.folder / "export").write_bytes(export.getvalue())
        await moved.entity.imports.read(await moved.entity.imports.begin(moved.me, str(file), file.name))
        assert await kept(moved) == await kept(life)
        assert PROSE in await carried(moved, "Shall we resume?")


async def test_it_names_the_documents_of_the_work(life):
    code = "```python\ndef tally(rows):\n    total = 0\n    for row in rows:\n"
    code += "        total += row.{}\n    return total\n```"
    asked = f"Fix the sum in tally.py:\n\n{code.format('net')}"
    await sitting(life, [asked, code.format("gross"), "Good. The tally still needs rounding.", "Agreed."])
    assert "tally.py, now at version" in await carried(life, "Shall we resume?")
