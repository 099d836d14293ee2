"""Recognising Perdure's own export, however it was saved, and handing it to its reader."""

from collections.abc import Iterator

from ...engine.model.errors import BadInput
from ...engine.model.export import Record
from ..archive.reader import read_lines
from ..decoding import text_of, text_stream
from .records import MAX_RECORD_CHARS
from .unpacking import READ_ERRORS, Document


def is_own(document: Document) -> bool:
    first_line = text_of(document.head, "ignore").lstrip().partition("\n")[0]
    return first_line.startswith("{") and '"perdure_export"' in first_line.replace('\\"', "")


def archive_records(document: Document, person: str) -> Iterator[Record]:
    try:
        with text_stream(document.open(), document.head) as text:
            yield from read_lines(iter(lambda: text.readline(MAX_RECORD_CHARS), ""), person)
    except READ_ERRORS:
        raise BadInput(f"{document.name} is damaged, or is not UTF-8. Nothing was imported.") from None
