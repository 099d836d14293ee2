"""The engine imports no sibling and no I/O library, and never reads the wall clock."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PURE = {
    *(
        "asyncio",
        "bisect",
        "collections",
        "contextlib",
        "contextvars",
        "dataclasses",
        "datetime",
        "difflib",
        "enum",
        "functools",
        "hashlib",
    ),
    *(
        "itertools",
        "json",
        "logging",
        "math",
        "re",
        "secrets",
        "statistics",
        "string",
        "typing",
        "unicodedata",
    ),
    *("zoneinfo", "dateutil", "numpy", "snowballstemmer"),
}


def imports(source, package):
    """Top-level names imported by a module of this package, such as ("engine", "text")."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            names = node.module.split(".") if node.module else [node.names[0].name]
            yield (*base, *names)[0]


def impurities(source, package):
    calls = {ast.unparse(node.func) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)}
    forbidden = {"open", "print", "datetime.now", "datetime.utcnow", "datetime.today", "date.today"}
    return (set(imports(source, package)) - PURE - {"engine"}) | (calls & forbidden)


def modules(*folders):
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert files
    return [(file.relative_to(ROOT), file.read_text("utf-8")) for file in files]


def test_the_engine_is_pure():
    found = {str(path): impurities(source, path.parts[:-1]) for path, source in modules("engine")}
    assert {path: names for path, names in found.items() if names} == {}


def test_nothing_imports_the_commands():
    others = modules("adapters", "api", "senses", "web", "evals")
    assert [path for path, source in others if "cli" in imports(source, path.parts[:-1])] == []


@pytest.mark.parametrize(
    "line", ["import sqlite3", "from ...adapters import wiring", "from ... import web", "datetime.now(UTC)"]
)
def test_the_check_notices(line):
    assert impurities(line, ("engine", "text"))
