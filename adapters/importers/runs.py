"""Joining the records of formats that spread one conversation over many."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from ...engine.model.imports import Finding
from . import gemini, le_chat, llama_cpp
from .records import MAX_RECORD_CHARS, Record, Unreadable
from .unpacking import READ_ERRORS
from .values import Object, as_object


@dataclass(frozen=True)
class _Format:
    opens: Callable[[Object], bool]
    continues: Callable[[Object, Object], bool]
    read: Callable[[Sequence[Object], tzinfo], Iterator[Finding]]


_FORMATS = (
    _Format(gemini.opens, gemini.continues, gemini.read),
    _Format(le_chat.opens, le_chat.continues, le_chat.read),
    _Format(llama_cpp.opens, llama_cpp.continues, llama_cpp.read_session),
)


@dataclass
class Run:
    place: str
    format: _Format
    values: list[Object]
    chars: int = 0

    def take(self, value: Object) -> bool:
        if self.chars > MAX_RECORD_CHARS or not self.format.continues(self.values[0], value):
            return False
        self.values.append(value)
        self.chars += len(str(value))
        return True

    def read(self, zone: tzinfo) -> Iterator[Finding]:
        return self.format.read(self.values, zone)


def joined(records: Iterable[Record]) -> Iterator[Record | Run]:
    """A damaged record does not end a run, and a file that breaks off still gives the run so far."""
    run: Run | None = None
    try:
        for record in records:
            value = as_object(record.value)
            if run and run.take(value):
                continue
            if format := next((each for each in _FORMATS if each.opens(value)), None):
                yield from [run] if run else []
                run = Run(record.place, format, [value])
            else:
                yield record
    except (Unreadable, *READ_ERRORS):
        yield from [run] if run else []
        raise
    yield from [run] if run else []
