"""Each program's export, with its traps, however it was saved."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.adapters.importers import records
from perdure.adapters.importers.records import Record
from perdure.adapters.importers.shapes import findings
from perdure.adapters.importers.times import read_time
from perdure.engine.model.imports import Talk
from perdure.engine.model.journal import MAX_MESSAGE_CHARS, Person
from perdure.engine.people.importing.drafting import draft
from support import exports
from support.exports import FORMATS, MARCH_2023, bring, chatgpt, claude, counts, lines, node, zipped
from support.life import START, in_new_life

BANGKOK = ZoneInfo("Asia/Bangkok")
TEXTS = st.lists(
    st.text(st.sampled_from('yes\\ud8"é猫ก😀\u2028\n{],'), max_size=12).map("<{}>".format),
    min_size=1,
    max_size=5,
)
LAYOUTS = [
    lambda each: json.dumps(each),
    lambda each: json.dumps(each, indent=2, ensure_ascii=False),
    lambda each: json.dumps({"conversations": each}),
    lambda each: json.dumps({"conversations": each}, indent=1),
    lambda each: "\n" + lines(each, ensure_ascii=False),
]
SAVINGS = st.tuples(
    st.sampled_from(LAYOUTS),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.integers(0, 3),
)


def saved(content, saving):
    layout, newline, encoding, depth = saving
    data = layout(content).replace("\n", newline).encode(encoding)
    for _ in range(depth):
        data = zipped({"a folder/any name": data, "photo.jpg": b"\xff\xd8"})
    return data


async def said(life):
    return [(message.role, message.text) for message in await life.messages()]


@pytest.mark.parametrize("format", FORMATS)
@given(TEXTS, st.integers(1, 5), SAVINGS, SAVINGS)
@pytest.mark.slow
def test_a_longer_export_saved_any_way_adds_exactly_what_is_new(format, texts, known, first, second):
    async def scenario(life):
        await bring(life, saved(FORMATS[format](*texts[:known]), first), settle=False)
        done = await bring(life, saved(FORMATS[format](*texts), second), "later", settle=False)
        assert (done.report.formats, done.report.messages) == ((format,), len(texts[known:]))
        assert not done.report.under("failed")
        assert await said(life) == [(("user", "assistant")[n % 2], text) for n, text in enumerate(texts)]
        messages = await life.messages()
        assert {message.sitting for message in messages} == {messages[0].sitting}
        assert messages[0].said_at.timestamp() == MARCH_2023

    in_new_life(scenario)


def damaged_copies(value, junk):
    yield junk
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from ({**value, key: copy} for copy in damaged_copies(inner, junk))
    elif isinstance(value, list):
        for at, inner in enumerate(value):
            yield from ([*value[:at], copy, *value[at + 1 :]] for copy in damaged_copies(inner, junk))


@given(
    st.recursive(
        st.sampled_from([None, True, -1, 10**400, float("nan"), "", "n1", "\ud83d", "9999-12-31T23:59Z"]),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "text"]), inner),
        max_leaves=3,
    )
)
@pytest.mark.slow
def test_damage_to_any_field_costs_no_other_conversation(junk):
    for make in FORMATS.values():
        for damaged in damaged_copies(make("One", "Two")[-1], junk):
            given = [Record("line 1", damaged), Record("line 2", chatgpt("Intact", id="other"))]
            talks = [each for each in findings(given, "file", BANGKOK) if isinstance(each, Talk)]
            drafted = [message for talk in talks for message in draft(talk, Person("me"), START)[0]]
            assert drafted[-1].text == "Intact"


async def test_a_split_chatgpt_export_gives_its_active_branch_and_accounts_for_the_rest(life):
    picture = {"content_type": "image_asset_pointer", "asset_pointer": "file-service://x"}
    voice = {"content_type": "audio_transcription", "text": "I live in Porto."}
    mapping = {
        "root": None,
        "rules": node("root", "user", "Be terse", kind="user_editable_context"),
        "dropped": node("rules", "user", "I live in Leeds.", at=MARCH_2023),
        "kept": node("rules", "user", picture, voice, kind="multimodal_text", at=MARCH_2023 + 9),
        "memo": node("kept", "assistant", "Lives in Oslo", recipient="bio"),
        "reply": node(
            "memo", "assistant", 'Ah, \ue200entity\ue202["city","Porto"]\ue201. \ue200cite\ue202t0\ue201'
        ),
    }
    members = {
        "conversations-000.json": [{"id": "a", "current_node": "reply", "mapping": mapping}],
        "conversations-001.json": [{"id": "b", "create_time": None, "mapping": "broken"}, {"id": "c"}],
        "conversations-002.json": [chatgpt("Hello", id="d", at=MARCH_2023 + 30)],
        "user.json": {"id": "u", "email": "noor@example.org"},
        "file-4fTq9LmZx2Vb7Kc1Rs8Dwe-training.jsonl": lines(exports.plain("I live in Lima.")),
    }
    done = await bring(life, zipped({"User Online Activity/Conversations_1.zip": zipped(members)}))
    assert await said(life) == [("user", "I live in Porto."), ("assistant", "Ah, Porto."), ("user", "Hello")]
    assert await life.texts("live", "superseded", "cold") == ["I live in Porto."]
    assert (done.state, done.report.messages, done.report.conversations) == ("finished", 3, 2)
    assert counts(done, "failed") == {
        "its messages are missing or damaged": 1,
        "not a conversation or a message": 1,
    }
    assert done.report.under("failed")[0].place.endswith("conversations-001.json, entry 1")
    assert counts(done, "skipped") == {
        "holds no conversations": 2,
        "system, tool, hidden or reasoning text": 2,
        "an edit or retry that was not kept": 1,
        "images and files are not read": 1,
    }


@pytest.mark.parametrize("wrap", [lambda chat: [chat], lambda chat: chat, lambda c: json.dumps(c, indent=1)])
async def test_claude_turns_come_once_from_their_text_blocks_on_the_newest_branch(life, wrap):
    chat = claude("I restore clocks", "Lovely.", "I live in Leeds.", "unused", "Mostly longcase ones")
    first, reply, _, _, edited = chat["chat_messages"]
    first["text"], edited["parent_message_uuid"] = "", "n1"
    reply["content"].insert(0, {"type": "thinking", "thinking": "I live in Oslo."})
    reply["text"] = "I live in Oslo. Lovely."
    await bring(life, wrap(chat))
    assert await said(life) == [
        ("user", "I restore clocks"),
        ("assistant", "Lovely."),
        ("user", "Mostly longcase ones"),
    ]


async def test_open_webui_replies_lose_their_reasoning_and_are_found_in_output(life):
    chat = exports.open_webui("A", '<details type="reasoning">Hmm</details>\nB', "C", "")["chat"]
    chat["history"]["messages"]["c1n3"]["output"] = [
        {"type": kind, "content": [{"type": "output_text", "text": text}]}
        for kind, text in [("reasoning", "Hmm"), ("message", "D")]
    ]
    await bring(life, chat)
    assert [text for _, text in await said(life)] == ["A", "B", "C", "D"]


@pytest.mark.parametrize(
    "written",
    [
        *(1714745100, 1714745100000, "1714745100", "May 3, 2024 9:05pm", "2024-5-3@21h05m00s"),
        *("2024-5-3 @21h 05m 00s 0ms", "2024-05-03T14:05:00.000Z", "2024-05-03 21:05"),
    ],
)
def test_times(written):
    assert read_time(written, BANGKOK).isoformat() == datetime(2024, 5, 3, 21, 5, tzinfo=BANGKOK).isoformat()


async def test_bad_lines_are_counted_and_the_rest_are_kept(life):
    odd = [
        {"role": "user", "text": "When?", "at": "03/04/2024"},
        {"role": "user", "text": "Later", "at": "2999-01-01"},
        {"role": "user", "text": "word " * (MAX_MESSAGE_CHARS // 4), "at": "2020-01-01"},
    ]
    done = await bring(life, '{"role": "us\n' + lines(odd), settle=False)
    assert [note.place for note in done.report.under("failed")] == ["export, line 1", "export, line 2"]
    *parts, later = await life.messages()
    assert " ".join(part.text for part in parts) == odd[2]["text"].strip()
    assert (later.said_at, len(done.report.under("changed"))) == (START, 2)


async def test_half_an_emoji_is_replaced_wherever_a_chunk_ends(life, monkeypatch):
    monkeypatch.setattr(records, "_CHUNK_CHARS", 7)
    await bring(life, [chatgpt("a\ud83db \ude00 😀😀 \\ud83d")], settle=False)
    assert await said(life) == [("user", "a\ufffdb \ufffd 😀😀 \\ud83d")]


async def test_a_file_cut_short_keeps_its_whole_conversations_and_says_so(life):
    done = await bring(life, json.dumps([chatgpt("Kept"), chatgpt("Lost", id="c2")])[:-20])
    assert await said(life) == [("user", "Kept")]
    assert [note.unit for note in done.report.under("failed")] == ["file"]


@pytest.mark.slow
async def test_an_enormous_conversation_is_passed_over(life):
    enormous = chatgpt("Lost") | {"padding": [0] * records.MAX_RECORD_VALUES}
    done = await bring(life, [enormous, chatgpt("Kept", id="c2")])
    assert await said(life) == [("user", "Kept")]
    assert "values" in done.report.under("failed")[0].reason


GOOD = {"a.json": [chatgpt("Hello")]}
REFUSED = {
    "format that Perdure knows": lambda: [{"name": "Noor"}],
    "holds no conversations": lambda: b"",
    "download links": lambda: {"files": [{"url": "https://example.org/conversations-000.zip"}]},
    "save it as UTF-8": lambda: json.dumps([chatgpt("café")], ensure_ascii=False).encode("cp1252"),
    "damaged or incomplete": lambda: zipped(GOOD)[:-30],
    "more than 3 deep": lambda: zipped(GOOD | {"b": zipped({"c": zipped({"d": zipped(GOOD)})})}),
    "500 times its size": lambda: zipped(GOOD | {"b.json": b"[" + b" " * 21_000_000}),
    "over 500 times": lambda: zipped(GOOD | {f"{n}.json": b"[" + b" " * 11_000_000 for n in range(2)}),
}


@pytest.mark.parametrize("reason", REFUSED)
async def test_refusals_say_why_and_import_nothing(life, reason):
    done = await bring(life, REFUSED[reason]())
    assert done.state == "failed"
    assert reason in done.error
    assert await life.messages() == []
