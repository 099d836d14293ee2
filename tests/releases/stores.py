"""Each release's folder, and working copies of the stores in it."""

import gzip
import json
import secrets
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from support import postgres


class SqliteStore:
    name, file_name = "sqlite", "sqlite.db.gz"
    url = ""

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.flags = ["--data-dir", folder]
        self._file = folder / "perdure.db"

    def load(self, dump):
        self._file.write_bytes(dump)

    def dump(self):
        copy = self.folder / "vacuumed.db"
        self.execute(f"VACUUM INTO '{copy}'")
        return copy.read_bytes()

    def execute(self, sql):
        self.query(sql)

    def query(self, sql):
        with closing(sqlite3.connect(self._file, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute(sql)]

    def tables(self):
        """Every table's rows, by its name."""
        names = [row["name"] for row in self.query("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: self.query(f"SELECT * FROM {name}") for name in names}


class PostgresStore:
    """Each has a database of its own, since a dump names its schema."""

    name, file_name = "postgres", "postgres.sql.gz"

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self._server, database = postgres.server(), f"release_{secrets.token_hex(6)}"
        self._server.sql(f"CREATE DATABASE {database}")
        self.folder = folder
        self.url = self._server.url.replace("/postgres?", f"/{database}?")
        self.flags = ["--data-dir", folder, "--database-url", self.url]

    def load(self, dump):
        self._psql(dump)

    def dump(self):
        return self._run("pg_dump", "--no-owner")

    def execute(self, sql):
        return self._psql(f"SET search_path = perdure, public; {sql}".encode())

    def query(self, sql):
        return json.loads(self.execute(f"SELECT coalesce(json_agg(found), '[]') FROM ({sql}) AS found"))

    def tables(self):
        """Every table's rows, by its name."""
        names = [
            row["tablename"] for row in self.query("SELECT * FROM pg_tables WHERE schemaname = 'perdure'")
        ]
        columns = (f"(SELECT coalesce(json_agg(t), '[]') FROM {name} AS t) AS {name}" for name in names)
        return self.query(f"SELECT {', '.join(columns)}")[0]

    def _psql(self, script):
        return self._run("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", script=script)

    def _run(self, program, *flags, script=b""):
        command = [self._server.programs / program, *flags, self.url]
        result = subprocess.run(command, input=script, capture_output=True)
        assert result.returncode == 0, result.stderr.decode()
        return result.stdout


KINDS = [SqliteStore, PostgresStore]


@dataclass(frozen=True)
class Pinned:
    """One store of one release."""

    release: Path
    kind: type

    def __str__(self):
        return f"{self.release.name}-{self.kind.name}"

    @property
    def facts(self):
        """What its maker put there, for the tests to look for."""
        return json.loads((self.release / f"{self.kind.name}.facts.json").read_text("utf-8"))

    @property
    def shown(self):
        """What `showing.everything` gave with the release's own code."""
        return json.loads(gzip.decompress((self.release / f"{self.kind.name}.shown.json.gz").read_bytes()))

    def copy(self, folder, outside):
        """Not yet opened by Perdure. The addresses in it are changed to those of `outside`."""
        store, old = self.kind(folder), self.facts["origin"]
        store.load(gzip.decompress((self.release / self.kind.file_name).read_bytes()))
        store.execute(f"UPDATE reaches SET webhook = '{outside.webhook.url}' WHERE webhook != ''")
        for table, column in {"settings": "value", "channels": "address"}.items():
            store.execute(f"UPDATE {table} SET {column} = replace({column}, '{old}', '{outside.origin}')")
        assert old == outside.origin or old not in str(store.tables())
        return store


RELEASES = sorted(maker.parent for maker in Path(__file__).parent.glob("*/make.py"))
PINNED = [Pinned(release, kind) for release in RELEASES for kind in KINDS]
