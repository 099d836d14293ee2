"""Handing Perdure's own export to its reader."""

import io
import json
from collections.abc import Iterator

from ...engine.archive.records import Record
from ...engine.entity import Entity
from ...engine.errors import BadInput
from ...engine.importing.model import Report
from ..archive.reader import read_lines
from .records import MAX_LINE_CHARS
from .unpacking import Document


async def restore_own(entity: Entity, document: Document, person: str) -> Report:
    def read() -> Iterator[Record]:
        with io.TextIOWrapper(document.open(), json.detect_encoding(document.head)) as text:
            try:
                yield from read_lines(iter(lambda: text.readline(MAX_LINE_CHARS), ""), person)
            except UnicodeError:
                raise BadInput(
                    "The export is damaged: part of it is not text. Nothing was imported."
                ) from None

    return await entity.restoring.restore(await entity.person(person), read)
