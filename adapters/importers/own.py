"""Handing Perdure's own export, however it was saved, to its reader."""

import io
import json
from collections.abc import Iterator

from ...engine.model.errors import BadInput
from ...engine.model.export import Record
from ..archive.reader import read_lines
from .records import MAX_RECORD_CHARS
from .unpacking import READ_ERRORS, Document


def archive_records(document: Document, person: str) -> Iterator[Record]:
    try:
        with io.TextIOWrapper(document.open(), json.detect_encoding(document.head)) as text:
            yield from read_lines(iter(lambda: text.readline(MAX_RECORD_CHARS), ""), person)
    except READ_ERRORS:
        raise BadInput(f"{document.name} is damaged, or is not UTF-8. Nothing was imported.") from None
