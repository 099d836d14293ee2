"""Reading JSON from servers that may omit, null or mistype any field."""

import json
from typing import cast


def parse(text: str | bytes) -> object:
    """The JSON value, or None where the text is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def is_object(value: object) -> bool:
    return isinstance(value, dict)


def at(value: object, *path: str | int) -> object:
    """What lies at the end of a path of keys and positions, or None."""
    for step in path:
        if isinstance(step, str):
            value = cast("dict[str, object]", value).get(step) if is_object(value) else None
        else:
            items = list_at(value) or []
            value = items[step] if step < len(items) else None
    return value


def list_at(value: object, *path: str | int) -> list[object] | None:
    found = at(value, *path)
    return cast("list[object]", found) if isinstance(found, list) else None


def text_at(value: object, *path: str | int) -> str:
    """The string there, or an empty one. Lone surrogates, which cannot be stored, become `?`."""
    found = at(value, *path)
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""


def count_at(value: object, *path: str | int) -> int | None:
    """The positive whole number there. Servers use zero and null alike for "unknown"."""
    found = at(value, *path)
    return found if type(found) is int and found > 0 else None
