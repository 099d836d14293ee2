import asyncio
import io
import json
import tempfile
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from datetime import time
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from perdure.adapters.archive.format import FIELDS, TYPES
from perdure.adapters.archive.writer import write_export
from perdure.adapters.sql.kinds import KINDS
from perdure.engine.model.connection import Connection
from perdure.engine.model.errors import BadInput, NotFound
from perdure.engine.model.journal import ERASED
from support.life import START, open_life

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "export_v1.jsonl"
SAYINGS = [
    "I live in Leeds.",
    "I moved to Porto.",
    "I am allergic to sesame.",
    "My sister Ines lives in Lyon.",
    "The gate code is 4471 this week.",
    "Remind me every Monday at 9 to water the ferns.",
    "My release checklist is: bump the version, tag it, push.",
    "Where do I live?",
    "How long should sourdough prove?",
    "พรุ่งนี้จะพาแมว\u2028ไปหาหมอ",
]
DEEDS = [
    "edit",
    "regenerate",
    "reword",
    "pin",
    "mute",
    "undo",
    "plan",
    "finish",
    "topic",
    "subject",
    "profile",
]
DEEDS += ["echo", "workflow", "keep", "keep topic", "keep filed", "forget", "day", "year"]
STEPS = st.one_of(
    st.tuples(st.just("say"), st.sampled_from(SAYINGS) | st.text(min_size=1, max_size=30)),
    st.tuples(st.sampled_from(DEEDS), st.integers(0, 5)),
)
CODE = "```python\ndef peak(tides):\n    heights = [t.height for t in tides]\n    heights.sort()\n"
CODE += "    print(heights)\n    return max(heights)\n```"
EVERYTHING = [
    *(("say", text) for text in SAYINGS),
    *(step for _ in range(4) for step in [("day", 0), ("say", "Why is my sourdough so sticky?")]),
    *((deed, n % 3) for n, deed in enumerate(DEEDS[:-1])),
    *(step for _ in range(3) for step in [("day", 0), ("say", "Is rye good for sourdough?")]),
    ("day", 0),
    ("say", f"I'm starting a project called Heron, a tide table app. Fix tides.py:\n\n{CODE}"),
    ("say", f"For Heron we're using SQLite. Here is tides.py now:\n\n{CODE.replace('max', 'min')}"),
    ("say", "Heron still needs a chart."),
]


async def act(life, deed, n):
    entity, me = life.entity, life.me

    async def one(listing):
        found = await listing
        return found[n % len(found)]

    async def message(role):
        return [m for m in await life.messages() if m.role == role and not m.unprompted][-1 - n].id

    match deed:
        case "say":
            await life.say(n)
        case "edit":
            await life.finish(await entity.conversation.edit(me, await message("user"), "I keep bees."))
        case "regenerate":
            await life.finish(await entity.conversation.regenerate(me, await message("assistant")))
        case "reword":
            await entity.memories.edit(me, (await one(life.memories())).id, f"I have {n} canoes.")
        case "pin" | "mute":
            memory = await one(life.memories())
            for on in (True, False, True):
                await getattr(entity.memories, deed)(me, memory.id, on)
        case "undo":
            await entity.memories.undo(me, (await one(entity.memories.log(me))).key)
        case "echo":
            await life.tell(f"Noted. {(await one(life.memories())).text}", role="assistant")
        case "plan":
            await entity.plans.make(me, "Ask about the ladder", cue="neighbour")
        case "finish":
            await entity.plans.finish(me, (await one(entity.plans.pending(me))).id)
        case "topic":
            await entity.tick()
            await entity.map.rename(me, (await life.store.topics.all(me.id))[0].id, "Hearth", "Home things")
        case "subject":
            await entity.subjects.rename(me, await one(life.store.subjects.latest(me.id, 9)), "Nessa")
        case "profile":
            await entity.profile.leave_out(me, (await one(life.store.profiles.entries(me.id))).memory, True)
        case "workflow":
            workflow = await one(life.store.workflows.latest(me.id, 9))
            await entity.workflows.correct(me, workflow.id, "Shipping", "Tag, then push.")
        case "keep":
            await life.entity.local_only.keep_memory(me, (await one(life.memories())).id)
        case "keep topic":
            await life.entity.local_only.keep_topic(me, "sourdough")
        case "keep filed":
            await entity.local_only.keep_filed(me, (await life.store.topics.all(me.id))[0].id, "Hearth")
        case "forget":
            await entity.forgetting.erase(me, await entity.forgetting.preview_text(me, "4471"))
        case _:
            await life.later(days=1 if deed == "day" else 400)


async def live(life, steps):
    for deed, n in steps:
        with suppress(BadInput, NotFound, IndexError, ZeroDivisionError):  # There was nothing to do it to.
            await act(life, deed, n)
    await life.entity.tick()
    await life.entity.settle()


async def exported(life, person=None, form="jsonl"):
    await write_export(life.store, person or life.me, START, form, file := io.BytesIO())
    return file.getvalue()


async def imported(life, data, person=None, jobs=None):
    (file := life.folder / "given").write_bytes(data)
    person, imports = person or life.me, life.entity.imports
    await imports.read(begun := await imports.begin(person, str(file), file.name))
    await life.entity.reindexing.worker.drain(jobs)
    await imports.backlog.worker.drain()
    life.me = await life.entity.person()
    return await imports.get(person, begun.id)


async def rows(life):
    """The tables themselves, which do not depend on the exporter having remembered anything."""
    renumbered = {"key", "revision", "last_change", "prompt", "swept", "seen_at", "welcomed", "passage"}
    renumbered |= {"rowid"}  # A column in PostgreSQL.
    rebuilt = {"vector", "vector_model", "terms", "weight", "focus"}
    kept = "messages memories changes plans plan_changes receipts sources speakers passages topics filings "
    kept += "subjects relations amendments profile_entries insights workflows workflow_parts marks"
    kept += " pictures document_versions projects placings project_notes project_choices handoffs"
    erased = {message.id for message in await life.messages() if ERASED in message.text}
    found = {}
    for table in kept.split():
        left_out = renumbered | rebuilt | ({"message"} if table == "passages" else set())
        stored = await life.store.database.read.all(f"SELECT * FROM {table} WHERE person = 'me'")
        if table == "sources":  # The tick rebuilds these, and a receipt keeps nothing of what was erased.
            stored = [
                r
                for r in stored
                if r["kind"] not in ("block", "muted", "edited")
                and not (r["kind"] == "receipt" and r["source_id"] in erased)
            ]
        found[table] = sorted(
            repr({k: v for k, v in dict(row).items() if k not in left_out}) for row in stored
        )
    totals = await life.store.journal.totals("me")
    return found | {"totals": (totals.messages, totals.tokens, totals.since)}


@settings(max_examples=8)
@given(st.lists(STEPS, min_size=4, max_size=14))
@example(EVERYTHING)
@pytest.mark.slow
def test_any_history_comes_back_whole_and_importing_it_again_changes_nothing(steps):
    async def check(folder):
        async with open_life(folder / "old") as old, open_life(folder / "new", clock=old.clock) as new:
            await live(old, steps)
            data = await exported(old)
            if steps == EVERYTHING:
                types = {json.loads(line).get("type") for line in data.splitlines()}
                assert {"handoff", "document_version", "project"} <= types
            for _ in range(2):
                assert (await imported(new, data)).error == ""
                assert await rows(new) == await rows(old)
            assert sorted((await exported(new)).splitlines()) == sorted(data.splitlines())
            await new.say("I have a greyhound.")
            assert (await new.messages())[-2].text == "I have a greyhound."

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(check(Path(folder)))


def test_every_field_of_the_engine_is_exported_or_left_out_on_purpose():
    left_out = {
        "Message": {"revision", "size"},
        "Memory": {"vector", "vector_model"},
        "Item": {"needs", "section", "share"},
        "Topic": {"gist"},
        "Doubt": {"unusable"},
        "Amendment": {"key", "source"},
        "ProfileEntry": {"usable", "successor"},
    }
    declared = [(line.name, line.record) for kind in KINDS for line in kind.lines]
    assert len(set(TYPES.values())) == len(TYPES) and all(TYPES[name] is each for name, each in declared)
    missing = {
        kind.__name__: {f.name for f in fields(kind)} - {"person", *names}
        for kind, names in FIELDS.items()
        if is_dataclass(kind)
    }
    assert {name: names for name, names in missing.items() if names} == left_out


def within(old, new):
    """Whether all of `old` is in `new`, which may have gained fields at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and within(value, new[name]) for name, value in old.items())
    return old == new


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_an_export_of_version_1_is_read_whole_however_it_was_saved(life, encoding):
    text = VERSION_1.read_text("utf-8")
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert (await imported(life, saved, jobs=["adopt", "reindex"])).state == "finished"
    again = [json.loads(line) for line in (await exported(life)).splitlines()]
    for line in map(json.loads, text.splitlines()[1:-1]):
        assert any(within(line, each) for each in again), line
    await life.entity.reindexing.worker.drain()
    read_again = {each.get("id") for each in map(json.loads, (await exported(life)).splitlines())}
    assert {each["id"] for each in again if each.get("type") in ("message", "memory")} <= read_again
    assert "sesame" in await life.prompt("What shall I cook?")
    assert all(memory.vector is not None for memory in await life.memories())


async def test_it_joins_a_history_that_has_begun_and_leaves_the_settings_alone(life):
    await life.entity.change_settings(name="Kit")
    await life.tell("I have a greyhound.")
    await imported(life, VERSION_1.read_bytes())
    assert "I have a greyhound." in await life.texts()
    assert any(memory.pinned for memory in await life.memories())
    assert len({m.place for m in await life.messages()}) == len(await life.messages())
    assert (await life.entity.settings()).name == "Kit"


async def test_only_the_owner_can_bring_in_the_entity(life):
    await imported(life, VERSION_1.read_bytes(), dag := await life.entity.person("dag"))
    assert await life.messages(dag)
    assert (await life.messages(), (await life.entity.settings()).name) == ([], "Perdure")


@pytest.mark.sqlite
@pytest.mark.slow
async def test_a_member_who_imports_the_owners_export_changes_no_row_but_their_own(life):
    async def everyone_elses():
        read = life.store.database.read.all
        tables = await read(
            """SELECT t.name, max(c.name = 'person') FROM pragma_table_list t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND t.schema = 'main' AND t.name NOT LIKE 'sqlite%' GROUP BY 1"""
        )
        scopes = {name: "person IS NOT 'dag'" if scoped else "1" for name, scoped in tables}
        scopes["people"] = "id != 'dag'"
        return {
            name: [tuple(row) for row in await read(f"SELECT * FROM {name} WHERE {scope}")]
            for name, scope in scopes.items()
        }

    await live(life, EVERYTHING)
    await life.entity.change_settings(name="Wren", persona="You are terse.", budget=2_000)
    data = await exported(life)
    assert any(mark.filed_under for mark in await life.store.marks.of("me"))
    # The owner moves on, so that a row written over from the export would show.
    await life.entity.change_settings(name="Perdure", persona="You are kind.", budget=4_000)
    await live(life, [("finish", 0), ("reword", 1), ("mute", 2)])
    dag, before = await life.entity.person("dag"), await everyone_elses()
    assert (await imported(life, data, dag)).error == ""
    assert await life.memories(person=dag)
    assert [name for name, found in (await everyone_elses()).items() if found != before[name]] == []


async def test_an_export_holds_no_secret_and_nothing_of_another_person(life):
    noor = await life.entity.person("noor")
    await life.tell(
        "I'm interviewing at Pellham for my work.", "I work on the Zephyrine account.", person=noor
    )
    await life.store.shares.add((await life.memories(person=noor))[-1], START)
    old = await life.entity.settings()
    connection = Connection("Home", "openai", "http://127.0.0.1:9/v1", "sk-never-exported")
    await life.store.settings.save(old, type(old)(connections=(connection,)))
    await life.tell("I keep bees.")
    for form in ("jsonl", "md"):
        text = (await exported(life, form=form)).decode()
        assert "I keep bees." in text
        assert not [word for word in ("Pellham", "Zephyrine", "sk-never", "noor") if word in text]


async def test_what_was_forgotten_stays_so_when_an_earlier_export_is_imported(life):
    await life.say("I owe Bram 900 euros.")
    await life.say("What do I owe Bram?")
    data = await exported(life)
    await life.entity.forgetting.erase(life.me, await life.entity.forgetting.preview_text(life.me, "Bram"))
    assert (await imported(life, data)).report.messages == 0
    assert b"Bram" not in await exported(life)


async def test_a_newer_export_adds_only_what_is_new(life, tmp_path):
    async with open_life(tmp_path / "other") as other:
        await other.tell("yes", "I live in Leeds.")
        await imported(life, await exported(other))
        await other.tell("yes", "I moved to Porto.")
        assert (await imported(life, await exported(other))).report.messages == 2
    assert [m.text for m in await life.messages()] == ["yes", "I live in Leeds.", "yes", "I moved to Porto."]
    assert await life.texts() == ["I moved to Porto."]


async def test_the_time_of_the_morning_brief_is_kept(life, tmp_path):
    await life.store.reaches.save(replace(await life.store.reaches.get(life.me.id), brief_at=time(7, 30)))
    (tmp_path / "other").mkdir()
    async with open_life(tmp_path / "other") as other:
        await imported(other, await exported(life))
        assert (await other.store.reaches.get(other.me.id)).brief_at == time(7, 30)


async def test_a_snapshot_does_not_see_what_is_said_meanwhile(life):
    await life.tell("I keep bees.")
    async with life.store.snapshot() as still:
        await life.tell("I have a greyhound.")
        assert len(await still.journal.before("me", None, 9)) == 1


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"perdure_export":1', '"perdure_export":3', "newer Perdure"),
        ('{"type":"end"', '{"type":"en', "damaged"),
        ('"records":', '"records":9', "lost from it"),
        ('"role":"user"', '"role":7', "“role”"),
        ('"strength":1', '"strength":1e400', "“strength”"),
        ('"every":1', '"every":0', "repeats"),
        ('"spans":[{"message":"', '"spans":[{"message":"x', "does not come before"),
        ('"successor":null', '"successor":"nobody"', "chain"),
        ('"zone":"', '"zone":"../', "time zone"),
        ('"field":"title"', '"field":"id = 1 --"', "“edits.field”"),
    ],
)
async def test_a_faulty_export_is_refused_in_plain_words_and_changes_nothing(life, old, new, complaint):
    done = await imported(life, VERSION_1.read_text("utf-8").replace(old, new, 1).encode())
    assert complaint in done.error
    assert (await life.messages(), life.me.name) == ([], "")


async def test_an_export_that_was_cut_short_is_refused(life):
    done = await imported(life, b"".join(VERSION_1.read_bytes().splitlines(keepends=True)[:-5]))
    assert "stops short" in done.error
    assert await life.messages() == []
