"""Makes this folder's fixtures from a model-written life. It needs the release's own code, not today's.

With OLD a checkout of the release, after `make dev postgres` there, run from today's repository:

    PYTHONPATH=OLD/tests:tests OLD/.venv/bin/python tests/releases/bede9df/make.py
"""

import asyncio
import gzip
import json
import tempfile
import threading
from contextlib import aclosing, suppress
from dataclasses import replace
from datetime import UTC, datetime, time
from pathlib import Path

from releases import showing
from releases.running import air, outside_world, run
from releases.stores import KINDS, Pinned, SqliteStore

from perdure.adapters.embedders.minilm import MiniLM
from perdure.engine.errors import BadInput
from perdure.evals.clock import ManualClock
from perdure.senses.catalogue import surroundings
from support.exports import bring, chatgpt
from support.life import eventually, open_life
from support.model_server import Reply
from support.outside import LYON
from support.people import PASSWORD, invited, turn_on

HERE = Path(__file__).parent
START = datetime(2025, 3, 2, 9, tzinfo=UTC)
JOB_KINDS = {
    "reply",
    "index",
    "embed",
    "reindex",
    "adopt",
    "learn",
    "refine",
    "summarise",
    "reflect",
    "notify",
}

OPENING = [
    "I am allergic to sesame.",
    "I live in Leeds.",
    "I work as a nurse.",
    "My sister Marit lives in Bergen.",
    "My dog Biscuit is a beagle.",
    "I prefer window seats.",
    "I love oolong tea.",
    "I play the cello.",
    "I keep bees on the allotment.",
    "Always answer in British English.",
    "When I send an invoice, I total the timesheet, attach the receipts and copy in Marit.",
    "My old landlord was called Quillfeather. The flat had a blue door.",
    "I am seeing Dr Vantongeren about my migraines.",
    "I owe the credit union 4,000 pounds on the Zanzibar loan.",
    "Je m'appelle Noor, et 我喜欢喝茶 🐝.",
]
WEEKLY = [
    ["The bees swarmed and I moved them to a new hive.", "I planted garlic and leeks on the allotment."],
    ["I harvested honey from the bees in the new hive.", "I moved to Porto last week."],
    ["I bought a smoker for the bees and their hive.", "I work as a teacher."],
    ["I practised the Elgar concerto on the cello.", "My friend Tomas runs a bakery."],
]
ANOTHER_EXPORT = """{"perdure_export":1,"exported_at":"2024-06-02T09:00:00+00:00"}
{"type":"message","id":"m1","role":"user","text":"I once sailed a dinghy to Skomer.",\
"said_at":"2024-06-02T09:00:00+00:00","stored_at":"2024-06-02T09:00:00+00:00"}
{"type":"end","records":1}
"""


async def memory(life, words, person=None):
    [found] = [each for each in await life.memories("live", "cold", person=person) if words in each.text][:1]
    return found


async def settle_in(life, outside):
    entity = life.entity
    life.me = await entity.save_person(replace(life.me, name="Noor", zone="Europe/Paris", welcomed=True))
    await entity.change_settings(name="Wren", persona="You are Wren, dry and kind.", budget=3_000)
    await entity.senses.set_units(life.me, "imperial")
    await entity.senses.move(life.me, LYON)
    await entity.senses.turn_on(life.me, "air", "", "")
    for half_day in range(56):
        outside.routes["/air"] = air((12 if half_day < 28 else 140) + half_day % 3)
        life.wait(hours=12)
        await entity.senses.poller.poll_due()
    outside.routes["/air"] = air(12)
    await entity.senses.turn_on(life.me, "feed", f"{outside.origin}/feed", "News")
    await entity.senses.poller.poll_due()


async def talk(life):
    for text in OPENING:
        await life.say(text)
    wrong = await life.say("My bicycle is green.")
    await life.finish(await life.entity.conversation.edit(life.me, wrong.reply_to, "My bicycle is orange."))
    await life.tell("We land at six.", speaker="Dag")
    await bring(life, [chatgpt("I grew up in Tromsø.", "That is far north.")], "conversations.json")
    for texts in WEEKLY:
        await life.later(days=7)
        for text in texts:
            await life.say(text)
        await life.tell("Too long, be brief")
    await life.tell("My locker is number 12.")
    await life.tell("My locker is number 31.")
    await life.later(days=8)


async def correct(life):
    """Returns the corrections that can be undone, each with the exported field that it changed."""
    entity, me, undoable = life.entity, life.me, []

    async def note(id, field, old, new):
        [change] = await life.store.memories.log(me.id, limit=1)
        where = {"type": "memory", "id": id, "field": field}
        undoable.append({"undo": "memory", "key": change.key, **where, "old": old, "new": new})

    seats, tea = await memory(life, "window seats"), await memory(life, "oolong")
    await entity.memories.edit(me, seats.id, "I prefer aisle seats.")
    await note(seats.id, "text", seats.text, "I prefer aisle seats.")
    await entity.memories.pin(me, tea.id, True)
    await note(tea.id, "pinned", False, True)
    garlic = await memory(life, "garlic")
    await entity.memories.mute(me, garlic.id, True)
    await note(garlic.id, "muted", False, True)

    topic = (await entity.map.topics(me))[0].topic
    await entity.map.rename(me, topic.id, "Home and garden")
    [marit] = await entity.subjects.find(me, "Marit")
    await entity.subjects.rename(me, marit.subject.id, "Marit Haug")
    of_subject, of_topic = await entity.map.log(me, limit=2)
    for amendment, type, id, title in [
        (of_topic, "topic", topic.id, "Home and garden"),
        (of_subject, "subject", marit.subject.id, "Marit Haug"),
    ]:
        where = {"type": type, "id": id, "field": "title"}
        undoable.append({"undo": "map", "key": amendment.key, **where, "old": "", "new": title})

    await life.say("Remind me to water the ferns every Monday at 8.")
    await life.say("Remind me to return the ladder when I mention Tomas.")
    [ladder] = [plan for plan in await entity.plans.pending(me) if "ladder" in plan.text]
    done = await life.say("I returned the ladder.")
    where = {"type": "plan", "id": ladder.id, "field": "state"}
    undoable.append({"undo": "plan", "key": done.reply_to, **where, "old": "pending", "new": "done"})
    return undoable


async def keep_private(life):
    entity, me = life.entity, life.me
    await entity.forgetting.erase(me, await entity.forgetting.preview_text(me, "Quillfeather"))
    await entity.local_only.keep_memory(me, (await memory(life, "Vantongeren")).id)
    await entity.local_only.keep_topic(me, "Zanzibar loan")
    await entity.settle()


async def admit_sam(life):
    entity = life.entity
    await turn_on(entity)
    sam = await entity.save_person(replace(await invited(entity, "sam"), name="Sam"))
    for text in [
        "I am allergic to penicillin.",
        "I drive a Saab.",
        "Remember that the bins go out on Thursday.",
    ]:
        await life.say(text, sam)
    await entity.sharing.share(sam, (await memory(life, "bins", sam)).id)
    await life.say("When do the bins go out?")
    with suppress(BadInput):
        await entity.accounts.verify("sam", "not the password", "127.0.0.1")
    await entity.accounts.invite(life.me, "For Dag")
    await entity.credentials.new_cookie(await entity.accounts.of(sam), "A phone")
    return sam


async def leave_work_waiting(life, sam, outside):
    entity, me, jobs = life.entity, life.me, life.store.jobs
    await life.later(days=1)
    async with aclosing(entity.rebuilder.rebuild(me, with_model=False)) as steps:
        async for tally in steps:
            if tally.done > 32:  # Past its first bookmark.
                break

    await life.use(outside)
    await entity.models.choose_for_memory((await entity.settings()).chat_model)
    outside.queue("You play the cello, and you are allergic to sesame.")  # It echoes two memories.
    await life.say("What do you know of my cello?")
    await life.say("I am learning Portuguese.")
    life.wait(minutes=1)
    outside.queue("This cannot be read, so the job waits to be tried again.")
    await entity.refining.drain()
    await life.say("Dr Vantongeren has changed my migraine tablets.")
    for number in range(1, 11):  # Enough for one more summary.
        await life.tell(f"I read chapter {number} of Middlemarch.")
    # This one comes only once in 6,000 tokens, which would double the fixtures.
    await jobs.add(me.id, [(await life.messages())[-1].id], "reflect", life.clock.now())

    reach = await entity.herald.reach(me)
    await entity.herald.save_reach(replace(reach, webhook=outside.webhook.url, quiet_from=time(23)))
    await life.say("Remind me to post the parcel in 10 minutes.")
    life.wait(minutes=11)
    await entity.herald.speak()

    hobby = await memory(life, "play the cello")
    await jobs.add(me.id, hobby.sources[:1], "reindex", life.clock.now())
    outside.queue(Reply("Half of a reply", gate=threading.Event(), gate_after=2))
    cut = (await entity.conversation.send(me, "Tell me a long story.")).reply
    await eventually(lambda: is_writing(life, outside))
    await bring(life, ANOTHER_EXPORT, "export.jsonl", sam, settle=False)
    await bring(life, [chatgpt("I live in Ghent.", id="c2")], "more.json", sam, settle=False)
    await entity.conversation.record(me, "I am allergic to walnuts.")
    return cut.id


async def is_writing(life, outside):
    return "long story" in outside.requests[-1]["messages"][-1]["content"]


async def live(store, outside):
    """Returns the facts, and a dump taken while a reply is being written, as a crash would leave it."""
    embedder = MiniLM()
    await embedder.prepare()
    senses = surroundings(outside.variables)
    async with open_life(store.folder, embedder, ManualClock(START), senses, store.url) as life:
        await settle_in(life, outside)
        await talk(life)
        undoable = await correct(life)
        await keep_private(life)
        sam = await admit_sam(life)
        tokens = {
            each.id: await life.entity.credentials.new_token(each, "An editor") for each in (life.me, sam)
        }
        interrupted = await leave_work_waiting(life, sam, outside)

        def asks(person, text, finds, lacks):
            return {"person": person.id, "text": text, "finds": finds, "lacks": lacks}

        facts = {
            "now": life.clock.now().isoformat(),
            "origin": outside.origin,
            "people": {
                person.id: {"username": username, "password": PASSWORD, "token": tokens[person.id]}
                for person, username in [(life.me, "noor"), (sam, "sam")]
            },
            "questions": [
                asks(life.me, "Where do I live?", ["Porto", "sesame"], ["penicillin"]),
                asks(life.me, "Which seats do I prefer?", ["aisle"], []),
                asks(life.me, "What colour is my bicycle?", ["orange"], ["is green"]),
                asks(life.me, "I have to send an invoice for Marit.", ["timesheet", "Bergen"], []),
                asks(life.me, "When do the bins go out, and what car is there?", ["Thursday"], ["Saab"]),
                asks(sam, "What car do I drive?", ["Saab", "penicillin"], ["sesame"]),
            ],
            "erased": {"words": "Quillfeather", "beside": "The flat had a blue door."},
            "local_only": [
                {"words": "Vantongeren", "question": "Which doctor do I go to for headaches?"},
                {"words": "Zanzibar", "question": "How much money do I owe?"},
            ],
            "pages": {
                "/settings": "An editor",
                "/memory/map": "Home and garden",
                "/memory/shared": "bins go out",
                "/local-only": "Zanzibar",
                "/plans": "water the ferns",
                "/you": "invoice",
                "/self": "Lyon",
            },
            "undoable": undoable,
            "waiting": {
                "interrupted": interrupted,
                "unlearnt": {"me": "walnuts", sam.id: "Ghent"},
                "unindexed": [{"person": sam.id, "text": "Skomer", "message": "m1"}],
                "notification": "post the parcel",
                "for_the_model": "chapter 10 of Middlemarch",
            },
        }
        return facts, store.dump()


def check(store, facts):
    tables = store.tables()
    assert not (empty := [name for name, rows in tables.items() if not rows]), empty
    assert not (absent := JOB_KINDS - {job["kind"] for job in tables["jobs"]}), absent
    assert "echo" in {source["kind"] for source in tables["sources"]}
    assert any(job["bulk"] for job in tables["jobs"])
    assert len(tables["people"]) == len(facts["people"])


def write(name, data):
    (HERE / name).write_bytes(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)


def make(kind, scratch, outside):
    facts, dump = asyncio.run(live(kind(scratch / "lived"), outside))
    write(kind.file_name, dump)
    write(f"{kind.name}.facts.json", f"{json.dumps(facts, indent=1)}\n".encode())
    store = Pinned(HERE, kind).copy(scratch / "copy", outside)
    check(store, facts)
    if kind is SqliteStore:
        write("export.jsonl.gz", run("export", "-", *store.flags).encode())
    write(f"{kind.name}.shown.json.gz", json.dumps(showing.everything(store, facts)).encode())


if __name__ == "__main__":
    for kind in KINDS:
        with tempfile.TemporaryDirectory() as scratch, outside_world() as outside:
            make(kind, Path(scratch), outside)
