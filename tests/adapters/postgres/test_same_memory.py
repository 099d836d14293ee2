"""PostgreSQL remembers, forgets and recalls as SQLite does."""

import asyncio
import re
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.adapters.postgres.address import Address
from perdure.adapters.postgres.database import PostgresQueries
from perdure.adapters.postgres.dialect import PostgresDialect
from perdure.adapters.postgres.moving import move
from perdure.cli.main import perdure
from perdure.engine.model.connection import Connection
from perdure.engine.model.embedding import MULTILINGUAL
from perdure.engine.model.errors import StoreError
from perdure.engine.model.settings import Settings
from perdure.evals.suites import hypotheses
from perdure.evals.trial import PRODUCT, run
from support.life import open_life

STORY = [
    "I live in Leeds.",
    "My sister Inês keeps bees in Zanzibar.",
    "I'm allergic to sesame.",
    "Remind me on Friday to call the dentist.",
    "I prefer window seats.",
    "We moved to Porto last week.",
    "When I ask for a summary, always use three bullet points.",
]
QUESTIONS = ["Where do I live?", "What does Inês keep?", "Book me a flight", "What have I got planned?"]


async def live(life):
    for number, text in enumerate(STORY):
        await life.tell(text, id=f"m{number}")
        await life.later(days=1)


async def recalled(life):
    receipts = [await life.receipt(question) for question in QUESTIONS]
    return [(receipt.prompt, receipt.ranked) for receipt in receipts]


@pytest.mark.parametrize("scenario", hypotheses(), ids=lambda scenario: scenario.name)
async def test_the_hypotheses_hold(postgres, scenario):
    outcome = (await run(scenario, LexicalEmbedder(), database_url=postgres.url)).outcomes[PRODUCT]
    assert outcome.findings
    assert outcome.failures == []


async def test_the_same_life_gives_the_same_prompts_wherever_its_vectors_are_scanned(
    life, tmp_path, monkeypatch
):
    async with open_life(tmp_path / "file", database_url="") as twin:
        await live(twin)
        await live(life)
        assert await recalled(life) == await recalled(twin)
        monkeypatch.setattr(PostgresDialect.scanner, "most_passages", 3)
        assert await recalled(life) == await recalled(twin)


async def test_a_moved_store_recalls_the_same_and_carries_on(tmp_path, url):
    async with open_life(tmp_path, database_url="") as old:
        await live(old)
        reply = await old.say("Where does my sister keep bees?")
        await old.finish(await old.entity.conversation.edit(old.me, "m4", "I prefer aisle seats."))
        before = await recalled(old), await old.messages(), await old.store.receipts.get("me", reply.id)
    await move(tmp_path, url)
    async with open_life(tmp_path, clock=old.clock, database_url=url) as new:
        assert (
            await recalled(new),
            await new.messages(),
            await new.store.receipts.get("me", reply.id),
        ) == before
        await new.say("My brother Tom has a heron.")
        await new.later(days=1)
        assert "My brother Tom has a heron." in await new.texts()
        with pytest.raises(StoreError, match="already in use"):
            await move(tmp_path, url)
        assert await new.entity.history.search(new.me, "heron")


async def test_erased_words_leave_every_table_at_once_and_the_files_once_they_are_rewritten(
    life, postgres, url
):
    tables = [f"{Address.parse(url).schema}.{name}" for name in life.store.database.tables]
    files = f"""SELECT pg_relation_filepath(oid) FROM pg_class
        WHERE relnamespace = '{Address.parse(url).schema}'::regnamespace AND relkind IN ('r', 'i')"""

    def in_tables():
        return "zanzibar" in postgres.sql(*(f"TABLE {table}" for table in tables)).lower()

    def in_files():
        paths = postgres.sql("CHECKPOINT", files).split()
        return any(b"zanzibar" in (postgres.folder / "data" / path).read_bytes().lower() for path in paths)

    await live(life)
    await life.say("Where does my sister keep bees?")
    postgres.sql(f"ANALYZE {', '.join(tables)}")
    assert in_tables() and in_files()
    await life.entity.forgetting.erase(
        life.me, await life.entity.forgetting.preview_text(life.me, "ZANZIBAR")
    )
    assert not in_tables()
    assert "zanzibar" not in postgres.sql("SELECT * FROM pg_stats WHERE schemaname LIKE 'test%'").lower()
    postgres.sql(f"VACUUM FULL {', '.join(tables)}")
    assert not in_files()


async def test_every_statement_of_a_life_names_its_person(life, monkeypatch):
    """But for the queues, which say whose turn it is, and what others have shared."""
    personal = await life.store.database.read.dialect.personal_tables(life.store.database.read)
    statements = set()
    for name in ("all", "run_many"):
        real = getattr(PostgresQueries, name)
        monkeypatch.setattr(
            PostgresQueries,
            name,
            lambda self, sql, *rest, real=real: statements.add(sql) or real(self, sql, *rest),
        )
    await live(life)
    reply = await life.say("Where does my sister keep bees?")
    await life.finish(await life.entity.conversation.edit(life.me, reply.reply_to, "Where do I live?"))
    await life.entity.forgetting.erase(life.me, await life.entity.forgetting.preview_text(life.me, "Porto"))
    scoped = re.compile(r"person(, [\w., ]+\))?\s+= \(?[?:]|INSERT .*(VALUES|SELECT \?)", re.DOTALL)
    queues = re.compile(
        r"SELECT (DISTINCT )?person FROM|(review|wake)_at <= |WHERE check_ins|person != |id FROM people LEFT"
        r"|m\.(muted|edited) AND m\.kind != 'facet' AND NOT EXISTS"
    )
    touching = [
        sql for sql in statements if re.search(rf"(FROM|INTO|UPDATE|JOIN) ({'|'.join(personal)})\b", sql)
    ]
    assert len(touching) > 80
    assert [sql for sql in touching if not scoped.search(sql) and not queues.search(sql)] == []


async def command(*arguments, env=None):
    return await asyncio.to_thread(CliRunner().invoke, perdure, arguments, env=env)


async def test_the_commands_follow_the_url(tmp_path, url, minilm):
    async with open_life(tmp_path, database_url="") as old:
        await old.tell("The spare key is under the blue pot.")
    assert (await command("move", "--database-url", url, "--data-dir", str(tmp_path))).exit_code == 0
    env = {
        "PERDURE_DATABASE_URL": url,
        "PERDURE_DATA_DIR": str(tmp_path / "elsewhere"),
        "PERDURE_DETECT": "off",
    }
    erased = await command("forget", "blue pot", "--yes", env=env)
    assert "spare key" in erased.stdout
    assert "PostgreSQL's own files" in erased.stderr
    assert "pg_dump" in (await command("backup", env=env)).stderr
    assert list((tmp_path / "elsewhere").iterdir()) == []


async def test_a_move_keeps_the_targets_settings_and_says_what_it_could_not(tmp_path, url):
    here, there = (Connection(name, "openai", "http://127.0.0.1:9/v1") for name in ("here", "there"))
    async with open_life(tmp_path, database_url="") as old:
        await old.tell("Hello")
        await old.store.settings.save(Settings(), Settings("Wren", "Terse.", connections=(here,)))
    async with open_life(tmp_path, database_url=url) as target:
        await target.store.settings.save(Settings(), Settings("Juno", connections=(there,)))
        await target.store.settings.change_embedder(MULTILINGUAL)
        await target.entity.save_person(replace(target.me, name="Noor"))
    moved = await command("move", "--database-url", url, "--data-dir", str(tmp_path))
    assert "in PostgreSQL: connections, name." in moved.stdout
    assert "history: embedder, people's names" in moved.stdout
    async with open_life(tmp_path, database_url=url) as new:
        assert await new.entity.settings() == Settings("Juno", "Terse.", connections=(here, there))


async def test_a_missing_driver_is_named(tmp_path, url, monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(StoreError, match=r"\[postgres\]"):
        async with open_life(tmp_path, database_url=url):
            pass
