"""What each release stored opens whole with today's code. Today's may show more, but never less."""

import gzip
import html
import re
import subprocess
import time
from collections import defaultdict

import pytest
from releases import showing
from releases.running import bearer, eventually, json_lines, outside_world, run, served
from releases.showing import as_known_to, exported
from releases.stores import KINDS, PINNED, RELEASES, Pinned, PostgresStore, SqliteStore

from support.command import COMMAND
from support.reading import MISJUDGED


@pytest.fixture(autouse=True)
def world():
    with outside_world() as server:
        yield server


def case(value, kind, id):
    return pytest.param(value, id=id, marks=[pytest.mark.postgres] if kind is PostgresStore else [])


@pytest.fixture(params=[case(pinned, pinned.kind, str(pinned)) for pinned in PINNED])
def pinned(request):
    return request.param


@pytest.fixture
def store(pinned, tmp_path, world):
    return pinned.copy(tmp_path, world)


def lost(old_records, new_records):
    """The old records that are not among the new. A memory may have gone cold, unless its owner chose it."""
    unclaimed = defaultdict(list)
    for record in new_records:
        unclaimed[record["type"], record.get("id")].append(record)
    missing = []
    for old in old_records:
        forms = [old]
        if old["type"] == "memory" and old["state"] == "live" and not (old["pinned"] or old["edited"]):
            forms.append({**old, "state": "cold"})
        candidates = unclaimed[old["type"], old.get("id")]
        if found := next((new for new in candidates if as_known_to(old, new) in forms), None):
            candidates.remove(found)
        else:
            missing.append(old)
    return missing


def keys(value, path=""):
    """The path of every key, at any depth."""
    if isinstance(value, dict):
        return {each for key in value for each in (f"{path}.{key}", *keys(value[key], f"{path}.{key}"))}
    return {each for item in value for each in keys(item, path)} if isinstance(value, list) else set()


def texts(records, type):
    return "\n".join(record["text"] for record in records if record["type"] == type)


def test_a_fixture_has_rows_in_every_table(store):
    tables = store.tables()
    assert {"messages", "memories", "jobs"} <= tables.keys()
    assert [name for name, rows in tables.items() if not rows] == []


@pytest.mark.slow
def test_all_that_the_release_showed_is_still_shown(pinned, store):
    facts, then = pinned.facts, pinned.shown
    now = showing.everything(store, facts)

    assert now["people"] == then["people"]
    for person in facts["people"]:
        assert lost(then["exports"][person], now["exports"][person]) == []
        cold = {record["id"] for record in exported(store, person) if record.get("state") == "cold"}
        for name, old_items in then["lists"][person].items():
            listed = {item["id"]: item for item in now["lists"][person][name]}
            kept = [old for old in old_items if old["id"] not in cold]
            assert [as_known_to(old, listed.get(old["id"])) for old in kept] == kept

    assert keys(then["recalls"]) <= keys(now["recalls"])
    for question, answer in zip(facts["questions"], now["recalls"], strict=True):
        context = "\n".join(item["text"] for item in answer["used"])
        assert [words for words in question["finds"] if words not in context] == [], question
        assert [words for words in question["lacks"] if words in context] == [], question


@pytest.mark.slow
def test_a_rebuild_carries_on_and_keeps_corrections_and_erasures(pinned, store, world):
    facts = pinned.facts
    run("rebuild", *store.flags)
    assert not world.requests
    run("rebuild", "--with-model", "--restart", "--yes", *store.flags)
    records = exported(store)
    for each in facts["undoable"]:
        assert corrected_field(records, each) == each["new"]
    assert facts["erased"]["words"] not in str(records)
    assert facts["erased"]["beside"] in texts(records, "message")
    assert world.requests
    assert [each for each in facts["local_only"] if each["words"] in str(world.requests)] == []


def memories(records):
    return {each["id"]: each for each in records if each["type"] == "memory"}


def first_chapter(records):
    """The first release had each chapter retire the one before."""
    return next(m for m in memories(records).values() if m["text"] == "I read chapter 1 of Middlemarch.")


def check_read_again(then, now):
    """Nothing has gone, what the person decided stands, and the first release's mistakes are put right."""
    old, new = memories(then), memories(now)
    assert old.keys() <= new.keys()
    for id, memory in old.items():
        assert new[id]["critical"] or not memory["critical"], memory
        if memory["pinned"] or memory["edited"] or memory["muted"]:
            assert {**as_known_to(memory, new[id]), "state": ""} == {**memory, "state": ""}
    by_text = {each["text"]: each for each in new.values()}
    assert by_text["I am allergic to sesame."]["attribute"] == "allergy"
    assert by_text["I live in Leeds."]["state"] == "superseded"
    assert first_chapter(now)["successor"] != first_chapter(then)["successor"]
    assert by_text["Noor and I keep coming back to brief."]["state"] == "cold"


@pytest.mark.slow
def test_reading_again_ends_the_same_though_it_is_killed_halfway(pinned, store, world, tmp_path):
    undisturbed = pinned.copy(tmp_path / "undisturbed", world)
    run("rebuild", *undisturbed.flags)
    check_read_again(pinned.shown["exports"]["me"], exported(undisturbed))
    assert first_chapter(exported(undisturbed))["state"] != "superseded"

    run("people", *store.flags)  # This migrates it.
    waiting = "SELECT key FROM jobs WHERE (person, kind) = ('me', 'reread')"
    with subprocess.Popen([*COMMAND, "rebuild", *map(str, store.flags)]) as process:
        while process.poll() is None and len(store.query("SELECT message FROM readings")) < 20:
            time.sleep(0.01)
        process.kill()
    assert store.query(waiting)
    store.execute("UPDATE jobs SET not_before = 0 WHERE kind = 'reread'")  # As when its lease has run out.
    run("rebuild", *store.flags)
    assert store.query(waiting) == []
    assert memories(exported(store)) == memories(exported(undisturbed))


@pytest.mark.slow
def test_a_server_carries_on_where_the_release_stopped(pinned, store, world):
    """One server for all of it, since starting takes longer than the rest."""
    facts = pinned.facts
    with served("serve", *store.flags) as client:
        check_waiting_jobs_are_done(pinned, store, world)
        eventually(lambda: not store.query("SELECT key FROM jobs WHERE kind IN ('reread', 'refile')"))
        check_read_again(pinned.shown["exports"]["me"], exported(store))
        for person, secrets in facts["people"].items():
            plans = client.get("/api/v1/plans", headers=bearer(secrets["token"])).json()["items"]
            assert bool(plans) == bool(pinned.shown["lists"][person]["plans"])
            assert sign_in(client, secrets).status_code == 303
        check_local_only_is_withheld(facts, client, world)
        check_pages_and_undo(facts, store, client)


def check_waiting_jobs_are_done(pinned, store, world):
    waiting, then = pinned.facts["waiting"], pinned.shown["exports"]
    for person, words in waiting["unlearnt"].items():
        assert words not in texts(then[person], "memory")
        eventually(lambda person=person, words=words: words in texts(exported(store, person), "memory"))
    for question in waiting["unindexed"]:
        assert question["message"] in showing.recalled(store, question, pinned.facts["now"])["ranked"]
    eventually(lambda: waiting["for_the_model"] in str(world.requests))
    eventually(lambda: waiting["notification"] in str(world.webhook.received))
    [reply] = [each for each in exported(store) if each.get("id") == waiting["interrupted"]]
    assert reply["status"] in ("stopped", "failed")


def check_local_only_is_withheld(facts, client, world):
    headers = bearer(facts["people"]["me"]["token"])
    for private in facts["local_only"]:
        for call in ("recall", "say"):
            answer = client.post(f"/api/v1/{call}", json={"text": private["question"]}, headers=headers)
            assert private["words"] not in answer.raise_for_status().text
        assert private["question"] in str(world.requests)
        assert private["words"] not in str(world.requests)


def check_pages_and_undo(facts, store, client):
    """The pages are not public, but nothing else shows these things or undoes."""
    sign_in(client, facts["people"]["me"])
    for page, words in facts["pages"].items():
        assert words in client.get(page).text, page
    for each in facts["undoable"]:
        assert undo(client, each).is_success, each
    records = exported(store)
    for each in facts["undoable"]:
        assert corrected_field(records, each) == each["old"]


def sign_in(client, secrets):
    client.headers["Origin"] = str(client.base_url)
    return client.post("/sign-in", data={name: secrets[name] for name in ("username", "password")})


def corrected_field(records, correction):
    place = (correction["type"], correction["id"])
    [record] = [each for each in records if (each["type"], each.get("id")) == place]
    return record[correction["field"]]


def undo(client, correction):
    if correction["undo"] == "plan":
        page = client.get("/", params={"at": correction["key"]}).text
        [address] = re.findall(rf'"(/plans/undo\?[^"]*{re.escape(correction["key"])}[^"]*)"', page)
        return client.post(html.unescape(address))
    address = {"memory": "/memory/undo", "map": "/memory/map/undo"}[correction["undo"]]
    return client.post(address, data={"key": correction["key"]})


@pytest.mark.parametrize("kind", [case(kind, kind, kind.name) for kind in KINDS])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.slow
def test_an_old_export_comes_in_whole(release, kind, tmp_path):
    export, store = gzip.decompress((release / "export.jsonl.gz").read_bytes()).decode(), kind(tmp_path)
    run("import", "-", "--no-wait", *store.flags, stdin=export)
    assert lost(json_lines(export)[1:-1], exported(store)) == []
    run("tick", *store.flags)
    check_read_again(json_lines(export)[1:-1], exported(store))


@MISJUDGED
@pytest.mark.slow
def test_no_later_chapter_retires_the_first_in_an_old_export(tmp_path):
    export, store = gzip.decompress((RELEASES[0] / "export.jsonl.gz").read_bytes()), SqliteStore(tmp_path)
    run("import", "-", "--no-wait", *store.flags, stdin=export.decode())
    run("tick", *store.flags)
    assert first_chapter(exported(store))["state"] != "superseded"


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.postgres
def test_an_old_sqlite_store_moves_to_postgres_whole(release, tmp_path, world):
    pinned, target = Pinned(release, SqliteStore), PostgresStore(tmp_path)
    pinned.copy(tmp_path, world)
    run("move", *target.flags)
    for person, records in pinned.shown["exports"].items():
        assert lost(records, exported(target, person)) == []
