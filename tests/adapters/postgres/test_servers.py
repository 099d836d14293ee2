"""Several servers on one store."""

import asyncio
from dataclasses import replace

from perdure.adapters.postgres.broadcast import open_broadcast
from perdure.engine.model.journal import Person
from perdure.engine.runtime.worker import MESSAGE_JOBS
from perdure.evals.servers.report import report
from perdure.evals.servers.run import run
from support.life import eventually
from support.model_server import ModelServer, Reply


async def found(life, person, text):
    """By the index alone. The page's search reads the journal too."""
    recall = life.entity.history.recall
    hits = (await recall.search(person, await recall.query(person, text, life.clock.now()))).hits
    messages = await life.store.journal.get(person.id, [hit.id for hit in hits if hit.matches])
    return [message.text for message in messages.values()]


async def test_one_persons_transaction_holds_up_theirs_and_one_that_runs_alone_but_no_other(life, other):
    noor = await other.entity.person("noor")

    async def alone():
        async with other.store.database.transaction():
            pass

    async with life.store.database.transaction("me"):
        await other.entity.conversation.record(noor, "Hello")
        waiting = [
            asyncio.create_task(each) for each in (other.entity.conversation.record(life.me, "Hi"), alone())
        ]
        done, _ = await asyncio.wait(waiting, timeout=0.3)
        assert not done
    await asyncio.gather(*waiting)


async def test_a_passage_that_commits_after_later_keys_is_still_found(life, other):
    noor = await life.entity.person("noor")
    await life.tell("Good morning")
    [late] = await life.store.journal.append(
        [replace((await life.messages())[0], id="late", text="A heron")], []
    )
    async with other.store.database.transaction("me") as tx:
        [key] = await tx.dialect.new_passage_keys(tx, 1)
        await tx.run(
            "INSERT INTO passages SELECT ?, person, key, 0, 7, 1, 0 FROM messages WHERE id = ?",
            [key, late.id],
        )
        await tx.dialect.file_terms(tx, "keywords", "me", [(key, ["heron"])])
        await life.tell("An egret", person=noor)
        assert await found(life, life.me, "heron") == []
    assert await found(life, life.me, "heron") == ["A heron"]


async def test_a_person_removed_and_begun_again_is_not_served_from_the_old_cache(life, other):
    noor = await life.entity.person("noor")
    await life.tell("I saw a heron", person=noor, id="first")
    assert await found(life, noor, "heron")
    await other.store.accounts.remove("noor", MESSAGE_JOBS)
    await other.store.people.save(Person("noor"))
    await other.tell("I keep bees", person=noor, id="first")
    assert (await life.receipt("Did I see a heron or bees?", noor)).ranked == ("first",)


async def test_a_tick_is_one_servers_at_a_time(life, other):
    async with other.store.claim("tick") as theirs:
        await life.entity.tick()
        assert (theirs, await life.store.sensed.last_tick()) == (True, None)
    await life.entity.tick()
    assert await life.store.sensed.last_tick() == life.clock.now()


async def test_a_reminder_is_given_once_however_many_race_for_it(life, other):
    await life.tell("Remind me in 10 minutes to call the dentist.")
    life.wait(minutes=11)
    await asyncio.gather(*(each.entity.notifications.speak() for each in [life, other] * 3))
    assert sum(message.unprompted for message in await life.messages()) == 1


async def test_a_reply_is_watched_word_by_word_from_another_server(life, other, monkeypatch):
    monkeypatch.setattr("perdure.engine.chat.replies._SAVE_SECONDS", 3_600)  # No draft comes by the store.
    with ModelServer("ollama") as server:
        server.queue(Reply("word " * 60, delay=0.06))
        await life.use(server)
        await life.entity.conversation.send(life.me, "Go on")
        drafts = set()
        async for news in other.entity.history.watch(other.me, 0):
            drafts |= {m.text for m in news if m.status == "writing" and m.text}
            if any(m.role == "assistant" and m.status == "complete" for m in news):
                break
    assert len(drafts) > 3


async def test_a_long_draft_arrives_whole_and_only_for_its_person(life, url):
    draft = replace(await life.tell("Hello"), text="ที่นี่ 🦆 " * 3_000)
    async with open_broadcast(url) as sender, open_broadcast(url) as receiver:
        with receiver.listen("me") as mine, receiver.listen("noor") as hers:

            async def heard():
                sender.publish("me", draft)
                return await mine.next(0.2)

            assert await eventually(heard) == [draft]
            assert await hers.next(0) == []


async def test_a_server_carries_on_when_its_connections_are_cut(life, postgres):
    await life.tell("Before")
    postgres.sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'perdure'"
    )
    await asyncio.sleep(0.05)
    await life.tell("After")
    assert [message.text for message in await life.messages()] == ["Before", "After"]


async def test_killing_one_of_two_processes_loses_and_repeats_nothing(postgres):
    figures = await run(postgres.url, [10], exchanges=1)
    assert (figures.audit.lost.total(), figures.audit.repeated.total()) == (0, 0), report(figures)
    assert figures.timings[0].messages == 10 * 5
    assert "| 10 " in report(figures)
    assert "scratch" not in postgres.sql("SELECT nspname FROM pg_namespace")
