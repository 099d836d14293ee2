"""Bringing a store up to date, under a lock. The migrations that it lacks commit together."""

from importlib import resources

import asyncpg

from ...engine.model.errors import StoreError
from .address import Address, digest
from .connections import Connection, connect
from .failures import explained
from .translation import Table

_OLDEST_SERVER = 18
"""The first with `casefold`, without which erasure would miss words that it finds in SQLite."""

_VECTOR_SCHEMA = (
    "SELECT nspname FROM pg_extension JOIN pg_namespace AS n ON n.oid = extnamespace WHERE extname = 'vector'"
)
_TABLES = """SELECT relname, array_agg(attname::text ORDER BY attnum),
    array_agg(typname::text ORDER BY attnum), (
        SELECT ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = t.oid AND attnum = ANY(conkey))
        FROM pg_constraint WHERE conrelid = t.oid AND contype IN ('p', 'u') ORDER BY
            EXISTS (SELECT FROM pg_attribute WHERE (attrelid, attnum, attidentity) = (t.oid, conkey[1], 'd')),
            contype, pg_constraint.oid
        LIMIT 1)
    FROM pg_class AS t JOIN pg_attribute ON attrelid = t.oid JOIN pg_type ON pg_type.oid = atttypid
    WHERE relnamespace = to_regnamespace(quote_ident($1)) AND relkind = 'r'
    AND attnum > 0 AND NOT attisdropped
    GROUP BY t.oid, relname ORDER BY t.oid"""
_SAMPLED = {
    *("person", "id", "kind", "state", "status", "role", "model", "message", "memory", "successor"),
    *("source_kind", "source_id", "reply", "reply_to", "replaced_by", "digest"),
}
"""The only text that the planner may sample. Its statistics would otherwise keep copies of erased words."""


def migrations() -> dict[str, str]:
    files = (resources.files("perdure.adapters.postgres") / "migrations").iterdir()
    return {file.name: file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)}


async def migrate(address: Address) -> tuple[str, dict[str, Table]]:
    """Returns the schema that pgvector is in, and the store's tables, each after those that it refers to."""
    connection = await connect(address, lock_timeout="0", enable_seqscan="on")
    try:
        with explained():
            _check_server(connection)
            vector_schema = await connection.fetchval(_VECTOR_SCHEMA) or await _add_pgvector(connection)
            await connection.execute(f'SET search_path = "{address.schema}", "{vector_schema}"')
            await connection.execute(f"SELECT pg_advisory_lock({address.number('migrations')})")
            if missing := await _missing(connection, address):
                async with connection.transaction():
                    await _apply(connection, address, missing)
            return vector_schema, await _tables(connection, address)
    finally:
        connection.terminate()


def _check_server(connection: Connection) -> None:
    if (version := connection.get_server_version().major) < _OLDEST_SERVER:
        raise StoreError(f"Perdure needs PostgreSQL {_OLDEST_SERVER} or later, and this is {version}.")
    if connection.get_settings().server_encoding != "UTF8":
        raise StoreError("The PostgreSQL database must have the encoding UTF8. Create one that does.")


async def _add_pgvector(connection: Connection) -> str:
    try:
        await connection.execute(
            f"SELECT pg_advisory_xact_lock({digest('pgvector')}); CREATE EXTENSION IF NOT EXISTS vector"
        )
    except asyncpg.InsufficientPrivilegeError:
        raise StoreError(
            "The database lacks pgvector. As a superuser, run in it: CREATE EXTENSION vector"
        ) from None
    except (asyncpg.FeatureNotSupportedError, asyncpg.UndefinedFileError):
        raise StoreError("pgvector is not installed on the PostgreSQL server. Install it there.") from None
    return str(await connection.fetchval(_VECTOR_SCHEMA))


async def _missing(connection: Connection, address: Address) -> dict[str, str]:
    known, tables = migrations(), await _tables(connection, address)
    ours = "migrations" in tables and "name" in tables["migrations"].columns
    done = {row[0] for row in await connection.fetch("SELECT name FROM migrations")} if ours else set[str]()
    if tables and min(known) not in done:
        raise StoreError(
            f"The schema {address.schema} holds tables that are not Perdure's. Nothing was changed. "
            "Name another with ?schema=NAME in the database URL."
        )
    if done - known.keys():
        raise StoreError(
            "The database was written by a newer Perdure. Upgrade to open it. Nothing was changed."
        )
    return {name: script for name, script in known.items() if name not in done}


async def _apply(connection: Connection, address: Address, missing: dict[str, str]) -> None:
    await connection.execute(f"SELECT pg_advisory_xact_lock({address.number()})")  # Running servers pause.
    if not await connection.fetchval("SELECT 1 FROM pg_namespace WHERE nspname = $1", address.schema):
        await connection.execute(f'CREATE SCHEMA "{address.schema}"')
    for name, script in missing.items():
        await connection.execute(script)
        await connection.execute("INSERT INTO migrations VALUES ($1)", name)
    await connection.execute(
        "".join(
            f"ALTER TABLE {name} ALTER {column} SET STATISTICS 0;"
            for name, table in (await _tables(connection, address)).items()
            for column, kind in table.columns.items()
            if kind in ("text", "bytea", "halfvec") and column not in _SAMPLED
        )
    )


async def _tables(connection: Connection, address: Address) -> dict[str, Table]:
    return {
        name: Table(dict(zip(columns, kinds, strict=True)), identity or ())
        for name, columns, kinds, identity in await connection.fetch(_TABLES, address.schema)
    }
