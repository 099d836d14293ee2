"""Reading JSON that nobody has promised the shape of. What is not as expected reads as empty."""

import re
from typing import Any, cast

Object = dict[str, Any]

_ASIDES = re.compile(r"<details\s+type=.*?(?:</details>|\Z)|\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)


def as_object(value: object) -> Object:
    return cast(Object, value) if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return cast(list[Any], value) if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_key(value: object) -> str:
    """An id, which may be a number."""
    return str(value) if isinstance(value, str | int | float) else ""


def first_of(record: Object, *names: str) -> Any:
    return next((record[name] for name in names if record.get(name) not in (None, "")), None)


def spoken(content: object, kinds: tuple[str, ...] = ("text", "input_text", "output_text")) -> str:
    """The words in a string, or in a list of strings and typed blocks."""
    parts = (
        part if isinstance(part, str) else _block_text(as_object(part), kinds)
        for part in as_list(content) or [content]
    )
    return "\n\n".join(part for part in parts if part.strip())


def without_asides(reply: str) -> str:
    """A reply without the reasoning and tool calls that some programs keep in its text."""
    return _ASIDES.sub("", reply)


def _block_text(block: Object, kinds: tuple[str, ...]) -> str:
    return as_text(block.get("text")) if (first_of(block, "type", "content_type") or "text") in kinds else ""
