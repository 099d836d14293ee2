"""The two schemas say the same, and a database that will not do is refused."""

import asyncio
import sys
import unicodedata
from importlib import resources

import pytest

from perdure.adapters.postgres.address import Address
from perdure.adapters.postgres.schema import migrations
from perdure.adapters.postgres.store import open_store
from perdure.adapters.sqlite import store as sqlite
from perdure.engine.language.words import fold
from perdure.engine.model.erasure import literal
from perdure.engine.model.errors import StoreError


def test_every_sqlite_migration_has_a_counterpart():
    names = {file.name for file in (resources.files("perdure.adapters.sqlite") / "migrations").iterdir()}
    assert set(migrations()) == {"0000_functions.sql", *names}


async def test_both_have_the_same_tables_columns_indexes_and_triggers(life, tmp_path):
    async with sqlite.open_store(tmp_path / "file", durable=False) as store:
        columns = await store.database.read.all(
            """SELECT t.name, c.name, c."notnull" OR c.pk
            FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table' AND t.name NOT LIKE '%keywords%' AND t.name NOT LIKE 'sqlite%'
            ORDER BY t.name, cid"""
        )
        named = await store.database.read.all(
            "SELECT name FROM sqlite_master WHERE type IN ('index', 'trigger') AND sql IS NOT NULL"
        )
        links = await store.database.read.all(
            """SELECT t.name, f."table" FROM sqlite_master AS t, pragma_foreign_key_list(t.name) AS f
            WHERE f.seq = 0 AND on_delete = 'CASCADE'"""
        )
    read, here = life.store.database.read, "to_regnamespace(current_schema())"
    theirs = await read.all(
        f"""SELECT relname, attname, attnotnull FROM pg_class AS t JOIN pg_attribute ON attrelid = t.oid
        WHERE relnamespace = {here} AND relkind = 'r' AND attnum > 0 AND attname != 'rowid'
        AND NOT attisdropped
        AND relname NOT LIKE '%keywords' AND relname != 'migrations' ORDER BY relname, attnum"""
    )
    assert list(map(tuple, theirs)) == list(map(tuple, columns))
    theirs = await read.all(
        f"""SELECT relname FROM pg_class WHERE relnamespace = {here}
        UNION SELECT tgname FROM pg_trigger JOIN pg_class AS t ON t.oid = tgrelid
        WHERE relnamespace = {here}"""
    )
    assert {row[0] for row in named} - {row[0] for row in theirs} == set()
    theirs = await read.all(
        f"""SELECT conrelid::regclass::text, confrelid::regclass::text FROM pg_constraint
        WHERE connamespace = {here} AND confdeltype = 'c'"""
    )
    assert sorted(map(tuple, theirs)) == sorted(map(tuple, links))


@pytest.mark.parametrize("function", [fold, literal])
async def test_the_database_compares_text_as_the_engine_does(life, function):
    every = (chr(code) for code in range(1, sys.maxunicode + 1))
    texts = [f"A{each}e" for each in every if unicodedata.category(each) not in ("Cn", "Co", "Cs", "Lo")]
    texts += ["ΟΔΌΣ οδός", "İSTANBUL Straße", "E\u0301\u0323 \\*it’s\\*", "한국어 ｶﾞ ที่นี่", "ÆŒØŁĐ ǿ"]
    rows = await life.store.database.read.all(
        f"SELECT {function.__name__}(t) FROM unnest(?::text[]) AS t", [texts]
    )
    assert [text for text, (found,) in zip(texts, rows, strict=True) if found != function(text)] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("INSERT INTO {}.migrations VALUES ('9999.sql')", "newer Perdure"),
        ("DROP TABLE {}.migrations", "not Perdure's"),
    ],
)
async def test_a_store_that_is_not_ours_to_read_is_refused(postgres, change, cause):
    url = postgres.new_url()
    async with open_store(url):
        pass
    postgres.sql(change.format(Address.parse(url).schema))
    with pytest.raises(StoreError, match=cause):
        async with open_store(url):
            pass


async def test_servers_that_start_together_migrate_once(postgres):
    async def start(url):
        async with open_store(url) as store:
            return await store.database.read.value("SELECT count(*) FROM migrations")

    assert await asyncio.gather(*map(start, [postgres.new_url()] * 3)) == [len(migrations())] * 3


async def test_an_ordinary_user_needs_only_to_have_pgvector_added(postgres):
    postgres.sql("CREATE USER plain", "CREATE DATABASE plain OWNER plain")
    url = postgres.url.replace("postgres@/postgres", "plain@/plain")
    with pytest.raises(StoreError, match="CREATE EXTENSION vector"):
        async with open_store(url):
            pass
    postgres.sql(r"\connect plain", "CREATE EXTENSION vector")
    async with open_store(url) as store:
        await store.check()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:hunter2@/db?host={}", "not PostgreSQL's"),
        ("postgresql://postgres:hunter2@/postgres?host={}&port=hunter2", "cannot be read"),
        ("postgresql://postgres:hunter2@/postgres?host={}/nowhere", "cannot be reached"),
        ("postgresql://hunter2:hunter2@/postgres?host={}", "user or password"),
        ("postgresql://postgres@/hunter2?host={}", "no database"),
        ("postgresql://postgres@/postgres?host={}&schema=Hunter2;", "lower-case"),
    ],
)
async def test_a_bad_url_is_explained_and_never_repeated(postgres, url, cause):
    with pytest.raises(StoreError, match=cause) as refusal:
        async with open_store(url.format(postgres.folder)):
            pass
    assert "hunter2" not in str(refusal.value).lower()
    assert refusal.value.__cause__ is None
