"""Every function in the modules that read text, found by walking them, as something to give a text to."""

import importlib
import inspect
import pkgutil
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import partial
from typing import Any, cast

from ...engine.model.errors import PerdureError

_PLACES = (
    *("engine.language", "engine.runtime.masking", "adapters.importers", "adapters.archive"),
    *("web.views.markdown", "web.views.excerpt"),
)
_TEXTS = ("text", "sentence", "statement", "clause", "request", "talk", "turn", "reply", "markdown", "code")
_NOW = datetime(2025, 3, 14, 9, tzinfo=UTC)
_OTHERS: dict[object, object] = {datetime: _NOW, date: _NOW.date(), bool: True, str: "harbour", float: 100}


def parsers() -> dict[str, tuple[str, Callable[[str], object]]]:
    """Those that take a text first, and then only plain values. Each comes with its module's source."""
    found: dict[str, tuple[str, Callable[[str], object]]] = {}
    for name in _modules():
        module = importlib.import_module(name)
        for label, value in vars(module).items():
            if label[0] == "_" or not inspect.isfunction(function := inspect.unwrap(value)):
                continue
            needed = [p for p in inspect.signature(function).parameters.values() if p.default is p.empty]
            if (
                function.__module__ == name
                and needed
                and needed[0].name in _TEXTS
                and all(each.annotation in _OTHERS for each in needed)
            ):
                call = partial(function, **{each.name: _OTHERS[each.annotation] for each in needed[1:]})
                found[f"{name.removeprefix('perdure.')}.{label}"] = (
                    inspect.getsource(module),
                    partial(_read, call),
                )
    return found


def _modules() -> Iterator[str]:
    for place in _PLACES:
        yield (name := f"perdure.{place}")
        inside = getattr(importlib.import_module(name), "__path__", [])
        yield from (each.name for each in pkgutil.walk_packages(inside, f"{name}."))


def _read(parse: Callable[[str], object], text: str) -> None:
    with suppress(PerdureError):
        if isinstance(result := parse(text), Iterator):
            deque(cast(Iterator[Any], result), maxlen=0)
