"""A real PostgreSQL with pgvector: one for each test process, started on first use, on a private socket."""

import atexit
import functools
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

PLACES = [Path(__file__).parents[2] / ".venv/postgres/bin", Path("/opt/perdure-test-postgres/bin")]
"""Where `make postgres` installs it."""

_EMPTY = """SET session_replication_role = replica; DO $$ DECLARE each record; BEGIN
    FOR each IN SELECT oid::regclass AS name, relkind FROM pg_class
        WHERE relnamespace = to_regnamespace('{schema}') AND relkind IN ('r', 'S') AND relname != 'migrations'
    LOOP
        IF each.relkind = 'r' THEN EXECUTE 'DELETE FROM ' || each.name;
        ELSE PERFORM setval(each.name, 1, false); END IF;
    END LOOP;
END $$"""


class Options:
    everywhere = False
    """Whether every test's entity lives in PostgreSQL, as `--postgres` asks."""
    required = False


class Server:
    def __init__(self, programs):
        self.programs = programs
        self.folder = Path(tempfile.mkdtemp(prefix="perdure-pg-"))
        self.url = f"postgresql://postgres@/postgres?host={self.folder}"
        self._lent, self._used = {}, []
        self._as = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self._as |= {"user": "nobody", "group": 65534, "extra_groups": []}
        setup = ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale"]
        made = subprocess.run(
            [programs / "initdb", *setup, "data"], capture_output=True, text=True, **self._as
        )
        assert made.returncode == 0, made.stderr
        self.start()

    def start(self):
        settings = ["--listen_addresses=", "--fsync=off", "--max_locks_per_transaction=512"]
        with (self.folder / "log").open("a") as log:
            command = [self.programs / "postgres", "-D", "data", "-k", self.folder, *settings]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as)
        while subprocess.run(
            [self.programs / "pg_isready", "-q", "-h", self.folder, "-U", "postgres"]
        ).returncode:
            assert self._process.poll() is None, (self.folder / "log").read_text()
            time.sleep(0.05)

    def stop(self, how=signal.SIGINT):
        self._process.send_signal(how)
        self._process.wait()

    def remove(self):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder)

    def new_url(self):
        """Of a schema that does not exist yet."""
        return f"{self.url}&schema=test_{secrets.token_hex(6)}"

    def url_for(self, folder):
        """Of an empty store, and the same again for the same folder until it is released."""
        if folder not in self._lent:
            self._lent[folder] = self._emptied(self._used.pop()) if self._used else self.new_url()
        return self._lent[folder]

    def release(self, *folders):
        self._used += [self._lent.pop(each) for each in folders or list(self._lent) if each in self._lent]

    def _emptied(self, url):
        """Which is ten times quicker than making its tables again."""
        self.sql(_EMPTY.format(schema=url.rpartition("=")[2]))
        return url

    def sql(self, *statements):
        """Run these as an operator would, and return what they print."""
        command = [self.programs / "psql", "-XAtq", "-v", "ON_ERROR_STOP=1", self.url]
        command += [word for statement in statements for word in ("-c", statement)]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout


@functools.cache
def server():
    named = os.environ.get("PERDURE_TEST_POSTGRES")
    for programs in [Path(named)] if named else PLACES:
        if (programs / "postgres").exists():
            started = Server(programs)
            atexit.register(started.remove)
            return started
    give_up = pytest.fail if Options.required or Options.everywhere or named else pytest.skip
    return give_up("There is no PostgreSQL to test with. Run `make postgres`.")


def release(*folders):
    """Let other tests have the stores of these folders, or of all."""
    if server.cache_info().currsize:
        server().release(*folders)


def url_if_asked(folder):
    return server().url_for(folder) if Options.everywhere else ""


def rows_if_asked(folder):
    """With `--postgres`, every row of this folder's store, to be searched as SQLite's file is."""
    if not Options.everywhere:
        return b""
    schema = url_if_asked(folder).rpartition("=")[2]
    return server().sql(f"SELECT schema_to_xml('{schema}', false, true, '')").encode()
