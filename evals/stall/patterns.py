"""Every regular expression in the package, found by walking it, and texts made to slow one down."""

import ast
import importlib
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, cast

_ROOT = Path(__file__).parents[2]
_FOLDERS = ("engine", "adapters", "senses", "api", "web")
_SCAN = 2
_USES = {"match": 0, "fullmatch": 1} | dict.fromkeys(("search", "sub", "findall", "finditer", "split"), _SCAN)
"""By cost. A pattern that is passed around, or that other modules may use, is taken to scan."""
_SYNTAX = re.compile(r"\(\?P?<\w+>|\(\?<?[:=!]|\\[A-Za-z]|\{\d*,?\d*\}")
_LITERAL = re.compile(r"[^\W\d]+(?: [^\W\d]+)*|[^\w\s]")
FILLERS = (" ", "\n", "a", "A", "1", "a ", "Aa ", "1,", "1 ", "1.", "a-", "a.", ", ", ".", "ก")


def patterns() -> dict[str, tuple[str, Callable[[str], object]]]:
    """Each one's source, and the dearest way in which it is used."""
    found: dict[re.Pattern[str], tuple[int, str]] = {}
    for path in sorted(path for folder in _FOLDERS for path in (_ROOT / folder).rglob("*.py")):
        name = ".".join(path.relative_to(_ROOT).with_suffix("").parts).removesuffix(".__init__")
        if path.stem != "__main__":
            with suppress(ModuleNotFoundError):  # It needs an extra that is not installed.
                for label, pattern, use in _in_module(f"perdure.{name}", path):
                    found[pattern] = max(found.get(pattern, (-1, "")), (use, f"{name}.{label}"))
    return {
        name: (each.pattern, (each.match, each.fullmatch, partial(_scan, each))[use])
        for each, (use, name) in found.items()
    }


def _scan(pattern: re.Pattern[str], text: str) -> None:
    deque(pattern.finditer(text), maxlen=0)


def _in_module(name: str, path: Path) -> Iterator[tuple[str, re.Pattern[str], int]]:
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    methods = {node.value: node.attr for node in nodes if isinstance(node, ast.Attribute)}
    uses: dict[str, int] = {}
    for node in nodes:
        match node:
            case ast.Name(label, ast.Load()) if label.startswith("_"):
                uses[label] = max(uses.get(label, 0), _USES.get(methods.get(node, ""), _SCAN))
            case ast.Call(ast.Attribute(ast.Name("re"), how), [ast.Constant(str(source)), *_]) if (
                how in _USES
            ):
                yield f"{node.lineno}:{node.col_offset}", re.compile(source), _USES[how]
            case _:
                pass
    for label, value in list(vars(importlib.import_module(name)).items()):
        if not label.startswith("__"):
            for number, pattern in enumerate(_within(value)):
                yield f"{label}[{number}]" if number else label, pattern, uses.get(label, _SCAN)


def _within(value: Any, depth: int = 4) -> Iterator[re.Pattern[str]]:
    inner: Iterable[Any] = ()
    if isinstance(value, re.Pattern):
        if isinstance(cast(Any, value).pattern, str):
            yield value
    elif isinstance(value, dict):
        inner = cast(Any, value).items()
    elif isinstance(value, list | tuple):
        inner = cast(Any, value)
    elif is_dataclass(value) and not isinstance(value, type):
        inner = getattr(value, "__dict__", {}).values()
    for each in inner if depth else ():
        yield from _within(each, depth - 1)


def pumps(source: str, random: Random, count: int) -> Iterator[tuple[str, str]]:
    """An opening and a piece to repeat after it, both from the pattern's own words and signs."""
    literals = sorted(set(_LITERAL.findall(_SYNTAX.sub("|", source)))) or ["a"]

    def some(most: int) -> str:
        chosen = random.choices(literals, k=random.randint(1, most))
        return "".join(each + random.choice(("", " ", " ")) for each in chosen)

    for _ in range(count):
        yield random.choice((("", some(1)), (some(2), random.choice(FILLERS)), (some(1), some(3))))
