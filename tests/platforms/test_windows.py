"""What Windows does differently, imitated as far as another system can."""

import ast
import asyncio
import errno
import logging
import mimetypes
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import httpx
import pytest
from starlette.applications import Starlette

from perdure.adapters import busy_files
from perdure.adapters.importers.files import LocalExportFiles
from perdure.adapters.sqlite import guard
from perdure.adapters.sqlite.backup_files import KEPT, BackupFolder, move_durably, uri_of
from perdure.cli.logs import is_news
from perdure.web import server
from perdure.web.static_files import static_files
from support.command import environment

ROOT = Path(__file__).parents[2]
WINDOWS = SimpleNamespace(platform="win32")
UNIX_MODULES = {"fcntl", "grp", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty", "uvloop"}
UNIX_CALLS = {"add_signal_handler", "add_reader", "add_writer", "fork", "getuid", "geteuid", "killpg"}


def unportable(node):
    match node:
        case ast.Import(names):
            return any(each.name in UNIX_MODULES for each in names)
        case ast.ImportFrom(module, level=0):
            return module in UNIX_MODULES
        case ast.FormattedValue(format_spec=spec) if spec:
            return re.search(r"%[-_^0klPs]", ast.unparse(spec))
        case ast.Call(ast.Attribute(attr=name), arguments, keywords):
            named = {each.arg for each in keywords}
            if name == "strftime":
                return re.search(r"%[-_^0klPs]", ast.unparse(node))
            mode = getattr(arguments[0], "value", None) if arguments else None
            is_text = (
                "text" in named and name in ("run", "Popen"),
                (name, len(arguments)) in (("read_text", 0), ("write_text", 1)),
                name == "open" and mode in ("r", "w", "a", "x", "r+", "w+"),
            )
            return name in UNIX_CALLS or (any(is_text) and "encoding" not in named)
    return False


@pytest.mark.parametrize("line", ["import fcntl", "f'{day:%-d}'", "file.read_text()", "file.open('w')"])
def test_the_search_finds_what_windows_lacks(line):
    assert any(map(unportable, ast.walk(ast.parse(line))))


@pytest.mark.slow
def test_the_source_needs_no_unix_module_date_flag_or_default_encoding():
    folders = ("adapters", "api", "cli", "engine", "evals", "senses", "web")
    found = [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in (ROOT / "run.py", *(file for name in folders for file in (ROOT / name).rglob("*.py")))
        for node in ast.walk(ast.parse(file.read_bytes()))
        if unportable(node)
    ]
    pages = (ROOT / "web/templates").rglob("*.html")
    found += [
        page.name for page in pages if re.search(r"strftime\([^)]*%[-_^0klPs]", page.read_text("utf-8"))
    ]
    assert found == []


async def test_no_static_file_takes_its_type_from_the_registry(monkeypatch):
    folder = ROOT / "web/static"
    samples = {file.suffix: file.relative_to(folder) for file in folder.rglob("*.*")}
    mimetypes.init()
    for suffix in samples:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-registry")
    transport = httpx.ASGITransport(Starlette(routes=[static_files()]))
    async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1/static/") as client:
        kinds = {end: (await client.get(str(file))).headers["content-type"] for end, file in samples.items()}
    assert kinds[".js"].startswith("text/javascript")
    assert not any("registry" in kind for kind in kinds.values())


def test_time_zones_need_no_system_database():
    code = "from perdure.engine.model.journal import parse_zone; parse_zone('Asia/Kolkata')"
    subprocess.run([sys.executable, "-c", code], env=environment(PYTHONTZPATH=""), check=True)


@pytest.fixture
def held_open(monkeypatch):
    """For each name, how many more times it can be neither replaced nor deleted."""
    times = {}

    def refusing(change):
        def attempt(*paths, **options):
            if times.get(paths[-1].name):
                times[paths[-1].name] -= 1
                error = PermissionError(errno.EACCES, "It is being used by another process")
                error.winerror = 32
                raise error
            return change(*paths, **options)

        return attempt

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    monkeypatch.setattr(busy_files, "_PAUSES", (0, 0, 0))
    return times


def test_a_move_waits_for_a_scanner_but_not_for_ever(tmp_path, held_open):
    draft, target = tmp_path / "draft", tmp_path / "target"
    draft.write_text("new")
    target.write_text("old")
    held_open["target"] = 6
    with pytest.raises(PermissionError):
        move_durably(draft, target)
    assert target.read_text() == "old"
    move_durably(draft, target)
    assert target.read_text() == "new"


def test_an_open_backup_is_left_for_the_next_rotation(tmp_path, held_open):
    folder, now = BackupFolder(tmp_path), datetime(2026, 1, 1, tzinfo=UTC)
    with closing(sqlite3.connect(":memory:")) as store:
        made = [folder.write(store, "daily", now + timedelta(days=n)) for n in range(KEPT["daily"] + 2)]
    held_open[made[1].name] = 99
    folder.rotate(made[-1])
    assert folder.all() == made[:0:-1]
    held_open.clear()
    folder.rotate(made[-1])
    assert folder.all() == made[:1:-1]


async def test_an_upload_that_is_being_read_does_not_keep_its_import_from_stopping(tmp_path, held_open):
    files = LocalExportFiles(tmp_path)
    for id in ("open", "closed"):
        await files.write(id, 0, b"{}")
    held_open["open"] = 99
    await files.discard(["open", "closed"])
    assert await files.uploads() == {"open"}


def test_sqlite_is_given_a_share_as_a_path_and_not_as_a_host():
    assert uri_of(PureWindowsPath(r"\\nas\my backups\a.db")) == "file:////nas/my%20backups/a.db"
    assert uri_of(PureWindowsPath(r"C:\Users\a#b.db")) == "file:///C:/Users/a%23b.db"


def test_a_command_to_paste_is_quoted_for_the_command_prompt(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "sys", WINDOWS)
    assert f'--data-dir "{tmp_path}/a b"' in str(guard.StoreLost(tmp_path / "a b/perdure.db", "missing"))


async def test_ctrl_break_stops_the_server_in_good_order(monkeypatch):
    monkeypatch.setattr(signal, "SIGBREAK", signal.SIGWINCH, raising=False)
    monkeypatch.setattr(server, "_favour_the_loop", lambda: None)
    await asyncio.wait_for(server.serve(nullcontext(""), lambda _: signal.raise_signal(signal.SIGBREAK)), 5)


def test_after_a_recovery_the_port_gets_a_new_socket(monkeypatch):
    monkeypatch.setattr(server, "sys", WINDOWS)
    with server.bind("127.0.0.1", 0) as first:
        address = first.getsockname()
        with server.reusable(first, "127.0.0.1") as second:
            assert (first.fileno(), second.getsockname()) == (-1, address)


def test_a_dropped_connection_is_not_logged_as_an_error():
    def record(callback):
        error = (ConnectionResetError, ConnectionResetError(), None)
        return logging.makeLogRecord({"msg": f"Exception in callback {callback}", "exc_info": error})

    assert not is_news(record("_ProactorBasePipeTransport._call_connection_lost(None)"))
    assert is_news(record("deliver()"))
