"""The records of a JSON or JSON Lines file, one at a time and in bounded memory."""

import json
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain
from typing import IO, Any

import ijson  # pyright: ignore[reportMissingTypeStubs]

from ..decoding import text_of, text_stream
from .values import as_list, as_object

MAX_RECORD_CHARS = 50_000_000
MAX_RECORD_VALUES = 1_000_000
MAX_LINE_CHARS = 8_000_000

NOT_UNICODE = "not UTF-8 or UTF-16 throughout; save it as UTF-8 and import it again"

_CHUNK_CHARS = 256_000
_WRAPPER = "conversations"
_HEX = "[0-9a-f]{2}"
_ESCAPE = re.compile(rf"\\\\|\\ud[89ab]{_HEX}\\ud[c-f]{_HEX}|(?P<lone>\\ud[89a-f]{_HEX})", re.IGNORECASE)
_OPENS_JSON = re.compile(r"[\s\ufeff]*[\[{]|[^\n]*\n\s*\{\"")

Event = tuple[str, Any]


class Unreadable(Exception):
    """The rest of a file cannot be read, for the reason given."""


@dataclass(frozen=True)
class Record:
    place: str
    value: object = None
    problem: str = ""
    too_large: bool = False


def may_be_json(head: bytes) -> bool:
    return bool(_OPENS_JSON.match(text_of(head, "ignore")))


def records(stream: IO[bytes], head: bytes) -> Generator[Record]:
    """Each line, each element of an array, or the one object. `head` is how the stream begins."""
    text = text_stream(stream, head, "surrogatepass")
    try:
        opening = _opening(text)
        if any(isinstance(_line(line, 0).value, dict) for line in _telling(opening)):
            yield from _lines(chain(opening, iter(lambda: text.readline(MAX_LINE_CHARS), "")))
        else:
            whole = "".join(opening).lstrip("\ufeff")
            pieces = (whole[at : at + _CHUNK_CHARS] for at in range(0, len(whole), _CHUNK_CHARS))
            yield from _document(_events(chain(pieces, iter(lambda: text.read(_CHUNK_CHARS), ""))))
    except UnicodeDecodeError:
        raise Unreadable(NOT_UNICODE) from None
    finally:
        text.detach()


def _opening(text: IO[str]) -> list[str]:
    """Up to the second line that is not blank."""
    lines: list[str] = []
    filled = 0
    while filled < 2 and len(lines) < 100 and (line := text.readline(MAX_LINE_CHARS)):
        lines.append(line)
        filled += bool(line.strip())
    return lines


def _telling(opening: list[str]) -> list[str]:
    """The lines that show a file to be JSON Lines if one is a whole object. The first may be damaged."""
    lines = [line for line in opening if line.strip()]
    if lines and (lines[0].lstrip("\ufeff \t").startswith("[") or lines[0].rstrip().endswith(("[", ":"))):
        return []
    return lines


def _lines(pieces: Iterator[str]) -> Iterator[Record]:
    number, continues = 0, False
    for piece in pieces:
        cut = len(piece) == MAX_LINE_CHARS and not piece.endswith("\n")
        number += not continues
        if cut and not continues:
            yield Record(
                f"line {number}", problem=f"a line of over {MAX_LINE_CHARS:,} characters", too_large=True
            )
        elif not continues and piece.strip("\ufeff\x1a \t\n"):
            record = _line(piece, number)
            wrapped = as_list(as_object(record.value).get(_WRAPPER))
            yield from [Record(f"entry {n}", value) for n, value in enumerate(wrapped, 1)] or [record]
        continues = cut


def _line(line: str, number: int) -> Record:
    try:
        return Record(f"line {number}", json.loads(line.lstrip("\ufeff"), strict=False))
    except (ValueError, RecursionError):
        return Record(f"line {number}", problem="not valid JSON")


def _events(chunks: Iterator[str]) -> Iterator[Event]:
    library: Any = ijson
    events = library.sendable_list()
    parser = library.basic_parse_coro(events, multiple_values=True)
    held, silent = "", 0
    try:
        for chunk in chunks:
            if (silent := silent + len(chunk)) > MAX_RECORD_CHARS:
                raise Unreadable(f"holds a value of over {MAX_RECORD_CHARS:,} characters")
            cut = max(map(chunk.rfind, '" ')) + 1  # Never inside an escape.
            if cut:
                parser.send(_storable(held + chunk[:cut]))
            held = chunk[cut:] if cut else held + chunk
            silent = 0 if events else silent
            yield from events
            events.clear()
        parser.send(_storable(held + " "))
        parser.close()
    except (library.JSONError, ValueError, ArithmeticError) as error:
        yield from events
        if isinstance(error, UnicodeDecodeError):
            raise
        raise Unreadable("cut short or not valid JSON, so it was read only up to the fault") from None
    yield from events


def _storable(text: str) -> bytes:
    """Half an emoji is legal in JSON, but the parser would stop at it."""
    if "\\ud" in text or "\\uD" in text:
        text = _ESCAPE.sub(lambda found: "\ufffd" if found["lone"] else found[0], text)
    return text.encode(errors="replace")


def _document(events: Iterator[Event]) -> Iterator[Record]:
    for number, (event, value) in enumerate(events, 1):
        if event == "start_array":
            yield from _elements(events)
        elif event == "start_map":
            yield from _outermost(events, f"entry {number}")
        else:
            yield Record(f"entry {number}", value)


def _elements(events: Iterator[Event]) -> Iterator[Record]:
    for number, first in enumerate(events, 1):
        if first[0] == "end_array":
            return
        builder = _Builder()
        yield builder.record(f"entry {number}", builder.build(first, events))


def _outermost(events: Iterator[Event], place: str) -> Iterator[Record]:
    """An object that is one conversation, or that wraps the array of them."""
    builder, wraps = _Builder(), False
    members: dict[str, object] = {}
    for event, name in events:
        if event == "end_map":
            break
        first = next(events)
        if name == _WRAPPER and first[0] == "start_array":
            wraps = True
            yield from _elements(events)
        elif (value := builder.build(first, events)) is not None or not builder.overflowed:
            members[name] = value
    if not wraps:
        yield builder.record(place, members)


class _Builder:
    """Makes values of events until they are too much, and from then on only reads past them."""

    def __init__(self) -> None:
        self._values = self._chars = 0

    @property
    def overflowed(self) -> bool:
        return self._values > MAX_RECORD_VALUES or self._chars > MAX_RECORD_CHARS

    def record(self, place: str, value: object) -> Record:
        if self.overflowed:
            return Record(
                place,
                problem=f"over {MAX_RECORD_CHARS:,} characters or {MAX_RECORD_VALUES:,} values",
                too_large=True,
            )
        return Record(place, value)

    def build(self, first: Event, events: Iterator[Event]) -> object:
        library: Any = ijson
        made, depth = library.ObjectBuilder(), 0
        for event, value in chain([first], events):
            if isinstance(value, str):
                self._chars += len(value)
            elif isinstance(value, Decimal):
                value = float(value)
            self._values += event not in ("map_key", "end_map", "end_array")
            if not self.overflowed:
                made.event(event, value)
            depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
            if not depth:
                break
        return None if self.overflowed else made.value
