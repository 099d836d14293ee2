"""LibreChat, Le Chat, llama.cpp, Gemini and Claude's files, and lines that name no speaker or no date."""

import json
from zoneinfo import ZoneInfo

import pytest

from perdure.adapters.importers.records import Record
from perdure.adapters.importers.shapes import findings
from perdure.adapters.importers.times import read_activity_time
from perdure.engine.model.imports import Talk
from support import more_exports as more
from support.exports import MARCH_2023, bring, chatgpt, counts, lines, plain, zipped

from .test_formats import damaged_copies, said

TALK = ("I live in Porto.\nIt is <b> & warm.", "I am allergic to walnuts.", "Thanks", "Any time.")
SHAPES = {
    "LibreChat list": more.librechat,
    "LibreChat tree": lambda *texts: more.librechat(*texts, tree=True),
    "Le Chat array": lambda *texts: more.le_chat(*texts)[::-1],
    "llama.cpp one": more.llama_cpp,
    "llama.cpp all": lambda *texts: [more.llama_cpp(*texts)],
    "llama.cpp lines": lambda *texts: lines(more.llama_cpp_session(*texts)),
    "Gemini JSON": more.gemini,
    "Gemini page": more.gemini_page,
}


@pytest.mark.parametrize("shape", SHAPES)
async def test_speakers_and_dates_are_right_alone_and_in_a_later_zip(life, shape):
    await bring(life, SHAPES[shape](*TALK[:2]))
    others = {"index.html": "<html><p>Your data</p>", "a.html": more.activity_page("Hi", product="Search")}
    done = await bring(life, zipped({"Takeout/any name": SHAPES[shape](*TALK), **others}), "later")
    assert (done.report.formats, done.report.messages) == ((shape.rpartition(" ")[0],), 2)
    assert not done.report.under("failed")
    assert await said(life) == list(zip(["user", "assistant"] * 2, TALK, strict=True))
    messages = await life.messages()
    assert [int(each.said_at.timestamp()) - MARCH_2023 for each in messages[::2]] == [0, 120]
    assert "walnuts" not in str(await life.texts("live", "cold"))


@pytest.mark.parametrize("junk", [None, 7, "x", [[]], {"text": {}}])
def test_damage_to_any_field_costs_no_other_conversation(junk):
    project = {"uuid": "p", "name": "N", "creator": {}, "docs": [{"filename": "a", "content": "b"}]}
    notes = {"project_memories": {"p": "b"}, "memory_files": [{"path": "a", "content": "b"}]}
    runs = [make("A", "B") for make in (more.le_chat, more.llama_cpp_session, more.gemini)]
    for run in (*runs, [more.librechat("A", "B", tree=True), more.llama_cpp("A"), project, notes]):
        for damaged in list(damaged_copies(run, junk))[1:]:
            given = [Record("line", each) for each in (*damaged, chatgpt("Intact"))]
            talks = [each for each in findings(given, "file", ZoneInfo("UTC")) if isinstance(each, Talk)]
            assert ["Intact"] in [[each.text for each in talk.said] for talk in talks]


async def test_librechat_gives_its_newest_branch(life):
    chat = more.librechat("Hello", "First try")
    retry = {"messageId": "r", "content": None, "text": "Second try", "createdAt": "2023-03-09T10:00:00Z"}
    chat["messages"].append(chat["messages"][1] | retry)
    done = await bring(life, chat)
    assert await said(life) == [("user", "Hello"), ("assistant", "Second try")]
    assert counts(done, "skipped") == {"an edit or retry that was not kept": 1}


async def test_a_le_chat_file_cut_short_keeps_what_came_before(life):
    done = await bring(life, json.dumps(more.le_chat("One", "Two", "Three"))[:-20])
    assert await said(life) == [("user", "One"), ("assistant", "Two")]
    assert [note.unit for note in done.report.under("failed")] == ["file"]


async def test_geminis_page_and_json_hold_the_same_messages(life):
    await bring(life, more.gemini(*TALK))
    assert (await bring(life, more.gemini_page(*TALK), "page")).report.messages == 0


async def test_googles_own_wording_is_never_the_persons(life):
    time = "Mar 9, 2023, 9:00:00 AM UTC<br>"
    page = more.activity_page(
        f"Gave feedback: Good response<br>{time}",
        f"Created Gemini Canvas titled Trip: Rome<br>{time}<p>I live in Rome.</p>",
        f'Prompted Read it<br>Attached 1 file.<br>-&nbsp; <a href="a.pdf">a.pdf</a><br>{time}'
        "<ul><li>Done</li></ul>",
        "Eingegebener Prompt: Hallo<br>9. März 2023, 09:00:00 MEZ<br><p>Guten Tag</p>",
    )
    done = await bring(life, page)
    assert [text for _, text in await said(life)] == ["Read it", "- Done", "Hallo", "Guten Tag"]
    assert counts(done, "changed") == {"had no date, so came in undated": 2}
    assert sorted(counts(done, "skipped").values()) == [1, 2]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Sep 2, 2025, 1:26:27\u202fPM PDT", "2025-09-02T13:26:27-07:00"),
        ("Sep 2, 2025, 12:26:27 AM GMT-03:00", "2025-09-02T00:26:27-03:00"),
        ("2 Sept 2025, 13:26:27 IST", "2025-09-02T13:26:27+05:30"),
        ("02.09.2025, 13:26:27 MESZ", "2025-09-02T13:26:27+02:00"),
        ("2025/09/02 13:26:27 JST", "2025-09-02T13:26:27+09:00"),
        ("02/09/2025, 13:26:27 CET", None),
    ],
)
def test_the_times_of_an_activity_page(written, meant):
    time = read_activity_time(written, ZoneInfo("Asia/Kolkata"))
    assert (time and time.isoformat()) == meant


async def test_claudes_memories_and_projects_are_documents_and_not_the_persons_words(life):
    guide = {"filename": "glazes.md", "content": "I am allergic to cobalt. " * 200, "created_at": MARCH_2023}
    export = {
        "memories.json": [
            {"conversations_memory": "Noor runs a pottery. I live in Delft.", "project_memories": {}}
        ],
        "projects/1.json": {"uuid": "1", "name": "Kiln", "prompt_template": "Be brief.", "docs": [guide]},
        "projects/2.json": {
            "uuid": "2",
            "is_starter_project": True,
            "docs": [guide | {"filename": "how.md"}],
        },
    }
    done = await bring(life, zipped(export))
    await life.entity.reindexing.worker.drain()
    names = {name for _, name in await life.store.documents.names("me", 10)}
    assert names == {"Claude's notes about you.md", "Kiln instructions.md", "glazes.md"}
    assert await life.texts("live", "cold") == []
    assert "Claude's notes about you.md" in await life.prompt("Who runs a pottery?")
    assert (await bring(life, zipped(export), "again")).report.messages == 0
    await life.entity.imports.undo(life.me, done.id)
    assert await life.store.documents.names("me", 10) == []


@pytest.mark.parametrize("wrap", [lines, lambda each: {"messages": each}])
@pytest.mark.parametrize("field", ["sender", "speaker", "author", "role"])
async def test_speakers_that_cannot_be_told_are_not_taken_for_the_person(life, wrap, field):
    done = await bring(
        life, wrap([{field: who, "text": "I am allergic to walnuts."} for who in ("Noor", "Ava")])
    )
    assert done.state == "failed"
    assert "2 messages: who said it cannot be told" in done.error
    assert await life.messages() == []


async def test_a_line_with_no_date_is_counted_and_given_none(life):
    done = await bring(life, lines([*plain("Hello"), {"role": "user", "text": "I sold my cello yesterday."}]))
    assert counts(done, "changed") == {"had no date, so came in undated": 1}
    assert [each.about for each in await life.memories()] == [None]
    used = [item for item in (await life.receipt("When did I sell my cello?")).used if "cello" in item.text]
    assert {(item.said_at, item.lane == "tail") for item in used} == {(None, False)}
