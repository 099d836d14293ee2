"""Reading an export, a line at a time."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, cast

from ...engine.model.errors import BadInput
from ...engine.model.export import Record
from .codec import Malformed, decoder
from .format import END, KEY, TYPES, VERSION


def read_lines(text: Iterable[str], person: str) -> Iterator[Record]:
    """The records, as this person's. Raises `BadInput` at the first fault, or at an end that comes early."""
    lines = (_parsed(line) for line in text if line.strip())
    _check_version(next((line.get(KEY) for line in lines), None))
    for count, line in enumerate(lines):
        name = line.get("type")
        if name == END:
            if line.get("records") != count or next(lines, None) is not None:
                raise BadInput("Lines have been added to the export or lost from it. Nothing was imported.")
            return
        if not isinstance(name, str) or name not in TYPES:
            raise BadInput(f"Line {count + 2:,} of the export is damaged, or is from a newer Perdure.")
        try:
            yield decoder(TYPES[name])(line, person)
        except Malformed as fault:
            raise BadInput(
                f"Line {count + 2:,} of the export has no usable “{'.'.join(fault.args)}”."
            ) from None
    raise BadInput("The export stops short of its last line, so nothing was imported. Copy it again.")


def _parsed(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return cast("dict[str, Any]", value) if isinstance(value, dict) else {}


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise BadInput("That is not a Perdure export.")
    if version > VERSION:
        raise BadInput("That export is from a newer Perdure. Upgrade to import it.")
